// Random draws and dropout: a chunk of the stream goes into L1, and the distribution runs over it.
#include "kernels/random.hpp"

#include "base/integer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/random.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/highway.h>

#include "kernels/map-inl.hpp"
#include "kernels/philox-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nd4j::cpu::HWY_NAMESPACE {

constexpr int64_t kChunkBlocks = 96;
static_assert(kChunkBlocks % kBatchBlocks == 0);

// A source's variates for up to kChunkBlocks blocks.
template <class Source>
class Chunk {
 public:
  using Word = typename Source::Word;
  using Variate = typename Source::Variate;
  static constexpr int64_t kPerBlock = random::kWordsPerBlock<Word>;

  static int64_t room_from(uint64_t position) {
    const int64_t in_segment = kSegmentBlocks - position / kPerBlock % kSegmentBlocks;
    return std::min(kChunkBlocks, in_segment) * kPerBlock - position % kPerBlock;
  }

  // The variates from `position` on, valid until the next call.
  const Variate* draw(const random::Stream& stream, uint64_t position, int64_t count) {
    const int64_t skipped = position % kPerBlock;
    const int64_t blocks = ceil_divide(skipped + count, kPerBlock);
    if (blocks == 1) {
      // The short rows of a transposed array would waste most of a batch.
      blocks_[0] = stream.block(position / kPerBlock);
    } else {
      write_batches(stream, position / kPerBlock, blocks, blocks_);
    }
    if constexpr (!std::same_as<Word, Variate>) pair_up(blocks * kPerBlock / 2);
    return reinterpret_cast<const Variate*>(blocks_) + skipped;
  }

 private:
  void pair_up(int64_t pairs) {
    auto* words = reinterpret_cast<Word*>(blocks_);
    for (int64_t i = 0; i < pairs; ++i) {
      const auto [x, y] = Source::pair(words[2 * i], words[2 * i + 1]);
      words[2 * i] = math::bits(x);
      words[2 * i + 1] = math::bits(y);
    }
  }

  alignas(64) random::Block blocks_[kChunkBlocks];
};

template <class D, class Variate>
HWY_INLINE bool settles_all(const D& distribution, const Variate* variates, int64_t count) {
  // As wide as a variate, so that the loop needs no packing.
  BitsOf<Variate> open = 0;
  for (int64_t i = 0; i < count; ++i) open += distribution.settles(variates[i]) ? 0 : 1;
  return open == 0;
}

// Memory would otherwise sit idle while Philox runs.
template <class T>
HWY_INLINE void prefetch(const T* x, int64_t count) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(x + i, 0, 2);
}

// Out of line, because it is rare and holds a whole scalar Philox.
template <class D, class... Input>
HWY_NOINLINE auto lone_value(const D& distribution, const random::Stream& stream, uint64_t position,
                             Input... x) {
  return random::value_at(distribution, stream, position, x...);
}

// `x` is a dropout's input, which may be z itself.
template <class D, class Variate, class Z, class... Input>
HWY_INLINE void finish_chunk(const D distribution, const random::Stream& stream, uint64_t position,
                             const Variate* variates, int64_t count, Z* z, const Input*... x) {
  // A chunk with an unsettled element goes in pieces, so that most of it still takes vectors.
  constexpr int64_t kPiece = 32;
  bool settled = true;
  if constexpr (random::MayRedraw<D>) settled = settles_all(distribution, variates, count);
  for (int64_t begin = 0, end = 0; begin < count; begin = end) {
    end = settled ? count : std::min(count, begin + kPiece);
    if constexpr (random::MayRedraw<D>) {
      if (!settled && !settles_all(distribution, variates + begin, end - begin)) {
        for (int64_t i = begin; i < end; ++i) {
          z[i] = distribution.settles(variates[i])
                     ? distribution(variates[i], x[i]...)
                     : lone_value(distribution, stream, position + i, x[i]...);
        }
        continue;
      }
    }
#pragma omp simd
    for (int64_t i = begin; i < end; ++i) z[i] = distribution(variates[i], x[i]...);
  }
  if constexpr (random::EndsInTransform<D>) {
    map_loop<typename D::Then>(z, count, Each<Z>(reinterpret_cast<std::byte*>(z)));
  }
}

template <class D, class Z, class... Input>
HWY_INLINE void draw_chunks(const D& distribution, const random::Stream& stream, uint64_t first,
                            int64_t length, Z* z, const Input*... x) {
  Chunk<typename D::Source> chunk;
  for (int64_t done = 0, count = 0; done < length; done += count) {
    const uint64_t position = first + done;
    count = std::min(length - done, chunk.room_from(position));
    (prefetch(x + done, count), ...);
    finish_chunk(distribution, stream, position, chunk.draw(stream, position, count), count,
                 z + done, (x + done)...);
  }
}

template <class D>
HWY_FLATTEN void draw_kernel(const Run& run) {
  const Draw& draw = *static_cast<const Draw*>(run.parameters);
  const D& distribution = *std::get_if<D>(&draw.distribution);
  auto* z = reinterpret_cast<Stored<typename D::Result>*>(run.z);
  if constexpr (requires { typename D::Input; }) {
    const auto* x = reinterpret_cast<const typename D::Input*>(run.inputs[0]);
    draw_chunks(distribution, draw.stream, run.position, run.length, z, x);
  } else if constexpr (requires { typename D::Source; }) {
    draw_chunks(distribution, draw.stream, run.position, run.length, z);
  } else {
    for (int64_t i = 0; i < run.length; ++i) z[i] = distribution.at(draw.stream, run.position + i);
  }
}

// In bytes that could be moved in the same time.
template <class D>
constexpr int64_t draw_work() {
  if constexpr (requires { typename D::Source; }) {
    using Source = typename D::Source;
    return sizeof(typename Source::Word) * (std::floating_point<typename Source::Variate> ? 16 : 6);
  } else {
    return 1024;
  }
}

template <class... D>
constexpr auto kernels_of(std::type_identity<std::variant<D...>> /*distributions*/) {
  return std::array{MapKernels{draw_kernel<D>, {}, draw_work<D>()}...};
}

constexpr auto kDraws = kernels_of(std::type_identity<random::Distribution>());

const MapKernels& find_draw(size_t index) { return kDraws[index]; }

}  // namespace nd4j::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nd4j::cpu {

HWY_EXPORT(find_draw);

const MapKernels& draw_kernels(const random::Distribution& distribution) {
  return HWY_DYNAMIC_DISPATCH(find_draw)(distribution.index());
}

}  // namespace nd4j::cpu
#endif
