// The permutation that a generator's state stands for. People store seeds, so nothing here may ever
// change.
//
// It is the shuffle of Fisher and Yates, run forwards: for i = 1, 2, ..., step i swaps item i with
// its partner, which is drawn evenly from 0 to i.
#pragma once

#include <type_traits>

#include "random/philox.hpp"

namespace nd4j::random {

// The steps before this one take 32-bit words, and the others 64-bit words from later blocks.
constexpr int64_t kNarrowSteps = int64_t{1} << 24;

// Lemire's method, as in Integers, but the count differs at each step. So the division that finds
// the rejected words waits until a word is near enough to be one.
template <class Word>
struct Partner {
  __extension__ using Product = std::conditional_t<sizeof(Word) == 4, uint64_t, unsigned __int128>;

  ND4J_HOST_DEVICE Partner(Word word, Word step)
      : count(step + 1), product(Product{word} * count) {}

  ND4J_HOST_DEVICE bool surely_settled() const { return static_cast<Word>(product) >= count; }
  ND4J_HOST_DEVICE bool settled() const {
    return surely_settled() || static_cast<Word>(product) >= static_cast<Word>(-count) % count;
  }
  ND4J_HOST_DEVICE int64_t index() const {
    return static_cast<int64_t>(product >> (8 * sizeof(Word)));
  }

  Word count;
  Product product;
};

template <class Word>
ND4J_HOST_DEVICE int64_t partner_from(const Stream& stream, int64_t step) {
  for (uint64_t attempt = 0;; ++attempt) {
    const Partner<Word> partner(stream.word<Word>(step, attempt), static_cast<Word>(step));
    if (partner.settled()) return partner.index();
  }
}

ND4J_HOST_DEVICE int64_t partner_of(const Stream& stream, int64_t step) {
  return step < kNarrowSteps ? partner_from<uint32_t>(stream, step)
                             : partner_from<uint64_t>(stream, step);
}

}  // namespace nd4j::random
