// Structs that start with their own size, so that a later release can add fields at the end.
#pragma once

#include <algorithm>
#include <cstring>

#include "base/error.hpp"

namespace nd4j {

// A size above this is garbage, not a later release's.
constexpr int64_t kLargestStruct = 1024;

// `first_size` is the size that the struct was first released with, and must never change.
template <class T>
size_t shared_size(const T& given, size_t first_size, const char* name) {
  if (given.size > kLargestStruct || given.size < static_cast<int64_t>(first_size)) {
    refuse(ND4J_ERROR_VALUE, "the size field of ", name, " is ", given.size, ", outside ",
           first_size, " to ", kLargestStruct);
  }
  return std::min<size_t>(given.size, sizeof(T));
}

// A caller's options, with zero in the fields that it does not know. Null gives zero in all.
template <class T>
T read_sized(const T* given, size_t first_size, const char* name) {
  T result{};
  if (given == nullptr) return result;
  const size_t known = shared_size(*given, first_size, name);
  const auto* bytes = reinterpret_cast<const char*>(given);
  if (std::any_of(bytes + known, bytes + given->size, [](char byte) { return byte != 0; })) {
    refuse(ND4J_ERROR_VALUE, name, " sets a field that this version of the library does not have");
  }
  std::memcpy(&result, given, known);
  return result;
}

// Fills the fields that the caller's struct has, and leaves its size as it is.
template <class T>
void write_sized(T value, T* target, size_t first_size, const char* name) {
  value.size = required(target, name).size;
  std::memcpy(target, &value, shared_size(*target, first_size, name));
}

}  // namespace nd4j
