#include "compiler/bytecode/selector.h"

namespace minigo::compiler {
namespace {

using bytecode::Opcode;
using ir::Op;
using ir::Value;

// opcodes.def makes its families from the same lists as the IR, and so in the same order.
template <typename Member>
Opcode in_family(Opcode first, int opcodes_each, Member member, Member first_member = {}) {
  const int index = static_cast<int>(member) - static_cast<int>(first_member);
  return static_cast<Opcode>(static_cast<int>(first) + opcodes_each * index);
}

int64_t bits_of(const void* pointer) { return std::bit_cast<int64_t>(pointer); }

}  // namespace

int32_t InstructionSelector::constant(int64_t number, int spare) {
  const int32_t reg = registers_.frame().spare_register(spare);
  assembler_.add({.opcode = Opcode::Constant, .a = reg, .w = number});
  return reg;
}

int32_t InstructionSelector::read(Value value, int spare) {
  const std::optional<int64_t> number = function_.constant_of(value);
  return number ? constant(*number, spare) : registers_.of(value);
}

void InstructionSelector::copy(int32_t to, int32_t from) {
  if (to != from) assembler_.add({.opcode = Opcode::Move, .a = to, .b = from});
}

void InstructionSelector::move(int32_t to, Value value) {
  const std::optional<int64_t> number = function_.constant_of(value);
  if (!number) return copy(to, registers_.of(value));
  assembler_.add({.opcode = Opcode::Constant, .a = to, .w = *number});
}

bytecode::Instruction InstructionSelector::conditional_jump(ir::Condition condition, Value x,
                                                            Value y) {
  if (const std::optional<int64_t> number = function_.constant_of(y)) {
    return {.opcode = in_family(Opcode::JumpIfEqualImmediate, 2, condition),
            .a = read(x, 0),
            .w = *number};
  }
  return {.opcode = in_family(Opcode::JumpIfEqual, 2, condition), .a = read(x, 0), .b = read(y, 1)};
}

void InstructionSelector::emit(Value value) {
  const ir::Instruction& instruction = function_[value];
  const ir::Values& operands = instruction.operands;
  const ir::FrameLayout& frame = registers_.frame();
  const int32_t result = registers_.of(value);
  switch (instruction.op) {
    case Op::Parameter:
    case Op::Phi:
      return;
    case Op::GetFixed:
      return copy(result, frame.fixed_register(instruction.number));
    case Op::SetFixed:
      return move(frame.fixed_register(instruction.number), operands[0]);
    case Op::Reinterpret:
      return move(result, operands[0]);
    case Op::Result:
      return copy(result, registers_.argument(instruction.number));
    case Op::KeepAlive:
      return assembler_.add({.opcode = Opcode::Keep, .a = read(operands[0], 0)});
    case Op::Compare:
      compare(instruction, result);
      return;
    case Op::Select:
      return assembler_.add({Opcode::Select, 0, result,
                             compare(instruction, frame.spare_register(0)), read(operands[2], 1),
                             read(operands[3], 2)});
    case Op::FusedMultiplyAdd:
      return assembler_.add({Opcode::FusedMultiplyAdd, 0, result, read(operands[0], 0),
                             read(operands[1], 1), read(operands[2], 2)});
    case Op::Check:
      return emit_check(instruction);
    case Op::Address:
    case Op::Load:
      return emit_access(result, instruction);
    case Op::Store:
    case Op::StorePointer:
      return emit_access(read(operands[0], 2), instruction);
    case Op::Copy:
      return assembler_.add({Opcode::Copy, 0, read(operands[0], 0), read(operands[1], 1),
                             read(operands[2], 2), bits_of(instruction.reference)});
    case Op::Zero:
      return assembler_.add({Opcode::Zero, 0, read(operands[0], 0), 0, read(operands[1], 1),
                             bits_of(instruction.reference)});
    case Op::Atomic:
      return emit_atomic(result, instruction);
    case Op::IsInitialized:
      return assembler_.add(
          {.opcode = Opcode::IsInitialized, .a = result, .w = bits_of(instruction.reference)});
    case Op::New:
      return emit_allocation(result, value);
    case Op::Closure:
      return emit_closure(result, value);
    case Op::Captured:
      return assembler_.add({.opcode = Opcode::LoadWord,
                             .a = result,
                             .b = read(operands[0], 0),
                             .w = instruction.number * bytecode::kSlotBytes});
    case Op::Method:
      return assembler_.add({Opcode::Method, 0, result, read(operands[0], 0),
                             static_cast<int32_t>(instruction.number)});
    default:
      return ir::is_call(instruction.op) ? emit_call(instruction)
                                         : emit_arithmetic(result, instruction);
  }
}

int32_t InstructionSelector::compare(const ir::Instruction& instruction, int32_t result) {
  assembler_.add({Opcode::Compare, static_cast<uint16_t>(instruction.condition), result,
                  read(instruction.operands[0], 0), read(instruction.operands[1], 1)});
  return result;
}

void InstructionSelector::emit_arithmetic(int32_t result, const ir::Instruction& instruction) {
  const Op op = instruction.op;
  const int32_t x = read(instruction.operands[0], 0);
  if (ir::is_unary(op))
    return assembler_.add({in_family(Opcode::ExtendInt8, 1, op, Op::ExtendInt8), 0, result, x});
  if (const std::optional<int64_t> y = function_.constant_of(instruction.operands[1])) {
    return assembler_.add({in_family(Opcode::AddImmediate, 2, op, Op::Add), 0, result, x, 0, *y});
  }
  assembler_.add({in_family(Opcode::Add, 2, op, Op::Add), 0, result, x,
                  registers_.of(instruction.operands[1])});
}

void InstructionSelector::emit_check(const ir::Instruction& check) {
  const auto number = static_cast<uint16_t>(check.number);
  const int32_t x = read(check.operands[0], 0);
  if (check.condition == ir::Condition::NotEqual)
    return assembler_.add({Opcode::CheckNotZero, number, x});
  const Opcode opcode =
      check.condition == ir::Condition::Below ? Opcode::CheckBelow : Opcode::CheckBelowEqual;
  assembler_.add({opcode, number, x, read(check.operands[1], 1)});
}

// `reg` is the result, or what is stored.
void InstructionSelector::emit_access(int32_t reg, const ir::Instruction& access) {
  constexpr int kOpcodesForWidth = 4;
  const bool has_index = access.index() != Value::None;
  bytecode::Instruction instruction{.a = reg, .b = read(access.base(), 0), .w = access.number};
  if (has_index) {
    instruction.c = read(access.index(), 1);
    instruction.n = access.scale;
  }
  if (access.op == Op::Address) {
    instruction.opcode = has_index ? Opcode::ElementAddress : Opcode::AddImmediate;
  } else if (access.op == Op::Load) {
    instruction.opcode = in_family(has_index ? Opcode::LoadElementInt8 : Opcode::LoadInt8,
                                   kOpcodesForWidth, access.width);
  } else if (access.op == Op::Store) {
    instruction.opcode = in_family(has_index ? Opcode::StoreElementInt8 : Opcode::StoreInt8,
                                   kOpcodesForWidth, access.width);
  } else {
    instruction.opcode = has_index ? Opcode::StoreElementPointer : Opcode::StorePointer;
  }
  assembler_.add(instruction);
}

void InstructionSelector::emit_atomic(int32_t result, const ir::Instruction& atomic) {
  const ir::Values& operands = atomic.operands;
  const bytecode::Atomic form{
      static_cast<ir::AtomicOperation>(atomic.number), atomic.width,
      operands.size() > 1 && function_[operands.back()].type == ir::Type::Pointer};
  const int32_t pointer = read(operands[0], 0);
  assembler_.add({Opcode::Atomic, form.encoded(), result, pointer,
                  operands.size() > 1 ? read(operands[1], 1) : pointer,
                  operands.size() > 2 ? read(operands[2], 2) : pointer});
}

void InstructionSelector::emit_allocation(int32_t result, Value value) {
  const ir::Instruction& allocation = function_[value];
  const ir::FrameLayout& frame = registers_.frame();
  const int64_t bytes = ir::allocated_bytes(allocation);
  if (allocation.has(ir::kLocal)) {
    return assembler_.add({Opcode::NewLocal, 0, result, frame.local_area().base_register,
                           static_cast<int32_t>(bytes), frame.local_offset(value)});
  }
  const bool is_closure = allocation.op == Op::Closure;
  const int64_t count = is_closure ? bytes / bytecode::kSlotBytes : allocation.number;
  const int64_t type = bits_of(is_closure ? pointer_type_ : allocation.go_type());
  if (count == 1) return assembler_.add({.opcode = Opcode::New, .a = result, .w = type});
  assembler_.add({.opcode = Opcode::NewArray, .a = result, .b = constant(count, 0), .w = type});
}

// It is built in a spare register, since its own may be that of something that it captures.
void InstructionSelector::emit_closure(int32_t result, Value value) {
  const ir::Instruction& closure = function_[value];
  const int32_t object = registers_.frame().spare_register(1);
  emit_allocation(object, value);
  assembler_.add(
      {.opcode = Opcode::StoreWord, .a = constant(bits_of(closure.callee()), 0), .b = object});
  int64_t offset = 0;
  for (const Value captured : closure.operands) {
    const bool is_pointer = function_[captured].type == ir::Type::Pointer;
    offset += bytecode::kSlotBytes;
    assembler_.add({is_pointer ? Opcode::StorePointer : Opcode::StoreWord, 0, read(captured, 0),
                    object, 0, offset});
  }
  copy(result, object);
}

void InstructionSelector::emit_call(const ir::Instruction& call) {
  std::span<const Value> arguments = call.operands;
  bytecode::Instruction instruction{.a = registers_.frame().call_area(),
                                    .c = static_cast<int32_t>(call.result_count)};
  if (call.op == Op::CallIndirect) {
    instruction.opcode = Opcode::CallIndirect;
    instruction.w = read(arguments.back(), 0);
    arguments = arguments.first(arguments.size() - 1);
  } else if (call.op == Op::Runtime) {
    const bool parks = bytecode::info(call.operation()).kind == bytecode::OperationKind::Parks;
    instruction.opcode = parks ? Opcode::CallParking : Opcode::CallOperation;
    instruction.w = call.number;
  } else {
    instruction.opcode = call.op == Op::Call ? Opcode::Call : Opcode::CallNative;
    instruction.w = bits_of(call.callee());
  }
  for (const Value argument : arguments) move(registers_.argument(instruction.b++), argument);
  assembler_.add(instruction);
}

}  // namespace minigo::compiler
