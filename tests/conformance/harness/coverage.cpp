#include "harness/coverage.hpp"

#include "harness/device.hpp"

namespace conformance {
namespace {

std::vector<CoveredOp>& registry() {
  static std::vector<CoveredOp> ops;
  return ops;
}

}  // namespace

Covers::Covers(const std::vector<CoveredOp>& ops) {
  for (const CoveredOp& op : ops) registry().push_back(op);
}

const std::vector<CoveredOp>& covered_ops() { return registry(); }

std::vector<nd4j_op_info> op_table() {
  std::vector<nd4j_op_info> rows(nd4j_op_count());
  int32_t index = 0;
  for (nd4j_op_info& row : rows) {
    row.size = sizeof row;
    must(nd4j_op_at(index++, &row));
  }
  return rows;
}

int32_t op_number(const std::string& name) {
  int32_t op = 0;
  must(nd4j_find_op(name.c_str(), &op));
  return op;
}

}  // namespace conformance
