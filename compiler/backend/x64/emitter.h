// What the parts of code generation share: the assembler, moves between locations, the code for
// rare cases that waits until the end of the function, and the tables that the VM will read.
#pragma once

#include <asmjit/x86.h>

#include <deque>
#include <functional>
#include <map>

#include "compiler/backend/x64/allocation.h"
#include "compiler/backend/x64/backend.h"
#include "compiler/ir/frame_layout.h"

namespace minigo::x64 {

namespace x86 = asmjit::x86;
using asmjit::Label;

inline constexpr x86::Gpq kScratch = x86::r11, kFrame = x86::rbp, kProcessor = x86::r15;
inline constexpr x86::Xmm kVectorScratch = x86::xmm15, kOtherVectorScratch = x86::xmm14;

inline x86::Gpq general(Location location) { return x86::gpq(location.reg()); }
inline x86::Xmm vector(Location location) { return x86::xmm(location.reg() - kXmm0); }
inline x86::Mem context_field(size_t offset) {
  return x86::qword_ptr(x86::rsp, static_cast<int32_t>(offset));
}
inline x86::Mem frame_word(int64_t offset) {
  return x86::qword_ptr(kFrame, static_cast<int32_t>(offset));
}

// The part of a register that has this many bytes.
x86::Gp part_of(const x86::Gp& reg, int bytes);

// One instruction of the IR, with its operands where the allocator put them.
struct Step {
  ir::Value value;
  const ir::Instruction& instruction;
  absl::InlinedVector<Location, 4> operands;
  Location result;
};

class Emitter : public x86::Assembler {
 public:
  Emitter(asmjit::CodeHolder& holder, const ir::Function& function, const ir::FrameLayout& frame,
          const bytecode::MachineLayout& layout, bytecode::Code& code)
      : x86::Assembler(&holder), function(function), frame(frame), layout(layout), tables(code) {}

  // Replaces a Spilled by its place in the frame.
  Location settled(Location location) const;

  // None of these changes the flags.
  void move(Location to, Location from);
  void move_all(Moves moves);
  void load_address(const x86::Gp& to, const void* address);

  // For an instruction that takes a register or memory. A constant goes through the scratch
  // register unless it `may_be_immediate`, and fits.
  asmjit::Operand general_operand(Location location, int bytes = 8, bool may_be_immediate = false);
  asmjit::Operand vector_operand(Location location);
  // The location's own register, or else the scratch one with a copy.
  x86::Gp in_general(Location location);
  x86::Xmm in_vector(Location location);

  x86::Mem pooled(uint64_t low, uint64_t high = 0);

  template <typename Function>
  void call_address(Function* address) {
    call(asmjit::Imm(reinterpret_cast<uintptr_t>(address)));
  }

  // For a listing.
  void name_callee(std::string_view name) {
    if (hasLogger()) comment(("; calls " + std::string(name)).c_str());
  }

  // For the code that follows.
  void set_origin(uint32_t origin);

  // Returns the label of code that `write` will add at the end, with the present origin.
  Label later(std::function<void()> write);
  void write_deferred_code();

  const ir::Function& function;
  const ir::FrameLayout& frame;
  const bytecode::MachineLayout& layout;
  bytecode::Code& tables;

 private:
  struct Deferred {
    Label label;
    uint32_t origin;
    std::function<void()> write;
  };

  void move_to_general(const x86::Gpq& to, Location from);
  void move_to_vector(const x86::Xmm& to, Location from);
  void move_to_frame(const x86::Mem& to, Location from);

  uint32_t origin_ = 0;
  std::deque<Deferred> deferred_;
  std::map<std::pair<uint64_t, uint64_t>, Label> pool_;
};

}  // namespace minigo::x64
