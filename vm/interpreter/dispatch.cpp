// The dispatch loop. Each handler ends in a jump of its own through the table of labels, which
// gives the processor's branch predictor one site for each opcode.
#include <type_traits>

#include "vm/bytecode/pairs.h"
#include "vm/interpreter/handlers/calls.h"
#include "vm/interpreter/handlers/comparisons.h"
#include "vm/interpreter/handlers/concurrency.h"
#include "vm/interpreter/handlers/defers.h"
#include "vm/interpreter/handlers/floats.h"
#include "vm/interpreter/handlers/indexing.h"
#include "vm/interpreter/handlers/integers.h"
#include "vm/interpreter/handlers/interfaces.h"
#include "vm/interpreter/handlers/jumps.h"
#include "vm/interpreter/handlers/maps.h"
#include "vm/interpreter/handlers/memory.h"
#include "vm/interpreter/handlers/moves.h"
#include "vm/interpreter/handlers/races.h"
#include "vm/interpreter/handlers/slices.h"
#include "vm/interpreter/handlers/strings.h"
#include "vm/profile/cpu_profiler.h"
#include "vm/profile/dispatch_table.h"

namespace minigo::vm {
namespace {

template <Opcode kOpcode, auto kHandler>
MINIGO_INLINE void execute(Cpu& cpu) {
  if constexpr (std::is_void_v<decltype(kHandler(cpu))>) {
    constexpr int kLength = bytecode::info(kOpcode).has_extra() ? 2 : 1;
    kHandler(cpu);
    cpu.pc += kLength;
  } else {
    cpu.pc = kHandler(cpu);
  }
}

// Runs the first of a pair, and says whether the second comes next.
template <Opcode kOpcode, auto kHandler>
MINIGO_INLINE bool lead(Cpu& cpu) {
  cpu.jumped = false;
  execute<kOpcode, kHandler>(cpu);
  return !cpu.jumped;
}

}  // namespace

void dispatch(runtime::M& m, Goroutine& g) {
#define MINIGO_AS_LABEL(name, effect) &&handle_##name,
#if MINIGO_PAIR_HANDLERS
#define MINIGO_AS_PAIR_LABEL(first, second) &&handle_##first##_##second,
#else  // Running a pair's instructions one by one is as right, and far quicker to compile.
#define MINIGO_AS_PAIR_LABEL(first, second) &&handle_##first,
#endif
#define MINIGO_AS_PAIR_LABELS(first) MINIGO_FOLLOWERS(MINIGO_AS_PAIR_LABEL, first)
  static const void* const kLabels[] = {MINIGO_OPCODES(MINIGO_AS_LABEL)
                                            MINIGO_LEADERS(MINIGO_AS_PAIR_LABELS)};

  const void* const* labels = DispatchTable::of_this_thread().load(kLabels, &&trap);

  Cpu cpu{g.pc, g.frame, m.p, &g, m};
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];

trap:
  CpuProfiler::on_trap(cpu.g, cpu.pc, cpu.frame);
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];

#define MINIGO_AS_HANDLER(name, effect)                     \
  handle_##name : if (Opcode::name == Opcode::Halt) return; \
  execute<Opcode::name, handlers::name>(cpu);               \
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];
  MINIGO_OPCODES(MINIGO_AS_HANDLER)

#if MINIGO_PAIR_HANDLERS
#define MINIGO_AS_PAIR(first, second)                                          \
  handle_##first##_##second : if (lead<Opcode::first, handlers::first>(cpu)) { \
    execute<Opcode::second, handlers::second>(cpu);                            \
  }                                                                            \
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];
#define MINIGO_AS_PAIRS(first) MINIGO_FOLLOWERS(MINIGO_AS_PAIR, first)
  MINIGO_LEADERS(MINIGO_AS_PAIRS)
#endif
}

}  // namespace minigo::vm
