// A goroutine's calls as a profile records them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vm/bytecode/program.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// Each is a Call::pc, innermost first.
using ProfileStack = std::vector<uintptr_t>;

// As in Go, a deeper stack loses its outermost calls.
inline constexpr size_t kMaxProfileDepth = 128;

// `g` has saved its position. A native or a channel operation that it is in counts as a call.
ProfileStack capture_profile_stack(bytecode::Program& program, const Goroutine& g);

// The same for frames that will go on at these positions, innermost first.
ProfileStack profile_stack_at(bytecode::Program& program, std::span<const CodeAddress> positions);

// A stack of one function of package runtime, which stands for work that is no goroutine's.
ProfileStack runtime_profile_stack(bytecode::Program& program, std::string_view function);

}  // namespace minigo::vm
