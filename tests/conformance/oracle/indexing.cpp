#include "oracle/indexing.hpp"

#include <algorithm>
#include <cmath>

#include "harness/coverage.hpp"
#include "harness/elements.hpp"

namespace conformance {
namespace {

// The chosen elements, each as its position in the array's C order.
struct Chosen {
  nd4j_status status = ND4J_OK;
  Shape shape = {};
  std::vector<int64_t> positions = {};
};

Shape part(const Shape& shape, int64_t begin, int64_t end) {
  return {shape.begin() + begin, shape.begin() + end};
}

// The first of `count` axes, or -1.
int64_t first_axis(const Shape& shape, int64_t axis, int64_t count) {
  const int64_t first = axis < 0 ? axis + std::ssize(shape) : axis;
  return first >= 0 && first + count <= std::ssize(shape) ? first : -1;
}

bool holds_integers(const Array& indices) {
  return indices.dtype() != ND4J_BOOL && !is_float(indices.dtype());
}

// -1 for an index out of range.
int64_t place_of(Value index, int64_t extent) {
  if (index < -extent || index >= extent) return -1;
  return static_cast<int64_t>(index < 0 ? index + extent : index);
}

// `places` count through `count` axes in C order, and have the shape `middle`.
Chosen at_places(const Shape& shape, int64_t first, int64_t count, const Shape& middle,
                 const std::vector<int64_t>& places) {
  const Shape after = part(shape, first + count, std::ssize(shape));
  Chosen chosen{ND4J_OK, part(shape, 0, first)};
  const int64_t outer = length_of(chosen.shape);
  const int64_t inner = length_of(after);
  const int64_t extent = length_of(part(shape, first, first + count));
  chosen.shape.insert(chosen.shape.end(), middle.begin(), middle.end());
  chosen.shape.insert(chosen.shape.end(), after.begin(), after.end());
  if (chosen.shape.size() > ND4J_MAX_RANK) return {ND4J_ERROR_VALUE};
  for (int64_t a = 0; a < outer; ++a) {
    for (const int64_t place : places) {
      for (int64_t b = 0; b < inner; ++b)
        chosen.positions.push_back((a * extent + place) * inner + b);
    }
  }
  return chosen;
}

Chosen by_arrays(const Shape& shape, const std::vector<Array>& indices, int32_t axis) {
  const int64_t first = first_axis(shape, axis, std::ssize(indices));
  if (first < 0) return {ND4J_ERROR_AXIS};
  if (!std::all_of(indices.begin(), indices.end(), holds_integers)) return {ND4J_ERROR_TYPE};
  Shape middle;
  for (const Array& array : indices) {
    const std::optional<Shape> both = broadcast_shapes(middle, array.shape());
    if (!both) return {ND4J_ERROR_VALUE};
    middle = *both;
  }
  std::vector<int64_t> places(length_of(middle));
  for (size_t k = 0; k < indices.size(); ++k) {
    const Values values = indices[k].values(middle);
    for (size_t i = 0; i < places.size(); ++i) {
      const int64_t place = place_of(values[i], shape[first + k]);
      if (place < 0) return {ND4J_ERROR_INDEX};
      places[i] = places[i] * shape[first + k] + place;
    }
  }
  return at_places(shape, first, std::ssize(indices), middle, places);
}

Chosen along(const Shape& shape, const Array& indices, int32_t axis) {
  const int64_t first = first_axis(shape, axis, 1);
  if (first < 0) return {ND4J_ERROR_AXIS};
  if (!holds_integers(indices)) return {ND4J_ERROR_TYPE};
  Layout lines = c_order(shape);
  lines.shape[first] = 1;
  const std::optional<Shape> both = broadcast_shapes(lines.shape, indices.shape());
  if (!both || indices.shape().size() != shape.size()) return {ND4J_ERROR_VALUE};
  Chosen chosen{ND4J_OK, *both, lines.broadcast_to(*both).offsets()};
  const Values values = indices.values(*both);
  for (size_t i = 0; i < values.size(); ++i) {
    const int64_t place = place_of(values[i], shape[first]);
    if (place < 0) return {ND4J_ERROR_INDEX};
    chosen.positions[i] += place * length_of(part(shape, first + 1, std::ssize(shape)));
  }
  return chosen;
}

std::vector<int64_t> set_places(const Array& mask) {
  const Values values = mask.values();
  std::vector<int64_t> places;
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    if (values[i] != 0) places.push_back(i);
  }
  return places;
}

Chosen by_mask(const Shape& shape, const Array& mask, int32_t axis) {
  const int64_t count = mask.layout().rank();
  const int64_t first = first_axis(shape, axis, count);
  if (first < 0) return {ND4J_ERROR_AXIS};
  if (part(shape, first, first + count) != mask.shape()) return {ND4J_ERROR_VALUE};
  const std::vector<int64_t> places = set_places(mask);
  return at_places(shape, first, count, {std::ssize(places)}, places);
}

Expected read(const Array& x, const Chosen& chosen) {
  if (chosen.status != ND4J_OK) return {.status = chosen.status};
  const Values values = x.values();
  Expected expected{x.dtype(), chosen.shape};
  for (const int64_t position : chosen.positions) expected.values.push_back(values.at(position));
  return expected;
}

// Rounds once, as a sum of two float64 in long double would not.
Value sum_in(Dtype dtype, Value x, Value y) {
  if (!is_float(dtype)) return wrap_to(dtype, as_integer(x) + as_integer(y));
  return round_to(dtype, static_cast<double>(x) + static_cast<double>(y));
}

Value updated(const std::string& name, Dtype dtype, Value element, Value update) {
  if (name == "scatter_add") return sum_in(dtype, element, update);
  if (name != "scatter_min" && name != "scatter_max") return update;
  if (std::isnan(element) || std::isnan(update)) return kNan;
  const bool is_less = update == element ? std::signbit(update) : update < element;
  return is_less == (name == "scatter_min") ? update : element;
}

Expected written(const std::string& name, const Array& z, const Chosen& chosen,
                 const Array& updates) {
  if (chosen.status != ND4J_OK) return {.status = chosen.status};
  const std::optional<Shape> both = broadcast_shapes(updates.shape(), chosen.shape);
  Shape padded = chosen.shape;
  if (both) padded.insert(padded.begin(), both->size() - padded.size(), 1);
  if (both != padded) return {.status = ND4J_ERROR_VALUE};
  if (!name.ends_with("assign") && traits(z.dtype()).kind < traits(updates.dtype()).kind) {
    return {.status = ND4J_ERROR_TYPE};
  }
  Expected expected{z.dtype(), z.shape(), z.values()};
  const Values values = updates.values(padded);
  for (size_t i = 0; i < values.size(); ++i) {
    Value& element = expected.values.at(chosen.positions[i]);
    element = updated(name, z.dtype(), element, cast(values[i], updates.dtype(), z.dtype()));
  }
  return expected;
}

// The two lists that the interface takes. It keeps the arrays alive.
struct Lists {
  explicit Lists(const std::vector<Array>& given)
      : arrays(std::make_shared<std::vector<Array>>(given)),
        count(static_cast<int32_t>(given.size())) {
    for (const Array& array : *arrays) {
      buffers.push_back(array.data());
      infos.push_back(array.info());
    }
  }

  std::shared_ptr<std::vector<Array>> arrays;
  int32_t count;
  std::vector<const void*> buffers;
  std::vector<const int64_t*> infos;
};

std::vector<Array> with_first(const Array& first, std::vector<Array> others) {
  others.insert(others.begin(), first);
  return others;
}

std::string on_axis(int32_t axis) { return "axis " + std::to_string(axis); }

}  // namespace

Call gather(const Array& x, const std::vector<Array>& indices, int32_t axis) {
  const Lists lists(indices);
  return {"gather",
          with_first(x, indices),
          on_axis(axis),
          [=] { return read(x, by_arrays(x.shape(), indices, axis)); },
          [=](int64_t* info) {
            return nd4j_infer_gather(nullptr, x.info(), lists.infos.data(), lists.count, axis,
                                     info);
          },
          [=](const Array& z) {
            return nd4j_exec_gather(nullptr, x.data(), x.info(), lists.buffers.data(),
                                    lists.infos.data(), lists.count, axis, z.data(), z.info());
          }};
}

Call pull_rows(const Array& x, const std::vector<int64_t>& rows, int32_t axis) {
  return {"pull_rows",
          {x},
          on_axis(axis),
          [=] {
            const Array indices(ND4J_INT64, Values(rows.begin(), rows.end()));
            return read(x, by_arrays(x.shape(), {indices}, axis));
          },
          [=](int64_t* info) {
            return nd4j_infer_pull_rows(nullptr, x.info(), std::ssize(rows), axis, info);
          },
          [=](const Array& z) {
            return nd4j_exec_pull_rows(nullptr, x.data(), x.info(), rows.data(), std::ssize(rows),
                                       axis, z.data(), z.info());
          }};
}

Call take_along_axis(const Array& x, const Array& indices, int32_t axis) {
  return {"take_along_axis",
          {x, indices},
          on_axis(axis),
          [=] { return read(x, along(x.shape(), indices, axis)); },
          [=](int64_t* info) {
            return nd4j_infer_take_along_axis(nullptr, x.info(), indices.info(), axis, info);
          },
          [=](const Array& z) {
            return nd4j_exec_take_along_axis(nullptr, x.data(), x.info(), indices.data(),
                                             indices.info(), axis, z.data(), z.info());
          }};
}

Call mask_select(const Array& x, const Array& mask, int32_t axis) {
  return {"mask_select",
          {x, mask},
          on_axis(axis),
          [=] { return read(x, by_mask(x.shape(), mask, axis)); },
          [=](int64_t* info) {
            return nd4j_infer_mask_select(nullptr, x.info(), mask.info(), counted(mask), axis,
                                          info);
          },
          [=](const Array& z) {
            return nd4j_exec_mask_select(nullptr, x.data(), x.info(), mask.data(), mask.info(),
                                         axis, z.data(), z.info());
          }};
}

Call nonzero(const Array& mask) {
  const auto expect = [=] {
    const std::vector<int64_t> places = set_places(mask);
    const Shape& shape = mask.shape();
    Expected expected{ND4J_INT64, {std::ssize(shape), std::ssize(places)}};
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      const int64_t inner = length_of(part(shape, axis + 1, std::ssize(shape)));
      for (const int64_t place : places) {
        const int64_t index = place / inner % shape[axis];
        expected.values.push_back(index);
      }
    }
    return expected;
  };
  return {
      "nonzero",
      {mask},
      "",
      expect,
      [=](int64_t* info) { return nd4j_infer_nonzero(nullptr, mask.info(), counted(mask), info); },
      [=](const Array& z) {
        return nd4j_exec_nonzero(nullptr, mask.data(), mask.info(), z.data(), z.info());
      }};
}

Call scatter(const std::string& name, const Array& z, const std::vector<Array>& indices,
             int32_t axis, const Array& updates) {
  const Lists lists(indices);
  const int32_t op = op_number(name);
  return {name,
          with_first(updates, indices),
          on_axis(axis),
          [=] { return written(name, z, by_arrays(z.shape(), indices, axis), updates); },
          {},
          [=](const Array& target) {
            return nd4j_exec_scatter(nullptr, op, updates.data(), updates.info(),
                                     lists.buffers.data(), lists.infos.data(), lists.count, axis,
                                     target.data(), target.info());
          }};
}

Call scatter_along_axis(const std::string& name, const Array& z, const Array& indices, int32_t axis,
                        const Array& updates) {
  const int32_t op = op_number(name);
  return {name,
          {updates, indices},
          "along " + on_axis(axis),
          [=] { return written(name, z, along(z.shape(), indices, axis), updates); },
          {},
          [=](const Array& target) {
            return nd4j_exec_scatter_along_axis(nullptr, op, updates.data(), updates.info(),
                                                indices.data(), indices.info(), axis, target.data(),
                                                target.info());
          }};
}

Call mask_assign(const Array& z, const Array& mask, int32_t axis, const Array& updates) {
  return {"mask_assign",
          {updates, mask},
          on_axis(axis),
          [=] { return written("mask_assign", z, by_mask(z.shape(), mask, axis), updates); },
          {},
          [=](const Array& target) {
            return nd4j_exec_mask_assign(nullptr, updates.data(), updates.info(), mask.data(),
                                         mask.info(), axis, target.data(), target.info());
          }};
}

int64_t counted(const Array& mask) {
  int64_t count = -1;
  must(nd4j_mask_count(nullptr, mask.data(), mask.info(), &count));
  return count;
}

}  // namespace conformance
