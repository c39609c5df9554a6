#include <nd4j/op_table.h>

#include "guarded.hpp"
#include "ops/op.hpp"
#include "sized_struct.hpp"

using namespace nd4j;

nd4j_status nd4j_find_op(const char* name, int32_t* op) {
  return guarded("find_op", [&] { required(op, "op") = op_named(&required(name, "name")).number; });
}

int32_t nd4j_op_count(void) { return static_cast<int32_t>(op_table().size()); }

nd4j_status nd4j_op_at(int32_t index, nd4j_op_info* info) {
  return guarded("op_at", [&] {
    if (index < 0 || index >= nd4j_op_count()) {
      refuse(ND4J_ERROR_INDEX, "index ", index, " is out of range for ", nd4j_op_count(), " ops");
    }
    const Op& op = op_table()[index];
    nd4j_op_info result{0, op.number, static_cast<int32_t>(op.family), op.traits.parameter_count,
                        0, op.name};
    for_each_dtype([&](DType dtype, auto) {
      const bool taken = op.signatures[dtype].operand != DType::none;
      result.dtypes |= uint64_t{taken} << static_cast<int>(dtype);
    });
    constexpr size_t kFirstSize = 32;
    write_sized(result, info, kFirstSize, "info");
  });
}
