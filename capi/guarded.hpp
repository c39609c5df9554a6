// The boundary at which exceptions become statuses.
#pragma once

#include <nd4j/status.h>

#include <cstdint>

namespace nd4j {

// What a message starts with: the name of op number `op` if there is one, or else `function`.
struct Caller {
  Caller(const char* function_name, int32_t op_number = -1)
      : function(function_name), op(op_number) {}

  const char* function;
  int32_t op;
};

// Records the exception being handled as this thread's last failure.
[[gnu::cold]] nd4j_status record_failure(Caller caller) noexcept;

template <class Body>
[[gnu::always_inline]] inline nd4j_status guarded(Caller caller, const Body& body) noexcept {
  try {
    body();
    return ND4J_OK;
  } catch (...) {
    return record_failure(caller);
  }
}

}  // namespace nd4j
