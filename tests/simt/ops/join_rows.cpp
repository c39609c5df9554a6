#include "oracle/join.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

// One matrix in 2 parts, and in as many as it has rows.
Rows::mapped_type joined(Call (*join)(const std::vector<Array>&, int32_t), const Axes& choices) {
  return [=](Scene& scene, const Visit& visit) {
    const Array x = scene.square();
    for (const int64_t rows : {scene.side / 2, int64_t{1}}) {
      std::vector<Array> parts;
      for (int64_t row = 0; row < scene.side; row += rows) {
        parts.push_back(x.view(x.layout().sliced(0, row, rows)));
      }
      for (const int32_t choice : choices) {
        Trial trial(join(parts, choice));
        trial.call.inputs = {parts.front()};
        visit(trial);
      }
    }
  };
}

Rows join_rows() {
  return {{"exec_concat", joined(concat, {0, 1})},
          {"exec_stack", joined(stack, {0, 2})},
          {"exec_to_flattened", joined(to_flattened, {ND4J_ORDER_C, ND4J_ORDER_F})}};
}

const AddsRows kRows(join_rows);

}  // namespace
}  // namespace conformance
