// What a backend provides. One is chosen at link time. Everything that reaches it has been checked:
// no operand is empty, and an output is either an input element for element or apart from it.
// The families with more to say declare their part in a backend.hpp of their own folder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "device/backend.hpp"
#include "elementwise/parameters.hpp"
#include "elementwise/tasks.hpp"
#include "reduce/task.hpp"
#include "runtime/context.hpp"

namespace nd4j::backend {

// Lines of "key: value" for the configuration report.
std::string config();
void set_instruction_set(std::string_view name);

// How many threads the backend could run on the host at once, quotas aside.
int32_t host_cores();

void map(Context& context, const MapTask& task, const MapParameters& parameters);

// The context is as the caller gave it, perhaps null: finding the default one has a cost, and small
// work on the CPU does not need it.
void map_dense(Context* context, const DenseMapTask& task);

// Operands: the output, the condition, and the two choices, which are rounded to `dtype`.
void where(Context& context, const LoopPlan& plan, DType dtype);

// Operands: the output and the input. A fill is a copy from a host operand.
void copy(Context& context, const LoopPlan& plan);

// The plan has the output alone, in logical order.
void arange(Context& context, const LoopPlan& plan, const Sequence& sequence);

void reduce(Context& context, const ReduceTask& task);

}  // namespace nd4j::backend
