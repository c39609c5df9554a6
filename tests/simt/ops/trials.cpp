#include "trials.hpp"

#include "harness/sampler.hpp"

namespace conformance {
namespace {

std::vector<Rows (*)()>& families() {
  static std::vector<Rows (*)()> listed{table_rows};
  return listed;
}

}  // namespace

const Array& Scene::elements(Dtype dtype, int which) {
  if (!arrays_.contains({dtype, which})) {
    Sampler draw(which + 1);
    // Near 1, so that a long product stays finite.
    const Values values =
        is_float(dtype) ? draw.uniform(10007, 0.99, 1.01) : draw.integers(10007, 0, 5);
    arrays_.emplace(std::pair{dtype, which}, Array(dtype, c_order({size()}), values));
  }
  return arrays_.at({dtype, which});
}

Array Scene::matrix(Dtype dtype, int64_t columns, int which) {
  return elements(dtype, which).view((transposed ? f_order : c_order)({size() / columns, columns}));
}

Array Scene::vector(int64_t length, int which) {
  const Layout forward = c_order({length});
  return elements(ND4J_FLOAT32, which).view(transposed ? forward.flipped(0) : forward);
}

simt_counters Trial::count() const {
  simt_counters counters{};
  simt_reset_counters();
  run();
  simt_get_counters(&counters);
  must(nd4j_commit(nullptr));
  return counters;
}

std::string Trial::describe() const {
  std::string text = call.name;
  for (const Array& input : call.inputs) text += " of " + conformance::describe(input);
  return text + " into " + conformance::describe(z) + "; " + call.details;
}

AddsRows::AddsRows(Rows (*family)()) { families().push_back(family); }

Rows all_rows() {
  Rows rows;
  for (const auto family : families()) rows.merge(family());
  return rows;
}

}  // namespace conformance
