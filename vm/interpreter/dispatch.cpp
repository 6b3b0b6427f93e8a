// The dispatch loop. Each handler ends in a jump of its own through the table of labels, which
// gives the processor's branch predictor one site for each opcode.
#include "vm/interpreter/handlers/arithmetic.h"
#include "vm/interpreter/handlers/calls.h"
#include "vm/interpreter/handlers/memory.h"
#include "vm/profile/dispatch_table.h"

namespace minigo::vm {
namespace {

template <auto kHandler>
MINIGO_INLINE void execute(Cpu& cpu) {
  if constexpr (std::is_void_v<decltype(kHandler(cpu))>) {
    kHandler(cpu);
    ++cpu.pc;
  } else {
    cpu.pc = kHandler(cpu);
  }
}

}  // namespace

void dispatch(runtime::M& m, Goroutine& g) {
  static const void* const kLabels[] = {
#define MINIGO_OPCODE(name, ...) &&handle_##name,
#include "vm/bytecode/opcodes.def"
  };
  const void* const* labels = DispatchTable::of_this_thread().load(kLabels, &&trap);
  Cpu cpu{static_cast<Next>(g.pc), g.frame, m.p, &g, m};
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];

trap:
  CpuProfiler::on_trap(cpu.g, cpu.pc, cpu.frame);
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];

#define MINIGO_OPCODE(name, ...)                            \
  handle_##name : if (Opcode::name == Opcode::Halt) return; \
  execute<handlers::name>(cpu);                             \
  goto* labels[static_cast<uint16_t>(cpu.pc->opcode)];
#include "vm/bytecode/opcodes.def"
}

}  // namespace minigo::vm
