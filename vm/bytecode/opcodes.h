// The opcodes of opcodes.def, and their rows as data.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "vm/bytecode/arithmetic.h"

namespace minigo::bytecode {

enum class Opcode : uint16_t {
#define MINIGO_OPCODE(name, ...) name,
#include "vm/bytecode/opcodes.def"
};

// What an opcode does with one of its operands.
enum class Role : uint8_t {
  None,
  Reads,     // A register.
  Writes,    // A register.
  CallArea,  // Reads as many words as operand b says after its header, and overwrites all of it.
  Target,    // May jump this many bytes from the instruction.
  Number,
  Type,       // A runtime::Type*, or null for plain bytes.
  Function,   // A Function*.
  Loop,       // A Loop*.
  Operation,  // An Operation.
};

// What may run after an instruction, besides its Target.
enum class Flow : uint8_t { Next, Table, Away };

struct OpcodeInfo {
  std::string_view name;
  std::array<Role, 4> roles;  // Of a, b, c and w.
  Flow flow;
  std::string_view effect;
};

inline constexpr OpcodeInfo kOpcodes[] = {
#define MINIGO_OPCODE(name, a, b, c, w, flow, effect) \
  {#name, {Role::a, Role::b, Role::c, Role::w}, Flow::flow, effect},
#include "vm/bytecode/opcodes.def"
};

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

#define MINIGO_AS_NAME(name, ...) #name,
inline constexpr std::string_view kConditionNames[] = {MINIGO_CONDITIONS(MINIGO_AS_NAME)};
inline constexpr std::string_view kWidthNames[] = {MINIGO_WIDTHS(MINIGO_AS_NAME)};
#undef MINIGO_AS_NAME

}  // namespace minigo::bytecode
