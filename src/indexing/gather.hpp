// Reading by indices.
#pragma once

#include "base/function_ref.hpp"
#include "indexing/lookup.hpp"

namespace nd4j {

void gather(Context& context, const Selection& selection, const Operand& x,
            std::span<const Operand> indices, const Operand& z);

// What pull_rows chooses. Refuses a negative count.
Selection rows_of(const Layout& x, int64_t count, int32_t axis);

// `rows` is in the host's memory.
void pull_rows(Context& context, const Operand& x, std::span<const int64_t> rows, int32_t axis,
               const Operand& z);

// A gather along one axis by int64 indices that are known to be in range, and are apart from z. It
// waits for nothing. z may overlap x.
void gather_valid(Context& context, const Operand& x, const Operand& indices, int axis,
                  const Operand& z);

// The rest are the steps of those, for other ways to choose.

// Refuses a z that cannot take the selection.
void check_result(const Selection& selection, const Layout& z);

// Calls write(target) with z, or with a stand-in of x's dtype that is apart from x, and
// that it then copies to z.
void write_apart(Context& context, const Operand& x, const Operand& z,
                 FunctionRef<void(const Operand&)> write);

// z has the selection's shape and dtype, is not empty, and is apart from the inputs.
void read_chosen(Context& context, const Selection& selection, const Lookup& lookup,
                 const Operand& z);

}  // namespace nd4j
