#include "harness/settings.hpp"

#include "harness/device.hpp"

namespace conformance {
namespace {

int32_t promotion_rule = ND4J_PROMOTE_NUMPY;

}  // namespace

ScopedThreads::ScopedThreads(int32_t count) : previous_(nd4j_get_num_threads()) {
  must(nd4j_set_num_threads(count));
}

ScopedThreads::~ScopedThreads() { nd4j_set_num_threads(previous_); }

ScopedPromotion::ScopedPromotion(int32_t rule) : previous_(promotion_rule) {
  must(nd4j_context_set_promotion(nullptr, rule));
  promotion_rule = rule;
}

ScopedPromotion::~ScopedPromotion() {
  nd4j_context_set_promotion(nullptr, previous_);
  promotion_rule = previous_;
}

int32_t ScopedPromotion::current() { return promotion_rule; }

}  // namespace conformance
