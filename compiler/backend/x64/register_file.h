// Which value each register holds at one place in a function. A live value that is in none is in
// its place in the frame.
#pragma once

#include <bit>

#include "compiler/backend/x64/registers.h"
#include "compiler/ir/function.h"

namespace minigo::x64 {

inline Register first_in(RegisterSet set) { return static_cast<Register>(std::countr_zero(set)); }

template <typename Visit>
void for_each_register(RegisterSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(first_in(set));
}

inline RegisterSet registers_for(ir::Type type) {
  return ir::is_float(type) ? kVectorRegisters : kGeneralRegisters;
}

class RegisterFile {
 public:
  RegisterSet used() const { return used_; }
  ir::Value holder(Register reg) const { return holders_[reg]; }
  // Whether the frame has a copy.
  bool is_saved(Register reg) const { return (saved_ & set_of(reg)) != 0; }

  Register find(ir::Value value) const {
    for (RegisterSet rest = used_; rest != 0; rest &= rest - 1) {
      if (holders_[first_in(rest)] == value) return first_in(rest);
    }
    return kNoRegister;
  }

  void put(Register reg, ir::Value value, bool is_saved) {
    holders_[reg] = value;
    used_ |= set_of(reg);
    set_saved(reg, is_saved);
  }

  void set_saved(Register reg, bool is_saved) {
    saved_ = is_saved ? saved_ | set_of(reg) : saved_ & ~set_of(reg);
  }
  void free(Register reg) { used_ &= ~set_of(reg); }

 private:
  std::array<ir::Value, kRegisterCount> holders_{};
  RegisterSet used_ = 0;
  RegisterSet saved_ = 0;
};

}  // namespace minigo::x64
