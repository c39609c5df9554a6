// A call of the library with its inputs bound and its output still open, and the checks that hold
// for any such call. Each family has a function in oracle/ that makes one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/verdict.hpp"

namespace conformance {

struct Call {
  std::string name;  // which every refusal must mention
  std::vector<Array> inputs;
  std::string details;  // other arguments, for a fault's text
  std::function<Expected()> oracle;
  std::function<nd4j_status(int64_t* z_info)> infer;  // empty where the ABI has no inference
  std::function<nd4j_status(const Array& z)> exec;
};

// Inference and execution both do as the oracle says, be it a result or a refusal, and the inputs
// are left alone. The output is new, and is laid out as inferred or as given.
Verdict agrees(const Call& call);
Verdict agrees(const Call& call, const Layout& layout);

// The same for a given output. It may overlap the inputs, and takes the result under same_kind.
Verdict agrees(const Call& call, const Array& z);

// The call gives exactly this, whatever the oracle says.
Verdict gives(const Call& call, Dtype dtype, const Values& values);

// Execution into z is refused with this status, whatever the oracle says.
Verdict refuses(const Call& call, const Array& z, nd4j_status status);

// The result has the same bytes on 1, 2 and 7 threads.
Verdict same_on_any_threads(const Call& call);

// A blank output as inferred, and one that the call has written. Both throw if it is refused.
Array output_for(const Call& call);
Array result_of(const Call& call);

}  // namespace conformance
