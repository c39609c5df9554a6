#include "grid/chain_builder.hpp"

namespace nd4j::grid {
namespace {

// Values are the numbers of the instructions that make them.
class ChainBuilder {
 public:
  ChainBuilder(const Space& space, size_t step_count) : space_(space) {
    code_.reserve(4 * step_count);
    places_.reserve(2 * step_count);
  }

  void add(const Step& step) {
    step_ = &step;
    std::visit([&](const auto& work) { translate(work); }, step.work);
  }

  BuiltChain finish(FunctionRef<bool(View)> is_needed);

 private:
  // A view, with the value that it holds at this point of the chain.
  struct Place {
    View view;
    int value = -1;
    int store = -1;
    int operand = -1;
  };

  void translate(const Map& map);
  void translate(const Where& where);
  void translate(const Copy& /*copy*/) { write(read(1)); }
  void translate(const Drop& drop);
  void translate(const Reduce& reduce) {
    reduced_ = cast(cast(read(1), reduce.rounded), reduce.signature.compute);
  }

  int emit(const Instruction& instruction) {
    code_.push_back(instruction);
    return static_cast<int>(code_.size()) - 1;
  }

  int cast(int value, DType dtype) {
    return code_[value].dtype == dtype ? value : emit({Action::cast, dtype, 1, {value}});
  }

  int place_of(View view);
  int read(int operand);
  void write(int value);
  void describe_reduction(ChainReduction& reduction) const;

  const Space& space_;
  const Step* step_ = nullptr;
  std::vector<Instruction> code_;  // where `operand` counts places, until finish()
  std::vector<Place> places_;
  int reduced_ = -1;
};

void ChainBuilder::translate(const Map& map) {
  Instruction instruction{Action::map, map.signature.produced, step_->plan.operand_count - 1};
  instruction.op = map.op;
  instruction.mixed_signs = map.mixed_signs;
  instruction.parameters = map.parameters;
  for (int i = 0; i < instruction.input_count; ++i) {
    if (map.mixed_signs == MixedSigns::none) {
      instruction.inputs[i] = cast(cast(read(i + 1), map.signature.operand), map.signature.compute);
    } else {
      const bool is_signed = (i == 0) == (map.mixed_signs == MixedSigns::signed_first);
      instruction.inputs[i] = cast(read(i + 1), is_signed ? DType::int64 : DType::uint64);
    }
  }
  write(cast(emit(instruction), map.signature.result));
}

void ChainBuilder::translate(const Where& where) {
  const std::array inputs{cast(read(1), DType::boolean), cast(read(2), where.dtype),
                          cast(read(3), where.dtype)};
  write(emit({Action::where, where.dtype, 3, inputs}));
}

void ChainBuilder::translate(const Drop& drop) {
  const DType compute = compute_dtype(drop.draw.dtype);
  Instruction instruction{
      Action::drop, compute, 1, {cast(cast(read(1), drop.draw.dtype), compute)}};
  instruction.draw = &drop.draw;
  write(cast(emit(instruction), drop.draw.dtype));
}

int ChainBuilder::place_of(View view) {
  const auto found = std::ranges::find_if(places_, [&](const Place& place) {
    return place.view.data() == view.data() && place.view.same_as(view);
  });
  const auto index = static_cast<int>(found - places_.begin());
  if (found == places_.end()) places_.push_back({view});
  return index;
}

int ChainBuilder::read(int operand) {
  if (operand == step_->plan.host_operand) {
    return emit(
        {.action = Action::constant, .dtype = step_->scalar.dtype(), .constant = step_->scalar});
  }
  const int index = place_of({step_, operand});
  Place& place = places_[index];
  if (place.value < 0) {
    place.value = emit({.action = Action::load, .dtype = place.view.dtype(), .operand = index});
  }
  return place.value;
}

void ChainBuilder::write(int value) {
  const int index = place_of({step_, 0});
  Place& place = places_[index];
  place.value = cast(value, place.view.dtype());
  place.store = emit({Action::store, place.view.dtype(), 1, {place.value}, 0, index});
}

BuiltChain ChainBuilder::finish(FunctionRef<bool(View)> is_needed) {
  BuiltChain built{std::make_unique_for_overwrite<Chain>(), {}};  // zeroing a whole plan is slow
  Chain& chain = *built.chain;
  chain.rank = space_.rank();
  chain.length = chain.unread_length = step_->plan.length;
  for (int axis = 0; axis < chain.rank; ++axis) chain.extents[axis] = space_.extent(axis);

  // Keeps what the needed stores and the reduction depend on.
  constexpr int kUnused = -1;
  std::vector<int> numbers(code_.size(), kUnused);
  for (const Place& place : places_) {
    if (place.store < 0 || !is_needed(place.view)) continue;
    numbers[place.store] = 0;
    ++built.writes;
  }
  const bool reduces = reduced_ >= 0 && is_needed({step_, 0});
  if (reduces) numbers[reduced_] = 0;
  for (size_t i = code_.size(); i-- > 0;) {
    if (numbers[i] == kUnused) continue;
    for (int input = 0; input < code_[i].input_count; ++input) numbers[code_[i].inputs[input]] = 0;
  }

  int count = 0;
  chain.operands.reserve(places_.size());
  for (size_t i = 0; i < code_.size(); ++i) {
    if (numbers[i] == kUnused) continue;
    Instruction& instruction = code_[count] = code_[i];
    for (int& input : std::span(instruction.inputs).first(instruction.input_count)) {
      input = numbers[input];
      code_[input].last_use = count;
    }
    numbers[i] = count++;
    if (instruction.action != Action::load && instruction.action != Action::store) continue;
    Place& place = places_[instruction.operand];
    if (instruction.action == Action::load) built.loads.push_back(place.view);
    if (place.operand < 0) {
      place.operand = static_cast<int>(chain.operands.size());
      ChainAxes strides{};
      for (int axis = 0; axis < chain.rank; ++axis) {
        strides[axis] = place.view.stride_at(space_.start(axis));
      }
      chain.operands.push_back({place.view.data(), place.view.dtype(), strides});
    }
    instruction.operand = place.operand;
  }
  code_.erase(code_.begin() + count, code_.end());

  if (reduces) {
    ++built.writes;
    code_[numbers[reduced_]].last_use = count;
    chain.reduction.emplace().value = numbers[reduced_];
    describe_reduction(*chain.reduction);
  }
  chain.instructions = std::move(code_);
  return built;
}

void ChainBuilder::describe_reduction(ChainReduction& reduction) const {
  const auto& reduce = std::get<Reduce>(step_->work);
  reduction.op = reduce.op;
  reduction.signature = reduce.signature;
  reduction.count = reduce.count;
  reduction.correction = reduce.correction;
  const LoopPlan& given = step_->plan;
  LoopPlan& plan = reduction.plan;
  plan.rank = space_.rank();
  plan.operand_count = 2;
  plan.length = given.length;
  plan.data = {given.data[0]};
  plan.dtypes = {given.dtypes[0], reduce.signature.compute};
  int source = 0;
  int64_t passed = 1;  // how much of the given axis the axes so far have covered
  for (int axis = 0; axis < plan.rank; ++axis) {
    const LoopAxis& whole = given.axes[source];
    plan.axes[axis] = {space_.extent(axis),
                       {whole.strides[0] * passed, space_.start(axis)},
                       whole.position_stride * passed};
    passed *= space_.extent(axis);
    if (passed == whole.extent) {
      ++source;
      passed = 1;
    }
  }
}

}  // namespace

BuiltChain build_chain(std::span<const Step* const> steps, const Space& space,
                       FunctionRef<bool(View)> is_needed) {
  ChainBuilder builder(space, steps.size());
  for (const Step* step : steps) builder.add(*step);
  return builder.finish(is_needed);
}

}  // namespace nd4j::grid
