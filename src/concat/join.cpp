// Checking a joining and inferring its result.
#include "concat/join.hpp"

namespace nd4j {
namespace {

bool same_layout(const Layout& a, const Layout& b) {
  return a.dtype() == b.dtype() && a.same_shape(b) &&
         ((a.c_contiguous() && b.c_contiguous()) || std::ranges::equal(a.strides(), b.strides()));
}

// Promotion depends on the order in which dtypes meet: int8 and uint8 each fit float16, but their
// int16 does not. NumPy's answer is the one that takes the floats first.
DType common_dtype(std::span<const Layout> layouts, Promotion rule) {
  DType common = DType::boolean;
  for (const bool floats : {true, false}) {
    for (const Layout& x : layouts) {
      if (x.dtype() != common && is_float(x.dtype()) == floats) {
        common = promote(common, x.dtype(), rule);
      }
    }
  }
  return common;
}

AxisValues inserted(Extents values, int place, int64_t value) {
  AxisValues result(values.first(place));
  result.push_back(value);
  for (const int64_t later : values.subspan(place)) result.push_back(later);
  return result;
}

}  // namespace

Join::Join(const Context& context, const JoinRequest& request) : request_(request) {
  const auto infos = required_list(request.x_infos, request.count, "x_infos");
  if (infos.empty()) refuse(ND4J_ERROR_VALUE, "needs at least one input");
  const Layout first(infos[0], "input 0");
  if (request.how == Joining::flatten) {
    checked_order(request.axis_or_order, 0);
    shape_ = AxisValues(1, 0);
  } else if (request.how == Joining::stack) {
    if (first.rank() == kMaxRank) {
      refuse(ND4J_ERROR_VALUE, "inputs of rank ", kMaxRank, " have no room for another axis");
    }
    axis_ = checked_axis(request.axis_or_order, first.rank() + 1);
    shape_ = inserted(first.shape(), axis_, 0);
  } else {
    if (first.rank() == 0)
      refuse(ND4J_ERROR_VALUE, "input 0 has rank 0, and no axis to join along");
    axis_ = checked_axis(request.axis_or_order, first.rank());
    shape_ = AxisValues(first.shape());
  }
  layouts_.push_back(first);
  pieces_.resize(infos.size());

  // The last form that was seen for each length, modulo the size.
  std::array<int64_t, 64> recent{};
  int64_t form = 0;
  int64_t places = places_of(first);
  int64_t total = 0;
  size_t i = 0;
  try {
    for (; i < infos.size(); ++i) {
      if (i != 0 && infos[i] != infos[i - 1]) {
        const Layout x(infos[i], "x");
        int64_t& slot = recent[x.length() % recent.size()];
        if (!same_layout(x, layouts_[slot])) {
          check_against_first(x);
          slot = std::ssize(layouts_);
          layouts_.push_back(x);
        }
        form = slot;
        places = places_of(x);
      }
      pieces_[i] = {nullptr, total, form};
      if (__builtin_add_overflow(total, places, &total)) {
        refuse(ND4J_ERROR_OVERFLOW, "the joined axis passes 2^63 elements");
      }
    }
  } catch (const Error& error) {
    refuse_input(i, error);
  }
  shape_[axis_] = total;
  dtype_ = common_dtype(layouts_, context.promotion);
}

void Join::refuse_input(size_t index, const Error& error) {
  refuse(error.status(), "input ", index, ": ", error.what());
}

void Join::check_against_first(const Layout& x) const {
  const Layout& first = layouts_[0];
  if (request_.how == Joining::flatten) return;
  if (request_.how == Joining::stack) {
    if (x.same_shape(first)) return;
    refuse(ND4J_ERROR_VALUE, "shape ", x.shape(), " differs from input 0's ", first.shape());
  }
  bool fits = x.rank() == first.rank();
  for (int axis = 0; fits && axis < x.rank(); ++axis) {
    fits = axis == axis_ || x.extent(axis) == first.extent(axis);
  }
  if (!fits) {
    refuse(ND4J_ERROR_VALUE, "shape ", x.shape(), " may differ from input 0's ", first.shape(),
           " only in the extent of axis ", axis_);
  }
}

int64_t Join::places_of(const Layout& x) const {
  if (request_.how == Joining::flatten) return x.length();
  return request_.how == Joining::stack ? 1 : x.extent(axis_);
}

ShapeInfo Join::infer() const {
  if (request_.how == Joining::flatten) return ShapeInfo::contiguous(dtype_, shape_, c_order(1));
  AxisValues order = memory_order(layouts_[0].shape(), layouts_);
  if (request_.how == Joining::stack) {
    const int rank = order.size();
    const bool f_order =
        rank > 1 && std::ranges::equal(Extents(order), Extents(checked_order(ND4J_ORDER_F, rank)));
    for (int i = 0; i < rank; ++i) order[i] += order[i] >= axis_ ? 1 : 0;
    order = inserted(order, f_order ? rank - axis_ : axis_, axis_);
  }
  return ShapeInfo::contiguous(dtype_, shape_, order);
}

}  // namespace nd4j
