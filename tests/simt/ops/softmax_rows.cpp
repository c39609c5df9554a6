#include "oracle/softmax.hpp"
#include "trials.hpp"

namespace conformance {
namespace {

void softmax_trials(Scene& scene, const Visit& visit) {
  const Array x = scene.square();
  for (const char* name : {"softmax", "log_softmax", "logsumexp"}) {
    visit(softmax(name, x, Axes{1}));
  }
  visit(softmax("softmax", x, std::nullopt));
  for (const int32_t axis : {0, 1}) {
    visit(softmax("logsumexp", scene.matrix(ND4J_FLOAT64, 4), Axes{axis}));
  }
}

const AddsRows kRows([] { return Rows{{"exec_softmax", softmax_trials}}; });

}  // namespace
}  // namespace conformance
