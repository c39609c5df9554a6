#include "harness/dtypes.hpp"

#include <cfloat>
#include <stdexcept>

namespace conformance {
namespace {

constexpr int64_t kUnsigned = 8388608;

constexpr auto kTraits = [] {
  std::array<Traits, ND4J_BFLOAT16 + 1> t{};
  t[ND4J_BOOL] = {"bool", Kind::kBool, 1, 524288, 0, 1};
  t[ND4J_INT8] = {"int8", Kind::kSigned, 1, 32768, INT8_MIN, INT8_MAX};
  t[ND4J_INT16] = {"int16", Kind::kSigned, 2, 65536, INT16_MIN, INT16_MAX};
  t[ND4J_INT32] = {"int32", Kind::kSigned, 4, 131072, INT32_MIN, INT32_MAX};
  t[ND4J_INT64] = {"int64", Kind::kSigned, 8, 262144, INT64_MIN, INT64_MAX};
  t[ND4J_UINT8] = {"uint8", Kind::kUnsigned, 1, 32768 + kUnsigned, 0, UINT8_MAX};
  t[ND4J_UINT16] = {"uint16", Kind::kUnsigned, 2, 65536 + kUnsigned, 0, UINT16_MAX};
  t[ND4J_UINT32] = {"uint32", Kind::kUnsigned, 4, 131072 + kUnsigned, 0, UINT32_MAX};
  t[ND4J_UINT64] = {"uint64", Kind::kUnsigned, 8, 262144 + kUnsigned, 0, UINT64_MAX};
  t[ND4J_FLOAT16] = {"float16", Kind::kFloat, 2, 4096, -65504, 65504, 11, -14};
  t[ND4J_BFLOAT16] = {"bfloat16", Kind::kFloat, 2, 2048, -0x1.FEp127L, 0x1.FEp127L, 8, -126};
  t[ND4J_FLOAT32] = {"float32", Kind::kFloat, 4, 8192, -FLT_MAX, FLT_MAX, 24, -126};
  t[ND4J_FLOAT64] = {"float64", Kind::kFloat, 8, 16384, -DBL_MAX, DBL_MAX, 53, -1022};
  return t;
}();

}  // namespace

const Traits& traits(Dtype dtype) {
  const Traits& found = kTraits.at(dtype);
  if (found.name == nullptr) throw std::out_of_range("not a dtype");
  return found;
}

}  // namespace conformance
