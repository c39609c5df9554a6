// A caller's list of arrays. A refusal that is due to one of them gives its index.
#pragma once

#include <span>

#include "shape/layout.hpp"

namespace nd4j {

class ArrayList {
 public:
  // Both refuse an empty list. Inference has no buffers.
  ArrayList(const int64_t* const* infos, int64_t count);
  ArrayList(const void* const* buffers, const int64_t* const* infos, int64_t count);

  int64_t size() const { return std::ssize(infos_); }

  // As the caller gave them.
  const void* buffer(int64_t i) const { return buffers_[i]; }
  const int64_t* info(int64_t i) const { return infos_[i]; }

  Layout layout(int64_t i) const;
  Operand operand(int64_t i) const;

  // Returns check(), whose refusals are due to array i.
  template <class Check>
  static auto about(int64_t i, const Check& check) {
    try {
      return check();
    } catch (const Error& error) {
      refuse(error.status(), "input ", i, ": ", error.what());
    }
  }

 private:
  std::span<const int64_t* const> infos_;
  const void* const* buffers_ = nullptr;
};

enum class Repeats : bool { refused, allowed };

// Refuses two arrays that may share memory, unless they are one view and that is allowed. Those
// from `inputs` on are called z.
void check_apart(std::span<const Operand> arrays, int64_t inputs, Repeats repeats);

}  // namespace nd4j
