#include "team.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "backend.hpp"

namespace nd4j::cpu {
namespace {

std::atomic<bool> team_taken{false};

// Those that are inside work large enough for the team, whether or not they got it.
std::atomic<int> callers{0};

// libgomp keeps one pool of threads for each thread that has led a team. Once other callers' pools
// hold this many between them, a caller's own is ended after each call.
constexpr int kMostPooledThreads = 128;
std::atomic<int> pooled_threads{0};

struct Pool {
  int asked = 1;
  int granted = 1;  // the leader included

  void resize(int size) {
    pooled_threads += size - granted;
    granted = size;
  }

  ~Pool() { resize(1); }
};
thread_local Pool pool;

// How many of `count` more threads the system can start now.
int startable_threads(int count) {
  std::mutex gate;  // keeps them all alive together
  std::vector<std::jthread> threads;
  const std::lock_guard closed(gate);
  try {
    while (std::ssize(threads) < count) {
      threads.emplace_back([&gate] { const std::lock_guard pass(gate); });
    }
  } catch (const std::exception&) {
    // Half of what started, so that the host keeps room for threads and memory of its own.
    return static_cast<int>(threads.size()) / 2;
  }
  return count;
}

// libgomp ends the process when it cannot start a thread, so it is asked only for threads that a
// trial has just shown to be possible.
int team_size(int wanted) {
  if (wanted != pool.asked) {
    pool.asked = wanted;
    pool.resize(wanted <= pool.granted ? wanted
                                       : pool.granted + startable_threads(wanted - pool.granted));
  }
  return pool.granted;
}

void end_pool() {
  omp_pause_resource_all(omp_pause_hard);
  pool.asked = 1;
  pool.resize(1);
}

// A forked child has none of the pool's threads, and libgomp would wait for them for ever.
[[maybe_unused]] const int kForkHandlers = pthread_atfork(end_pool, nullptr, [] {
  team_taken = false;
  callers = 0;
  pooled_threads = 0;
});

}  // namespace

Team::Team(const Context& context) {
  const int wanted = thread_count(context);
  // With a caller on every core, the team's threads could only wait for one.
  const bool has_idle_cores = ++callers < wanted;
  held_ = has_idle_cores && omp_in_parallel() == 0 &&
          !team_taken.exchange(true, std::memory_order_acquire);
  if (held_) size_ = team_size(wanted);
}

Team::~Team() {
  --callers;
  if (!held_) return;
  if (pooled_threads - (pool.granted - 1) >= kMostPooledThreads) end_pool();
  team_taken.store(false, std::memory_order_release);
}

void Team::run(FunctionRef<void(int, int)> body) const {
  if (size_ == 1) {
    body(0, 1);
    return;
  }
  // Every thread rounds and flushes as the caller does, or the thread count would show in results.
  femode_t callers_mode;
  fegetmode(&callers_mode);
#pragma omp parallel num_threads(size_)
  {
    femode_t own_mode;
    fegetmode(&own_mode);
    fesetmode(&callers_mode);
    body(omp_get_thread_num(), omp_get_num_threads());
    fesetmode(&own_mode);
  }
}

}  // namespace nd4j::cpu

// Not the caller's affinity mask: under OMP_PROC_BIND, libgomp has already cut that to one core.
int32_t nd4j::backend::host_cores() {
  return std::min(omp_get_num_procs(), omp_get_thread_limit());
}

// A call's work is done when it returns.