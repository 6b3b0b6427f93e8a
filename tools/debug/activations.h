// The debugger's own copy of each goroutine's stack, kept up from the notes that the code makes. It
// has an Activation for each call of the program's own functions, inlined or not, with the values
// of its variables.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tools/debug/messages.h"
#include "vm/bytecode/debug_notes.h"
#include "vm/stack/goroutine.h"

namespace minigo::tools::debug {

using bytecode::Note;
using bytecode::NotedVariable;

// When the last two lines began. Stepping back needs no search, since it goes to one of these.
struct LineTicks {
  void add(Tick now) { previous = std::exchange(latest, now); }
  Tick before(Tick now) const { return latest < now ? latest : previous; }

  Tick latest = 0, previous = 0;
};

struct Activation {
  // Where the variable's value is. Null for one in memory that has no address yet.
  const std::byte* memory_of(int32_t variable) const;
  // Copies the words of an Assign or a Capture.
  void assign(const Note& note, const uint64_t* words);

  const bytecode::NotedFunction* function = nullptr;
  size_t frame = 0;     // The offset of the frame that it runs in.
  uint64_t number = 0;  // Later calls have higher ones.
  // For the body of a range over a function: the places in the stack of the call around it, and of
  // the outermost such call. Any other has its own place in both.
  size_t parent = 0, owner = 0;
  int32_t scope = bytecode::kNoVariable;
  const Note* statement = nullptr;
  Tick called_at = 0;  // The start of the caller's line.
  LineTicks lines;
  std::vector<std::byte> values;
  std::vector<int32_t> collected;  // Variables that point to what the collector has freed.
};

class ActivationStack {
 public:
  std::span<const Activation> calls() const { return {calls_.data(), depth_}; }
  Activation& top() { return calls_[depth_ - 1]; }
  Activation& owner_of_top() { return calls_[top().owner]; }

  // The place of the call of `function` in that frame, if there is one.
  std::optional<size_t> find(const bytecode::Function* function, size_t frame) const;

  LineTicks lines;

 private:
  friend class Activations;

  std::vector<Activation> calls_;  // Those past `depth_` are kept for their memory.
  size_t depth_ = 0;
};

class Activations {
 public:
  void enter(const vm::Goroutine& g, const bytecode::NotedFunction& function);
  // The stack of `g`, with the call that made the note on top.
  ActivationStack& stack_at(const vm::Goroutine& g, const Note& note);
  // Returns whether `g` is now out of the program's own code.
  bool leave(const vm::Goroutine& g, const Note& note);

  // The top call of `stack` begins a line.
  void add_line(ActivationStack& stack, Tick now);
  Tick first_line() const { return first_line_; }
  const LineTicks& lines() const { return lines_; }

  const ActivationStack* stack_of(uint64_t goroutine) const;
  const Activation* find(uint64_t number) const;

  void note_collected(const std::function<bool(const void*)>& is_live);

 private:
  ActivationStack& edit_stack(uint64_t goroutine);

  std::unordered_map<uint64_t, ActivationStack> stacks_;
  uint64_t latest_goroutine_ = 0;
  ActivationStack* latest_stack_ = nullptr;
  uint64_t call_count_ = 0;
  LineTicks lines_;  // Of all goroutines.
  Tick first_line_ = 0;
};

}  // namespace minigo::tools::debug
