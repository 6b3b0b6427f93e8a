// The state that the dispatch loop keeps in machine registers, and the handlers' view of it.
//
// A handler is an inline function named after its opcode. One that returns nothing is followed by
// the next instruction; any other returns the instruction to run. The Cpu's address never reaches a
// function that is not inlined, since that would move it to memory: slow paths get the goroutine,
// with its position saved.
#pragma once

#include <atomic>

#include "runtime/sched/goroutine.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/machine_code.h"
#include "vm/interpreter/raise.h"
#include "vm/stack/frames.h"

#define MINIGO_INLINE [[gnu::always_inline]] inline

namespace minigo::vm {

using Next = const Instruction*;

struct Cpu {
  // Registers: the address of one, its value, and a new value for a.
  MINIGO_INLINE std::byte* at(int64_t offset) const { return frame + offset; }
  template <typename Value = uint64_t>
  MINIGO_INLINE Value a() const {
    return read_slots<Value>(at(pc->a));
  }
  template <typename Value = uint64_t>
  MINIGO_INLINE Value b() const {
    return read_slots<Value>(at(pc->b));
  }
  template <typename Value = uint64_t>
  MINIGO_INLINE Value c() const {
    return read_slots<Value>(at(pc->c));
  }
  template <typename Value = uint64_t>
  MINIGO_INLINE Value w() const {
    return read_slots<Value>(at(pc->w));
  }
  template <typename Value>
  MINIGO_INLINE void set_a(Value value) const {
    write_slots(at(pc->a), value);
  }

  MINIGO_INLINE uint64_t immediate() const { return static_cast<uint64_t>(pc->w); }

  // Of the call area a.
  MINIGO_INLINE std::byte* words() const { return at(pc->a) + sizeof(FrameHeader); }

  // Records that the goroutine is just after this instruction.
  MINIGO_INLINE Goroutine& save() const {
    g->pc = pc + 1;
    g->frame = frame;
    return *g;
  }

  // For one of the VM's own instructions, which have none after them.
  MINIGO_INLINE Goroutine& save_here() const {
    g->pc = pc;
    g->frame = frame;
    return *g;
  }

  // Passes on an address in the program's memory, having prepared for a fault there.
  MINIGO_INLINE std::byte* touch(uint64_t address) const {
    save();
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return reinterpret_cast<std::byte*>(address);
  }

  // Goes on with a goroutine whose saved position is in bytecode, or stops if there is none.
  MINIGO_INLINE Next switch_to(Goroutine* next) {
    g = next;
    if (g == nullptr) return &kHalt;
    processor = m.p;
    frame = g->frame;
    return static_cast<Next>(g->pc);
  }

  // Goes on after something that may have parked the goroutine, failed, or changed its position.
  MINIGO_INLINE Next follow(runtime::Outcome outcome) {
    if (outcome.is_done() && g->pc == pc + 1) return switch_to(g);
    return switch_to(run_until_bytecode(m, goroutine_after(m, outcome)));
  }

  MINIGO_INLINE Next fail(const Failure& failure) { return follow(raise(save(), failure)); }

  MINIGO_INLINE Next jump_if(bool condition) const {
    return condition ? reinterpret_cast<Next>(reinterpret_cast<const std::byte*>(pc) + pc->c)
                     : pc + 1;
  }

  const Instruction* pc;
  std::byte* frame;
  runtime::P* processor;
  Goroutine* g;
  runtime::M& m;
};

}  // namespace minigo::vm
