#include "vm/stack/frames.h"

#include "vm/stack/execution_context.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {

Frame Frame::caller() const {
  const FrameHeader& header = FrameHeader::of(base);
  const bool has_offset =
      code == nullptr ||
      (!code->is_machine_code && header.caller_offset != FrameHeader::kCalledByMachineCode);
  if (has_offset) return {*space, header.return_address, base - header.caller_offset};
  const bool returns_to_stub = !space->machine_code.contains(header.return_address);
  return calling(*space, returns_to_stub ? header.bytecode_return_address : header.return_address,
                 base);
}

Frame Frame::calling(const bytecode::CodeSpace& space, CodeAddress pc, std::byte* callee) {
  Frame frame(space, pc, callee);
  frame.base -= frame.code != nullptr  ? frame.code->call_area
                : frame.is_unwinding() ? sizeof(Unwinding)
                                       : 0;
  return frame;
}

size_t stack_in_use(const Goroutine& g, const bytecode::CodeSpace& space) {
  const Frame top = Frame::top_of(g, space);
  if (top.is_past_first()) return 0;
  return g.offset_of(top.base) +
         (top.is_unwinding() ? sizeof(Unwinding) : static_cast<size_t>(top.code->frame_bytes));
}

void prepare_frame(Goroutine& g, const Function& function, size_t offset) {
  if (!function.is_compiled()) {
    ExecutionContext& context = ExecutionContext::of(g);
    context.wait_for_compiler(g, [&] { context.compile(function); });
  }
  g.reserve_stack(offset, static_cast<size_t>(function.frame_bytes.load()));
}

}  // namespace minigo::vm
