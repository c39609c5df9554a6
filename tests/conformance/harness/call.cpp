#include "harness/call.hpp"

#include "harness/settings.hpp"

namespace conformance {
namespace {

using Info = std::array<int64_t, ND4J_MAX_SHAPE_INFO_LENGTH>;

constexpr int64_t kEmptyFlag = 8;

Layout layout_in(const Info& info) {
  const int64_t* shape = &info[1];
  const int64_t* strides = shape + info[0];
  return {{shape, strides}, {strides, strides + info[0]}};
}

int64_t flags_in(const Info& info) { return info.at(1 + 2 * info[0]); }

Verdict labelled(const Call& call, const Array& z, const Verdict& verdict) {
  if (verdict) return {};
  std::string text = call.name;
  for (const Array& input : call.inputs) text += "\n  of " + describe(input);
  if (!call.details.empty()) text += "\n  with " + call.details;
  return {text + "\n  into " + describe(z) + "\n" + verdict.fault};
}

Verdict infers(const Call& call, const Expected& expected) {
  Info info{};
  if (!call.infer) return {};
  if (expected.status != ND4J_OK) {
    const Verdict verdict =
        refuses(expected.status, call.name, [&] { return call.infer(info.data()); });
    if (!verdict) return {"inference: " + verdict.fault};
    return info == Info{} ? Verdict{} : Verdict{"a refused inference wrote its output"};
  }
  if (call.infer(info.data()) != ND4J_OK) return {std::string("inference: ") + nd4j_last_error()};
  const Layout layout = layout_in(info);
  const int64_t flags =
      traits(expected.dtype).flags + (length_of(expected.shape) == 0 ? kEmptyFlag : 0);
  if (layout.shape == expected.shape && layout.is_dense() && flags_in(info) == flags) return {};
  return {"inferred " + describe(layout) + " flags " + std::to_string(flags_in(info)) + ", not " +
          traits(expected.dtype).name + describe(expected.shape)};
}

Verdict executes(const Call& call, const Expected& expected, const Array& z) {
  const Action action = [&] { return call.exec(z); };
  if (expected.status != ND4J_OK) return refuses(z, expected.status, call.name, action);
  if (traits(z.dtype()).kind < traits(expected.dtype).kind) {
    return refuses(z, ND4J_ERROR_TYPE, call.name, action);
  }
  return writes(z, expected, action);
}

Verdict agrees_into(const Call& call, const Expected& expected, const Array& z) {
  std::vector<Bytes> before;
  before.reserve(call.inputs.size());
  for (const Array& input : call.inputs) before.push_back(input.memory());

  Verdict verdict = infers(call, expected);
  if (verdict) verdict = executes(call, expected, z);
  for (size_t i = 0; verdict && i < before.size(); ++i) {
    const Array& input = call.inputs[i];
    if (!input.shares_memory(z) && input.memory() != before[i]) verdict = {"an input was written"};
  }
  return labelled(call, z, verdict);
}

}  // namespace

Verdict agrees(const Call& call) {
  const Expected expected = call.oracle();
  Info info{};
  const bool inferred = call.infer && call.infer(info.data()) == ND4J_OK;
  const Layout layout = inferred ? layout_in(info) : c_order(expected.shape);
  return agrees_into(call, expected, Array::blank(expected.dtype, layout));
}

Verdict agrees(const Call& call, const Layout& layout) {
  const Expected expected = call.oracle();
  return agrees_into(call, expected, Array::blank(expected.dtype, layout));
}

Verdict agrees(const Call& call, const Array& z) { return agrees_into(call, call.oracle(), z); }

Verdict gives(const Call& call, Dtype dtype, const Values& values) {
  const Array z = result_of(call);
  if (z.dtype() != dtype) return labelled(call, z, {std::string("not ") + traits(dtype).name});
  return labelled(call, z, holds(z, values));
}

Verdict refuses(const Call& call, const Array& z, nd4j_status status) {
  return labelled(call, z, refuses(z, status, call.name, [&] { return call.exec(z); }));
}

Verdict same_on_any_threads(const Call& call) {
  Bytes on_one_thread;
  for (const int32_t count : {1, 2, 7}) {
    const ScopedThreads threads(count);
    const Array z = result_of(call);
    if (count == 1) {
      on_one_thread = z.memory();
    } else if (z.memory() != on_one_thread) {
      return labelled(call, z, {"other bits on " + std::to_string(count) + " threads than on 1"});
    }
  }
  return {};
}

Array output_for(const Call& call) {
  Info info{};
  must(call.infer(info.data()));
  Dtype dtype = 0;
  must(nd4j_shape_info_dtype(info.data(), &dtype));
  return Array::blank(dtype, layout_in(info));
}

Array result_of(const Call& call) {
  Array z = output_for(call);
  must(call.exec(z));
  return z;
}

}  // namespace conformance
