#include "random/generator.hpp"

#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "runtime/context.hpp"

namespace nd4j {
namespace {

// Forked workers that nobody seeded would otherwise all drop the same elements.
[[maybe_unused]] const int kForkHandler =
    pthread_atfork(nullptr, nullptr, [] { default_context.generator.forget_entropy(); });

}  // namespace

uint64_t entropy_seed() {
  uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) {
    throw std::system_error(errno, std::generic_category(), "the system gave no entropy");
  }
  return seed;
}

}  // namespace nd4j
