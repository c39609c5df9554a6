#pragma once

#include <memory>

#include "memory/allocator.hpp"

namespace nd4j {

// Uninitialised memory on the backend's device, back in the cache when this goes out of scope.
class Scratch {
 public:
  Scratch() = default;
  explicit Scratch(int64_t bytes) : data_(Allocator::instance().allocate(bytes)) {}

  std::byte* data() const { return data_.get(); }

  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data_.get());
  }

 private:
  struct Free {
    void operator()(std::byte* data) const { Allocator::instance().free(data); }
  };

  std::unique_ptr<std::byte, Free> data_;
};

}  // namespace nd4j
