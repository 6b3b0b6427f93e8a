// What each of the processor's registers is for.
//
//   rbp  the frame, in the goroutine's stack       r15  the P
//   rsp  the MachineContext, on the C++ stack      r11, xmm14, xmm15  scratch within one operation
//
// A call of Go code may change all the others, so the collector finds every pointer in a frame.
#pragma once

#include <array>
#include <cstdint>

#include "vm/bytecode/machine_interface.h"

namespace minigo::x64 {

// Numbered as the processor does, with the vector registers after the general ones.
enum Register : int8_t {
  kNoRegister = -1,
  kRax,
  kRcx,
  kRdx,
  kRbx,
  kRsp,
  kRbp,
  kRsi,
  kRdi,
  kR8,
  kR9,
  kR10,
  kR11,
  kR12,
  kR13,
  kR14,
  kR15,
  kXmm0,
  kXmm14 = kXmm0 + 14,
  kXmm15,
  kRegisterCount,
};

using RegisterSet = uint32_t;

constexpr RegisterSet set_of(std::same_as<Register> auto... registers) {
  return (RegisterSet{0} | ... | (RegisterSet{1} << registers));
}
constexpr bool is_vector(Register reg) { return reg >= kXmm0; }

inline constexpr RegisterSet kGeneralRegisters = 0xffff & ~set_of(kRsp, kRbp, kR11, kR15);
inline constexpr RegisterSet kVectorRegisters = 0xffff0000 & ~set_of(kXmm14, kXmm15);
inline constexpr RegisterSet kAllRegisters = kGeneralRegisters | kVectorRegisters;

// The first words of a call's arguments or results, whatever their types. That lets one stub pass
// any call between machine code and bytecode.
inline constexpr std::array<Register, bytecode::kRegisterWords> kWordRegisters{
    kRax, kRbx, kRcx, kRdi, kRsi, kR8, kR9, kR10};

// An Operation is a C++ function, whose first argument is the goroutine.
inline constexpr std::array kOperationArguments{kRsi, kRdx, kRcx, kR8, kR9};
inline constexpr std::array kOperationResults{kRax, kRdx};
inline constexpr RegisterSet kKeptByOperations = set_of(kRbx, kR12, kR13, kR14);

}  // namespace minigo::x64
