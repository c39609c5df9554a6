// Reading and writing by indices and by masks.
#pragma once

#include <nd4j/indexing.h>

#include "harness/call.hpp"

namespace conformance {

Call gather(const Array& x, const std::vector<Array>& indices, int32_t axis);
Call pull_rows(const Array& x, const std::vector<int64_t>& rows, int32_t axis);
Call take_along_axis(const Array& x, const Array& indices, int32_t axis);
Call mask_select(const Array& x, const Array& mask, int32_t axis);
Call nonzero(const Array& mask);

// These update z, which must be the output that they are run on.
Call scatter(const std::string& name, const Array& z, const std::vector<Array>& indices,
             int32_t axis, const Array& updates);
Call scatter_along_axis(const std::string& name, const Array& z, const Array& indices, int32_t axis,
                        const Array& updates);
Call mask_assign(const Array& z, const Array& mask, int32_t axis, const Array& updates);

// What nd4j_mask_count says.
int64_t counted(const Array& mask);

}  // namespace conformance
