// The part of escape analysis that looks at one function: see escape.h.
#pragma once

#include <array>
#include <unordered_map>

#include "compiler/ir/control_flow.h"
#include "compiler/passes/escape.h"

namespace minigo::passes {

class Lifetimes {
 public:
  // With `knows_callees` it goes by their Routine::argument_uses so far.
  Lifetimes(const ir::Function& function, bool knows_callees);

  bool escapes(ir::Value allocation) const { return needs_[allocation][0] == kHeap; }

  // Adds what this function does to those of `uses` that are wanted.
  void describe_arguments(std::span<compiler::ArgumentUse> uses) const;

  // The arguments of calls on which the fate of a wanted parameter, or of an allocation, depends.
  std::vector<ArgumentUses::Question> questions(std::span<const compiler::ArgumentUse> uses,
                                                bool about_allocations) const;

 private:
  // Something must last as long as the heap, as the caller, or as one iteration of the loop at a
  // certain depth. The function itself is depth 0. Less is longer.
  using Level = int16_t;
  static constexpr Level kHeap = -2, kCaller = -1, kNoNeed = INT16_MAX;

  // For a pointer's target, for the targets of the pointers in that, and so on. The last entry
  // stands for all that lie deeper.
  static constexpr size_t kDepths = 4;
  using Needs = std::array<Level, kDepths>;

  // A store into one of the function's own allocations, of a pointer or of what one points to.
  struct Deposit {
    ir::Value source;
    size_t loads;
  };

  struct FixedRegister {
    std::vector<ir::Value> stored;
    Needs needs{kNoNeed, kNoNeed, kNoNeed, kNoNeed};  // Of all that is read from it.
  };

  void start_from(ir::Value value, const ir::Instruction& instruction);
  void start_from_call(const ir::Instruction& call);
  void deposit(ir::Value destination, Deposit deposit, ir::BlockId block);
  void flow_back(ir::Value value);
  void flow_into_register(FixedRegister& fixed, const Needs& needs);
  void flow_into_call(const ir::Instruction& call, int64_t result, const Needs& needs);

  void require(ir::Value pointer, size_t loads, Level level);
  void require(ir::Value pointer, size_t loads, const Needs& needs, size_t skipped = 0);

  compiler::ArgumentUse use_of(const ir::Instruction& call, size_t argument) const;
  template <typename Visit>
  void for_each_wanted_parameter(std::span<const compiler::ArgumentUse> uses, Visit visit) const;
  Level level_of(ir::BlockId block) const;
  Level shared_level(ir::BlockId first, ir::BlockId second) const;

  const ir::Function& function_;
  const ir::ControlFlow flow_;
  const bool knows_callees_;
  ir::Table<ir::Value, Needs> needs_;
  std::unordered_map<ir::Value, std::vector<Deposit>> deposits_;
  std::unordered_map<int64_t, FixedRegister> fixed_registers_;
  std::vector<ir::Value> pending_;
};

}  // namespace minigo::passes
