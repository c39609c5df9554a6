#include "oracle/sparse.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

// As many entries as the scene has elements: in four long rows, or in many short ones. A transposed
// scene has them as COO in no order, and the other as CSR.
SparseMatrix sparse(const Scene& scene, bool few_rows) {
  Sampler draw(1);
  const Shape shape{few_rows ? 4 : scene.size() / 4, scene.size()};
  SparseEntries entries = SparseEntries::random(draw, shape, scene.size());
  entries.values = draw.uniform(scene.size(), -1, 1);
  return entries.as(scene.transposed ? ND4J_SPARSE_COO : ND4J_SPARSE_CSR, ND4J_FLOAT32);
}

Rows::mapped_type products(SparseRoute route) {
  return [=](Scene& scene, const Visit& visit) {
    for (const bool few_rows : {true, false}) {
      Trial trial(sparse_matmul(route, sparse(scene, few_rows), scene.vector(scene.size())));
      visit(route == SparseRoute::kPrepared ? trial.or_in_cublas() : trial);
    }
  };
}

Trial named(const std::string& name, const Array& z,
            std::function<nd4j_status(const Array&)> exec) {
  return {{name, {}, "", {}, {}, std::move(exec)}, z};
}

void check_trials(Scene& scene, const Visit& visit) {
  const SparseMatrix a = sparse(scene, true);
  visit(named("sparse_check", a.values, [&](const Array&) {
    const nd4j_sparse_arrays arguments = a.arguments();
    return nd4j_sparse_check(nullptr, &arguments);
  }));
}

void prepare_trials(Scene& scene, const Visit& visit) {
  const SparseMatrix a = sparse(scene, false);
  visit(named("sparse_prepare", a.values, [&](const Array&) {
    prepare_sparse(a);
    return ND4J_OK;
  }));
}

void prepare_dense_trials(Scene& scene, const Visit& visit) {
  visit(named("sparse_prepare_dense", scene.square(), [](const Array& x) {
    prepare_sparse(x);
    return ND4J_OK;
  }));
}

void to_arrays_trials(Scene& scene, const Visit& visit) {
  const PreparedSparse a = prepare_sparse(scene.square());
  const Array rows = Array::blank(ND4J_INT32, c_order({scene.size()}));
  const Array cols = Array::blank(ND4J_INT64, c_order({scene.size()}));
  visit(named("sparse_to_arrays", scene.vector(scene.size(), 2), [&](const Array& z) {
    return nd4j_sparse_to_arrays(nullptr, a.get(), ND4J_SPARSE_COO,
                                 scene.transposed ? ND4J_SPARSE_ADJOINT_A : 0, rows.data(),
                                 rows.info(), cols.data(), cols.info(), z.data(), z.info());
  }));
}

void to_dense_trials(Scene& scene, const Visit& visit) {
  const PreparedSparse a = prepare_sparse(scene.square());
  visit(named("sparse_to_dense", scene.square(ND4J_FLOAT32, 2), [&](const Array& z) {
    return nd4j_sparse_to_dense(nullptr, a.get(), z.data(), z.info());
  }));
}

Rows sparse_rows() {
  return {{"exec_sparse_matmul", products(SparseRoute::kStraight)},
          {"exec_prepared_matmul", products(SparseRoute::kPrepared)},
          {"sparse_check", check_trials},
          {"sparse_prepare", prepare_trials},
          {"sparse_prepare_dense", prepare_dense_trials},
          {"sparse_to_arrays", to_arrays_trials},
          {"sparse_to_dense", to_dense_trials}};
}

const AddsRows kRows(sparse_rows);

}  // namespace
}  // namespace conformance
