#include "harness/device.hpp"

#include <algorithm>
#include <stdexcept>

namespace conformance {

void must(nd4j_status status) {
  if (status != ND4J_OK) throw std::runtime_error(nd4j_last_error());
}

DeviceBuffer::DeviceBuffer(const Bytes& contents) : size_(std::ssize(contents)) {
  must(nd4j_allocate(nullptr, size_, &data_));
  std::copy(contents.begin(), contents.end(), address());
}

DeviceBuffer::~DeviceBuffer() { nd4j_free(data_); }

Bytes DeviceBuffer::download() const {
  must(nd4j_commit(nullptr));
  return {address(), address() + size_};
}

}  // namespace conformance
