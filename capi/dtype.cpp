#include <nd4j/dtype.h>

#include "base/error.hpp"
#include "dtype/scalar.hpp"
#include "guarded.hpp"
#include "runtime/context.hpp"

using namespace nd4j;

nd4j_status nd4j_dtype_name(int32_t dtype, const char** name) {
  return guarded("dtype_name",
                 [&] { required(name, "name") = kDTypes[checked_dtype(dtype)].name; });
}

nd4j_status nd4j_dtype_size(int32_t dtype, int64_t* bytes) {
  return guarded("dtype_size", [&] { required(bytes, "bytes") = size_of(checked_dtype(dtype)); });
}

nd4j_status nd4j_result_type(nd4j_context* context, const int32_t* dtypes, int64_t dtype_count,
                             const nd4j_scalar* scalars, int64_t scalar_count, int32_t* result) {
  return guarded("result_type", [&] {
    required(result, "result") = static_cast<int32_t>(
        result_type(required_list(dtypes, dtype_count, "dtypes"),
                    required_list(scalars, scalar_count, "scalars"), resolve(context).promotion));
  });
}
