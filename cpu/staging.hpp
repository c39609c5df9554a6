// Kernels take contiguous runs of one type. Any other operand passes through a block in L1.
#pragma once

#include "kernels/map.hpp"
#include "kernels/move.hpp"

namespace nd4j::cpu {

// Half of the smallest L1 in use.
constexpr int64_t kBlockBytes = 16 << 10;

struct alignas(64) Block {
  std::byte bytes[kBlockBytes];
};

// The casts from one dtype, by way of a second, to a third. Equal neighbours need none.
class Conversion {
 public:
  Conversion() = default;
  Conversion(DType from, DType via, DType to);

  explicit operator bool() const { return first_ != nullptr; }

  // There must be a cast to make.
  void operator()(std::byte* to, const std::byte* from, int64_t length) const;

 private:
  Kernel first_ = nullptr;
  Kernel second_ = nullptr;
  int64_t from_size_ = 0;
  int64_t to_size_ = 0;
};

// Carries tiles between an operand and a block that holds their rows one after another. A tile must
// fit a Block both as it is stored and as the kernel has it.
class Stage {
 public:
  Stage() = default;

  // Values are cast to `via` on their way.
  static Stage input(DType stored, DType via, DType in_kernel);
  static Stage output(DType stored, DType via, DType in_kernel);

  bool converts() const { return static_cast<bool>(conversion_); }

  void load(std::byte* block, const Tile& from, TileShape shape) const;
  void store(const Tile& to, std::byte* block, TileShape shape) const;

 private:
  Stage(DType stored, DType in_kernel, Conversion conversion);

  Conversion conversion_;
  int64_t stored_size_ = 0;
  int64_t kernel_size_ = 0;
};

}  // namespace nd4j::cpu
