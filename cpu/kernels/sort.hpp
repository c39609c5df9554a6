// The vector loops of sorting and searching. Key is int32_t or int64_t.
#pragma once

#include "sort/key_code.hpp"

namespace nd4j::cpu {

// The kernels that take lines side by side want a whole number of these.
template <class Key>
constexpr int64_t kKeyLanes = 32 / sizeof(Key);

template <class Key>
struct SortKernels {
  // Each applies KeyCode's function of that name. `to` may be `from`.
  using Recode = void (*)(Key* to, const Key* from, int64_t count, const KeyCode<Key>& code);
  Recode encode;
  Recode decode;
  Recode rank;

  // Sorts each column of `length` rows of `width` keys. With `places`, which may be null, the sort
  // is stable, and they get the row that each key came from.
  void (*sort_columns)(Key* keys, Key* places, int64_t length, int64_t width);

  // least[j] = the least of the keys whose place is j modulo `width`, which is at most `count`.
  void (*column_minima)(Key* least, int64_t width, const Key* keys, int64_t count);

  // Lists in order the places of the keys below `bound`, and of the first `ties` that equal it.
  // Returns how many that is.
  int64_t (*select)(int64_t* places, const Key* keys, int64_t count, Key bound, int64_t ties);

  // One round of a binary search for many keys: places[i] += step where the rank of probed[i] is
  // below wanted[i], or with `right` is not above it.
  void (*advance)(int64_t* places, const Key* probed, const Key* wanted, int64_t count,
                  int64_t step, bool right, const KeyCode<Key>& code);
};

template <class Key>
const SortKernels<Key>& sort_kernels();

}  // namespace nd4j::cpu
