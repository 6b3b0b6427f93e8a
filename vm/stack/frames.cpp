#include "vm/stack/frames.h"

#include "vm/stack/execution_context.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {

size_t stack_in_use(const Goroutine& g, const bytecode::CodeSpace& code) {
  const Frame top = Frame::top_of(g);
  if (top.is_past_first()) return 0;
  const size_t base = g.offset_of(top.base);
  if (top.is_unwinding()) return base + sizeof(Unwinding);
  return base + static_cast<size_t>(code.function_at(top.pc)->frame_bytes.load());
}

void prepare_frame(Goroutine& g, const Function& function, size_t offset) {
  if (!function.is_compiled()) ExecutionContext::of(g).compile(function);
  g.reserve_stack(offset, static_cast<size_t>(function.frame_bytes.load()));
}

}  // namespace minigo::vm
