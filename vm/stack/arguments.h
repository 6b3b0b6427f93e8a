// Finds the words that a call was given, as far as its frame still has them.
//
// A frame of bytecode has them all. Machine code has those that it still needs, and only where it
// has a stack map. A call that is inlined in bytecode has what the compiler could trace.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "vm/bytecode/liveness.h"
#include "vm/stack/call_stack.h"

namespace minigo::vm {

struct ArgumentWord {
  uint64_t bits = 0;
  bool is_known = false;
  bool is_root = false;  // The collector has seen it all along, so what it points to is there.
};

class ArgumentFinder {
 public:
  // Finding the roots of a frame of bytecode takes an analysis, so it is done only if wanted.
  ArgumentFinder(const bytecode::CodeSpace& space, bool wants_roots)
      : space_(space), wants_roots_(wants_roots) {}

  // One for each word of the callee's parameters. Nothing if no record is kept for such a call.
  std::optional<std::vector<ArgumentWord>> words_of(const Call& call);

 private:
  ArgumentWord in_bytecode_register(const Code& code, const Call& call, int32_t reg);
  std::optional<std::vector<ArgumentWord>> of_inlined_call(const Code& code, const Call& call);

  const bytecode::CodeSpace& space_;
  const bool wants_roots_;
  std::unordered_map<const Code*, bytecode::Liveness> liveness_;
};

}  // namespace minigo::vm
