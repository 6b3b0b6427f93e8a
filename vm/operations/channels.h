// The operations on channels. They are thin: runtime/chan has the queues and the rules.
#pragma once

#include <span>

#include "runtime/chan/select.h"
#include "vm/stack/frames.h"

namespace minigo::vm {

// The cases of the select that the top frame of a goroutine is waiting in.
std::span<const runtime::SelectCase> select_cases(const Frame& top);

}  // namespace minigo::vm
