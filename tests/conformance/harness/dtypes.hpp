// What the suite knows of the dtypes, from the specification and never from the library.
#pragma once

#include <nd4j/native_ops.h>

#include <array>
#include <cfloat>
#include <cstdint>
#include <limits>
#include <vector>

namespace conformance {

using Dtype = int32_t;

// Holds every value of every dtype exactly.
using Value = long double;
using Values = std::vector<Value>;
static_assert(std::numeric_limits<Value>::digits >= 64);

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

inline constexpr Value kNan = std::numeric_limits<Value>::quiet_NaN();
inline constexpr Value kInf = std::numeric_limits<Value>::infinity();

inline constexpr std::array<Dtype, 13> kDtypes{
    ND4J_BOOL,   ND4J_INT8,   ND4J_INT16,   ND4J_INT32,    ND4J_INT64,   ND4J_UINT8,  ND4J_UINT16,
    ND4J_UINT32, ND4J_UINT64, ND4J_FLOAT16, ND4J_BFLOAT16, ND4J_FLOAT32, ND4J_FLOAT64};
inline constexpr std::array<Dtype, 4> kFloatDtypes{ND4J_FLOAT16, ND4J_BFLOAT16, ND4J_FLOAT32,
                                                   ND4J_FLOAT64};
// Code that only moves elements depends on their width alone.
inline constexpr std::array<Dtype, 4> kOneDtypePerWidth{ND4J_UINT8, ND4J_INT16, ND4J_FLOAT32,
                                                        ND4J_FLOAT64};

// In the order of the same_kind rule.
enum class Kind : uint8_t { kBool, kUnsigned, kSigned, kFloat };

struct Traits {
  const char* name;
  Kind kind;
  int bytes;
  int64_t flags;  // in a shapeInfo
  Value lowest;   // finite, like `highest`
  Value highest;
  int digits = 0;        // of a float's significand, the leading bit included
  int min_exponent = 0;  // of a float's smallest normal number
};

inline constexpr int64_t kUnsignedFlag = 8388608;

inline constexpr auto kTraits = [] {
  std::array<Traits, ND4J_BFLOAT16 + 1> t{};
  t[ND4J_BOOL] = {"bool", Kind::kBool, 1, 524288, 0, 1};
  t[ND4J_INT8] = {"int8", Kind::kSigned, 1, 32768, INT8_MIN, INT8_MAX};
  t[ND4J_INT16] = {"int16", Kind::kSigned, 2, 65536, INT16_MIN, INT16_MAX};
  t[ND4J_INT32] = {"int32", Kind::kSigned, 4, 131072, INT32_MIN, INT32_MAX};
  t[ND4J_INT64] = {"int64", Kind::kSigned, 8, 262144, INT64_MIN, INT64_MAX};
  t[ND4J_UINT8] = {"uint8", Kind::kUnsigned, 1, 32768 + kUnsignedFlag, 0, UINT8_MAX};
  t[ND4J_UINT16] = {"uint16", Kind::kUnsigned, 2, 65536 + kUnsignedFlag, 0, UINT16_MAX};
  t[ND4J_UINT32] = {"uint32", Kind::kUnsigned, 4, 131072 + kUnsignedFlag, 0, UINT32_MAX};
  t[ND4J_UINT64] = {"uint64", Kind::kUnsigned, 8, 262144 + kUnsignedFlag, 0, UINT64_MAX};
  t[ND4J_FLOAT16] = {"float16", Kind::kFloat, 2, 4096, -65504, 65504, 11, -14};
  t[ND4J_BFLOAT16] = {"bfloat16", Kind::kFloat, 2, 2048, -0x1.FEp127L, 0x1.FEp127L, 8, -126};
  t[ND4J_FLOAT32] = {"float32", Kind::kFloat, 4, 8192, -FLT_MAX, FLT_MAX, 24, -126};
  t[ND4J_FLOAT64] = {"float64", Kind::kFloat, 8, 16384, -DBL_MAX, DBL_MAX, 53, -1022};
  return t;
}();

inline const Traits& traits(Dtype dtype) { return kTraits.at(dtype); }

inline bool is_float(Dtype dtype) { return traits(dtype).kind == Kind::kFloat; }

// The dtype that a dtype's arithmetic runs in: float32 for the 16-bit floats, or else itself.
inline Dtype arithmetic_dtype(Dtype dtype) {
  return dtype == ND4J_FLOAT16 || dtype == ND4J_BFLOAT16 ? ND4J_FLOAT32 : dtype;
}

}  // namespace conformance
