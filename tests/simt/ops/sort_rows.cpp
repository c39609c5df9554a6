#include "oracle/sort.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

// Along and across a square, in rows of 4, and as 4 long lines and as one.
Rows::mapped_type along_lines(const std::function<Call(const Array&, int32_t)>& call) {
  return [=](Scene& scene, const Visit& visit) {
    for (const int32_t axis : {0, 1}) {
      visit(call(scene.square(), axis));
      visit(call(scene.matrix(ND4J_FLOAT64, 4), axis));
    }
    visit(call(scene.vector(scene.size()), 0));
  };
}

Rows sort_rows() {
  return {
      {"exec_sort", along_lines([](const Array& x, int32_t axis) { return sort(x, axis); })},
      {"exec_argsort", along_lines([](const Array& x, int32_t axis) { return argsort(x, axis); })},
      {"exec_top_k",
       along_lines([](const Array& x, int32_t axis) { return top_indices(x, 2, axis); })},
      {"exec_searchsorted", [](Scene& scene, const Visit& visit) {
         visit(searchsorted(Array(ND4J_INT32, {-9, -1, 0, 2, 30}), scene.square()));
       }}};
}

const AddsRows kRows(sort_rows);

}  // namespace
}  // namespace conformance
