// Scan ops have the numbers 400 to 419.
#pragma once

#include "ops/row.hpp"
#include "scan/scanners.hpp"

namespace nd4j {

template <template <class> class S>
struct ScanRow : Row<Family::scan, rules::kWide> {
  using Row::Row;
  template <class T>
  using Scanner = S<T>;
};

struct ScanOps {
  static constexpr void each(auto&& row) {
    row(ScanRow<functors::RunningSum>(400, "cumsum", {.takes_dtype = true}));
    row(ScanRow<functors::RunningProduct>(401, "cumprod", {.takes_dtype = true}));
  }
};

}  // namespace nd4j
