#include "compiler/ir/printer.h"

#include <fmt/core.h>

#include "compiler/ir/control_flow.h"

namespace minigo::ir {
namespace {

constexpr std::string_view kTypeNames[] = {"", "int", "pointer", "float32", "float64"};

std::string block_name(BlockId block) { return fmt::format("b{}", static_cast<uint32_t>(block)); }

std::string constant_text(const Instruction& constant) {
  const auto bits = static_cast<uint64_t>(constant.number);
  if (constant.has(kFunction)) return std::bit_cast<const bytecode::Function*>(bits)->name;
  if (constant.has(kTypeWord)) {
    return fmt::format("<{}>", runtime::dynamic_type(std::bit_cast<void*>(bits))->string.view());
  }
  if (constant.type == Type::Pointer) return bits == 0 ? "nil" : fmt::format("{:#x}", bits);
  if (constant.type == Type::Float64) return fmt::format("{}", bytecode::as_double(bits));
  if (constant.type == Type::Float32) return fmt::format("{}", bytecode::as_float(bits));
  return std::to_string(constant.number);
}

std::string value_name(const Function& function, Value value) {
  if (function[value].op == Op::Constant) return constant_text(function[value]);
  return fmt::format("v{}", static_cast<uint32_t>(value));
}

std::string address_text(const Function& function, const Instruction& access) {
  std::string text = "[" + value_name(function, access.base());
  if (access.index() != Value::None) {
    text += fmt::format(" + {}*{}", value_name(function, access.index()), access.scale);
  }
  return text + (access.number != 0 ? fmt::format(" + {}]", access.number) : "]");
}

// What the instruction has besides its operands.
std::string detail_of(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Compare:
    case Op::Select:
    case Op::Check:
    case Op::Branch:
      return std::string(bytecode::kConditionNames[static_cast<int>(instruction.condition)]);
    case Op::Load:
    case Op::Store:
      return std::string(bytecode::kWidthNames[static_cast<int>(instruction.width)]);
    case Op::New:
      return fmt::format("[{}]{}", instruction.number, instruction.go_type()->string.view());
    case Op::Closure:
    case Op::Call:
    case Op::CallNative:
      return instruction.callee()->name;
    case Op::Runtime:
      return std::string(bytecode::info(instruction.operation()).name);
    case Op::Parameter:
    case Op::GetVariable:
    case Op::SetVariable:
    case Op::GetFixed:
    case Op::SetFixed:
    case Op::Atomic:
    case Op::Captured:
    case Op::Method:
    case Op::Result:
      return fmt::format("#{}", instruction.number);
    default:
      return {};
  }
}

}  // namespace

std::string describe(const Function& function, Value value) {
  const Instruction& instruction = function[value];
  std::string text;
  if (instruction.type != Type::None || instruction.result_count != 0) {
    const std::string_view type = kTypeNames[static_cast<int>(instruction.type)];
    text = fmt::format("{}{}{} = ", value_name(function, value), type.empty() ? "" : " ", type);
  }
  text += info(instruction.op).name;
  if (const std::string detail = detail_of(instruction); !detail.empty()) text += " " + detail;

  const char* separator = " ";
  const auto add = [&](const std::string& part) { text += std::exchange(separator, ", ") + part; };
  const bool has_address =
      instruction.op == Op::Address || instruction.op == Op::Load || is_store(instruction.op);
  const size_t plain = has_address ? instruction.base_position() : instruction.operands.size();
  for (size_t i = 0; i < plain; ++i) add(value_name(function, instruction.operands[i]));
  if (has_address) add(address_text(function, instruction));
  if (instruction.has(kLocal)) add("local");
  if (instruction.effect() != Effect::Ends) return text;
  separator = " -> ";
  for (const BlockId successor : function[instruction.block].successors) add(block_name(successor));
  return text;
}

std::string print(const Function& function) {
  std::string text = fmt::format("func {}\n", function.owner->name);
  const ControlFlow flow(function);
  for (const BlockId block : flow.order()) {
    text += block_name(block) + ":";
    const char* separator = " from ";
    for (const BlockId predecessor : function[block].predecessors) {
      text += std::exchange(separator, ", ") + block_name(predecessor);
    }
    text += function[block].is_cold ? " (cold)\n" : "\n";
    for (const Value value : function[block].instructions) {
      const bytecode::Origin& origin = function.origins[function[value].origin];
      text += fmt::format("  line {:<5} {}", origin.line, describe(function, value));
      if (origin.caller != bytecode::Origin::kNoCaller) {
        text += fmt::format("  (in {})", origin.function->name);
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace minigo::ir
