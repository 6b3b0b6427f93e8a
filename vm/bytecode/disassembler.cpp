#include "vm/bytecode/disassembler.h"

#include <fmt/core.h>

#include <bit>

#include "base/text/quoting.h"
#include "runtime/types/type.h"
#include "vm/bytecode/pairs.h"

namespace minigo::bytecode {
namespace {

constexpr std::string_view kSigns = "$@#~%!&\"";
constexpr std::string_view kOperands = "abcdwpx";
constexpr size_t kLongestString = 40;

int64_t operand_value(const Instruction& instruction, char operand) {
  switch (operand) {
    case 'a':
      return instruction.a;
    case 'b':
      return instruction.b;
    case 'c':
      return instruction.c;
    case 'd':
      return instruction.d;
    case 'w':
      return instruction.w();
    case 'p':
      return instruction.p();
    default:
      return instruction.x();
  }
}

std::string operand_text(char sign, int64_t value, size_t index) {
  switch (sign) {
    case '$':
      return fmt::format("r{}", value);
    case '@':
      return std::to_string(static_cast<int64_t>(index) + value / int64_t{sizeof(Instruction)});
    case '~':
      return fmt::format("{}", std::bit_cast<double>(value));
    case '%':
      return std::string(std::bit_cast<const runtime::Type*>(value)->string.view());
    case '!':
      return std::bit_cast<const Function*>(value)->name;
    case '&':
      return "static";
    case '"':
      return base::quote_start(std::bit_cast<const runtime::String*>(value)->view(),
                               kLongestString);
    default:
      return std::to_string(value);
  }
}

bool starts_with_operand(std::string_view text) {
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  return text.size() >= 2 && kSigns.find(text[0]) != std::string_view::npos &&
         kOperands.find(text[1]) != std::string_view::npos &&
         (text.size() == 2 || !is_letter(text[2]));
}

}  // namespace

std::string describe(const Function& function, size_t index) {
  const Instruction& instruction = function.code()[index];
  std::string text;
  for (std::string_view rest = info(unpaired(instruction.opcode)).effect; !rest.empty();) {
    if (starts_with_operand(rest)) {
      text += operand_text(rest[0], operand_value(instruction, rest[1]), index);
      rest.remove_prefix(2);
    } else {
      text += rest[0];
      rest.remove_prefix(1);
    }
  }
  return text;
}

std::string disassemble(const Function& function) {
  std::string text = fmt::format("func {}, {}-byte frame\n", function.name,
                                 function.frame_bytes.load(std::memory_order_acquire));
  for (size_t index = 0; index < function.instruction_count; ++index) {
    const Instruction& instruction = function.code()[index];
    if (instruction.opcode == Opcode::Extra) continue;
    const Origin& origin = function.origin_at(&instruction);
    text += fmt::format("{:5}  line {:<5} {:<29} {}", index, origin.line,
                        info(unpaired(instruction.opcode)).name, describe(function, index));
    if (origin.caller != Origin::kNoCaller) text += fmt::format("  (in {})", origin.function->name);
    text += '\n';
  }
  return text;
}

}  // namespace minigo::bytecode
