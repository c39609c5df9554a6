// Which ops have tests. A row of the library's op table that no test file declares fails the suite.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/dtypes.hpp"

namespace conformance {

// What an op's row in the table must say.
struct CoveredOp {
  std::string name;
  int32_t family;
  std::function<bool(Dtype)> takes;
  int32_t parameter_count = 0;
};

// A file declares the ops that it tests with one of these at namespace scope, made from the same
// list that its tests loop over:
//
//   const Covers kCovers({{"dropout", ND4J_FAMILY_TRANSFORM, is_float, 1}});
struct Covers {
  explicit Covers(const std::vector<CoveredOp>& ops);
};

const std::vector<CoveredOp>& covered_ops();

// The library's side.
std::vector<nd4j_op_info> op_table();
int32_t op_number(const std::string& name);

}  // namespace conformance
