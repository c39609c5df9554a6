#include "oracle/reduce3.hpp"

#include <nd4j/reduce3.h>

#include <algorithm>
#include <cmath>

#include "harness/coverage.hpp"
#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

// The "few ULP of the sum of magnitudes", of terms that are rounded themselves.
constexpr Value kUlps = 8;

struct Answer {
  Value value;
  Value scale = 0;  // what the error is a few ULP of
};

// The elements of one output.
struct Rows {
  const Value* x;
  const Value* y;
  int64_t length;

  template <class Term>
  [[nodiscard]] Value sum(const Term& term) const {
    Value total = 0;
    Value lost = 0;
    for (int64_t i = 0; i < length; ++i) {
      const Value before = total;
      const Value next = term(x[i], y[i]);
      total += next;
      lost += (before - total) + next;
    }
    return std::isfinite(lost) ? total + lost : total;
  }

  [[nodiscard]] bool equal() const { return std::equal(x, x + length, y); }
};

Answer dot(const Rows& rows, Dtype dtype) {
  if (is_float(dtype)) {
    return {rows.sum([](Value x, Value y) { return x * y; }),
            rows.sum([](Value x, Value y) { return std::abs(x * y); })};
  }
  uint64_t total = 0;
  for (int64_t i = 0; i < rows.length; ++i) {
    total +=
        static_cast<uint64_t>(as_integer(rows.x[i])) * static_cast<uint64_t>(as_integer(rows.y[i]));
  }
  return {wrap_to(dtype, total)};
}

Answer euclidean(const Rows& rows, Dtype /*dtype*/) {
  const Value value = std::sqrt(rows.sum([](Value x, Value y) { return (x - y) * (x - y); }));
  return {value, value};
}

Answer manhattan(const Rows& rows, Dtype /*dtype*/) {
  const Value value = rows.sum([](Value x, Value y) { return std::abs(x - y); });
  return {value, value};
}

std::pair<Value, Value> lengths(const Rows& rows) {
  return {std::sqrt(rows.sum([](Value x, Value) { return x * x; })),
          std::sqrt(rows.sum([](Value, Value y) { return y * y; }))};
}

Answer similarity(const Rows& rows, Dtype /*dtype*/) {
  const auto [a, b] = lengths(rows);
  return {rows.sum([](Value x, Value y) { return x * y; }) / a / b, 0.75};
}

// The error shrinks with the angle, and in float64 with the difference in length too.
Answer cosine(const Rows& rows, Dtype dtype) {
  const std::pair<Value, Value> sides = lengths(rows);
  const Value value = rows.sum([&](Value x, Value y) {
    const Value gap = x / sides.first - y / sides.second;
    return gap * gap / 2;
  });
  if (rows.length == 0) return {kNan};
  const auto [shorter, longer] = std::minmax(sides.first, sides.second);
  const Value least = dtype == ND4J_FLOAT64 ? 1 - shorter / longer : 0;
  return {value,
          rows.equal() ? 0 : value + std::sqrt(value) + least + ulp(arithmetic_dtype(dtype), 1)};
}

Answer hamming(const Rows& rows, Dtype /*dtype*/) {
  const Value value =
      rows.sum([](Value x, Value y) -> Value { return x != y ? 1 : 0; }) / rows.length;
  return {value, value / kUlps};
}

Answer jaccard(const Rows& rows, Dtype /*dtype*/) {
  const Value gaps = rows.sum([](Value x, Value y) { return std::max(x, y) - std::min(x, y); });
  if (std::isnan(rows.sum([](Value x, Value y) { return x - y; }))) return {kNan};
  if (gaps == 0) return {0};
  const Value maxima = rows.sum([](Value x, Value y) { return std::max(x, y); });
  const Value magnitude = rows.sum([](Value x, Value y) { return std::abs(std::max(x, y)); });
  return {gaps / maxima, 2 * gaps * magnitude / maxima / maxima};
}

// Collects the answers of one op on two inputs.
class Oracle {
 public:
  Oracle(const std::string& name, const Array& x, const Array& y, const Shape& shape) {
    constexpr std::array kFormulas{dot, euclidean, manhattan, similarity, cosine, hamming, jaccard};
    formula_ = kFormulas.at(std::find(kReduce3Names.begin(), kReduce3Names.end(), name) -
                            kReduce3Names.begin());
    const Dtype promoted = promote(x.dtype(), y.dtype());
    expected_ = {is_float(promoted) || formula_ == dot ? promoted : ND4J_FLOAT64, shape};
    read_as_ = formula_ == hamming ? promoted : expected_.dtype;
  }

  // In the order of `offsets`, which count in C order over `shape`.
  [[nodiscard]] Values read(const Array& x, const Shape& shape,
                            const std::vector<int64_t>& offsets) const {
    const Values given = x.values(shape);
    Values values;
    for (const int64_t offset : offsets) values.push_back(cast(given[offset], x.dtype(), read_as_));
    return values;
  }

  void add(const Rows& rows) {
    const Dtype dtype = expected_.dtype;
    const Dtype computed = arithmetic_dtype(dtype);
    const auto [value, scale] = formula_(rows, dtype);
    const bool exact = scale == 0 || !std::isfinite(value);
    expected_.values.push_back(value);
    expected_.slack.push_back(
        exact ? 0 : kUlps * ulp(computed, scale) + (computed == dtype ? 0 : ulp(dtype, value)));
  }

  [[nodiscard]] const Expected& expected() const { return expected_; }

 private:
  Answer (*formula_)(const Rows&, Dtype);
  Expected expected_;
  Dtype read_as_;
};

Expected expect_reduce3(const std::string& name, const Array& x, const Array& y,
                        const std::optional<Axes>& axes, bool keep_dims) {
  const std::optional<Shape> shape = broadcast_shapes(x.shape(), y.shape());
  if (!shape) return {.status = ND4J_ERROR_VALUE};
  const auto rank = static_cast<int32_t>(shape->size());
  std::vector<bool> reduced(rank, !axes);
  for (const int32_t axis : axes.value_or(Axes{})) {
    if (axis < -rank || axis >= rank) return {.status = ND4J_ERROR_AXIS};
    if (reduced[(axis + rank) % rank]) return {.status = ND4J_ERROR_VALUE};
    reduced[(axis + rank) % rank] = true;
  }
  const Layout whole = c_order(*shape);
  Layout reduced_last;
  Shape result;
  int64_t length = 1;
  for (const bool last : {false, true}) {
    for (int32_t axis = 0; axis < rank; ++axis) {
      const int64_t extent = whole.shape[axis];
      if (!last && (keep_dims || !reduced[axis])) result.push_back(reduced[axis] ? 1 : extent);
      if (reduced[axis] != last) continue;
      reduced_last.shape.push_back(extent);
      reduced_last.strides.push_back(whole.strides[axis]);
      if (last) length *= extent;
    }
  }
  Oracle oracle(name, x, y, result);
  const Values a = oracle.read(x, *shape, reduced_last.offsets());
  const Values b = oracle.read(y, *shape, reduced_last.offsets());
  for (int64_t i = 0; i < length_of(result); ++i) {
    oracle.add({a.data() + i * length, b.data() + i * length, length});
  }
  return oracle.expected();
}

Expected expect_all_pairs(const std::string& name, const Array& x, const Array& y) {
  if (x.shape().size() != 2 || y.shape().size() != 2 || x.shape()[1] != y.shape()[1]) {
    return {.status = ND4J_ERROR_VALUE};
  }
  const int64_t length = x.shape()[1];
  Oracle oracle(name, x, y, {x.shape()[0], y.shape()[0]});
  const Values a = oracle.read(x, x.shape(), c_order(x.shape()).offsets());
  const Values b = oracle.read(y, y.shape(), c_order(y.shape()).offsets());
  for (int64_t i = 0; i < x.shape()[0]; ++i) {
    for (int64_t j = 0; j < y.shape()[0]; ++j) {
      oracle.add({a.data() + i * length, b.data() + j * length, length});
    }
  }
  return oracle.expected();
}

}  // namespace

Call reduce3(const std::string& name, const Array& x, const Array& y,
             const std::optional<Axes>& axes, bool keep_dims) {
  const int32_t op = op_number(name);
  const Axes listed = axes.value_or(Axes{});
  const int32_t count = axes ? static_cast<int32_t>(listed.size()) : ND4J_ALL_AXES;
  const nd4j_reduce3_options options{sizeof options, keep_dims ? 1 : 0};
  return {name,
          {x, y},
          axes ? "axes " + describe(Shape(listed.begin(), listed.end())) : "all axes",
          [=] { return expect_reduce3(name, x, y, axes, keep_dims); },
          [=](int64_t* info) {
            return nd4j_infer_reduce3(nullptr, op, x.info(), y.info(), listed.data(), count,
                                      &options, info);
          },
          [=](const Array& z) {
            return nd4j_exec_reduce3(nullptr, op, x.data(), x.info(), y.data(), y.info(),
                                     listed.data(), count, &options, z.data(), z.info());
          }};
}

Call all_pairs(const std::string& name, const Array& x, const Array& y) {
  const int32_t op = op_number(name);
  return {
      name,
      {x, y},
      "all pairs",
      [=] { return expect_all_pairs(name, x, y); },
      [=](int64_t* info) { return nd4j_infer_all_pairs(nullptr, op, x.info(), y.info(), info); },
      [=](const Array& z) {
        return nd4j_exec_all_pairs(nullptr, op, x.data(), x.info(), y.data(), y.info(), z.data(),
                                   z.info());
      }};
}

}  // namespace conformance
