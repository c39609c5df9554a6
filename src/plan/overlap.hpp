#pragma once

#include "shape/layout.hpp"

namespace nd4j {

// False only when the two surely share no byte.
bool may_overlap(const Operand& a, const Operand& b);

// Whether each element of `input`, broadcast to `output`, lies just where the output's does.
bool same_elements(const Operand& input, const Operand& output);

// Refuses an output in which two elements may be the same memory.
void check_writable(const Layout& output);

}  // namespace nd4j
