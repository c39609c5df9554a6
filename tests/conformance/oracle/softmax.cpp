#include "oracle/softmax.hpp"

#include <nd4j/softmax.h>

#include <algorithm>
#include <cmath>

#include "harness/coverage.hpp"
#include "harness/elements.hpp"
#include "oracle/promotion.hpp"

namespace conformance {
namespace {

constexpr Value kUlps = 4;

struct Answer {
  Value value;
  Value slack = 0;
};

// The exact results for one line. Besides a few ULP they allow for rounding x - max(x).
class Line {
 public:
  Line(const Values& xs, Dtype result) : result_(result), compute_(arithmetic_dtype(result)) {
    if (std::any_of(xs.begin(), xs.end(), [](Value x) { return std::isnan(x); })) {
      top_ = kNan;
    } else if (!xs.empty()) {
      const auto top = std::max_element(xs.begin(), xs.end());
      top_ = *top;
      if (std::isfinite(top_)) add_all_but(xs, top - xs.begin());
    }
  }

  [[nodiscard]] Answer softmax(Value x) const {
    if (!std::isfinite(top_)) return {kNan};
    if (x == -kInf) return {0};
    const Value share = std::exp(x - top_) / (1 + others_);
    return within(share, share * (gap_error(x) + drift_ + kUlps * ulp(compute_, 1)));
  }

  [[nodiscard]] Answer log_softmax(Value x) const {
    if (!std::isfinite(top_) || x == -kInf) return {x - top_};
    return within(x - top_ - log_total_, gap_error(x) + log_error_);
  }

  [[nodiscard]] Answer logsumexp() const {
    return std::isfinite(top_) ? within(top_ + log_total_, log_error_) : Answer{top_};
  }

 private:
  void add_all_but(const Values& xs, int64_t skipped) {
    Value lost = 0;
    for (int64_t i = 0; i < std::ssize(xs); ++i) {
      if (i == skipped || xs[i] == -kInf) continue;
      const Value term = std::exp(xs[i] - top_);
      const Value before = others_;
      others_ += term;
      lost += (before - others_) + term;
      drift_ += term * gap_error(xs[i]) + ulp(compute_, 0);
    }
    others_ += lost;
    drift_ /= 1 + others_;
    log_total_ = std::log1p(others_);
    log_error_ = drift_ + kUlps * ulp(compute_, 1) * log_total_;
  }

  // A line in segments rounds the gap in two parts.
  [[nodiscard]] Value gap_error(Value x) const { return ulp(compute_, x - top_); }

  [[nodiscard]] Answer within(Value exact, Value error) const {
    const Value rounding = compute_ == result_ ? 0 : ulp(result_, std::abs(exact) + error) / 2;
    return {exact, error + ulp(compute_, exact) + rounding};
  }

  Dtype result_;
  Dtype compute_;
  Value top_ = -kInf;
  Value others_ = 0;  // the sum of exp(x - top) without one greatest element
  Value drift_ = 0;   // the relative error of the whole sum that its gaps may cause
  Value log_total_ = 0;
  Value log_error_ = 0;
};

Expected expect(const std::string& name, const Array& x, const std::optional<Axes>& axes,
                bool keep_dims) {
  const Layout logical = c_order(x.shape());
  const int rank = logical.rank();
  Axes is_summed(rank, axes ? 0 : 1);
  for (const int32_t axis : axes.value_or(Axes{})) {
    if (axis < -rank || axis >= rank) return {.status = ND4J_ERROR_AXIS};
    if (is_summed[(axis + rank) % rank]++ != 0) return {.status = ND4J_ERROR_VALUE};
  }

  const bool reduces = name == "logsumexp";
  Expected expected{float_for(x.dtype())};
  Layout kept;
  Layout summed;
  for (int axis = 0; axis < rank; ++axis) {
    Layout& part = is_summed[axis] != 0 ? summed : kept;
    part.shape.push_back(logical.shape[axis]);
    part.strides.push_back(logical.strides[axis]);
    if (!reduces || is_summed[axis] == 0) {
      expected.shape.push_back(logical.shape[axis]);
    } else if (keep_dims) {
      expected.shape.push_back(1);
    }
  }
  expected.values = expected.slack = Values(length_of(expected.shape));
  const auto put = [&](int64_t at, const Answer& answer) {
    expected.values[at] = answer.value;
    expected.slack[at] = answer.slack;
  };

  const Values values = x.values();
  const std::vector<int64_t> members = summed.offsets();
  const bool logarithms = name == "log_softmax";
  Values xs(members.size());
  int64_t lines = 0;
  for (const int64_t first : kept.offsets()) {
    for (size_t i = 0; i < xs.size(); ++i) {
      xs[i] = cast(values[first + members[i]], x.dtype(), expected.dtype);
    }
    const Line line(xs, expected.dtype);
    if (reduces) put(lines++, line.logsumexp());
    for (size_t i = 0; !reduces && i < xs.size(); ++i) {
      put(first + members[i], logarithms ? line.log_softmax(xs[i]) : line.softmax(xs[i]));
    }
  }
  return expected;
}

}  // namespace

Call softmax(const std::string& name, const Array& x, const std::optional<Axes>& axes,
             bool keep_dims) {
  const int32_t op = op_number(name);
  const nd4j_softmax_options options{sizeof options, keep_dims ? 1 : 0};
  const Axes listed = axes.value_or(Axes{});
  const int32_t count = axes ? static_cast<int32_t>(listed.size()) : ND4J_ALL_AXES;
  return {name,
          {x},
          (axes ? "axes " + describe(Shape(listed.begin(), listed.end())) : "all axes") +
              (keep_dims ? ", kept" : ""),
          [=] { return expect(name, x, axes, keep_dims); },
          [=](int64_t* info) {
            return nd4j_infer_softmax(nullptr, op, x.info(), listed.data(), count, &options, info);
          },
          [=](const Array& z) {
            return nd4j_exec_softmax(nullptr, op, x.data(), x.info(), listed.data(), count,
                                     &options, z.data(), z.info());
          }};
}

}  // namespace conformance
