#include "backoff.hpp"

#include "catch2.hpp"

using namespace std::chrono_literals;
using nd4j::cpu::Backoff;

namespace {
const Backoff::Clock::time_point kStart(1h);
}

TEST_CASE("stalls far apart keep the team at work") {
  Backoff backoff;
  for (int call = 0; call < 100; ++call) {
    backoff.record(kStart, call % 10 == 0 ? 8ms : 0ms);
    REQUIRE_FALSE(backoff.resting(kStart));
  }
}

TEST_CASE("two stalls close together rest the team, and one more after the rest renews it") {
  Backoff backoff;
  backoff.record(kStart, 8ms);
  backoff.record(kStart, 8ms);
  CHECK(backoff.resting(kStart + 100ms));
  CHECK_FALSE(backoff.resting(kStart + 1s));
  backoff.record(kStart + 1s, 8ms);
  CHECK(backoff.resting(kStart + 1s + 100ms));
}

TEST_CASE("a process that was suspended gets its team back within a second") {
  Backoff backoff;
  backoff.record(kStart, 10min);
  backoff.record(kStart, 10min);
  CHECK_FALSE(backoff.resting(kStart + 1s));
}
