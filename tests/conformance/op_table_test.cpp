#include <algorithm>

#include "catch2.hpp"
#include "harness/call.hpp"
#include "harness/coverage.hpp"

namespace conformance {
namespace {

std::vector<CoveredOp> declarations_of(const std::string& name) {
  std::vector<CoveredOp> found;
  for (const CoveredOp& op : covered_ops()) {
    if (op.name == name) found.push_back(op);
  }
  return found;
}

uint64_t dtype_bits(const CoveredOp& op) {
  uint64_t bits = 0;
  for (const Dtype dtype : kDtypes) bits |= op.takes(dtype) ? uint64_t{1} << dtype : 0;
  return bits;
}

// Every entry point of the families that take no other operands than these, with valid ones.
void require_refusal_outside(int32_t family, int32_t op, const std::string& mention) {
  const Array x(ND4J_FLOAT32, {1, 2, 3});
  const Array z = Array::blank(ND4J_FLOAT64, c_order({3}));
  const nd4j_scalar one{ND4J_SCALAR_INT, 0, {1}};
  std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH> info{};
  const auto refused = [&](int32_t entry_family, const Action& action) {
    if (entry_family != family) REQUIRE(refuses(z, ND4J_ERROR_VALUE, mention, action));
  };
  const void* in = x.data();
  const int64_t* shape = x.info();
  int64_t* out = info.data();

  refused(ND4J_FAMILY_PAIRWISE, [&] {
    return nd4j_exec_pairwise(nullptr, op, in, shape, in, shape, z.data(), z.info());
  });
  refused(ND4J_FAMILY_PAIRWISE,
          [&] { return nd4j_infer_pairwise(nullptr, op, shape, shape, out); });
  refused(ND4J_FAMILY_PAIRWISE,
          [&] { return nd4j_exec_scalar(nullptr, op, in, shape, &one, 0, z.data(), z.info()); });
  refused(ND4J_FAMILY_PAIRWISE,
          [&] { return nd4j_infer_scalar(nullptr, op, shape, &one, 0, out); });
  refused(ND4J_FAMILY_TRANSFORM, [&] {
    return nd4j_exec_transform(nullptr, op, in, shape, nullptr, 0, z.data(), z.info());
  });
  refused(ND4J_FAMILY_TRANSFORM, [&] { return nd4j_infer_transform(nullptr, op, shape, out); });
  refused(ND4J_FAMILY_REDUCE, [&] {
    return nd4j_exec_reduce(nullptr, op, in, shape, nullptr, 0, nullptr, z.data(), z.info());
  });
  refused(ND4J_FAMILY_REDUCE,
          [&] { return nd4j_infer_reduce(nullptr, op, shape, nullptr, 0, nullptr, out); });
  refused(ND4J_FAMILY_INDEX_REDUCE, [&] {
    return nd4j_exec_index_reduce(nullptr, op, in, shape, nullptr, 0, nullptr, z.data(), z.info());
  });
  refused(ND4J_FAMILY_INDEX_REDUCE,
          [&] { return nd4j_infer_index_reduce(nullptr, op, shape, nullptr, 0, nullptr, out); });
  refused(ND4J_FAMILY_RANDOM, [&] {
    return nd4j_exec_random(nullptr, op, nullptr, in, shape, &one, 1, z.data(), z.info());
  });
  refused(ND4J_FAMILY_RANDOM, [&] { return nd4j_infer_random(nullptr, op, shape, out); });
  REQUIRE(std::count(info.begin(), info.end(), 0) == ND4J_MAX_SHAPE_INFO_LENGTH);
}

TEST_CASE("every op in the table has tests, and its row says what they found", "[op_table]") {
  for (const nd4j_op_info& row : op_table()) {
    CAPTURE(row.name);
    const std::vector<CoveredOp> declared = declarations_of(row.name);
    REQUIRE(declared.size() == 1);
    CHECK(row.family == declared[0].family);
    CHECK(row.parameter_count == declared[0].parameter_count);
    CHECK(row.dtypes == dtype_bits(declared[0]));
  }
  REQUIRE(op_table().size() == covered_ops().size());
}

TEST_CASE("an op is refused, by name, by the entry points of other families", "[op_table]") {
  for (const nd4j_op_info& row : op_table()) require_refusal_outside(row.family, row.op, row.name);
}

TEST_CASE("an unknown op number is refused, and quoted, by every entry point", "[op_table]") {
  int32_t highest = 0;
  for (const nd4j_op_info& row : op_table()) highest = std::max(highest, row.op);
  for (const int32_t op : {-1, highest + 1, INT32_MAX, INT32_MIN}) {
    require_refusal_outside(0, op, std::to_string(op));
  }
}

}  // namespace
}  // namespace conformance
