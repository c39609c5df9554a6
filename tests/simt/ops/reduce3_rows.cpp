#include "oracle/reduce3.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

void reduce3_trials(Scene& scene, const Visit& visit) {
  for (const char* name : kReduce3Names) {
    visit(reduce3(name, scene.square(), scene.square(ND4J_FLOAT32, 1), Axes{1}));
  }
  visit(reduce3("dot", scene.vector(scene.size()), scene.vector(scene.size(), 1)));
  visit(reduce3("cosine_distance", scene.matrix(ND4J_INT32, 4), scene.vector(4), Axes{0}));
}

// Long rows with four outputs, and short ones with many.
void all_pairs_trials(Scene& scene, const Visit& visit) {
  const Array tall = scene.matrix(ND4J_FLOAT32, 2);
  const Array few_rows = tall.view(tall.layout().sliced(0, 0, scene.side * 3 / 2));
  visit(all_pairs("euclidean_distance", tall.transposed(), tall.transposed()));
  visit(all_pairs("cosine_distance", few_rows, few_rows));
}

Rows reduce3_rows() {
  return {{"exec_reduce3", reduce3_trials}, {"exec_all_pairs", all_pairs_trials}};
}

const AddsRows kRows(reduce3_rows);

}  // namespace
}  // namespace conformance
