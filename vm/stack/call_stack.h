// A goroutine's calls as the source program has them: inlined calls count, and wrappers do not.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "vm/bytecode/program.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

struct Call {
  // Two of the calls that visit_calls adds, to stand for the frames that Go's runtime would have.
  enum class Role : uint8_t {
    Ordinary,
    Panic,   // runtime.gopanic
    Bottom,  // runtime.goexit, which ends every stack.
  };

  // Stands for this call in package runtime. It is the address of an instruction's last byte, so
  // that one less means the same, with the depth of inlining above the address's bits.
  uintptr_t pc = 0;
  const Function* function = nullptr;
  std::string_view file;
  uint32_t line = 0;
  const Function* host = nullptr;  // Whose frame it runs in.
  uintptr_t offset = 0;            // In the host's code.

  bool is_inlined = false;
  const bytecode::Origin* origin = nullptr;
  Role role = Role::Ordinary;

  // From visit_calls alone: the frame that it runs in, and where that will go on.
  const std::byte* frame = nullptr;
  CodeAddress next = nullptr;
};

// Visits the calls of `g`, innermost first, while `visit` returns true. As in Go, a panic appears
// as a call of runtime.gopanic, and the first function is called by runtime.main or runtime.goexit.
void visit_calls(bytecode::Program& program, const Goroutine& g,
                 const std::function<bool(const Call&)>& visit);

// The same for one frame, whose next instruction is `next`. Returns what `visit` last did.
bool visit_calls_before(const bytecode::Program& program, CodeAddress next,
                        const std::function<bool(const Call&)>& visit,
                        const std::byte* frame = nullptr);

// The native that `g` is in, if any. That has no frame, so `visit_calls` leaves it out.
std::optional<Call> current_native(bytecode::Program& program, const Goroutine& g);
// The same, but only if `g` waits in it.
std::optional<Call> blocked_native(bytecode::Program& program, const Goroutine& g);

// The innermost call in the program's own code, if there is one.
std::optional<Call> own_call(bytecode::Program& program, const Goroutine& g);

// Decodes a Call::pc or a function's entry. Any other number is safe to ask about.
std::optional<Call> call_at(const bytecode::Program& program, uintptr_t pc);

// The declaration of `function`, which this compiles, as if a call of it had just begun.
Call call_at_entry(bytecode::Program& program, const Function& function);

// The call in the same frame that `call` is inlined in, if it is.
std::optional<Call> inlining_caller(const bytecode::Program& program, const Call& call);

// The `go` statement that started `g`, if one did.
std::optional<Call> creator_of(const bytecode::Program& program, const Goroutine& g);

}  // namespace minigo::vm
