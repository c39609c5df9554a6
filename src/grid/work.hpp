// The calls that a grid can queue, checked and planned. With a LoopPlan, each is a backend's task.
#pragma once

#include <variant>

#include "../backend.hpp"
#include "random/backend.hpp"

namespace nd4j::grid {

struct Map {
  const Op* op;
  Signature signature;
  MixedSigns mixed_signs;
  MapParameters parameters;

  const char* name() const { return op->name; }
  void run(Context& context, const LoopPlan& plan) const {
    backend::map(context, {*op, signature, mixed_signs, plan}, parameters);
  }
};

struct Where {
  DType dtype;

  static const char* name() { return "where"; }
  void run(Context& context, const LoopPlan& plan) const { backend::where(context, plan, dtype); }
};

struct Copy {
  bool fills;

  const char* name() const { return fills ? "fill" : "copy"; }
  static void run(Context& context, const LoopPlan& plan) { backend::copy(context, plan); }
};

// A draw with no input runs at once, so one that is queued is a dropout.
struct Drop {
  const Op* op;
  Draw draw;

  const char* name() const { return op->name; }
  void run(Context& context, const LoopPlan& plan) const { backend::draw(context, plan, draw); }
};

struct Reduce {
  const Op* op;
  Signature signature;
  DType rounded;
  int64_t count;
  double correction;

  const char* name() const { return op->name; }
  void run(Context& context, const LoopPlan& plan) const {
    backend::reduce(context, {*op, signature, rounded, count, correction, plan});
  }
};

using Work = std::variant<Map, Where, Copy, Drop, Reduce>;

// Queues the call, or else readies its operands for it to run at once and returns false.
bool defer(Context& context, const Work& work, const LoopPlan& plan);

void submit(Context& context, const auto& work, const LoopPlan& plan) {
  if (!context.deferring || !defer(context, work, plan)) work.run(context, plan);
}

}  // namespace nd4j::grid
