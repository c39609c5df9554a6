#include <hwy/targets.h>

#include <array>
#include <atomic>
#include <vector>

#include "backend.hpp"
#include "base/error.hpp"
#include "blas/openblas.hpp"

namespace nd4j::backend {
namespace {

struct InstructionSet {
  const char* name;
  int64_t targets;  // Highway's bits; a lower bit is a better target
};

// Those of `targets` that the library has kernels for, best first.
std::vector<InstructionSet> built_among(int64_t targets) {
  constexpr std::array<InstructionSet, 4> kAll{{{"avx512", HWY_AVX3},
                                                {"avx2", HWY_AVX2},
                                                {"neon", HWY_NEON},
                                                {"baseline", HWY_EMU128 | HWY_SCALAR}}};
  std::vector<InstructionSet> sets;
  for (const InstructionSet& set : kAll) {
    if ((set.targets & targets & HWY_TARGETS) != 0) sets.push_back(set);
  }
  return sets;
}

// Read only once: asking again also sets the dispatch back to the best target.
const int64_t kMachineTargets = hwy::SupportedTargets() | HWY_STATIC_TARGET;

std::atomic<const char*> set_in_use{built_among(kMachineTargets).front().name};

std::string machine_sets() {
  std::string names;
  for (const InstructionSet& set : built_among(kMachineTargets)) names.append(" ").append(set.name);
  return names;
}

}  // namespace

std::string config() {
  return std::string("backend: cpu\n") + "instruction_set: " + set_in_use.load() + "\n" +
         "instruction_sets:" + machine_sets() + "\n" + cpu::openblas_config() +
         "compiler: " ND4J_COMPILER_TEXT "\n";
}

void set_instruction_set(std::string_view name) {
  for (const InstructionSet& set : built_among(kMachineTargets)) {
    if (name != set.name) continue;
    const int64_t best_bit = set.targets & -set.targets;
    hwy::DisableTargets(best_bit - 1);
    set_in_use = set.name;
    return;
  }
  refuse(ND4J_ERROR_VALUE, "\"", name,
         "\" is not among this machine's instruction sets:", machine_sets());
}

}  // namespace nd4j::backend
