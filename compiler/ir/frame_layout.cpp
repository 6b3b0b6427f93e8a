#include "compiler/ir/frame_layout.h"

#include <algorithm>
#include <queue>

namespace minigo::ir {
namespace {

using bytecode::kSlotBytes;

// Where `range` would go among `ranges`, unless it overlaps one of them.
std::optional<size_t> gap_for(const Ranges& ranges, Range range) {
  const auto after = std::ranges::upper_bound(ranges, range.start, {}, &Range::end);
  if (after != ranges.end() && after->start < range.end) return std::nullopt;
  return static_cast<size_t>(after - ranges.begin());
}

}  // namespace

int64_t allocated_bytes(const Instruction& allocation) {
  if (allocation.op == Op::Closure) return (std::ssize(allocation.operands) + 1) * kSlotBytes;
  return bytecode::round_to_slots(allocation.number *
                                  static_cast<int64_t>(allocation.go_type()->size));
}

FrameLayout::FrameLayout(const Function& function, const ControlFlow& flow,
                         const Liveness& liveness, const std::function<bool(Value)>& needs_register,
                         int spare_registers, int kept_arguments)
    : function_(function), kept_arguments_(kept_arguments), registers_(function.value_count()) {
  first_fixed_ = bytecode::word_register(
      std::max(std::ssize(function.parameters), std::ssize(function.results)));
  lay_out_locals(flow);
  local_area_.base_register = fixed_register(function.fixed_register_count);
  const int32_t first_value = local_area_.base_register + (local_area_.bytes != 0 ? kSlotBytes : 0);
  first_spare_ = assign(form_groups(flow, liveness, needs_register), first_value);
  frame_bytes_ = call_area_ = spare_register(spare_registers);
  for (const BlockId block : flow.order()) {
    for (const Value value : function[block].instructions) {
      if (!is_call(function[value].op)) continue;
      const auto words = static_cast<int64_t>(call_words(function[value]));
      frame_bytes_ = std::max(frame_bytes_, call_area_ + bytecode::word_register(words));
    }
  }
}

int32_t FrameLayout::fixed_register(int64_t number) const {
  return first_fixed_ + static_cast<int32_t>(number) * kSlotBytes;
}

void FrameLayout::lay_out_locals(const ControlFlow& flow) {
  for (const BlockId block : flow.order()) {
    for (const Value value : function_[block].instructions) {
      const Instruction& allocation = function_[value];
      if ((allocation.op != Op::New && allocation.op != Op::Closure) || !allocation.has(kLocal))
        continue;
      const int64_t offset = local_offsets_[value] = local_area_.bytes;
      const int64_t bytes = allocated_bytes(allocation);
      local_area_.bytes += bytes;
      const runtime::Type* type = allocation.op == Op::New ? allocation.go_type() : nullptr;
      if (type == nullptr || type->has_pointers())
        local_area_.objects.push_back({offset, bytes, type});
    }
  }
}

std::vector<FrameLayout::Group> FrameLayout::form_groups(
    const ControlFlow& flow, const Liveness& liveness,
    const std::function<bool(Value)>& needs_register) const {
  constexpr uint32_t kNoGroup = UINT32_MAX;
  std::vector<Group> groups;
  Table<Value, uint32_t> group_of(function_.value_count(), kNoGroup);
  for (const BlockId block : flow.order()) {
    for (const Value value : function_[block].instructions) {
      if (function_[value].type == Type::None || !needs_register(value)) continue;
      group_of[value] = static_cast<uint32_t>(groups.size());
      groups.push_back({liveness.ranges_of(value), {value}});
    }
  }

  // The smaller group moves. Two parameters never join, since they are live together at the start.
  const auto join = [&](uint32_t kept, uint32_t moved) {
    if (kept == kNoGroup || moved == kNoGroup || kept == moved) return;
    if (groups[kept].ranges.size() < groups[moved].ranges.size()) std::swap(kept, moved);
    Ranges& ranges = groups[kept].ranges;
    const auto fits = [&](Range range) { return gap_for(ranges, range).has_value(); };
    constexpr size_t kMostRanges = 2048;  // Inserting among more would cost more than the move.
    if (ranges.size() > kMostRanges || !std::ranges::all_of(groups[moved].ranges, fits)) return;
    for (const Range range : groups[moved].ranges)
      ranges.insert(ranges.begin() + *gap_for(ranges, range), range);
    for (const Value member : groups[moved].members) {
      group_of[member] = kept;
      groups[kept].members.push_back(member);
    }
    groups[moved] = {};
  };
  for (const BlockId block : flow.order()) {
    for (const Value phi : function_.phis_of(block)) {
      for (const Value operand : function_[phi].operands) {
        if (!is_kept(operand)) join(group_of[phi], group_of[operand]);
      }
    }
  }
  std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  return groups;
}

// A linear scan. Returns the first register that it leaves unused.
int32_t FrameLayout::assign(std::vector<Group> groups, int32_t first) {
  using Lease = std::pair<Point, int32_t>;  // Until when a register is taken.
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> taken[2];
  std::ranges::stable_sort(groups, {},
                           [](const Group& group) { return group.ranges.front().start; });
  for (const Group& group : groups) {
    const bool is_pointer = function_[group.members[0]].type == Type::Pointer;
    auto& leases = taken[is_pointer ? 1 : 0];
    const auto parameter = std::ranges::find(group.members, Op::Parameter,
                                             [&](Value member) { return function_[member].op; });
    const bool reuses = parameter == group.members.end() && !leases.empty() &&
                        leases.top().first <= group.ranges.front().start;
    int32_t reg = 0;
    if (reuses) {
      reg = leases.top().second;
      leases.pop();
    } else {
      reg = parameter != group.members.end() ? bytecode::word_register(function_[*parameter].number)
                                             : std::exchange(first, first + kSlotBytes);
      if (is_pointer) pointer_registers_.push_back(reg);
    }
    if (!is_kept(group.members[0])) leases.emplace(group.ranges.back().end, reg);
    for (const Value member : group.members) registers_[member] = reg;
  }
  std::ranges::sort(pointer_registers_);
  return first;
}

void FrameLayout::describe(bytecode::Code& code) const {
  code.function = function_.owner;
  code.frame_bytes = frame_bytes_;
  code.call_area = call_area_;
  code.first_fixed_register = first_fixed_;
  code.fixed_register_count = function_.fixed_register_count;
  if (function_.defers()) code.defer_list = first_fixed_;
  code.shares_defer_list = function_.shares_defer_list;
  if (local_area_.bytes != 0) code.local_areas.push_back(local_area_);
  code.own_local_bytes = local_area_.bytes;
  code.origins = function_.origins;
  code.has_own_code = std::ranges::any_of(code.origins, [](const bytecode::Origin& origin) {
    return !origin.function->is_library && !origin.function->is_wrapper;
  });
}

}  // namespace minigo::ir
