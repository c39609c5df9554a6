#include "blas/openblas.hpp"

#include <pthread.h>
#include <semaphore.h>

#include <cstdlib>
#include <mutex>
#include <string_view>

#include "blas/cblas.hpp"

namespace nd4j::cpu {
namespace {

// Such as "OpenBLAS 0.3.34 DYNAMIC_ARCH Haswell MAX_THREADS=64". Read once, because each call
// rewrites one static buffer.
const std::string_view kBuild = ND4J_OPENBLAS(openblas_get_config)();

// OpenBLAS has two buffers for each thread that it was built for, and its idle pool may hold half.
// A build for one thread does not lock them.
const int kSeats = [] {
  constexpr std::string_view kKey = "MAX_THREADS=";
  const size_t place = kBuild.find(kKey);
  return place == std::string_view::npos ? 1 : std::atoi(&kBuild[place + kKey.size()]);
}();

void keep_serial() {
  if (ND4J_OPENBLAS(openblas_get_num_threads)() != 1) ND4J_OPENBLAS(openblas_set_num_threads)(1);
}

sem_t free_seats;
std::mutex forking;  // two forks that each took some of the seats would wait for ever

void take_seat() {
  while (sem_wait(&free_seats) != 0) {
    // A signal interrupted the wait.
  }
}

// A child would inherit OpenBLAS's lock and buffers as other threads held them, so a fork waits
// until none is inside.
void take_all_seats() {
  forking.lock();
  for (int i = kSeats; i > 0; --i) take_seat();
}

void free_all_seats() {
  for (int i = kSeats; i > 0; --i) sem_post(&free_seats);
  forking.unlock();
}

[[maybe_unused]] const int kStarted = [] {
  keep_serial();
  sem_init(&free_seats, 0, kSeats);
  return pthread_atfork(take_all_seats, free_all_seats, free_all_seats);
}();

}  // namespace

std::string openblas_config() {
  const size_t version_end = kBuild.find(' ', kBuild.find(' ') + 1);
  return "blas: " + std::string(kBuild.substr(0, version_end)) +
         "\nblas_kernel: " + ND4J_OPENBLAS(openblas_get_corename)() + "\n";
}

OpenBlasSeat::OpenBlasSeat() {
  take_seat();
  keep_serial();  // a host may set the count of each OpenBLAS that it finds loaded
}

OpenBlasSeat::~OpenBlasSeat() { sem_post(&free_seats); }

}  // namespace nd4j::cpu
