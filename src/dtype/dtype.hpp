#pragma once

#include <nd4j/dtype.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

#include "dtype/float16.hpp"

namespace nd4j {

enum class DType : uint8_t {
  none = 0,
  boolean = ND4J_BOOL,
  float16 = ND4J_FLOAT16,
  float32 = ND4J_FLOAT32,
  float64 = ND4J_FLOAT64,
  int8 = ND4J_INT8,
  int16 = ND4J_INT16,
  int32 = ND4J_INT32,
  int64 = ND4J_INT64,
  uint8 = ND4J_UINT8,
  uint16 = ND4J_UINT16,
  uint32 = ND4J_UINT32,
  uint64 = ND4J_UINT64,
  bfloat16 = ND4J_BFLOAT16,
};

// In the order of NumPy's same_kind rule: a result may be cast to its own kind or a later one.
enum class Kind : uint8_t { boolean, unsigned_integer, signed_integer, floating };

constexpr int kDTypeSlots = ND4J_BFLOAT16 + 1;

// A table with one entry for each dtype.
template <class T>
struct PerDType {
  std::array<T, kDTypeSlots> entries{};

  constexpr T& operator[](DType dtype) { return entries[static_cast<size_t>(dtype)]; }
  constexpr const T& operator[](DType dtype) const { return entries[static_cast<size_t>(dtype)]; }
};

struct DTypeTraits {
  const char* name;  // null in a slot that no dtype has
  int32_t flags;     // as shapeInfo's `extra` holds them
  uint8_t size;
  Kind kind;
};

constexpr int32_t kUnsignedFlag = 1 << 23;

inline constexpr PerDType<DTypeTraits> kDTypes = [] {
  PerDType<DTypeTraits> table;
  table[DType::boolean] = {"bool", 1 << 19, 1, Kind::boolean};
  table[DType::bfloat16] = {"bfloat16", 1 << 11, 2, Kind::floating};
  table[DType::float16] = {"float16", 1 << 12, 2, Kind::floating};
  table[DType::float32] = {"float32", 1 << 13, 4, Kind::floating};
  table[DType::float64] = {"float64", 1 << 14, 8, Kind::floating};
  table[DType::int8] = {"int8", 1 << 15, 1, Kind::signed_integer};
  table[DType::int16] = {"int16", 1 << 16, 2, Kind::signed_integer};
  table[DType::int32] = {"int32", 1 << 17, 4, Kind::signed_integer};
  table[DType::int64] = {"int64", 1 << 18, 8, Kind::signed_integer};
  table[DType::uint8] = {"uint8", kUnsignedFlag | 1 << 15, 1, Kind::unsigned_integer};
  table[DType::uint16] = {"uint16", kUnsignedFlag | 1 << 16, 2, Kind::unsigned_integer};
  table[DType::uint32] = {"uint32", kUnsignedFlag | 1 << 17, 4, Kind::unsigned_integer};
  table[DType::uint64] = {"uint64", kUnsignedFlag | 1 << 18, 8, Kind::unsigned_integer};
  return table;
}();

constexpr int64_t size_of(DType dtype) { return kDTypes[dtype].size; }
constexpr Kind kind_of(DType dtype) { return kDTypes[dtype].kind; }
constexpr bool is_float(DType dtype) { return kind_of(dtype) == Kind::floating; }
constexpr bool is_integer(DType dtype) { return !is_float(dtype) && dtype != DType::boolean; }

// The dtype that arithmetic on `dtype` happens in.
constexpr DType compute_dtype(DType dtype) {
  return is_float(dtype) && size_of(dtype) == 2 ? DType::float32 : dtype;
}

// Refuses a number that names no dtype.
DType checked_dtype(int32_t number);

inline std::string describe(DType dtype) { return kDTypes[dtype].name; }

// Calls visit(dtype, T{}) for each dtype and its C++ type.
constexpr void for_each_dtype(auto&& visit) {
  visit(DType::boolean, bool{});
  visit(DType::bfloat16, BFloat16{});
  visit(DType::float16, Float16{});
  visit(DType::float32, float{});
  visit(DType::float64, double{});
  visit(DType::int8, int8_t{});
  visit(DType::int16, int16_t{});
  visit(DType::int32, int32_t{});
  visit(DType::int64, int64_t{});
  visit(DType::uint8, uint8_t{});
  visit(DType::uint16, uint16_t{});
  visit(DType::uint32, uint32_t{});
  visit(DType::uint64, uint64_t{});
}

// Calls visit(T{}) for the C++ type of `dtype`.
constexpr void visit_dtype(DType dtype, auto&& visit) {
  for_each_dtype([&](DType candidate, auto zero) {
    if (candidate == dtype) visit(zero);
  });
}

template <class T>
inline constexpr DType dtype_of = [] {
  DType found = DType::none;
  for_each_dtype([&]<class U>(DType dtype, U) {
    if (std::same_as<T, U>) found = dtype;
  });
  return found;
}();

template <class T>
concept HalfFloat = std::same_as<T, Float16> || std::same_as<T, BFloat16>;

// What memory holds for a T. A caller's bool may be any byte, which C++ does not allow its own.
template <class T>
using Stored = std::conditional_t<std::same_as<T, bool>, uint8_t, T>;

// The unsigned integer of T's size.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, uint8_t,
                       std::conditional_t<sizeof(T) == 2, uint16_t,
                                          std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

}  // namespace nd4j
