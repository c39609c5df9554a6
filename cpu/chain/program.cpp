#include "chain/program.hpp"

#include <cstring>
#include <utility>

#include "base/integer.hpp"
#include "kernels/random.hpp"
#include "writer.hpp"

namespace nd4j::cpu {
namespace {

// From this length on, calling a kernel for each row beats copying the rows together first.
constexpr int64_t kLongRow = 128;

MapKernels kernels_of(const Chain& chain, const Instruction& instruction) {
  const DType input = chain.instructions[instruction.inputs[0]].dtype;
  switch (instruction.action) {
    case Action::cast:
      return {cast_kernel(input, instruction.dtype)};
    case Action::where:
      return {where_kernel(instruction.dtype)};
    case Action::drop:
      return draw_kernels(instruction.draw->distribution);
    case Action::map:
      if (instruction.mixed_signs != MixedSigns::none) {
        return mixed_sign_kernels(*instruction.op, instruction.mixed_signs);
      }
      return instruction.input_count == 2 ? pairwise_kernels(*instruction.op, input)
                                          : transform_kernels(*instruction.op, input);
    default:
      return {};
  }
}

// Operands are read and written where they lie, wherever a kernel can take them so.
class Compiler {
 public:
  explicit Compiler(ChainProgram& program);
  void compile(bool packed);

 private:
  struct Value {
    int slot = -1;
    int store = -1;  // an instruction that stores it
    bool owns_buffer = false;
  };
  struct Use {
    int load = -1;
    bool streams = false;
  };

  int add_slot(const Slot& slot) {
    program_.slots.push_back(slot);
    return static_cast<int>(program_.slots.size()) - 1;
  }
  const Slot& slot_of(int value) const { return program_.slots[values_[value].slot]; }

  int new_buffer(int64_t size, bool reuses);
  int new_uniform(const std::byte* data, int64_t size);
  bool is_flat(const Slot& slot) const;
  bool has_dense_rows(const Slot& slot) const;
  bool is_one_for_each_row(const Slot& slot) const;
  bool is_still_read(int operand, int now) const;
  void gather(int value);
  void release_inputs(int now);
  bool fold(int now, Kernel kernel);
  void compute(int now);
  void store(int now);

  ChainProgram& program_;
  const std::vector<Instruction>& code_;
  TileShape shape_;
  std::vector<Value> values_;
  std::vector<Use> uses_;
  std::vector<int> free_buffers_;
};

Compiler::Compiler(ChainProgram& program)
    : program_(program),
      code_(program.chain.instructions),
      shape_(program.tile.shape),
      values_(code_.size()),
      uses_(program.chain.operands.size()) {
  const ChainTile& tile = program.tile;
  program.slots.reserve(uses_.size() + code_.size());
  program.calls.reserve(code_.size());
  for (const ChainOperand& operand : program.chain.operands) {
    add_slot({Slot::Kind::operand, static_cast<int>(program.slots.size()), size_of(operand.dtype),
              tile.col_axis < 0 ? 1 : operand.strides[tile.col_axis],
              tile.row_axis < 0 ? 0 : operand.strides[tile.row_axis]});
  }
  for (int i = 0; i < std::ssize(code_); ++i) {
    const Instruction& instruction = code_[i];
    if (instruction.action == Action::load) uses_[instruction.operand].load = i;
    if (instruction.action != Action::store) continue;
    values_[instruction.inputs[0]].store = i;
    // An operand that is also loaded is in the cache by the time it is written.
    Use& use = uses_[instruction.operand];
    use.streams =
        use.load < 0 && Writer(size_of(instruction.dtype), program.chain.unread_length).streams();
    program.streams = program.streams || use.streams;
  }
}

void Compiler::compile(bool packed) {
  for (int now = 0; now < std::ssize(code_); ++now) {
    const Instruction& instruction = code_[now];
    const int64_t size = size_of(instruction.dtype);
    if (instruction.action == Action::load) {
      const ChainOperand& operand = program_.chain.operands[instruction.operand];
      values_[now].slot =
          operand.strides == ChainAxes{} ? new_uniform(operand.data, size) : instruction.operand;
    } else if (instruction.action == Action::constant) {
      values_[now].slot = new_uniform(instruction.constant.data(), size);
    } else if (instruction.action == Action::store) {
      store(now);
    } else {
      compute(now);
    }
  }
  if (!program_.chain.reduction) return;
  const int value = program_.chain.reduction->value;
  if (packed ? !is_flat(slot_of(value)) : !has_dense_rows(slot_of(value))) gather(value);
  program_.result = values_[value].slot;
}

// The one freed last is the likeliest to be in L1.
int Compiler::new_buffer(int64_t size, bool reuses) {
  if (!reuses || free_buffers_.empty()) {
    return add_slot({Slot::Kind::buffer, program_.buffer_count++, size});
  }
  const int index = free_buffers_.back();
  free_buffers_.pop_back();
  return add_slot({Slot::Kind::buffer, index, size});
}

int Compiler::new_uniform(const std::byte* data, int64_t size) {
  program_.uniforms.reserve(code_.size());
  std::memcpy(&program_.uniforms.emplace_back(), data, size);
  return add_slot({Slot::Kind::uniform, static_cast<int>(program_.uniforms.size()) - 1, size});
}

bool Compiler::is_flat(const Slot& slot) const {
  return slot.kind == Slot::Kind::buffer ||
         (slot.col_stride == 1 && (shape_.rows == 1 || slot.row_stride == shape_.cols));
}

bool Compiler::has_dense_rows(const Slot& slot) const {
  return is_flat(slot) || (slot.col_stride == 1 && shape_.cols >= kLongRow);
}

bool Compiler::is_one_for_each_row(const Slot& slot) const {
  return slot.kind != Slot::Kind::buffer && slot.col_stride == 0 &&
         (shape_.rows == 1 || slot.row_stride == 0 || shape_.cols >= kLongRow);
}

// Whether what was loaded from the operand is read from there after this instruction.
bool Compiler::is_still_read(int operand, int now) const {
  const int load = uses_[operand].load;
  return load >= 0 && (load > now || (code_[load].last_use > now && values_[load].slot == operand));
}

// Moves a value into a buffer. One that repeats from row to row is often the same from tile to
// tile.
void Compiler::gather(int value) {
  const Slot from = slot_of(value);
  const bool keeps = from.row_stride == 0 && (shape_.rows > 1 || from.col_stride == 0);
  const int buffer = new_buffer(from.size, !keeps);
  program_.calls.push_back(
      {nullptr, move_kernel(from.size), 2, {buffer, values_[value].slot}, false, nullptr, keeps});
  values_[value].slot = buffer;
  values_[value].owns_buffer = !keeps;
}

void Compiler::release_inputs(int now) {
  for (const int input : std::span(code_[now].inputs).first(code_[now].input_count)) {
    if (code_[input].last_use == now && std::exchange(values_[input].owns_buffer, false)) {
      free_buffers_.push_back(slot_of(input).index);
    }
  }
}

// Runs an instruction here and now, once, if its inputs are the same for every element.
bool Compiler::fold(int now, Kernel kernel) {
  const Instruction& instruction = code_[now];
  if (instruction.action == Action::drop) return false;
  alignas(8) std::byte result[8];
  Run run{result, {}, 1, 0, &instruction.parameters};
  for (int i = 0; i < instruction.input_count; ++i) {
    const Slot& slot = slot_of(instruction.inputs[i]);
    if (slot.kind != Slot::Kind::uniform) return false;
    run.inputs[i] = reinterpret_cast<const std::byte*>(&program_.uniforms[slot.index]);
  }
  kernel(run);
  values_[now].slot = new_uniform(result, size_of(instruction.dtype));
  return true;
}

void Compiler::compute(int now) {
  const Instruction& instruction = code_[now];
  const MapKernels kernels = kernels_of(program_.chain, instruction);
  if (fold(now, kernels.dense)) return;

  ChainCall call{
      kernels.dense, nullptr, instruction.input_count + 1, {}, instruction.action == Action::drop};
  call.parameters =
      call.draws ? static_cast<const void*>(instruction.draw) : &instruction.parameters;
  const int64_t size = size_of(instruction.dtype);
  bool same_sizes = true;
  for (int i = 0; i < instruction.input_count; ++i) {
    const int input = instruction.inputs[i];
    if (call.kernel == kernels.dense && i < 2 && kernels.with_scalar[i] != nullptr &&
        is_one_for_each_row(slot_of(input))) {
      call.kernel = kernels.with_scalar[i];
    } else if (!has_dense_rows(slot_of(input))) {
      gather(input);
    }
    call.slots[i + 1] = values_[input].slot;
    same_sizes = same_sizes && slot_of(input).size == size;
  }

  // A kernel may write over an input only where the elements of the two coincide.
  if (same_sizes) release_inputs(now);
  Value& value = values_[now];
  const int target = value.store < 0 ? -1 : code_[value.store].operand;
  if (target >= 0 && has_dense_rows(program_.slots[target]) && !uses_[target].streams &&
      !is_still_read(target, now)) {
    value.slot = target;
  } else {
    value.slot = new_buffer(size, true);
    value.owns_buffer = true;
  }
  release_inputs(now);
  call.slots[0] = value.slot;
  program_.calls.push_back(call);
}

void Compiler::store(int now) {
  const int target = code_[now].operand;
  const int input = code_[now].inputs[0];
  if (values_[input].slot != target) {
    if (is_still_read(target, now)) gather(uses_[target].load);
    const int64_t size = size_of(code_[now].dtype);
    const MoveKernel move = uses_[target].streams ? stream_kernel(size) : move_kernel(size);
    program_.calls.push_back({nullptr, move, 2, {target, values_[input].slot}});
  }
  release_inputs(now);
}

}  // namespace

ChainProgram::ChainProgram(const Chain& source, const ChainTile& source_tile, bool packed)
    : chain(source),
      tile(source_tile),
      buffer_bytes(round_up(tile.shape.length() * widest_value(chain), kCacheLineBytes)) {
  Compiler(*this).compile(packed);
}

int64_t widest_value(const Chain& chain) {
  int64_t widest = 1;
  for (const Instruction& instruction : chain.instructions) {
    widest = std::max(widest, size_of(instruction.dtype));
  }
  return widest;
}

int64_t work_each(const Chain& chain) {
  int64_t work = 0;
  for (const Instruction& instruction : chain.instructions) {
    if (instruction.action == Action::constant) continue;
    work += size_of(instruction.dtype) + kernels_of(chain, instruction).extra_work;
  }
  return work;
}

}  // namespace nd4j::cpu
