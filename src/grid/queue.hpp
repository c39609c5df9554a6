#pragma once

#include <nd4j/grid.h>

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "grid/report.hpp"
#include "grid/step.hpp"

namespace nd4j::grid {

// A context's pending calls, with a hold on each of their blocks. Any thread may commit it. No
// thread ever has two queues' locks, and it takes the allocator's after this one.
class Queue : public std::enable_shared_from_this<Queue> {
 public:
  static std::shared_ptr<Queue> create();
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  // Returns false, with nothing queued, for a call on shared memory that `options` rules out. They
  // are a copy, since a release callback may begin or end a grid meanwhile.
  bool push(const Context& context, nd4j_grid_options options, const Work& work,
            const LoopPlan& plan);

  void commit(Cause cause);

  // Drops what a failed commit has left.
  void abandon();

  std::string report();
  void clear_report();

  // Whether any queue in the process holds work. While none does, no block has a holder.
  static bool any_busy() { return busy_count_.load(std::memory_order_acquire) != 0; }
  static void commit_all(Cause cause);

 private:
  using Lock = std::unique_lock<std::mutex>;

  Queue() = default;

  std::optional<Cause> cause_to_run(int64_t max_freed_bytes) const;
  void take_turns(const Step& step) const;
  void run_passes(Cause cause);
  void run_singly();
  void let_go(Lock& lock);

  static std::atomic<int32_t> busy_count_;  // the queues that have steps

  std::mutex mutex_;
  Context runner_;  // a copy of the owner's settings, since the owner may be in use during a commit
  std::vector<Step> steps_;
  std::vector<Block*> blocks_;
  int64_t block_bytes_ = 0;
  int large_cuts_ = 0;
  Report report_;

  // Empty, with room made beforehand for a commit that runs out of memory.
  std::vector<Step> spare_steps_;
  std::vector<Block*> spare_blocks_;
};

}  // namespace nd4j::grid
