// A few calls of each function of the C interface that computes, at a chosen size.
#pragma once

#include <simt.h>

#include <functional>
#include <map>
#include <string>

#include "harness/call.hpp"

namespace conformance {

// Operands of side * side elements.
class Scene {
 public:
  Scene(int64_t length, bool is_transposed) : side(length), transposed(is_transposed) {}

  // Views of one array for each dtype and `which`. Floats are not whole, so their sums show order.
  Array matrix(Dtype dtype, int64_t columns, int which = 0);
  Array square(Dtype dtype = ND4J_FLOAT32, int which = 0) { return matrix(dtype, side, which); }
  // Runs backwards in a transposed scene.
  Array vector(int64_t length, int which = 0);

  [[nodiscard]] int64_t size() const { return side * side; }

  const int64_t side;
  const bool transposed;

 private:
  const Array& elements(Dtype dtype, int which);

  std::map<std::pair<Dtype, int>, Array> arrays_;
};

struct Trial {
  Trial(const Call& inferring) : call(inferring), z(output_for(inferring)) {}
  Trial(Call given, Array output) : call(std::move(given)), z(std::move(output)) {}

  // Says that cuBLAS may do the work, on blocks that the shim cannot count.
  Trial& or_in_cublas() {
    may_use_cublas = true;
    return *this;
  }

  void run() const { must(call.exec(z)); }
  [[nodiscard]] simt_counters count() const;
  [[nodiscard]] std::string describe() const;

  Call call;
  Array z;
  bool may_use_cublas = false;
};

using Visit = std::function<void(const Trial&)>;

// By the function's name without nd4j_.
using Rows = std::map<std::string, std::function<void(Scene&, const Visit&)>>;

// Each op of the op table, and the other elementwise functions.
Rows table_rows();

// One of these at namespace scope adds a family's rows to all_rows().
struct AddsRows {
  explicit AddsRows(Rows (*family)());
};

Rows all_rows();

}  // namespace conformance
