#include "harness/operands.hpp"

namespace conformance {
namespace {

using Info = std::vector<int64_t>;

struct BadInfo {
  const char* what;
  nd4j_status status;
  Info info;  // empty for a null pointer
};

Info changed(Info info, size_t index, int64_t value) {
  info[index] = value;
  return info;
}

// The array must have an axis of extent 2 or more.
std::vector<BadInfo> bad_infos(const Array& array) {
  const Dtype dtype = array.dtype();
  const Shape& shape = array.shape();
  const Info good = shape_info(dtype, array.layout());
  const size_t flags = good.size() - 3;
  constexpr int64_t kHuge = int64_t{1} << 32;
  return {
      {"a null shapeInfo", ND4J_ERROR_VALUE, {}},
      {"rank -1", ND4J_ERROR_VALUE, changed(good, 0, -1)},
      {"rank 33", ND4J_ERROR_VALUE, shape_info(dtype, c_order(Shape(33, 1)))},
      {"a rank that is right in its low half", ND4J_ERROR_VALUE, changed(good, 0, good[0] + kHuge)},
      {"a negative extent", ND4J_ERROR_VALUE, changed(good, 1, -2)},
      {"a negative extent beside a zero", ND4J_ERROR_VALUE, shape_info(dtype, {{0, -1}, {1, 1}})},
      {"no dtype flags", ND4J_ERROR_TYPE, changed(good, flags, 0)},
      {"the flags of two dtypes", ND4J_ERROR_TYPE, changed(good, flags, 8192 + 16384)},
      {"an unsigned float", ND4J_ERROR_TYPE, changed(good, flags, 8192 + 8388608)},
      {"2^64 elements", ND4J_ERROR_OVERFLOW, shape_info(dtype, {{kHuge, kHuge}, {0, 0}})},
      {"the highest strides", ND4J_ERROR_OVERFLOW,
       shape_info(dtype, {shape, Shape(shape.size(), INT64_MAX)})},
      {"the lowest strides", ND4J_ERROR_OVERFLOW,
       shape_info(dtype, {shape, Shape(shape.size(), INT64_MIN)})},
  };
}

// All elements in one place; and for a matrix, rows that overlap, and rows that interleave.
std::vector<Shape> self_overlapping_strides(const Shape& shape) {
  std::vector<Shape> all{Shape(shape.size(), 0)};
  if (shape.size() == 2) {
    all.push_back({shape[1] - 1, 1});
    all.push_back({3, 2});
  }
  return all;
}

Operands operands_of(const std::vector<Array>& arrays) {
  Operands operands;
  operands.reserve(arrays.size());
  for (const Array& array : arrays) operands.push_back({array.data(), array.info()});
  return operands;
}

// Gathers every fault, since one missing check seldom comes alone.
void note(Verdict& all, const char* what, size_t index, const Verdict& verdict) {
  if (verdict) return;
  all.fault +=
      std::string(what) + " in operand " + std::to_string(index) + ": " + verdict.fault + "\n";
}

}  // namespace

Verdict refuses_bad_operands(const std::string& name, const std::vector<Array>& arrays,
                             const std::function<nd4j_status(const Operands&)>& exec) {
  const Array& z = arrays.back();
  Verdict all;
  const auto attempt = [&](const char* what, size_t index, Operand operand, nd4j_status status) {
    Operands operands = operands_of(arrays);
    operands[index] = operand;
    note(all, what, index, refuses(z, status, name, [&] { return exec(operands); }));
  };
  for (size_t i = 0; i < arrays.size(); ++i) {
    const Array& array = arrays[i];
    attempt("a null buffer", i, {nullptr, array.info()}, ND4J_ERROR_VALUE);
    if (traits(array.dtype()).bytes > 1) {
      void* odd = static_cast<uint8_t*>(array.data()) + 1;
      attempt("a misaligned buffer", i, {odd, array.info()}, ND4J_ERROR_VALUE);
    }
    for (const BadInfo& bad : bad_infos(array)) {
      attempt(bad.what, i, {array.data(), bad.info.empty() ? nullptr : bad.info.data()},
              bad.status);
    }
  }
  for (const Shape& strides : self_overlapping_strides(z.shape())) {
    const Info info = shape_info(z.dtype(), {z.shape(), strides});
    attempt("self-overlap", arrays.size() - 1, {z.data(), info.data()}, ND4J_ERROR_VALUE);
  }
  must(exec(operands_of(arrays)));
  return all;
}

Verdict refuses_bad_inference(const std::string& name, const std::vector<Array>& inputs,
                              const std::function<nd4j_status(const Operands&, int64_t*)>& infer) {
  const Info untouched(ND4J_MAX_SHAPE_INFO_LENGTH, -7);
  Info answer = untouched;
  Verdict all;
  for (size_t i = 0; i < inputs.size(); ++i) {
    for (const BadInfo& bad : bad_infos(inputs[i])) {
      Operands operands = operands_of(inputs);
      operands[i].info = bad.info.empty() ? nullptr : bad.info.data();
      note(all, bad.what, i,
           refuses(bad.status, name, [&] { return infer(operands, answer.data()); }));
    }
  }
  if (answer != untouched) all.fault += "a refused inference wrote its output\n";
  note(all, "a null answer", inputs.size(),
       refuses(ND4J_ERROR_VALUE, name, [&] { return infer(operands_of(inputs), nullptr); }));
  must(infer(operands_of(inputs), answer.data()));
  return all;
}

}  // namespace conformance
