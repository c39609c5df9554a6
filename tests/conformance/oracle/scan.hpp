#pragma once

#include "harness/call.hpp"

namespace conformance {

struct Scanning {
  int32_t axis = 0;
  int32_t mode = ND4J_SCAN_INCLUSIVE;
  bool reverse = false;
  bool flatten = false;
  Dtype dtype = 0;
};

// `name` is cumsum or cumprod.
Call scan(const std::string& name, const Array& x, const Scanning& how = {});

}  // namespace conformance
