// The checks that every entry point makes on its buffers and shapeInfos.
#pragma once

#include "harness/verdict.hpp"

namespace conformance {

struct Operand {
  void* data;
  const int64_t* info;
};

using Operands = std::vector<Operand>;

// `exec` succeeds on the arrays as they are, the last being its output. With any one spoilt (a null
// pointer, a misaligned buffer, a malformed or overflowing shapeInfo, an output that overlaps
// itself) it is refused by name and leaves the output alone.
Verdict refuses_bad_operands(const std::string& name, const std::vector<Array>& arrays,
                             const std::function<nd4j_status(const Operands&)>& exec);

// The same for the shapeInfos that an inference takes, and for a null answer.
Verdict refuses_bad_inference(const std::string& name, const std::vector<Array>& inputs,
                              const std::function<nd4j_status(const Operands&, int64_t*)>& infer);

}  // namespace conformance
