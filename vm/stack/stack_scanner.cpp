#include "vm/stack/stack_scanner.h"

#include "vm/stack/frames.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {

void StackScanner::add_roots(const Goroutine& g, runtime::Collection& collection) {
  const std::byte* end = g.stack + stack_in_use(g, code_);
  for (Frame frame = Frame::top_of(g); !frame.is_past_first(); frame = frame.caller()) {
    if (frame.is_unwinding()) {
      const auto* unwinding = reinterpret_cast<const Unwinding*>(frame.base);
      collection.add_root(reinterpret_cast<const void*>(unwinding->value.word));
    } else {
      const Function& function = *code_.function_at(frame.pc);
      const bytecode::Liveness& liveness = liveness_.try_emplace(&function, function).first->second;
      collection.add_selected_roots(frame.base, static_cast<size_t>(end - frame.base),
                                    liveness.needed_at(frame.pc));
    }
    end = frame.base;
  }
}

}  // namespace minigo::vm
