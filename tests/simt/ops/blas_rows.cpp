#include "oracle/blas.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

Array cell(Dtype dtype = ND4J_FLOAT32) { return Array::blank(dtype, c_order({})); }

// A routine on two vectors, of which it may write the second.
Rows::mapped_type level_one(Trial (*make)(const Array& x, const Array& y)) {
  return [=](Scene& scene, const Visit& visit) {
    visit(make(scene.vector(scene.size()), scene.vector(scene.size(), 2)).or_in_cublas());
  };
}

Trial swapped(const Array& x, const Array& y) {
  const auto exec = [=](const Array& z) {
    return nd4j_exec_swap(nullptr, x.data(), x.info(), z.data(), z.info());
  };
  return {{"swap", {x}, "", {}, {}, exec}, y};
}

void gemv_trials(Scene& scene, const Visit& visit) {
  for (const int64_t columns : {int64_t{4}, scene.size() / 4}) {
    const Array y = scene.vector(scene.size() / columns, 2);
    const Array a = scene.matrix(ND4J_FLOAT32, columns);
    visit(Trial(gemv(2, a, scene.vector(columns, 1), 0.5, y), y).or_in_cublas());
  }
}

void ger_trials(Scene& scene, const Visit& visit) {
  const Array a = scene.square(ND4J_FLOAT32, 2);
  visit(Trial(ger(2, scene.vector(scene.side), scene.vector(scene.side, 1), a), a).or_in_cublas());
}

// A long product with four outputs, and a short one with many.
std::vector<std::pair<Array, Array>> factors(Scene& scene, Dtype dtype) {
  const Array tall = scene.matrix(dtype, 2);
  const Array few_rows = tall.view(tall.layout().sliced(0, 0, scene.side));
  return {{tall.transposed(), tall}, {few_rows, few_rows.transposed()}};
}

void gemm_trials(Scene& scene, const Visit& visit) {
  for (const auto& [a, b] : factors(scene, ND4J_FLOAT32)) {
    const Array c(ND4J_FLOAT32, c_order({a.shape()[0], b.shape()[1]}), {1});
    visit(Trial(gemm(2, a, b, 0.5, c), c).or_in_cublas());
  }
}

void matmul_trials(Scene& scene, const Visit& visit) {
  for (const Dtype dtype : {ND4J_FLOAT32, ND4J_INT32}) {
    for (const auto& [a, b] : factors(scene, dtype)) {
      Trial trial(matmul(a, b));
      visit(is_float(dtype) ? trial.or_in_cublas() : trial);
    }
  }
}

Rows blas_rows() {
  using V = const Array&;
  return {
      {"exec_asum", level_one([](V x, V) { return Trial(measure("asum", x), cell()); })},
      {"exec_nrm2", level_one([](V x, V) { return Trial(measure("nrm2", x), cell()); })},
      {"exec_iamax",
       level_one([](V x, V) { return Trial(measure("iamax", x), cell(ND4J_INT64)); })},
      {"exec_dot", level_one([](V x, V y) { return Trial(dot(x, y), cell()); })},
      {"exec_axpy", level_one([](V x, V y) { return Trial(axpy(2, x, y), y); })},
      {"exec_scal", level_one([](V, V y) { return Trial(scal(2, y), y); })},
      {"exec_vector_copy", level_one([](V x, V y) { return Trial(vector_copy(x, y), y); })},
      {"exec_swap", level_one(swapped)},
      {"exec_gemv", gemv_trials},
      {"exec_ger", ger_trials},
      {"exec_gemm", gemm_trials},
      {"exec_matmul", matmul_trials},
  };
}

const AddsRows kRows(blas_rows);

}  // namespace
}  // namespace conformance
