#include "dtype/dtype.hpp"

#include "base/error.hpp"

namespace nd4j {

DType checked_dtype(int32_t number) {
  if (number <= 0 || number >= kDTypeSlots || kDTypes[static_cast<DType>(number)].name == nullptr) {
    refuse(ND4J_ERROR_TYPE, "no dtype has the number ", number);
  }
  return static_cast<DType>(number);
}

}  // namespace nd4j
