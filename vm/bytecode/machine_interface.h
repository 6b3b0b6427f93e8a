// The contract between the VM and machine code. It names no processor: the back end supplies the
// few instructions that cross the border, and the VM says where its own fields lie.
//
// Machine code runs on its thread's C++ stack but keeps nothing there. Its frames are in the
// goroutine's stack, like those of bytecode. To do anything that may switch goroutines it calls a
// handler of the VM, which answers with where to go on, perhaps in another goroutine.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/bytecode/code.h"
#include "vm/bytecode/operations.h"

namespace minigo::bytecode {

// Machine code passes the first arguments and results in the processor's registers.
inline constexpr int kRegisterWords = 8;

enum class MachineRequest : uint8_t {
  Call,     // Of the Function `subject`, with `words`: it has no machine code, or must wait.
  Return,   // To bytecode, with `words`.
  Native,   // Call the native `subject`, whose arguments start at `words[0]`.
  Preempt,  // A loop has seen the flag.
  Check,    // The Check `subject` has failed for `words[0]` and `words[1]`.
  Failure,  // An operation has returned the Failure `words[0]`.
  // The rest preserve every register, and so must not let the collector run.
  Allocate,      // The AllocationRequest `subject`, which becomes the object.
  ListMethods,   // Of the type in `subject`, which is the first word of an interface.
  FlushBarrier,  // The write barrier's buffer is full.
};

// A P begins with this. While it is on, machine code adds each pointer that it is about to
// overwrite.
struct MachineBarrier {
  const void** next;
  const void** end;
  bool is_on;
};

struct AllocationRequest {
  const runtime::Type* type;
  int64_t count;
};

struct MachineContext {
  // Returns where to go on, with what is then in the context, or null to leave machine code.
  using Handler = CodeAddress (*)(MachineContext& context);

  uint64_t words[kRegisterWords];
  std::byte* frame;
  CodeAddress position;  // After the instruction that makes the request.
  uint64_t subject;
  void* goroutine;
  void* processor;
  std::byte* stack_limit;
  const Handler* handlers;  // By MachineRequest.
  void* owner;              // The VM's own.
};

// What the VM tells the back end.
struct MachineLayout {
  // Offsets in a goroutine.
  int32_t position, frame, local_stack;
  // In its local stack.
  int32_t local_top, local_limit;
  // In a P.
  int32_t preempt, allocation_runs;
  // In each of those runs.
  int32_t run_bytes, run_next, run_end, run_descriptors;
  // Says which run holds objects of this size and layout. Negative if none does.
  struct Run {
    int32_t index = -1;
    int32_t slot_bytes = 0;
    bool records_type = false;
  };
  Run (*run_for)(AllocationRequest request);

  const void* const* operations;  // By Operation.
};

// What the back end gives the VM.
struct MachineEntryPoints {
  // Runs from `address`, with a copy of `context`, until a handler returns null.
  void (*run)(const MachineContext& context, CodeAddress address) = nullptr;
  // The return address of machine code that bytecode has called. It makes the Return request.
  CodeAddress return_to_bytecode = nullptr;
  // For a handler of signals: reads the position and the frame out of its `ucontext_t`.
  void (*read_signal_context)(const void* signal_context, CodeAddress& position,
                              std::byte*& frame) = nullptr;
};

}  // namespace minigo::bytecode
