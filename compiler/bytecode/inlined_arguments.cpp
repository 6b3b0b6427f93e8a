#include "compiler/bytecode/inlined_arguments.h"

#include <algorithm>

namespace minigo::compiler {

void InlinedArgumentLocator::note_code(ir::Value instruction, Stretch code) {
  if (function_.inlined_calls.empty() || code.start == code.end) return;
  emitted_.push_back({registers_.liveness().point_of(instruction), code});
}

std::vector<bytecode::InlinedArguments> InlinedArgumentLocator::locate() const {
  std::vector<bytecode::InlinedArguments> calls;
  for (const ir::InlinedCall& call : function_.inlined_calls) {
    calls.push_back({call.first_origin, call.end_origin});
    for (const ir::Value argument : call.arguments) calls.back().words.push_back(locate(argument));
  }
  return calls;
}

// An instruction finds a value in its register if that was live at the point before. One that is
// computed straight into the call area has no register of its own, and the callee may change it.
bytecode::InlinedArguments::Word InlinedArgumentLocator::locate(ir::Value argument) const {
  if (argument == ir::Value::None) return {};
  if (const std::optional<int64_t> constant = function_.constant_of(argument)) return {constant};
  const int32_t reg = registers_.frame().register_of(argument);
  if (reg == 0) return {};
  if (registers_.frame().is_kept(argument)) return {.reg = reg, .stretches = {{0, UINT32_MAX}}};
  // A value that lives across very many gaps is not worth a table of that size for every call.
  constexpr size_t kMostRanges = 16;
  const ir::Ranges& ranges = registers_.liveness().ranges_of(argument);
  if (ranges.size() > kMostRanges) return {};
  bytecode::InlinedArguments::Word word{.reg = reg};
  for (const ir::Range range : ranges) {
    const auto first = std::ranges::upper_bound(emitted_, range.start, {}, &Emitted::point);
    const auto end = std::ranges::upper_bound(emitted_, range.end, {}, &Emitted::point);
    if (first != end) word.stretches.push_back({first->code.start, end[-1].code.end});
  }
  return word;
}

}  // namespace minigo::compiler
