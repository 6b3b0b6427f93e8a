#include "vm/frames.h"

#include <algorithm>

#include "vm/copying.h"
#include "vm/failure.h"
#include "vm/machine.h"
#include "vm/unwinding.h"

namespace minigo::vm {

size_t stack_in_use(const Goroutine& g, const bytecode::CodeSpace& code) {
  const Frame top = Frame::top_of(g);
  if (top.is_past_first()) return 0;
  const size_t base = g.offset_of(top.base);
  if (top.is_unwinding()) return base + sizeof(Unwinding);
  return base + static_cast<size_t>(code.function_at(top.pc)->frame_bytes.load());
}

void prepare_frame(Goroutine& g, const Function& function, size_t offset) {
  if (!function.is_compiled()) Machine::of(g).compile(function);
  g.reserve_stack(offset, static_cast<size_t>(function.frame_bytes.load()));
}

void push_call(Goroutine& g, size_t distance, const runtime::Closure* closure,
               std::span<const std::byte> arguments, const Instruction* return_address,
               bool repeats) {
  if (closure == nullptr) throw_nil_dereference();
  const Function& function = code_of(closure);
  const size_t offset = g.offset_of(g.frame) + distance;
  prepare_frame(g, function, offset);
  g.reserve_stack(offset, kArgumentsOffset + arguments.size());

  g.frame += distance;
  g.pc = function.entry;
  write_header(g.frame, return_address, distance, repeats);
  copy_bytes(g.frame + kArgumentsOffset, arguments.data(), arguments.size());
  write_slots(g.frame + kArgumentsOffset + arguments.size(), closure);
}

}  // namespace minigo::vm
