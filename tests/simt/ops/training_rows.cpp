#include "harness/sampler.hpp"
#include "oracle/training.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

constexpr State kState{7, 0};

// One matrix in 2 parts, and in as many as it has rows.
Rows::mapped_type summed(Call (*sum)(const std::vector<Array>&)) {
  return [=](Scene& scene, const Visit& visit) {
    const Array x = scene.square();
    for (const int64_t rows : {scene.side / 2, int64_t{1}}) {
      std::vector<Array> parts;
      for (int64_t row = 0; row < scene.side; row += rows) {
        parts.push_back(x.view(x.layout().sliced(0, row, rows)));
      }
      Trial trial(sum(parts));
      trial.call.inputs = {parts.front()};
      visit(trial);
    }
  };
}

void encoded(Scene& scene, const Visit& visit) {
  const Array x = scene.square();
  const auto run = [=](const Array& z) { return encode(x, 1, z); };
  visit({{"threshold_encode", {x}, "", {}, {}, run},
         Array::blank(ND4J_INT32, c_order({ND4J_THRESHOLD_HEADER + scene.size() / 4}))});
}

void decoded(Scene& scene, const Visit& visit) {
  Values entries = counting(scene.size() / 8);
  for (Value& entry : entries) entry = 8 * entry + 1;
  const Array words(ND4J_INT32, encoding(scene.size(), 0.1, entries));
  const auto run = [=](const Array& z) { return decode(words, z); };
  visit({{"threshold_decode", {words}, "", {}, {}, run}, scene.square()});
}

void permuted(Scene& scene, const Visit& visit) {
  visit({permutation(kState, ND4J_INT32, scene.size()),
         Array::blank(ND4J_INT32, c_order({scene.size()}))});
}

void shuffled(Scene& scene, const Visit& visit) {
  const auto run = [](const Array& z) { return shuffle(kState, {z}, {0}); };
  visit({{"shuffle", {}, "", {}, {}, run}, scene.square()});
}

Rows training_rows() {
  return {{"exec_accumulate", summed(accumulate)}, {"exec_average", summed(average)},
          {"exec_threshold_encode", encoded},      {"exec_threshold_decode", decoded},
          {"exec_permutation", permuted},          {"exec_shuffle", shuffled}};
}

const AddsRows kRows(training_rows);

}  // namespace
}  // namespace conformance
