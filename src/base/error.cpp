#include "base/error.hpp"

#include <array>
#include <charconv>

namespace nd4j {

std::string describe(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string describe(std::span<const int64_t> shape) {
  std::string text = "(";
  for (const int64_t extent : shape) text += std::to_string(extent) + ",";
  if (shape.size() > 1) text.pop_back();
  return text + ")";
}

}  // namespace nd4j
