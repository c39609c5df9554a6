#pragma once

#include <nd4j/dtype.h>

#include <cstddef>
#include <cstring>
#include <span>

#include "dtype/cast.hpp"
#include "dtype/dtype.hpp"
#include "dtype/promotion.hpp"

namespace nd4j {

// Holds every int64 and uint64, and their sums and differences.
__extension__ using WideInt = __int128;

// One element of any dtype, held by value.
class Element {
 public:
  template <class T>
  explicit Element(T value) : dtype_(dtype_of<T>) {
    std::memcpy(bytes_, &value, sizeof(T));
  }

  DType dtype() const { return dtype_; }
  const std::byte* data() const { return bytes_; }

  template <class To>
  To as() const {
    To result{};
    visit_dtype(dtype_, [&]<class From>(From value) {
      std::memcpy(&value, bytes_, sizeof(From));
      result = cast<To>(value);
    });
    return result;
  }

  Element cast_to(DType dtype) const;

  // The value of a bool or an integer.
  WideInt integer() const;

 private:
  alignas(8) std::byte bytes_[8]{};
  DType dtype_;
};

// Whether an integer dtype holds `value`.
bool holds(DType dtype, WideInt value);

// A caller's scalar, checked.
class Scalar {
 public:
  Scalar(const nd4j_scalar* scalar, const char* name);

  bool weak() const { return weak_; }

  // For a weak scalar: bool, int64 or float64.
  DType dtype() const { return dtype_; }

  // As given, so a weak integer may be held as uint64 or, when it is huge, as float64.
  const Element& value() const { return value_; }

  // The dtype that this scalar and an array of `other` promote to.
  DType promoted_with(DType other, Promotion rule) const;

  // False only for a weak integer outside the range of an integer dtype.
  bool fits(DType dtype) const;

  // Refuses a scalar that does not fit.
  Element to(DType dtype) const;

 private:
  Element value_{false};
  DType dtype_ = DType::none;
  bool weak_ = true;
};

DType result_type(std::span<const int32_t> dtypes, std::span<const nd4j_scalar> scalars,
                  Promotion rule);

}  // namespace nd4j
