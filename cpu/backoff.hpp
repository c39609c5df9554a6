#pragma once

#include <algorithm>
#include <chrono>

namespace nd4j::cpu {

// Decides when the team does more harm than good. OpenMP's threads spin while they wait for each
// other, so when another process takes a core, every call stalls for a slice or two of the
// scheduler: milliseconds, on work that one thread does in microseconds.
class Backoff {
 public:
  using Clock = std::chrono::steady_clock;

  // `lost` is how much longer a call took on the team than it would have on one thread.
  void record(Clock::time_point now, Clock::duration lost) {
    // One stall alone may be a hiccup of the system.
    const bool stalled = lost > kStall;
    if (stalled && calls_since_stall_ < kRecentCalls)
      until_ = now + std::min(lost * kRestPerLoss, kLongestRest);
    calls_since_stall_ = stalled ? 0 : std::min(calls_since_stall_ + 1, kRecentCalls);
  }

  bool resting(Clock::time_point now) const { return now < until_; }

 private:
  static constexpr Clock::duration kStall = std::chrono::milliseconds(2);
  static constexpr int kRecentCalls = 4;

  // Trying the team again then costs a twentieth of the time, for as long as the machine is busy.
  static constexpr int kRestPerLoss = 20;
  static constexpr Clock::duration kLongestRest = std::chrono::milliseconds(200);

  Clock::time_point until_;
  int calls_since_stall_ = kRecentCalls;
};

}  // namespace nd4j::cpu
