// What BLAS asks of its operands.
#pragma once

#include "blas/backend.hpp"
#include "shape/layout.hpp"

namespace nd4j {

constexpr bool is_blas_dtype(DType dtype) {
  return dtype == DType::float32 || dtype == DType::float64;
}

// Calls run(T{}) for the C++ type of a dtype that BLAS takes.
[[gnu::always_inline]] inline void visit_blas_dtype(DType dtype, const auto& run) {
  if (dtype == DType::float32) {
    run(float{});
  } else {
    run(double{});
  }
}

// Refuses a dtype that BLAS does not take.
DType blas_dtype(const Layout& x, const char* name);

void check_operand(const Layout& x, const char* name, DType dtype, int rank);

// Whether a shapeInfo's `flags` name `dtype`, and `buffer` is aligned to it and not null.
[[gnu::always_inline]] inline bool holds_dtype(const void* buffer, int64_t flags, DType dtype) {
  return flags == kDTypes[dtype].flags && buffer != nullptr &&
         (reinterpret_cast<intptr_t>(buffer) & (size_of(dtype) - 1)) == 0;
}

// A checked vector of float32 or float64. One that is contiguous is recognised without a Layout,
// because reading those would take longer than level 1 does on a short vector.
class VectorOperand {
 public:
  [[gnu::always_inline]] VectorOperand(const void* buffer, const int64_t* info, const char* name)
      : data_(const_cast<void*>(buffer)), info_(info), name_(name) {
    constexpr uint64_t kSurelyFits = uint64_t{1} << 59;
    plain_ = info != nullptr && info[0] == 1 && info[2] == 1 &&
             static_cast<uint64_t>(info[1]) - 1 < kSurelyFits;
    if (plain_ && holds_dtype(buffer, info[3], DType::float32)) {
      dtype_ = DType::float32;
    } else if (plain_ && holds_dtype(buffer, info[3], DType::float64)) {
      dtype_ = DType::float64;
    } else {
      plain_ = false;
      dtype_ = checked_dtype(buffer, info, name);
    }
  }

  DType dtype() const { return dtype_; }
  int64_t length() const { return info_[1]; }

  // Contiguous, and not empty.
  bool plain() const { return plain_; }

  template <class T>
  T* data() const {
    return static_cast<T*>(data_);
  }

  template <class T>
  Vector<T> as() const {
    return {data<T>(), plain_ || length() == 1 ? 1 : info_[2]};
  }

  Operand operand() const { return {data_, info_, name_}; }

 private:
  static DType checked_dtype(const void* buffer, const int64_t* info, const char* name);

  void* data_;
  const int64_t* info_;
  const char* name_;
  DType dtype_;
  bool plain_;
};

// The rank-0 output z of a routine, not yet checked.
struct ResultOperand {
  void* data;
  const int64_t* info;

  template <class T>
  [[gnu::always_inline]] T* checked() const {
    if (info == nullptr || info[0] != 0 || !holds_dtype(data, info[1], dtype_of<T>)) {
      check(*this, dtype_of<T>);
    }
    return static_cast<T*>(data);
  }

 private:
  static void check(ResultOperand z, DType dtype);
};

}  // namespace nd4j
