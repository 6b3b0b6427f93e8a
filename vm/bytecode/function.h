// A function, and how it is called.
//
// The caller has a call area at the top of its own frame, which becomes the bottom of the callee's:
//
//   0          16
//   | header   | arguments …     | the callee's other registers …
//              | results, on return …
//
// Nothing points into a frame, so a stack grows by copying. A value travels as the words that it
// has in memory, except that an integer is extended to fill its word. One with many fields or
// elements travels as the address of a copy, and so does such a result, whose address comes after
// the other arguments. A receiver is the first argument. A call through a func value passes that
// last, which is how a closure reaches what it captured.
//
// Bytecode leaves the words of its parameters as they came until it returns, so that a traceback
// can show them. The collector ignores one that will not be read again.
//
// A native is given the address of the first argument, and leaves its results there.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "vm/bytecode/code.h"

namespace minigo::bytecode {

inline constexpr int32_t kSlotBytes = 8;
inline constexpr int32_t kFrameHeaderBytes = 2 * kSlotBytes;

// The register of the argument or result with this index.
constexpr int32_t word_register(int64_t index) {
  return kFrameHeaderBytes + static_cast<int32_t>(index) * kSlotBytes;
}

constexpr int64_t round_to_slots(int64_t size) {
  return (size + kSlotBytes - 1) / kSlotBytes * kSlotBytes;
}

// A receiver or a parameter as the source declares it.
struct Parameter {
  std::string_view name;  // Empty if it has none.
  const runtime::Type* type;
  int32_t first_word, word_count;
  bool travels_by_address;
};

struct Function {
  // More than any stack holds, so that a call's one test for room also catches missing code.
  static constexpr int64_t kNotCompiled = int64_t{1} << 46;

  // The first so many words of the arguments are those of `parameters`.
  int32_t parameter_words() const {
    return parameters.empty() ? 0 : parameters.back().first_word + parameters.back().word_count;
  }

  bool is_compiled() const { return frame_bytes.load(std::memory_order_acquire) != kNotCompiled; }

  // First, as in a closure, which makes a Function* a func value that captures nothing.
  const Function* self = this;

  // What machine code calls: this function's own, or a stub that leads to its bytecode.
  std::atomic<CodeAddress> machine_entry = nullptr;

  // Of the bytecode. Stored last, with release order: whoever sees a real size sees the rest.
  std::atomic<int64_t> frame_bytes = kNotCompiled;
  const Instruction* entry = nullptr;
  std::unique_ptr<const Code> bytecode;
  int32_t argument_words = 0;

  // Calls of the bytecode until the Program is told that it is hot. Zero is never. Threads may lose
  // counts, which does no harm.
  mutable std::atomic<int32_t> countdown = 0;
  mutable std::atomic<bool> has_run = false;  // Known only while it is counted.
  std::atomic<const Code*> machine_code = nullptr;

  const void* native = nullptr;  // What the NativeResolver gave, if it is declared without a body.

  std::string name;  // As in a traceback: main.(*T).run.func1
  // Made by the compiler to adapt a call. Tracebacks and `recover` see through it.
  bool is_wrapper = false;
  // Marks that the compiler sets from the declaration. A function literal has those of the function
  // around it. Nothing may infer them from `name`, since a module's path can be anything.
  bool is_library = false;
  bool is_runtime_internal = false;  // Of package runtime, and not exported. Tracebacks hide it.
  bool is_reflection = false;  // Of package reflect. `recover` may see through it to a wrapper.
  // For tracebacks. Set as its source is compiled, and so empty in most wrappers.
  std::vector<Parameter> parameters;
};

}  // namespace minigo::bytecode
