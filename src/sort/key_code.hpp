#pragma once

#include <type_traits>

#include "base/host_device.hpp"
#include "dtype/dtype.hpp"

namespace nd4j {

// Turns the bits of an element into an integer key that goes up in the wanted order, with NaN last.
// The dtype and direction are data, so a sort is compiled only for each type of key. A signed Key
// has just the dtype's size. An unsigned one may be wider, and its spare bits are 0.
template <class Key>
class KeyCode {
 public:
  using Bits = std::make_unsigned_t<Key>;

  KeyCode(DType dtype, bool descending) : sign_(Bits{1} << (8 * size_of(dtype) - 1)) {
    const Bits magnitudes = sign_ - 1;
    all_ = sign_ | magnitudes;
    flip_ = (kind_of(dtype) >= Kind::signed_integer ? sign_ : 0) ^ (descending ? all_ : 0);
    infinity_ = magnitudes;
    if (is_float(dtype)) {
      negative_flip_ = magnitudes;
      negative_zero_ = sign_;
      // The NaNs of one sign would come first. Taking away their count wraps them round to the end.
      offset_ = static_cast<Bits>((uint64_t{1} << fraction_bits(dtype)) - 1);
      infinity_ -= offset_;
    }
    if (std::is_signed_v<Key>) offset_ += sign_;
  }

  // One to one, so -0 is less than +0 and a NaN keeps its bits.
  ND4J_HOST_DEVICE Key encode(Bits bits) const {
    return static_cast<Key>(((mirrored(bits) ^ flip_) - offset_) & all_);
  }

  ND4J_HOST_DEVICE Bits decode(Key key) const {
    return mirrored(((static_cast<Bits>(key) + offset_) & all_) ^ flip_);
  }

  // The same order, in which the two zeros have one key and so have all NaNs.
  ND4J_HOST_DEVICE Key rank(Bits bits) const {
    const bool is_nan = static_cast<Key>(bits & (sign_ - 1)) > static_cast<Key>(infinity_);
    return encode(is_nan ? all_ : bits == negative_zero_ ? 0 : bits);
  }

 private:
  static int fraction_bits(DType dtype) {
    if (size_of(dtype) == 2) return dtype == DType::float16 ? 10 : 7;
    return dtype == DType::float32 ? 23 : 52;
  }

  // A negative float goes down as its bits go up.
  ND4J_HOST_DEVICE Bits mirrored(Bits bits) const {
    return bits ^ ((bits & sign_) != 0 ? negative_flip_ : 0);
  }

  Bits sign_;
  Bits all_;
  Bits flip_;
  Bits infinity_;  // the greatest magnitude that is not NaN
  Bits negative_flip_ = 0;
  Bits negative_zero_ = 0;
  Bits offset_ = 0;
};

}  // namespace nd4j
