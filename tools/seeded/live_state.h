// What a goroutine's future depends on, apart from memory: where each of its calls is, and the
// registers that those may still read.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "vm/bytecode/code_space.h"
#include "vm/bytecode/liveness.h"
#include "vm/stack/goroutine.h"

namespace minigo::tools {

// It remembers what it has worked out about each function, and so serves only one program.
class LiveStateReader {
 public:
  // `g` has saved its position, and runs bytecode. The result holds until the next call.
  const std::vector<uint64_t>& words_of(const vm::Goroutine& g, const bytecode::CodeSpace& space);

 private:
  struct LiveRegisters {
    explicit LiveRegisters(const bytecode::Code& code);
    std::vector<int32_t> all;
    bytecode::Liveness liveness;
  };

  std::map<const bytecode::Code*, LiveRegisters> live_registers_;
  std::vector<uint64_t> words_;
};

}  // namespace minigo::tools
