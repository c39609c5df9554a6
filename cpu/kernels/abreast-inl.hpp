// Scans of contiguous lines of floats, one in each lane. Compiled once for each target.
#if defined(ND4J_CPU_KERNELS_ABREAST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ND4J_CPU_KERNELS_ABREAST_INL
#undef ND4J_CPU_KERNELS_ABREAST_INL
#else
#define ND4J_CPU_KERNELS_ABREAST_INL
#endif

#include "kernels/prefix-inl.hpp"

#if ND4J_HAVE_PREFIX
HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

// Each line is taken in order, so it needs no survey. Blocks are transposed in registers.
template <class S, class T>
struct Abreast {
  using P = Prefix<S, T>;
  using Tag = typename P::Tag;
  using Vector = typename P::Vector;
  using Stored = hn::Rebind<T, Tag>;
  using Line = hn::Vec<Stored>;
  static constexpr int64_t kRows = P::kLanes;

  // Shuffles are cheap within 16 bytes, so a block is one such square, or two side by side.
  static constexpr int64_t kCols = std::min<int64_t>(kRows, 16 / sizeof(T));

  static HWY_INLINE Line load(const T* x, int64_t stride) {
    if constexpr (kCols == kRows) {
      return hn::LoadU(Stored(), x);
    } else {
      const hn::Half<Stored> half;
      return hn::Combine(Stored(), hn::LoadU(half, x + kCols * stride), hn::LoadU(half, x));
    }
  }

  static HWY_INLINE void store(Line line, T* z, int64_t stride) {
    if constexpr (kCols == kRows) {
      hn::StoreU(line, Stored(), z);
    } else {
      const hn::Half<Stored> half;
      hn::StoreU(hn::LowerHalf(half, line), half, z);
      hn::StoreU(hn::UpperHalf(half, line), half, z + kCols * stride);
    }
  }

  static HWY_INLINE void transpose(Line (&block)[kCols]) {
#pragma GCC unroll 2
    for (int64_t round = 1; round < kCols; round *= 2) {
      Line woven[kCols];
#pragma GCC unroll 2
      for (int64_t i = 0; i < kCols / 2; ++i) {
        woven[2 * i] = hn::InterleaveLower(Stored(), block[i], block[i + kCols / 2]);
        woven[2 * i + 1] = hn::InterleaveUpper(Stored(), block[i], block[i + kCols / 2]);
      }
#pragma GCC unroll 4
      for (int64_t i = 0; i < kCols; ++i) block[i] = woven[i];
    }
  }

  // `excess` is a compensated sum's error, negated: it is then +0 when there is none, and taking
  // that away keeps the sign of either zero.
  static HWY_INLINE Line absorb(Line column, Vector& running, Vector& excess) {
    if constexpr (std::same_as<T, float>) {
      running = P::combine(running, hn::PromoteTo(Tag(), column));
      return hn::DemoteTo(Stored(), running);
    } else if constexpr (!P::kCompensates) {
      running = P::combine(running, column);
      return running;
    } else {
      const Vector before = running;
      running = hn::Add(before, column);
      const Vector share = hn::Sub(running, before);
      const Vector error =
          P::combine_aside(hn::Sub(hn::Sub(running, share), before), hn::Sub(share, column));
      excess = P::combine_aside(excess, error);
      // The error of a sum that is not finite is NaN.
      return hn::Sub(running, hn::IfThenElseZero(hn::Eq(excess, excess), excess));
    }
  }

  // Scans kRows whole lines.
  static HWY_INLINE void run(T* z, int64_t z_stride, const T* x, int64_t x_stride, int64_t length) {
    Vector running = P::neutral();
    Vector excess = hn::Zero(Tag());
    int64_t done = 0;
    for (; done + kCols <= length; done += kCols) {
      // The next lines, if they follow on. They are too many short streams for the processor.
      hwy::Prefetch(x + (x_stride + done) * kRows);
      hwy::Prefetch(z + (z_stride + done) * kRows);
      Line block[kCols];
#pragma GCC unroll 4
      for (int64_t i = 0; i < kCols; ++i) block[i] = load(x + i * x_stride + done, x_stride);
      transpose(block);
#pragma GCC unroll 4
      for (Line& column : block) column = absorb(column, running, excess);
      transpose(block);
#pragma GCC unroll 4
      for (int64_t i = 0; i < kCols; ++i) store(block[i], z + i * z_stride + done, z_stride);
    }
    double states[kRows];
    double excesses[kRows];
    hn::StoreU(running, Tag(), states);
    if constexpr (P::kCompensates) hn::StoreU(excess, Tag(), excesses);
#pragma GCC unroll 4
    for (int64_t i = 0; i < kRows; ++i) {
      typename S::State state = S::start();
      if constexpr (P::kCompensates) {
        state = {states[i], -excesses[i]};
      } else {
        state = states[i];
      }
      for (int64_t col = 0; col < kCols - 1 && done + col < length; ++col) {
        state = S::absorb(state, x[i * x_stride + done + col]);
        z[i * z_stride + done + col] = S::value(state);
      }
    }
  }
};

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
