// A function's code, and what is known about its frame.
//
// The caller sets aside a call area at the top of its own registers, which becomes the bottom of
// the callee's frame. Nothing of the caller's is live above it.
//
//   0                 8                  16          16 + argument bytes
//   | return address  | caller's offset  | arguments | func value | locals and temporaries …
//   | results, on return …
//
// The caller's frame is found by an offset, not a pointer, so a stack grows by copying. Each
// argument and result takes a whole number of slots, at least one. A receiver is the first
// argument. The func value is there only in calls through one, and is how a closure reaches what it
// captured. A native uses its call area in the same way, but leaves out the header.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/bytecode/instruction.h"

namespace minigo::bytecode {

inline constexpr int32_t kSlotBytes = 8;
inline constexpr int32_t kFrameHeaderBytes = 2 * kSlotBytes;

// The frame space that a value of `size` bytes takes.
constexpr int64_t slot_bytes(int64_t size) {
  return size == 0 ? kSlotBytes : (size + kSlotBytes - 1) / kSlotBytes * kSlotBytes;
}

struct Function;

// Where instructions came from. Code inlined from another function has a `caller`, so one frame
// can stand for several in a traceback.
struct Origin {
  static constexpr int32_t kNoCaller = -1;

  const Function* function = nullptr;
  std::string_view file;
  uint32_t line = 0;
  int32_t caller = kNoCaller;  // An index into the same Function::origins.
  // Bits 0 to 2: the index or low bound, the high bound and the maximum are unsigned. Only a
  // panic's message needs this.
  uint8_t unsigned_bounds = 0;
  // In a program's own code: what the source calls the channel that is made or used here, or the
  // receiver of a method of package sync, and the "file:line" that declares that name.
  std::string_view subject, declared_at;
};

struct Function {
  // More than any stack holds, so that a call's one test for room also catches missing code.
  static constexpr int64_t kNotCompiled = int64_t{1} << 46;
  static constexpr int32_t kNoDefers = -1;

  // First, as in a closure, which makes a Function* a func value that captures nothing.
  const Function* self = this;
  // Stored last, with release order: whoever sees a real size sees all that compiling sets.
  std::atomic<int64_t> frame_bytes = kNotCompiled;
  const Instruction* entry = nullptr;
  const void* native = nullptr;  // What the NativeResolver gave, if it is declared without a body.

  std::string name;  // As in a traceback: main.(*T).run.func1
  // Made by the compiler to adapt a call. Tracebacks and `recover` see through it.
  bool is_wrapper = false;
  // Marks that the compiler sets from the declaration. A function literal has those of the function
  // around it. Nothing may infer them from `name`, since a module's path can be anything.
  bool is_library = false;
  bool is_runtime_internal = false;  // Of package runtime, and not exported. Tracebacks hide it.
  bool is_reflection = false;  // Of package reflect. `recover` may see through it to a wrapper.
  bool has_arguments = false;

  // The rest is set by compiling.
  uint32_t instruction_count = 0;
  // The register that holds the list of deferred calls, from the first instructions on. If a
  // range-over-function body defers on this function's behalf, it points to the list instead.
  int32_t defer_list = kNoDefers;
  bool shares_defer_list = false;
  // Where to go on after a recovered panic: it runs the remaining deferred calls and returns.
  const Instruction* recovery = nullptr;
  std::vector<Origin> origins;  // The first is the declaration.
  std::vector<uint32_t> origin_of_instruction;

  bool is_compiled() const { return frame_bytes.load(std::memory_order_acquire) != kNotCompiled; }
  std::span<const Instruction> code() const { return {entry, instruction_count}; }
  const Origin& origin_at(const Instruction* instruction) const {
    return origins[origin_of_instruction[instruction - entry]];
  }
};

}  // namespace minigo::bytecode
