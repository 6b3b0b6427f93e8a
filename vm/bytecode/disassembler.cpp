#include "vm/bytecode/disassembler.h"

#include <fmt/core.h>

#include "vm/bytecode/operations.h"

namespace minigo::bytecode {
namespace {

std::string operand_text(Role role, int64_t value, size_t index) {
  switch (role) {
    case Role::Reads:
    case Role::Writes:
    case Role::CallArea:
      return fmt::format("r{}", value);
    case Role::Target:
      return std::to_string(static_cast<int64_t>(index) + value / int64_t{sizeof(Instruction)});
    case Role::Type:
      if (value == 0) return "plain memory";
      return std::string(std::bit_cast<const runtime::Type*>(value)->string.view());
    case Role::Function:
      return std::bit_cast<const Function*>(value)->name;
    case Role::Operation:
      return std::string(info(static_cast<Operation>(value)).name);
    default:
      // Large numbers are nearly always addresses, or the bits of floats.
      constexpr int64_t kLargestDecimal = 1 << 24;
      const bool is_small = value > -kLargestDecimal && value < kLargestDecimal;
      return is_small ? std::to_string(value) : fmt::format("{:#x}", static_cast<uint64_t>(value));
  }
}

}  // namespace

std::string describe(const Function& function, size_t index) {
  const Instruction& instruction = function.bytecode->instructions()[index];
  const OpcodeInfo& row = info(instruction.opcode);
  std::array<std::string, 4> texts;
  for (size_t i = 0; i < texts.size(); ++i) {
    texts[i] = operand_text(row.roles[i], instruction.operands()[i], index);
  }
  const std::string_view condition = kConditionNames[instruction.n % std::size(kConditionNames)];
  return fmt::format(fmt::runtime(row.effect), fmt::arg("a", texts[0]), fmt::arg("b", texts[1]),
                     fmt::arg("c", texts[2]), fmt::arg("w", texts[3]), fmt::arg("n", instruction.n),
                     fmt::arg("condition", condition));
}

std::string disassemble(const Function& function) {
  const Code& code = *function.bytecode;
  std::string text = fmt::format("func {}, {}-byte frame\n", function.name, code.frame_bytes);
  for (size_t index = 0; index < code.instructions().size(); ++index) {
    const Instruction& instruction = code.instructions()[index];
    const Origin& origin = code.origin_at(code.offset_of(&instruction));
    text += fmt::format("{:5}  line {:<5} {:<29} {}", index, origin.line,
                        info(instruction.opcode).name, describe(function, index));
    if (origin.caller != Origin::kNoCaller) text += fmt::format("  (in {})", origin.function->name);
    text += '\n';
  }
  return text;
}

}  // namespace minigo::bytecode
