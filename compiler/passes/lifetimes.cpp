#include "compiler/passes/lifetimes.h"

#include <algorithm>

#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

using bytecode::Keeps;
using compiler::ArgumentUse;

// A larger object would make the local stack jump in size, and gains little from being there.
constexpr uint64_t kLargestLocal = 128 << 10;

ArgumentUse use_for(Keeps keeps) {
  switch (keeps) {
    case Keeps::Pointer:
      return {.escapes_after = 0};
    case Keeps::Contents:
      return {.escapes_after = 1};
    case Keeps::DeeperContents:
      return {.escapes_after = 2};
    case Keeps::Returns:
      return {.returns_after = 0};
    case Keeps::ReturnsContents:
      return {.returns_after = 1};
    default:
      return {};
  }
}

bool is_allocation(const Instruction& instruction) {
  return instruction.op == Op::New || instruction.op == Op::Closure;
}

// What a closure does with its func value is charged where that is made, and not where it is
// called.
size_t plain_argument_count(const Instruction& call) {
  return call.operands.size() - (call.op == Op::CallIndirect ? 1 : 0) -
         (call.has(ir::kPassesClosure) ? 1 : 0);
}

}  // namespace

Lifetimes::Lifetimes(const ir::Function& function, bool knows_callees)
    : function_(function),
      flow_(function),
      knows_callees_(knows_callees),
      needs_(function.value_count(), {kNoNeed, kNoNeed, kNoNeed, kNoNeed}) {
  for_each_instruction(function,
                       [this](Value value, const Instruction& each) { start_from(value, each); });
  while (!pending_.empty()) {
    const Value value = pending_.back();
    pending_.pop_back();
    flow_back(value);
  }
}

// With an irregular cycle, anything might run twice, so every allocation is taken to be in a loop
// that nothing else is in.
Lifetimes::Level Lifetimes::level_of(BlockId block) const {
  return static_cast<Level>(flow_.has_irregular_cycle() ? 1 : flow_.depth_of(block));
}

Lifetimes::Level Lifetimes::shared_level(BlockId first, BlockId second) const {
  const ir::Loop* loop = flow_.has_irregular_cycle() ? nullptr : flow_.loop_of(first);
  while (loop != nullptr && !flow_.contains(*loop, second)) loop = loop->parent;
  return static_cast<Level>(loop != nullptr ? loop->depth : 0);
}

void Lifetimes::require(Value pointer, size_t loads, Level level) {
  const Instruction& source = function_[pointer];
  if (source.type != ir::Type::Pointer || source.op == Op::Constant) return;
  loads = std::min(loads, kDepths - 1);
  if (needs_[pointer][loads] <= level) return;
  for (Level& need : std::span(needs_[pointer]).subspan(loads)) need = std::min(need, level);
  pending_.push_back(pointer);
}

// What lies `loads` away from `pointer` has the needs of what lies `skipped` away from another.
void Lifetimes::require(Value pointer, size_t loads, const Needs& needs, size_t skipped) {
  for (size_t depth = skipped; depth < kDepths; ++depth)
    require(pointer, loads + depth - skipped, needs[depth]);
}

void Lifetimes::deposit(Value destination, Deposit deposit, BlockId block) {
  while (function_[destination].op == Op::Address) destination = function_[destination].base();
  if (!is_allocation(function_[destination])) return require(deposit.source, deposit.loads, kHeap);
  require(deposit.source, deposit.loads, shared_level(function_[destination].block, block));
  deposits_[destination].push_back(deposit);
}

void Lifetimes::start_from(Value value, const Instruction& instruction) {
  if (instruction.has(ir::kForDebugger)) return;
  const ir::Values& operands = instruction.operands;
  switch (instruction.op) {
    case Op::Phi:
      // It can carry a pointer from one iteration to the next.
      if (flow_.has_irregular_cycle() || flow_.starts_cycle(instruction.block)) {
        require(value, 0, static_cast<Level>(level_of(instruction.block) - 1));
      }
      return;
    case Op::SetFixed:
      fixed_registers_[instruction.number].stored.push_back(operands[0]);
      return require(operands[0], 0, Level{0});
    case Op::StorePointer:
      return deposit(instruction.base(), {operands[0], 0}, instruction.block);
    case Op::Copy:
      if (instruction.reference != nullptr)
        deposit(operands[0], {operands[1], 1}, instruction.block);
      return;
    case Op::Atomic:
      for (const Value stored : std::span(operands).subspan(1)) require(stored, 0, kHeap);
      return;
    case Op::New:
      if (instruction.go_type()->size * instruction.number > kLargestLocal)
        require(value, 0, kHeap);
      return;
    case Op::Closure: {
      for (const Value captured : operands) deposit(value, {captured, 0}, instruction.block);
      // Nothing is known of its callers, so what it returns escapes.
      const ArgumentUse use = use_of(instruction, 0);
      const uint8_t loads = std::min(use.escapes_after, use.returns_after);
      if (loads != ArgumentUse::kNever) require(value, std::max<size_t>(loads, 1), kHeap);
      return;
    }
    case Op::Return:
      for (const Value result : operands) require(result, 0, kCaller);
      return;
    default:
      if (ir::is_call(instruction.op)) start_from_call(instruction);
  }
}

void Lifetimes::start_from_call(const Instruction& call) {
  for (size_t i = 0; i < plain_argument_count(call); ++i) {
    const Value argument = call.operands[i];
    size_t loads = use_of(call, i).escapes_after;
    if (loads == 0 && call.op != Op::Runtime && function_[argument].has(ir::kByReference))
      loads = 1;
    if (loads != ArgumentUse::kNever) require(argument, loads, kHeap);
  }
}

// For a Closure, it is the use of the func value.
ArgumentUse Lifetimes::use_of(const Instruction& call, size_t argument) const {
  constexpr ArgumentUse kEscapes{.escapes_after = 0};
  if (call.op == Op::Runtime) return use_for(bytecode::info(call.operation()).keeps(argument));
  if (call.op == Op::CallIndirect) return kEscapes;
  const Routine& callee = Routine::of(*call.callee());
  if (callee.native != nullptr) return callee.marks.keeps_no_pointer ? ArgumentUse{} : kEscapes;
  if (!knows_callees_) return kEscapes;
  const size_t index = call.op == Op::Closure ? 0 : argument + 1;
  return index < callee.argument_uses.size() ? callee.argument_uses[index] : ArgumentUse{};
}

void Lifetimes::flow_back(Value value) {
  const Instruction& instruction = function_[value];
  if (is_allocation(instruction) && needs_[value][0] < level_of(instruction.block)) {
    needs_[value].fill(kHeap);
  }
  const Needs needs = needs_[value];
  switch (instruction.op) {
    case Op::New:
    case Op::Closure:
      for (const Deposit& each : deposits_[value]) require(each.source, each.loads, needs, 1);
      return;
    case Op::Load:
    case Op::Captured:
    case Op::Atomic:
      return require(instruction.operands[0], 1, needs);
    case Op::GetFixed:
      return flow_into_register(fixed_registers_[instruction.number], needs);
    case Op::Result:
      return flow_into_call(function_[instruction.operands[0]], instruction.number, needs);
    default:
      const size_t compared = instruction.op == Op::Select ? 2 : 0;
      for (const Value source : std::span(instruction.operands).subspan(compared))
        require(source, 0, needs);
  }
}

void Lifetimes::flow_into_register(FixedRegister& fixed, const Needs& needs) {
  const Needs before = fixed.needs;
  for (size_t i = 0; i < kDepths; ++i) fixed.needs[i] = std::min(fixed.needs[i], needs[i]);
  if (fixed.needs == before) return;
  for (const Value stored : fixed.stored) require(stored, 0, fixed.needs);
}

void Lifetimes::flow_into_call(const Instruction& call, int64_t result, const Needs& needs) {
  if (call.op == Op::Runtime && result != 0) return;
  for (size_t i = 0; i < plain_argument_count(call); ++i) {
    const uint8_t loads = use_of(call, i).returns_after;
    if (loads != ArgumentUse::kNever) require(call.operands[i], loads, needs);
  }
}

template <typename Visit>
void Lifetimes::for_each_wanted_parameter(std::span<const ArgumentUse> uses, Visit visit) const {
  for (const Value value : function_[function_[BlockId::Entry].successors[0]].instructions) {
    if (function_[value].op != Op::Parameter) continue;
    const auto index = static_cast<size_t>(function_[value].number) + 1;
    if (index < uses.size() && uses[index].is_wanted) visit(value, index);
    if (index == function_.parameters.size() && !uses.empty() && uses[0].is_wanted) visit(value, 0);
  }
}

void Lifetimes::describe_arguments(std::span<ArgumentUse> uses) const {
  for_each_wanted_parameter(uses, [&](Value parameter, size_t index) {
    for (uint8_t loads = kDepths; loads-- > 0;) {
      const Level need = needs_[parameter][loads];
      if (need == kHeap) uses[index].escapes_after = std::min(uses[index].escapes_after, loads);
      if (need == kCaller) uses[index].returns_after = std::min(uses[index].returns_after, loads);
    }
  });
}

std::vector<ArgumentUses::Question> Lifetimes::questions(std::span<const ArgumentUse> uses,
                                                         bool about_allocations) const {
  if (!knows_callees_) return {};
  // A pointer matters if it may lead to something whose fate is still open.
  ir::Table<Value, bool> matters(function_.value_count());
  for_each_wanted_parameter(
      uses, [&](Value parameter, size_t) { matters[parameter] = !escapes(parameter); });
  const auto any_matters = [&](const ir::Values& values) {
    return std::ranges::any_of(values, [&](Value value) -> bool { return matters[value]; });
  };
  const auto comes_to_matter = [&](Value value, const Instruction& instruction) -> bool {
    if (instruction.type != ir::Type::Pointer || escapes(value)) return false;
    if (is_allocation(instruction)) {
      const auto stored = deposits_.find(value);
      return about_allocations ||
             (stored != deposits_.end() &&
              std::ranges::any_of(stored->second, [&](const Deposit& each) -> bool {
                return matters[each.source];
              }));
    }
    if (instruction.op == Op::GetFixed) return true;
    if (instruction.op == Op::Result)
      return any_matters(function_[instruction.operands[0]].operands);
    const bool loads = instruction.op == Op::Load || instruction.op == Op::Captured;
    return any_matters(instruction.operands) &&
           !(loads && needs_[instruction.operands[0]][1] == kHeap);
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : flow_.order()) {
      for (const Value value : function_[block].instructions) {
        if (!matters[value] && comes_to_matter(value, function_[value]))
          changed = matters[value] = true;
      }
    }
  }

  std::vector<ArgumentUses::Question> found;
  for_each_instruction(function_, [&](Value value, const Instruction& instruction) {
    if (instruction.op == Op::Closure && matters[value])
      found.push_back({&Routine::of(*instruction.callee()), 0});
    if (instruction.op != Op::Call || instruction.callee()->native != nullptr) return;
    for (size_t i = 0; i < plain_argument_count(instruction); ++i) {
      if (matters[instruction.operands[i]])
        found.push_back({&Routine::of(*instruction.callee()), i + 1});
    }
  });
  return found;
}

}  // namespace minigo::passes
