// Where goroutines are, as the debugger shows it. Nothing here compiles or changes anything.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/debug/messages.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools::debug {

struct SourceFrame {
  FrameView view() const {
    return {call.function->name, std::string(call.file), call.line, call.function->is_library};
  }

  vm::Call call;
  size_t offset;  // Of the frame that it runs in.
};

// The innermost `most` calls of `g`, without the runtime's own and the generated main of a test.
std::vector<SourceFrame> frames_of(const bytecode::Program& program, const vm::Goroutine& g,
                                   size_t most);

// The innermost of them that is the program's own, or else the innermost.
std::optional<SourceFrame> own_frame_of(const bytecode::Program& program, const vm::Goroutine& g);

bool is_generated(std::string_view file);

}  // namespace minigo::tools::debug
