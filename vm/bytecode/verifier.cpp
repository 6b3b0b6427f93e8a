#include "vm/bytecode/verifier.h"

#include <fmt/core.h>

#include "vm/bytecode/function.h"

namespace minigo::bytecode {
namespace {

bool is_valid(const Code& code, size_t index, Role role, int64_t operand) {
  const Instruction& instruction = code.instructions()[index];
  constexpr auto kStep = static_cast<int64_t>(sizeof(Instruction));
  switch (role) {
    case Role::None:
      return operand == 0;
    case Role::Reads:
    case Role::Writes:
      return operand >= kFrameHeaderBytes && operand % kSlotBytes == 0 &&
             operand < code.frame_bytes;
    case Role::CallArea:
      return operand + word_register(std::max(instruction.b, instruction.c)) <= code.frame_bytes;
    case Role::Target:
      return operand % kStep == 0 && index + operand / kStep < code.instructions().size();
    case Role::Function:
    case Role::Loop:
      return operand != 0;
    default:
      return true;
  }
}

}  // namespace

std::optional<std::string> find_fault(const Code& code) {
  const std::span<const Instruction> instructions = code.instructions();
  if (instructions.front().opcode != Opcode::Enter) return "it does not start with Enter";
  if (info(instructions.back().opcode).flow != Flow::Away) return "it runs past its end";
  for (size_t index = 0; index < instructions.size(); ++index) {
    const OpcodeInfo& row = info(instructions[index].opcode);
    for (size_t i = 0; i < row.roles.size(); ++i) {
      if (is_valid(code, index, row.roles[i], instructions[index].operands()[i])) continue;
      return fmt::format("operand {} of instruction {} ({}) is out of range", "abcw"[i], index,
                         row.name);
    }
  }
  return std::nullopt;
}

}  // namespace minigo::bytecode
