#include "indexing/mask.hpp"

#include "base/integer.hpp"
#include "indexing/gather.hpp"
#include "indexing/scatter.hpp"
#include "plan/overlap.hpp"
#include "shape/broadcast.hpp"

namespace nd4j {
namespace {

// A caller's mask as flags, apart from the array that the call writes.
class Mask {
 public:
  Mask(Context& context, const Operand& mask, const Operand* written)
      : context_(context), input_(mask) {
    if (size_of(mask.dtype()) != 1 || !mask.layout.c_contiguous() ||
        (written != nullptr && may_overlap(mask, *written))) {
      input_.copy_as(context, DType::boolean);
    }
  }

  int64_t count() {
    if (flags().length == 0) return 0;
    const int64_t chunks = ceil_divide(flags().length, kMaskChunk);
    starts_ = Scratch(context_, (chunks + 1) * size_of(DType::int64));
    return backend::count_flags(context_, flags(), starts_.as<int64_t>());
  }

  // Between an array that has these strides along the mask's axes and a vector of its dtype. It
  // comes after count(), unless it writes one value everywhere.
  void use(MaskUse how, std::byte* masked, Extents strides, DType dtype, std::byte* dense,
           int64_t dense_stride, int64_t origin = 0) const {
    const Layout& layout = input_.operand().layout;
    LoopPlan plan = unmerged_plan(layout.shape(), {});
    plan.operand_count = 1;
    plan.data[0] = masked;
    plan.dtypes[0] = dtype;
    for (int axis = 0; axis < plan.rank; ++axis) {
      plan.axes[plan.rank - 1 - axis].strides[0] = strides[axis];
    }
    plan.merge_axes();
    backend::use_mask(context_,
                      {how, flags(), starts_.as<int64_t>(), plan, dense, dense_stride, origin});
  }

  // The chosen places of a joint axis, of which there are as many as `places` has room for.
  void list(const JointAxis& joint, const Operand& places) const {
    use(MaskUse::list, nullptr, joint.steps, DType::int64, places.data, 1, joint.origin);
  }

 private:
  Flags flags() const {
    const Operand& mask = input_.operand();
    return {reinterpret_cast<const uint8_t*>(mask.data), mask.layout.length()};
  }

  Context& context_;
  Input input_;
  Scratch starts_;
};

AxisRange masked_axes(const Layout& x, const Layout& mask, int32_t axis) {
  const AxisRange axes = checked_range(x, axis, mask.rank());
  if (!std::ranges::equal(mask.shape(), x.shape().subspan(axes.first, axes.count))) {
    refuse(ND4J_ERROR_VALUE, "a mask of shape ", mask.shape(), " does not match shape ", x.shape(),
           " from axis ", axes.first, " on");
  }
  return axes;
}

void check_count(const Layout& mask, int64_t count) {
  if (count < 0 || count > mask.length()) {
    refuse(ND4J_ERROR_VALUE, "a mask of shape ", mask.shape(), " cannot choose ", count, " places");
  }
}

Extents strides_along(const Layout& x, AxisRange axes) {
  return x.strides().subspan(axes.first, axes.count);
}

ShapeInfo list_of(int64_t count) {
  return ShapeInfo::contiguous(DType::int64, std::array{count}, c_order(1));
}

}  // namespace

int64_t mask_count(Context& context, const Operand& mask) {
  return Mask(context, mask, nullptr).count();
}

ShapeInfo infer_mask_select(const Layout& x, const Layout& mask, int64_t count, int32_t axis) {
  const AxisRange axes = masked_axes(x, mask, axis);
  check_count(mask, count);
  return Selection(x, axes, std::array{count}).infer();
}

void mask_select(Context& context, const Operand& x, const Operand& mask, int32_t axis,
                 const Operand& z) {
  const AxisRange axes = masked_axes(x.layout, mask.layout, axis);
  Mask flags(context, mask, &z);
  const int64_t count = flags.count();
  const Selection selection(x.layout, axes, std::array{count});
  check_result(selection, z.layout);
  if (selection.empty()) return;
  write_apart(context, x, z, [&](const Operand& target) {
    if (x.layout.length() == mask.layout.length()) {
      flags.use(MaskUse::read, x.data, strides_along(x.layout, axes), x.dtype(), target.data,
                broadcast_stride(target.layout, axes.first, target.layout.rank()));
      return;
    }
    const JointAxis joint(x.layout, axes);
    const Temporary places(context, list_of(count));
    flags.list(joint, places.operand());
    read_chosen(context, selection, joint.lookup(x, places.operand()), target);
  });
}

void mask_assign(Context& context, const Operand& updates, const Operand& mask, int32_t axis,
                 const Operand& z) {
  const AxisRange axes = masked_axes(z.layout, mask.layout, axis);
  check_writable(z.layout);
  Mask flags(context, mask, &z);
  const bool by_elements = z.layout.length() == mask.layout.length();
  // One value for single elements fits any count, which spares a device the wait for it.
  const bool fills = by_elements && updates.layout.length() == 1;
  const int64_t count = fills ? mask.layout.length() : flags.count();
  const Selection selection(z.layout, axes, std::array{count});
  selection.check_updates(updates.layout);
  if (selection.empty()) return;
  Input prepared(updates);
  prepare_updates(context, prepared, z);
  const Operand& values = prepared.operand();
  if (by_elements) {
    const auto rank = static_cast<int>(selection.shape().size());
    flags.use(MaskUse::write, z.data, strides_along(z.layout, axes), z.dtype(), values.data,
              broadcast_stride(values.layout, axes.first, rank));
    return;
  }
  const JointAxis joint(z.layout, axes);
  const Temporary places(context, list_of(count));
  flags.list(joint, places.operand());
  const LoopPlan plan = plan_writes(selection, joint.lookup(z, places.operand()), values);
  backend::place(context, {plan, joint.axis});
}

ShapeInfo infer_nonzero(const Layout& mask, int64_t count) {
  check_count(mask, count);
  return ShapeInfo::contiguous(DType::int64, std::array{int64_t{mask.rank()}, count}, c_order(2));
}

void nonzero(Context& context, const Operand& mask, const Operand& z) {
  if (z.dtype() != DType::int64) {
    refuse(ND4J_ERROR_TYPE, "the output must be int64, not ", z.dtype());
  }
  check_writable(z.layout);
  Mask flags(context, mask, &z);
  const int rank = mask.layout.rank();
  const std::array shape{int64_t{rank}, flags.count()};
  if (!std::ranges::equal(z.layout.shape(), shape)) {
    refuse(ND4J_ERROR_VALUE, "the output has shape ", z.layout.shape(),
           ", but the chosen places need shape ", Extents(shape));
  }
  for (int axis = 0; axis < rank && !z.layout.empty(); ++axis) {
    // A place's offset under these strides is its index along the axis.
    AxisValues strides(rank, 0);
    strides[axis] = 1;
    std::byte* row = z.data + axis * z.layout.stride(0) * size_of(DType::int64);
    flags.use(MaskUse::list, nullptr, strides, DType::int64, row, broadcast_stride(z.layout, 1, 2));
  }
}

}  // namespace nd4j
