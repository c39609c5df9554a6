#include "oracle/blas.hpp"

#include <algorithm>
#include <cmath>

#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

Expected refusal(nd4j_status status) { return {.status = status}; }

// alpha*a*b + beta*c, for a of `rows` rows. All are in C order.
Values update(Value alpha, const Values& a, const Values& b, Value beta, Values c, int64_t rows) {
  if (c.empty()) return c;
  const int64_t cols = std::ssize(c) / rows;
  const int64_t depth = std::ssize(a) / rows;
  for (int64_t i = 0; i < std::ssize(c); ++i) {
    Value sum = 0;
    for (int64_t k = 0; k < depth && alpha != 0; ++k) {
      sum += a[i / cols * depth + k] * b[k * cols + i % cols];
    }
    c[i] = alpha * sum + (beta == 0 ? 0 : beta * c[i]);
  }
  return c;
}

// BLAS leaves the sign of a zero sum open, and the least slack allows either.
Expected exactly(Dtype dtype, const Shape& shape, const Values& values) {
  return {dtype, shape, values, Values(values.size(), is_float(dtype) ? LDBL_MIN : 0)};
}

Expected updated(Value alpha, const Array& a, const Array& b, Value beta, const Array& c) {
  return exactly(c.dtype(), c.shape(),
                 update(alpha, a.values(), b.values(), beta, c.values(), c.shape()[0]));
}

Expected measured(const std::string& name, const Array& x) {
  const Values values = x.values();
  if (name == "iamax") {
    if (values.empty()) return {.dtype = ND4J_INT64, .status = ND4J_ERROR_VALUE};
    auto found = std::ranges::find_if(values, [](Value value) { return std::isnan(value); });
    if (found == values.end()) {
      found = std::ranges::max_element(values, {}, [](Value value) { return std::fabs(value); });
    }
    return {ND4J_INT64, {}, {static_cast<Value>(found - values.begin())}};
  }
  Value sum = 0;
  for (const Value value : values) sum += name == "asum" ? std::fabs(value) : value * value;
  if (name == "asum") return {x.dtype(), {}, {sum}};
  const Value norm = std::sqrt(sum);
  return {x.dtype(), {}, {norm}, {std::isfinite(norm) ? 2 * ulp(x.dtype(), norm) : 0}};
}

Value sum_of_products(Dtype dtype, const Value* row, const Value* column, int64_t depth,
                      int64_t stride) {
  Value real = 0;
  Uint128 wrapped = 0;
  for (int64_t k = 0; k < depth; ++k) {
    if (is_float(dtype)) {
      real += row[k] * column[k * stride];
    } else {
      wrapped += static_cast<Uint128>(as_integer(row[k])) * as_integer(column[k * stride]);
    }
  }
  return is_float(dtype) ? real : wrap_to(dtype, static_cast<Int128>(wrapped));
}

Expected multiplied(const Array& x, const Array& y) {
  if (x.shape().empty() || y.shape().empty()) return refusal(ND4J_ERROR_VALUE);
  Layout left = x.layout();
  Layout right = y.layout();
  if (left.rank() == 1) left = left.broadcast_to({1, left.shape[0]});
  if (right.rank() == 1) right = right.broadcast_to({1, right.shape[0]}).transposed();
  const int64_t rows = left.shape[left.rank() - 2];
  const int64_t depth = left.shape.back();
  const int64_t cols = right.shape.back();
  const std::optional<Shape> batch = broadcast_shapes({left.shape.begin(), left.shape.end() - 2},
                                                      {right.shape.begin(), right.shape.end() - 2});
  if (!batch || right.shape[right.rank() - 2] != depth) return refusal(ND4J_ERROR_VALUE);

  const Dtype dtype = promote(x.dtype(), y.dtype());
  const auto stacked = [&](const Array& array, const Layout& layout, int64_t m, int64_t n) {
    Shape shape = *batch;
    shape.push_back(m);
    shape.push_back(n);
    Values values = array.view(layout).values(shape);
    for (Value& value : values) value = cast(value, array.dtype(), dtype);
    return values;
  };
  const Values a = stacked(x, left, rows, depth);
  const Values b = stacked(y, right, depth, cols);
  Values c(length_of(*batch) * rows * cols);
  for (int64_t i = 0; depth != 0 && i < std::ssize(c); ++i) {
    c[i] = sum_of_products(dtype, &a[i / cols * depth],
                           &b[i / cols / rows * depth * cols + i % cols], depth, cols);
  }
  Shape shape = *batch;
  if (x.shape().size() > 1) shape.push_back(rows);
  if (y.shape().size() > 1) shape.push_back(cols);
  return exactly(dtype, shape, c);
}

// gemv and gemm have one signature.
Call scaled_product(const std::string& name, decltype(nd4j_infer_gemm) infer,
                    decltype(nd4j_exec_gemm) exec, Value alpha, const Array& a, const Array& b,
                    Value beta, const Array& c) {
  const nd4j_scalar scale = weak_float(alpha);
  const nd4j_scalar kept = weak_float(beta);
  return {name,
          {a, b},
          "alpha " + describe(scale) + ", beta " + describe(kept),
          [=] { return updated(alpha, a, b, beta, c); },
          [=](int64_t* info) { return infer(nullptr, a.info(), b.info(), info); },
          [=](const Array& z) {
            return exec(nullptr, &scale, a.data(), a.info(), b.data(), b.info(), &kept, z.data(),
                        z.info());
          }};
}

}  // namespace

Call measure(const std::string& name, const Array& x) {
  const auto exec = name == "asum"   ? nd4j_exec_asum
                    : name == "nrm2" ? nd4j_exec_nrm2
                                     : nd4j_exec_iamax;
  return {
      name, {x},
      "",   [=] { return measured(name, x); },
      {},   [=](const Array& z) { return exec(nullptr, x.data(), x.info(), z.data(), z.info()); }};
}

Call dot(const Array& x, const Array& y) {
  return {"dot",
          {x, y},
          "",
          [=] { return multiplied(x, y); },
          {},
          [=](const Array& z) {
            return nd4j_exec_dot(nullptr, x.data(), x.info(), y.data(), y.info(), z.data(),
                                 z.info());
          }};
}

Call axpy(Value alpha, const Array& x, const Array& y) {
  const nd4j_scalar scale = weak_float(alpha);
  return {"axpy",
          {x},
          "alpha " + describe(scale),
          [=] { return updated(alpha, x, Array(x.dtype(), {1}), 1, y); },
          {},
          [=](const Array& z) {
            return nd4j_exec_axpy(nullptr, &scale, x.data(), x.info(), z.data(), z.info());
          }};
}

Call scal(Value alpha, const Array& x) {
  const nd4j_scalar scale = weak_float(alpha);
  return {"scal",
          {},
          "alpha " + describe(scale),
          [=] { return updated(1, x, Array(x.dtype(), Values{alpha}), 0, x); },
          {},
          [=](const Array& z) { return nd4j_exec_scal(nullptr, &scale, z.data(), z.info()); }};
}

Call vector_copy(const Array& x, const Array& y) {
  return {"copy",
          {x},
          "",
          [=] {
            return Expected{y.dtype(), y.shape(), x.values()};
          },
          {},
          [=](const Array& z) {
            return nd4j_exec_vector_copy(nullptr, x.data(), x.info(), z.data(), z.info());
          }};
}

Call gemv(Value alpha, const Array& a, const Array& x, Value beta, const Array& y) {
  return scaled_product("gemv", nd4j_infer_gemv, nd4j_exec_gemv, alpha, a, x, beta, y);
}

Call gemm(Value alpha, const Array& a, const Array& b, Value beta, const Array& c) {
  return scaled_product("gemm", nd4j_infer_gemm, nd4j_exec_gemm, alpha, a, b, beta, c);
}

Call ger(Value alpha, const Array& x, const Array& y, const Array& a) {
  const nd4j_scalar scale = weak_float(alpha);
  return {"ger",
          {x, y},
          "alpha " + describe(scale),
          [=] { return updated(alpha, x, y, 1, a); },
          [=](int64_t* info) { return nd4j_infer_ger(nullptr, x.info(), y.info(), info); },
          [=](const Array& z) {
            return nd4j_exec_ger(nullptr, &scale, x.data(), x.info(), y.data(), y.info(), z.data(),
                                 z.info());
          }};
}

Call matmul(const Array& x, const Array& y) {
  return {"matmul",
          {x, y},
          "",
          [=] { return multiplied(x, y); },
          [=](int64_t* info) { return nd4j_infer_matmul(nullptr, x.info(), y.info(), info); },
          [=](const Array& z) {
            return nd4j_exec_matmul(nullptr, x.data(), x.info(), y.data(), y.info(), z.data(),
                                    z.info());
          }};
}

}  // namespace conformance
