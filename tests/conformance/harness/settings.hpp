// Settings that a test changes for a scope. Every call in the suite uses the default context.
#pragma once

#include <cstdint>

namespace conformance {

class ScopedThreads {
 public:
  explicit ScopedThreads(int32_t count);
  ScopedThreads(const ScopedThreads&) = delete;
  ScopedThreads& operator=(const ScopedThreads&) = delete;
  ~ScopedThreads();

 private:
  int32_t previous_;
};

// Changes the rule for the library and the oracles alike.
class ScopedPromotion {
 public:
  explicit ScopedPromotion(int32_t rule);
  ScopedPromotion(const ScopedPromotion&) = delete;
  ScopedPromotion& operator=(const ScopedPromotion&) = delete;
  ~ScopedPromotion();

  static int32_t current();

 private:
  int32_t previous_;
};

}  // namespace conformance
