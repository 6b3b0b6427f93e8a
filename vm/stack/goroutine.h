// What the VM adds to a G: a stack of frames and a position in it.
//
// Running code keeps the position in machine registers and saves it here before anything that
// may park, fail or look at the stack. A saved `pc` is always the next instruction to run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/sched/g.h"
#include "vm/bytecode/function.h"
#include "vm/stack/local_stack.h"

namespace minigo::vm {

using bytecode::Code;
using bytecode::CodeAddress;
using bytecode::Function;
using bytecode::Instruction;
using bytecode::Opcode;

// See lock_holders.h.
struct HeldLock {
  const void* lock = nullptr;
  CodeAddress taken_at = nullptr;  // After the call.
  uint64_t foreign_unlocks = 0;    // How many there had been by then.
  bool for_reading = false;
};

// What Go's library keeps for each goroutine.
struct LibraryState {
  std::vector<HeldLock> held_locks;
  uint8_t fruitless_searches = 0;  // See lock_holders.cpp.
  uint8_t fips_indicator = 0;
  bool panics_on_fault = false;
  // A new goroutine inherits these two.
  bool bypasses_fips = false;
  const void* profile_labels = nullptr;  // On the Go heap.
};

struct Goroutine : runtime::G {
  static constexpr int32_t kNoUnwinding = -1;

  Goroutine() = default;
  Goroutine(const Goroutine&) = delete;
  Goroutine& operator=(const Goroutine&) = delete;
  ~Goroutine();

  // Makes room for `bytes` from `offset` on. That may move the stack; `frame` moves with it.
  void reserve_stack(size_t offset, size_t bytes) {
    if (offset + bytes > stack_size()) grow_stack(offset + bytes);
  }
  void grow_stack(size_t needed);
  void reserve_locals(int64_t bytes) {
    if (!locals->has_room(bytes)) grow_locals(static_cast<size_t>(bytes));
  }
  void grow_locals(size_t bytes);
  // Empties the stacks, and frees what is too large to keep for the next goroutine that reuses this
  // G.
  void trim_stacks();

  size_t stack_size() const { return static_cast<size_t>(stack_limit - stack); }
  size_t offset_of(const std::byte* place) const { return static_cast<size_t>(place - stack); }

  CodeAddress pc = nullptr;
  std::byte* frame = nullptr;
  std::byte* stack_limit = nullptr;
  std::byte* stack = nullptr;
  LocalStack* locals = LocalStack::none();

  CodeAddress created_at = nullptr;  // After the `go` statement, if there was one.
  int32_t unwinding = kNoUnwinding;  // The stack offset of the newest Unwinding.
  bool has_leaked = false;
  uint8_t turns_until_timed = 0;  // See WaitProfiler.
  uint16_t native_calls = 0;      // By bytecode. It wraps round, so only differences count.

  // Many goroutines never need this, and a program may park a million, so it is made on first use.
  const LibraryState& library() const {
    static const LibraryState kUnused;
    return library_ != nullptr ? *library_ : kUnused;
  }
  LibraryState& edit_library() {
    if (library_ == nullptr) library_ = std::make_unique<LibraryState>();
    return *library_;
  }
  // For a G that is reused. It starts with what it inherits from `parent`, which may be null.
  void reset_library(const Goroutine* parent);

 private:
  std::unique_ptr<LibraryState> library_;
};

inline Goroutine& goroutine_of(runtime::G& g) { return static_cast<Goroutine&>(g); }

}  // namespace minigo::vm
