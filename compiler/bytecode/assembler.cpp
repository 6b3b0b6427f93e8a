#include "compiler/bytecode/assembler.h"

#include <fmt/core.h>

#include "vm/bytecode/program.h"

namespace minigo::compiler {

using bytecode::Instruction;

void Assembler::add(const Instruction& instruction) {
  if (instructions_.size() == bytecode::CodeSpace::kMaxInstructions)
    return;  // `finish` will refuse.
  if (code_.origin_ranges.empty() || code_.origin_ranges.back().origin != origin_) {
    code_.origin_ranges.push_back({offset(), origin_});
  }
  instructions_.push_back(instruction);
}

void Assembler::add_jump(Instruction jump, Label target) {
  jump.c = static_cast<int32_t>(target);
  const size_t position = instructions_.size();
  add(jump);
  if (instructions_.size() != position) jumps_.push_back(position);
}

Assembler::Label Assembler::new_label() {
  positions_.push_back(0);
  return static_cast<Label>(positions_.size() - 1);
}

void Assembler::finish(bytecode::CodeRegion& region) {
  for (const size_t position : jumps_) {
    int32_t& target = instructions_[position].c;
    target = static_cast<int32_t>((positions_[target] - position) * sizeof(Instruction));
  }
  if (region.add(code_, std::as_bytes(std::span(instructions_)))) return;
  throw bytecode::CompileFailure{fmt::format("program too large: more than {} instructions",
                                             bytecode::CodeSpace::kMaxInstructions)};
}

bytecode::CodeAddress Assembler::address_of(Label label) const {
  return code_.instructions().data() + positions_[static_cast<size_t>(label)];
}

}  // namespace minigo::compiler
