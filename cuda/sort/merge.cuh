// A stable merge sort in shared memory, by a team of threads for each line.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace nd4j::cuda::sorting {

// The keys that one thread holds. An odd count puts the threads' runs in different banks.
constexpr int kRun = 9;

// A line's keys, and with kStable the slot that each came from.
template <class Key, bool kStable>
struct SharedLine {
  Key* keys;
  uint16_t* slots;

  // Sorts the first `length` keys, of which only the first `kept` then count. The whole block
  // calls this, and a thread in no team has a `member` of `team` or more.
  __device__ __forceinline__ void sort(int length, int kept, int member, int team) const {
    const int first = member * kRun;
    Run run;
    if (first < length) {
      sort_own(run, first, length);
      store(run, first);
    }
    __syncthreads();
    for (int members = 1; members < team; members *= 2) {
      // Of the two sorted spans that become one.
      const int a = (member & -2 * members) * kRun;
      const int b = a + members * kRun;
      const bool merges = b < length && first < length && first - a < kept;
      if (merges) merge(run, first - a, a, min(b, a + kept), b, min(length, b + min(b - a, kept)));
      __syncthreads();
      if (merges) store(run, first);
      __syncthreads();
    }
  }

 private:
  struct Run {
    Key keys[kRun];
    int slots[kRun];
  };

  // Exchanging only neighbours keeps equal keys in order, and so the padding last.
  __device__ __forceinline__ void sort_own(Run& run, int first, int length) const {
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
      run.keys[i] = first + i < length ? keys[first + i] : ~Key{0};
      run.slots[i] = first + i;
    }
#pragma unroll
    for (int round = 0; round < kRun; ++round) {
#pragma unroll
      for (int i = round % 2; i + 1 < kRun; i += 2) {
        const bool swap = run.keys[i + 1] < run.keys[i];
        exchange(swap, run.keys[i], run.keys[i + 1]);
        exchange(swap, run.slots[i], run.slots[i + 1]);
      }
    }
  }

  template <class T>
  __device__ __forceinline__ static void exchange(bool swap, T& a, T& b) {
    const T lower = swap ? b : a;
    b = swap ? a : b;
    a = lower;
  }

  // Takes the run that starts `skipped` keys into the merger of two spans. Past their end, it
  // repeats keys that nothing reads.
  __device__ __forceinline__ void merge(Run& run, int skipped, int a, int a_end, int b,
                                        int b_end) const {
    int from_a = max(skipped - (b_end - b), 0);
    for (int most = min(skipped, a_end - a); from_a < most;) {
      const int middle = (from_a + most) / 2;
      if (keys[a + middle] <= keys[b + skipped - 1 - middle]) {
        from_a = middle + 1;
      } else {
        most = middle;
      }
    }
    a += from_a;
    b += skipped - from_a;
    const int last = b_end - 1;
    Key next_a = keys[min(a, last)];
    Key next_b = keys[min(b, last)];
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
      const bool takes_a = a < a_end && (b >= b_end || next_a <= next_b);
      const int taken = takes_a ? a++ : b++;
      run.keys[i] = takes_a ? next_a : next_b;
      if constexpr (kStable) run.slots[i] = slots[min(taken, last)];
      const Key following = keys[min(taken + 1, last)];
      next_a = takes_a ? following : next_a;
      next_b = takes_a ? next_b : following;
    }
  }

  __device__ __forceinline__ void store(const Run& run, int first) const {
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
      keys[first + i] = run.keys[i];
      if constexpr (kStable) slots[first + i] = static_cast<uint16_t>(run.slots[i]);
    }
  }
};

}  // namespace nd4j::cuda::sorting
