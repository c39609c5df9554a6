// Each distribution is a functor from its Source's variate, and for a dropout the input element, to
// a Result.
#pragma once

#include <concepts>
#include <variant>

#include "ops/transforms.hpp"
#include "random/binomial.hpp"
#include "random/variates.hpp"

namespace nd4j::random {

// Some variates do not settle its element, which then takes the next attempt's.
template <class D>
concept MayRedraw = requires {
  &D::settles;
};

// It settles those elements in a way of its own.
template <class D>
concept BreaksTies = requires {
  &D::break_tie;
};

// Its results then pass through the transform D::Then, which each backend has in its own form.
template <class D>
concept EndsInTransform = requires {
  typename D::Then;
};

// The definition of the element at a logical position. A kernel may find its variates in bulk.
template <class D, class... Input>
ND4J_HOST_DEVICE typename D::Result value_at(const D& distribution, const Stream& stream,
                                             uint64_t position, Input... x) {
  for (uint64_t attempt = 0;; ++attempt) {
    const auto variate = D::Source::at(stream, position, attempt);
    if constexpr (MayRedraw<D>) {
      if (!distribution.settles(variate)) {
        if constexpr (BreaksTies<D>) return distribution.break_tie(stream, position, x...);
        continue;
      }
    }
    return distribution(variate, x...);
  }
}

template <std::floating_point T>
struct Uniform {
  using Source = Words<BitsOf<T>>;
  using Result = T;

  T low;
  T width;
  T stretch;  // 1, or 2 where low and width are halved because the width would overflow
  T least;    // this and `greatest` are values of the output's dtype, so rounding stays within them
  T greatest;

  ND4J_HOST_DEVICE T operator()(BitsOf<T> word) const {
    const T value = (low + width * unit(word)) * stretch;
    const T raised = value > least ? value : least;
    return raised < greatest ? raised : greatest;
  }
};

template <std::floating_point T>
struct Normal {
  using Source = Normals<T>;
  using Result = T;

  T mean;
  T scale;

  ND4J_HOST_DEVICE T operator()(T variate) const { return mean + scale * variate; }
};

template <std::floating_point T>
struct TruncatedNormal : Normal<T> {
  ND4J_HOST_DEVICE bool settles(T variate) const { return std::abs(variate) <= 2; }
};

template <std::floating_point T>
struct LogNormal : Normal<T> {
  using Then = functors::Exp;
};

template <std::floating_point T>
struct Exponential {
  using Source = Words<BitsOf<T>>;
  using Result = T;

  T scale;

  ND4J_HOST_DEVICE T operator()(BitsOf<T> word) const {
    return scale * minus_log(positive_unit(word));
  }
};

// Lemire's method: the high half of word * count, with the few words that would bias it rejected.
// A result is the low bits of the value, whether that is signed or not.
template <std::unsigned_integral Word, std::unsigned_integral T>
struct Integers {
  using Source = Words<Word>;
  using Result = T;
  __extension__ using Product = std::conditional_t<sizeof(Word) == 4, uint64_t, unsigned __int128>;

  T low;
  Word count;     // 0 stands for 2^64
  Word rejected;  // how many words are: the number of all words, modulo the count

  ND4J_HOST_DEVICE bool settles(Word word) const { return word * count >= rejected; }

  ND4J_HOST_DEVICE T operator()(Word word) const {
    const auto scaled = static_cast<Word>(Product{word} * count >> (8 * sizeof(Word)));
    return low + static_cast<T>(sizeof(Word) == 8 && count == 0 ? word : scaled);
  }
};

// True where an 80-bit fraction is below the probability. Its first 16 bits decide all but one
// element in 65,536, so the other 64 are drawn only for those.
struct Bernoulli {
  using Source = Words<uint16_t>;
  using Result = bool;

  uint16_t head;  // the probability's first 16 bits
  uint64_t tail;  // its next 64
  bool certain;   // the probability is 1, which those bits fall just short of

  ND4J_HOST_DEVICE bool settles(uint16_t word) const { return word != head; }
  ND4J_HOST_DEVICE bool operator()(uint16_t word) const { return word < head; }

  ND4J_HOST_DEVICE bool break_tie(const Stream& stream, uint64_t position) const {
    return certain || stream.word<uint64_t>(position, 1) < tail;
  }
};

// These two select, so nothing of a dropped NaN or infinity is left.
template <class T>
struct Rescale {
  T scale;

  ND4J_HOST_DEVICE T operator()(bool kept, T x) const { return kept ? x * scale : T{0}; }
};

template <class T>
struct RestoreMoments {
  T scale;
  T shift;
  T dropped;

  ND4J_HOST_DEVICE T operator()(bool kept, T x) const { return kept ? x * scale + shift : dropped; }
};

template <template <class> class Outcome, std::floating_point T>
struct Dropout {
  using Source = Bernoulli::Source;
  using Input = T;
  using Result = T;

  Bernoulli keeps;
  Outcome<T> outcome;

  ND4J_HOST_DEVICE bool settles(uint16_t word) const { return keeps.settles(word); }
  ND4J_HOST_DEVICE T operator()(uint16_t word, T x) const { return outcome(keeps(word), x); }

  ND4J_HOST_DEVICE T break_tie(const Stream& stream, uint64_t position, T x) const {
    return outcome(keeps.break_tie(stream, position), x);
  }
};

// The binomials have no Source: each has `at(stream, position)`, and takes whole blocks.
using Distribution =
    std::variant<Uniform<float>, Uniform<double>, Normal<float>, Normal<double>,
                 TruncatedNormal<float>, TruncatedNormal<double>, LogNormal<float>,
                 LogNormal<double>, Exponential<float>, Exponential<double>,
                 Integers<uint32_t, uint32_t>, Integers<uint32_t, uint64_t>,
                 Integers<uint64_t, uint32_t>, Integers<uint64_t, uint64_t>, Bernoulli,
                 Dropout<Rescale, float>, Dropout<Rescale, double>, Dropout<RestoreMoments, float>,
                 Dropout<RestoreMoments, double>, BinomialSearch, BinomialRejection>;

}  // namespace nd4j::random
