#include "compiler/backend/x64/stubs.h"

#include <ucontext.h>

#include "compiler/backend/x64/backend.h"

namespace minigo::x64 {
namespace {

using bytecode::MachineContext;

// As stubs.S has them.
static_assert(offsetof(MachineContext, frame) == 64 && offsetof(MachineContext, position) == 72 &&
              offsetof(MachineContext, subject) == 80 &&
              offsetof(MachineContext, processor) == 96 &&
              offsetof(MachineContext, handlers) == 112 && sizeof(MachineContext) == 128);
static_assert(static_cast<int>(bytecode::MachineRequest::FlushBarrier) == 8);
static_assert(offsetof(bytecode::MachineBarrier, end) == 8);

void read_signal_context(const void* signal_context, bytecode::CodeAddress& position,
                         std::byte*& frame) {
  // A position lies after the start of its instruction, and none that can fault is shorter than
  // this.
  constexpr int kShortestInstruction = 2;
  const greg_t* registers = static_cast<const ucontext_t*>(signal_context)->uc_mcontext.gregs;
  position = reinterpret_cast<const std::byte*>(registers[REG_RIP]) + kShortestInstruction;
  frame = reinterpret_cast<std::byte*>(registers[REG_RBP]);
}

}  // namespace

bool is_supported() {
#if defined(__SANITIZE_THREAD__)
  return false;  // The sanitizer would not see the atomic operations of machine code.
#endif
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}

const bytecode::MachineEntryPoints& entry_points() {
  static const bytecode::MachineEntryPoints kEntryPoints{
      minigo_x64_run, reinterpret_cast<const void*>(minigo_x64_return_to_bytecode),
      read_signal_context};
  return kEntryPoints;
}

bytecode::CodeAddress bytecode_entry() {
  return reinterpret_cast<const void*>(minigo_x64_call_bytecode);
}

}  // namespace minigo::x64
