// Collects one function's instructions, resolves its jumps and keeps its line table.
#pragma once

#include <vector>

#include "vm/bytecode/code_space.h"

namespace minigo::compiler {

class Assembler {
 public:
  enum class Label : uint32_t {};

  explicit Assembler(bytecode::Code& code) : code_(code) {}

  // For the instructions that follow.
  void set_origin(uint32_t origin) { origin_ = origin; }

  void add(const bytecode::Instruction& instruction);
  void add_jump(bytecode::Instruction jump, Label target);

  // Of the next instruction, in bytes.
  uint32_t offset() const {
    return static_cast<uint32_t>(instructions_.size() * sizeof(bytecode::Instruction));
  }

  Label new_label();
  void bind(Label label) { positions_[static_cast<size_t>(label)] = instructions_.size(); }

  // Gives the code its place. Throws CompileFailure if there is no room.
  void finish(bytecode::CodeRegion& region);
  bytecode::CodeAddress address_of(Label label) const;

 private:
  bytecode::Code& code_;
  std::vector<bytecode::Instruction> instructions_;
  std::vector<size_t> positions_;  // By label.
  std::vector<size_t> jumps_;
  uint32_t origin_ = 0;
};

}  // namespace minigo::compiler
