// Where a function's values and local objects lie. Bytecode gives every value a register of its
// frame. Machine code gives one to each value that it has to spill.
//
//   header | arguments, then results | fixed registers | values | spare | call area
#pragma once

#include <functional>

#include "compiler/ir/liveness.h"

namespace minigo::ir {

class FrameLayout {
 public:
  // Values that are never live together may share a register. A Phi shares with its operands where
  // it can, which saves the moves between them. The first `kept_arguments` words share with
  // nothing.
  FrameLayout(const Function& function, const ControlFlow& flow, const Liveness& liveness,
              const std::function<bool(Value)>& needs_register, int spare_registers,
              int kept_arguments = 0);

  // Whether it has its register to itself for the whole call.
  bool is_kept(Value value) const {
    return function_[value].op == Op::Parameter && function_[value].number < kept_arguments_;
  }

  int32_t register_of(Value value) const { return registers_[value]; }
  const Table<Value, int32_t>& registers() const { return registers_; }
  int32_t fixed_register(int64_t number) const;
  int32_t spare_register(int number) const { return first_spare_ + number * bytecode::kSlotBytes; }
  int32_t call_area() const { return call_area_; }
  int32_t frame_bytes() const { return frame_bytes_; }

  const bytecode::LocalArea& local_area() const { return local_area_; }
  int64_t local_offset(Value allocation) const { return local_offsets_.at(allocation); }

  // Those that hold pointers. They hold nothing else.
  const std::vector<int32_t>& pointer_registers() const { return pointer_registers_; }

  // Sets all that a Code says of its frame, but for its pointers.
  void describe(bytecode::Code& code) const;

 private:
  // Values that share a register.
  struct Group {
    Ranges ranges;
    Values members;
  };

  void lay_out_locals(const ControlFlow& flow);
  std::vector<Group> form_groups(const ControlFlow& flow, const Liveness& liveness,
                                 const std::function<bool(Value)>& needs_register) const;
  int32_t assign(std::vector<Group> groups, int32_t first);

  const Function& function_;
  const int kept_arguments_;
  Table<Value, int32_t> registers_;
  std::vector<int32_t> pointer_registers_;
  int32_t first_fixed_ = 0, first_spare_ = 0, call_area_ = 0, frame_bytes_ = 0;
  bytecode::LocalArea local_area_;
  std::map<Value, int64_t> local_offsets_;
};

// The size of what a New or a Closure makes, in whole words.
int64_t allocated_bytes(const Instruction& allocation);

// How many words of the call area a call uses.
inline size_t call_words(const Instruction& call) {
  return std::max<size_t>(call.operands.size() - (call.op == Op::CallIndirect ? 1 : 0),
                          call.result_count);
}

}  // namespace minigo::ir
