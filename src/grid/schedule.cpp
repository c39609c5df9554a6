#include "grid/schedule.hpp"

#include "grid/backend.hpp"
#include "ops/elementwise_ops.hpp"

namespace nd4j::grid {
namespace {

// How many groups a step looks back over, which keeps scheduling linear in the queue's length.
constexpr size_t kLookBack = 8;

// Past this, storing a result once is cheaper.
constexpr int kMostRepeats = 2;

// The ops that take longer to compute than their results take to store and load, by number.
constexpr auto kCostly = [] {
  std::array<bool, kOpNumberLimit> costly{};
  const auto note = [&]<class Row>(Row row) {
    using F = typename Row::Functor;
    costly[row.number] = std::derived_from<F, math::OnVectors> || std::same_as<F, functors::Sqrt> ||
                         std::same_as<F, functors::Divide> ||
                         std::same_as<F, functors::Reciprocal> ||
                         std::same_as<F, functors::TruncateDivide>;
  };
  PairwiseOps::each(note);
  TransformOps::each(note);
  return costly;
}();

enum class Bond : uint8_t {
  none,
  aligned,  // each element of one step depends on the same element of the other alone
  tangled,
};

Bond bond(const Step& a, const Step& b) {
  Bond found = Bond::none;
  const auto compare = [&](View written, View other) {
    if (!written.overlaps(other)) return;
    found = std::max(found, written.same_as(other) ? Bond::aligned : Bond::tangled);
  };
  for (int i = 0; i < b.plan.operand_count; ++i) compare({&a, 0}, {&b, i});
  for (int i = 1; i < a.plan.operand_count; ++i) compare({&b, 0}, {&a, i});
  return found;
}

Bond bond(const Group& group, const Step& step) {
  Bond found = Bond::none;
  for (const Step* member : group.steps) found = std::max(found, bond(*member, step));
  return found;
}

// Makes room for the step in the group's axes, or says what keeps it out.
Cut admit(Group& group, const Step& step, Bond ties) {
  if (group.steps.front()->plan.length != step.plan.length) return Cut::length;
  if (group.steps.size() == kChainCalls) return Cut::calls;
  Space space = group.space;
  if (!space.refine(step.plan)) return Cut::axes;
  if (ties == Bond::tangled) return Cut::overlap;
  group.space = space;
  return Cut::none;
}

// Whether computing it again costs less than storing it and loading it: it is cheap, needs no casts
// or gathering, and reads at most one whole operand, which is in memory anyway.
bool is_worth_repeating(const Step& step) {
  const auto* map = std::get_if<Map>(&step.work);
  if (map != nullptr ? kCostly[map->op->number] : !std::holds_alternative<Copy>(step.work)) {
    return false;
  }
  const DType dtype = map != nullptr ? map->signature.compute : step.plan.dtypes[0];
  if (step.plan.dtypes[0] != dtype &&
      (map == nullptr || step.plan.dtypes[0] != map->signature.produced))
    return false;
  const Step::Reach& output = step.reach[0];
  uintptr_t bytes = 0;
  for (int i = 1; i < step.plan.operand_count; ++i) {
    const uintptr_t own = step.reach[i].end - step.reach[i].begin;
    const int64_t stride = step.plan.axes[0].strides[i];
    if (step.plan.dtypes[i] != dtype || (stride != 0 && stride != 1)) return false;
    if (View{&step, i}.overlaps({&step, 0})) return false;
    if (step.reach[i].freed && own > (output.end - output.begin) / 2) return false;
    bytes += own;
  }
  return bytes <= (output.end - output.begin) * 3 / 2;
}

class Scheduler {
 public:
  void add(const Step& step) {
    const size_t group = place(step);
    for (int i = 1; i < step.plan.operand_count; ++i) {
      if (step.reach[i].freed) repeat_source(group, {&step, i});
    }
  }

  std::vector<Group> groups;

 private:
  size_t place(const Step& step);
  void repeat_source(size_t index, View input);
  bool writes_input_of(const Step& source, size_t first_group, size_t last_group) const;

  std::vector<const Step*> repeated_;
};

// Returns the group that the step has become the last of.
size_t Scheduler::place(const Step& step) {
  size_t earliest = groups.size();
  while (earliest > 0 && groups.size() - earliest < kLookBack) {
    Group& group = groups[earliest - 1];
    const Bond ties = bond(group, step);
    // A reduction closes its group, so it leaves alone one that it has no use for.
    const bool wanted = ties != Bond::none || !step.reduces();
    if (!group.steps.back()->reduces() && wanted) {
      group.cut = admit(group, step, ties);
      if (group.cut == Cut::none) {
        group.steps.push_back(&step);
        if (step.reduces()) group.cut = Cut::reduction;
        return earliest - 1;
      }
    }
    if (ties != Bond::none) break;
    --earliest;
  }
  // Going before larger passes lets their later steps use this one's result and still join them.
  size_t index = groups.size();
  while (index > earliest && groups[index - 1].steps.front()->plan.length > step.plan.length) {
    --index;
  }
  Group group{{}, Space(step.plan), step.reduces() ? Cut::reduction : Cut::none};
  group.steps.reserve(8);
  group.steps.push_back(&step);
  groups.insert(groups.begin() + static_cast<ptrdiff_t>(index), std::move(group));
  return index;
}

// If an earlier group makes this input, makes it again here, so that it need not be stored.
void Scheduler::repeat_source(size_t index, View input) {
  Group& group = groups[index];
  for (size_t back = 0; back <= std::min(index, kLookBack); ++back) {
    const std::vector<const Step*>& steps = groups[index - back].steps;
    const auto writer =
        std::find_if(steps.rbegin() + (back == 0 ? 1 : 0), steps.rend(), [&](const Step* step) {
          return input.overlaps({step, 0});
        });
    if (writer == steps.rend()) continue;
    const Step& source = **writer;
    if (back != 0 && std::ranges::count(repeated_, &source) < kMostRepeats &&
        input.same_as({&source, 0}) && is_worth_repeating(source) &&
        !writes_input_of(source, index - back, index) &&
        admit(group, source, bond(group, source)) == Cut::none) {
      group.steps.insert(group.steps.end() - 1, &source);
      repeated_.push_back(&source);
    }
    return;
  }
}

bool Scheduler::writes_input_of(const Step& source, size_t first_group, size_t last_group) const {
  bool after_source = false;
  for (size_t index = first_group; index <= last_group; ++index) {
    for (const Step* step : groups[index].steps) {
      for (int i = 1; after_source && i < source.plan.operand_count; ++i) {
        if (View{step, 0}.overlaps({&source, i})) return true;
      }
      after_source = after_source || step == &source;
    }
  }
  return false;
}

}  // namespace

bool are_tangled(const Step& a, const Step& b) { return bond(a, b) == Bond::tangled; }

std::vector<Group> schedule(std::span<const Step> steps) {
  Scheduler scheduler;
  scheduler.groups.reserve(std::min(steps.size(), kLookBack));
  for (const Step& step : steps) scheduler.add(step);
  return std::move(scheduler.groups);
}

}  // namespace nd4j::grid
