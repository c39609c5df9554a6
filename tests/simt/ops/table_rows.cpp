#include <stdexcept>

#include "harness/coverage.hpp"
#include "oracle/assign.hpp"
#include "oracle/pairwise.hpp"
#include "oracle/promotion.hpp"
#include "oracle/random.hpp"
#include "oracle/reduce.hpp"
#include "oracle/scan.hpp"
#include "oracle/transform.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

constexpr State kState{1, 2};

using OpTrials = void (*)(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit);

// The output is in C order, so that a transposed input has to be turned.
Trial into_c_order(const Call& call) {
  const Array inferred = output_for(call);
  return {call, inferred.view(c_order(inferred.shape()))};
}

void of_two(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  visit(into_c_order(pairwise(name, scene.square(dtype), scene.square(dtype, 1))));
}

void of_scalar(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  visit(into_c_order(with_scalar(name, scene.square(dtype), weak_int(2))));
}

void of_one(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  const Array x = scene.square(dtype);
  visit(into_c_order(name.ends_with("dropout") ? drop(name, kState, x, 0.8) : transform(name, x)));
}

void drawn(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  if (name.ends_with("dropout")) return of_one(name, dtype, scene, visit);
  const Parameters unit{weak_int(0), weak_int(1)};
  const std::map<std::string, Parameters> parameters{
      {"uniform", unit},
      {"normal", unit},
      {"truncated_normal", unit},
      {"log_normal", unit},
      {"integers", unit},
      {"exponential", {weak_float(2)}},
      {"bernoulli", {weak_float(0.3)}},
      {"binomial", {weak_int(5), weak_float(0.3)}},
  };
  if (!parameters.contains(name)) throw std::runtime_error(name + " has no parameters here");
  const Array z = scene.square(dtype, 2);
  visit({draw(name, kState, parameters.at(name), dtype, z.shape()), z});
}

// A square has as many lanes as depth. Four columns give few lanes one way and many the other.
void reduced(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  visit(reduce(name, scene.square(dtype)));
  for (const int64_t columns : {scene.side, int64_t{4}}) {
    for (const int32_t axis : {0, 1})
      visit(reduce(name, scene.matrix(dtype, columns), along({axis})));
  }
}

void scanned(const std::string& name, Dtype dtype, Scene& scene, const Visit& visit) {
  // One line. Flattening a transposed matrix would be a copy and then this.
  visit(scan(name, scene.matrix(dtype, 1), {.flatten = true}));
  for (const int64_t columns : {scene.side, int64_t{4}}) {
    for (const int32_t axis : {0, 1}) visit(scan(name, scene.matrix(dtype, columns), {axis}));
  }
}

Rows::mapped_type each_op(int32_t family, OpTrials trials) {
  return [=](Scene& scene, const Visit& visit) {
    for (const nd4j_op_info& op : op_table()) {
      const bool takes_floats = (op.dtypes >> ND4J_FLOAT32 & 1) != 0;
      if (op.family == family)
        trials(op.name, takes_floats ? ND4J_FLOAT32 : ND4J_INT32, scene, visit);
    }
  };
}

}  // namespace

Rows table_rows() {
  return {
      {"exec_pairwise", each_op(ND4J_FAMILY_PAIRWISE, of_two)},
      {"exec_scalar", each_op(ND4J_FAMILY_PAIRWISE, of_scalar)},
      {"exec_transform", each_op(ND4J_FAMILY_TRANSFORM, of_one)},
      {"exec_random", each_op(ND4J_FAMILY_RANDOM, drawn)},
      {"exec_reduce", each_op(ND4J_FAMILY_REDUCE, reduced)},
      {"exec_index_reduce", each_op(ND4J_FAMILY_INDEX_REDUCE, reduced)},
      {"exec_scan", each_op(ND4J_FAMILY_SCAN, scanned)},
      {"exec_where",
       [](Scene& scene, const Visit& visit) {
         visit(into_c_order(
             where(scene.square(ND4J_BOOL), scene.square(), scene.square(ND4J_FLOAT32, 1))));
       }},
      {"exec_copy",
       [](Scene& scene, const Visit& visit) {
         for (const Dtype dtype : {ND4J_FLOAT32, ND4J_INT16}) {
           visit({copy_as(dtype, scene.square()),
                  Array::blank(dtype, c_order(scene.square().shape()))});
         }
       }},
      {"exec_fill",
       [](Scene& scene, const Visit& visit) {
         visit({fill(ND4J_FLOAT32, weak_float(1.5)), scene.square(ND4J_FLOAT32, 2)});
       }},
      {"exec_arange",
       [](Scene& scene, const Visit& visit) {
         const Array z = scene.square(ND4J_FLOAT32, 2);
         visit({arange(z.dtype(), z.shape(), weak_int(1), weak_float(0.5)), z});
       }},
  };
}

}  // namespace conformance
