#pragma once

#include <nd4j/status.h>

#include <concepts>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace nd4j {

// The message gives the rule and the values. The C layer puts the op's name before it.
class Error : public std::runtime_error {
 public:
  Error(nd4j_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  nd4j_status status() const { return status_; }

 private:
  nd4j_status status_;
};

// How a value reads in a message. Other types add overloads beside their definitions.
inline std::string describe(std::string_view text) { return std::string(text); }
std::string describe(std::integral auto value) { return std::to_string(value); }
std::string describe(double value);
std::string describe(std::span<const int64_t> shape);  // "(2,3)", "(4,)"

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(nd4j_status status, Parts... parts) {
  throw Error(status, (describe(parts) + ...));
}

// What a caller's pointer points at. `name` is the argument's name in the public header.
template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(ND4J_ERROR_VALUE, name, " is null");
  return *pointer;
}

// A caller's list. Its pointer may be null when it is empty.
template <class T>
std::span<T> required_list(T* items, int64_t count, const char* name) {
  if (count < 0) refuse(ND4J_ERROR_VALUE, name, " has the negative count ", count);
  if (count == 0) return {};
  return {&required(items, name), static_cast<size_t>(count)};
}

}  // namespace nd4j
