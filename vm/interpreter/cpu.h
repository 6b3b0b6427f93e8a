// The state that the dispatch loop keeps in machine registers, and the handlers' view of it.
//
// A handler is an inline function named after its opcode. One that returns nothing is followed by
// the next instruction; any other returns the instruction to run. The Cpu's address never reaches a
// function that is not inlined, since that would move it to memory: slow paths get the goroutine,
// with its position saved.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/sched/goroutine.h"
#include "vm/interpreter/interpreter.h"
#include "vm/operations/faults.h"
#include "vm/stack/copying.h"
#include "vm/stack/failure.h"
#include "vm/stack/frames.h"
#include "vm/stack/slots.h"

#define MINIGO_INLINE [[gnu::always_inline]] inline

namespace minigo::vm {

using Next = const Instruction*;

struct Cpu {
  // Registers: the address of one, its value, and a new value for $a.
  MINIGO_INLINE std::byte* at(int32_t offset) const { return frame + offset; }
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
  MINIGO_INLINE Value d() const {
    return read_slots<Value>(at(pc->d));
  }
  template <typename Value = uint64_t>
  MINIGO_INLINE Value p() const {
    return read_slots<Value>(at(pc->p()));
  }
  // Each value takes the slots after the one before.
  template <typename... Values>
  MINIGO_INLINE void set_a(Values... values) const {
    std::byte* next = at(pc->a);
    ((write_slots(next, values), next += kSlotBytesOf<Values>), ...);
  }

  // The #c bytes of arguments in the call area $a.
  MINIGO_INLINE std::span<const std::byte> arguments() const {
    return {at(pc->a) + kArgumentsOffset, static_cast<size_t>(pc->c)};
  }
  MINIGO_INLINE const runtime::Type* type_x() const { return pc->x<const runtime::Type*>(); }
  // This saves the position, which the heap profile records if it samples the allocation.
  MINIGO_INLINE runtime::AllocationCache& cache() const {
    save();
    return processor->cache;
  }

  // Records that the goroutine is `length` instructions on from this one.
  MINIGO_INLINE Goroutine& save(int64_t length = 1) const {
    g->pc = pc + length;
    g->frame = frame;
    return *g;
  }

  // Goes on from the saved position, which a slow path may have changed.
  MINIGO_INLINE Next reload() {
    frame = g->frame;
    return g->pc;
  }

  // Goes on after an operation that may have parked the goroutine, or failed.
  MINIGO_INLINE Next follow(runtime::Outcome outcome) {
    if (!outcome.is_done()) {
      g = goroutine_after(m, outcome);
      if (g == nullptr) return &kHalt;
    }
    processor = m.p;
    return reload();
  }

  // Serves the preempt flag, and goes on at `target`.
  MINIGO_INLINE Next safe_point(Next target) {
    pc = target;
    return follow(runtime::safe_point(save(0)));
  }

  // Takes the jump @c if `condition` holds. Testing the flag before the direction keeps that test
  // off the usual path.
  MINIGO_INLINE Next jump_if(bool condition, int length = 1) {
    if (!condition) return pc + length;
    jumped = true;
    const auto target = reinterpret_cast<Next>(reinterpret_cast<const std::byte*>(pc) + pc->c);
    if (processor->preempt_requested()) [[unlikely]] {
      asm volatile("");  // Stops the compiler from swapping the two tests.
      if (target <= pc) return safe_point(target);
    }
    return target;
  }

  template <typename T>
  MINIGO_INLINE T* non_nil(T* pointer) const {
    if (pointer == nullptr) [[unlikely]] {
      save();
      throw_nil_dereference();
    }
    return pointer;
  }

  // Passes on what an allocation returned, unless that is null.
  MINIGO_INLINE std::byte* allocated(void* memory) const {
    if (memory == nullptr) [[unlikely]] {
      save();
      throw_out_of_memory();
    }
    return static_cast<std::byte*>(memory);
  }

  MINIGO_INLINE void require(bool condition, const char* runtime_error) const {
    if (condition) [[likely]]
      return;
    save();
    throw_runtime_error(runtime_error);
  }

  const Instruction* pc;
  std::byte* frame;
  runtime::P* processor;
  Goroutine* g;
  runtime::M& m;
  bool jumped = false;  // Read only within a pair, so it takes no register.
};

}  // namespace minigo::vm
