#include "compiler/backend/x64/selection.h"

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::x64 {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Value;

// The system maps nothing this low, so an access there faults, and the VM makes that the panic.
constexpr int64_t kUnmappedBytes = 4096;

class Selection {
 public:
  explicit Selection(ir::Function& function)
      : function_(function), uses_(passes::count_uses(function)) {}

  void run() {
    for (const ir::BlockId block : reverse_postorder(function_)) {
      for (const Value value : function_[block].instructions) select(value, function_[value]);
      drop_nil_checks(function_[block].instructions);
    }
    passes::tidy(function_);
  }

 private:
  // The operation behind an operand, if it is `op` and can be merged into its user.
  Instruction* only_used(const Instruction& user, size_t position, Op op) {
    const Value value = user.operands[position];
    Instruction& source = function_[value];
    const bool merges = source.op == op && source.width == ir::Width::Word &&
                        source.block == user.block && uses_[value] == 1;
    return merges ? &source : nullptr;
  }

  void select(Value value, Instruction& instruction) {
    if (instruction.op == Op::And) mask_by_extension(instruction);
    if (instruction.op == Op::ExtendUint32) narrow_source(value, instruction);
    if (instruction.op == Op::Add && !add_scaled(instruction, 0)) add_scaled(instruction, 1);
    if (instruction.op == Op::Branch) test_bits(instruction);
  }

  void mask_by_extension(Instruction& mask) const {
    const int64_t bits = function_.constant_of(mask.operands[1]).value_or(0);
    if (bits != UINT8_MAX && bits != UINT16_MAX && bits != UINT32_MAX) return;
    mask.op = bits == UINT8_MAX    ? Op::ExtendUint8
              : bits == UINT16_MAX ? Op::ExtendUint16
                                   : Op::ExtendUint32;
    mask.operands.pop_back();
  }

  void narrow_source(Value value, const Instruction& extension) {
    for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::And, Op::AndNot, Op::Or, Op::Xor,
                        Op::ShiftLeft}) {
      Instruction* source = only_used(extension, 0, op);
      // A shift of 32 bits would take its count modulo 32.
      if (source == nullptr ||
          (op == Op::ShiftLeft && function_.constant_of(source->operands[1]).value_or(32) >= 32)) {
        continue;
      }
      source->width = ir::Width::Uint32;
      uses_[extension.operands[0]] = uses_[value];
      return function_.replace(value, extension.operands[0]);
    }
  }

  // x + y<<n is an address.
  bool add_scaled(Instruction& sum, size_t scaled) {
    const Instruction* shift = only_used(sum, scaled, Op::ShiftLeft);
    const int64_t count =
        shift != nullptr ? function_.constant_of(shift->operands[1]).value_or(0) : 0;
    if (count < 1 || count > 3) return false;
    sum.op = Op::Address;
    sum.scale = static_cast<uint8_t>(1 << count);
    sum.number = 0;
    sum.operands = {sum.operands[1 - scaled], shift->operands[0]};
    return true;
  }

  void test_bits(Instruction& branch) {
    const Instruction* mask = only_used(branch, 0, Op::And);
    if (mask == nullptr || branch.condition > ir::Condition::NotEqual ||
        function_.constant_of(branch.operands[1]) != 0)
      return;
    branch.flags |= ir::kTestsBits;
    branch.operands = mask->operands;
  }

  // A check for nil is not needed if the next thing that could be seen is an access through the
  // same pointer, on the same line.
  void drop_nil_checks(std::vector<Value>& instructions) const {
    constexpr size_t kFurthest = 8;
    for (size_t i = 0; i < instructions.size(); ++i) {
      const Instruction& check = function_[instructions[i]];
      if (check.op != Op::Check || ir::Check::decode(check.number).kind != ir::CheckKind::Nil)
        continue;
      for (size_t j = i + 1; j < std::min(instructions.size(), i + kFurthest); ++j) {
        const Instruction& next = function_[instructions[j]];
        if (faults_if_nil(next, check)) instructions[i] = Value::None;
        if (instructions[i] == Value::None || next.effect() >= ir::Effect::Acts) break;
      }
    }
    std::erase(instructions, Value::None);
  }

  bool faults_if_nil(const Instruction& access, const Instruction& check) const {
    const auto line = [&](const Instruction& of) {
      const bytecode::Origin& origin = function_.origins[of.origin];
      return std::tuple(origin.function, origin.line, origin.caller);
    };
    if (line(access) != line(check)) return false;
    if (access.op == Op::Method || access.op == Op::Atomic)
      return access.operands[0] == check.operands[0];
    return (access.op == Op::Load || ir::is_store(access.op)) &&
           access.base() == check.operands[0] && access.index() == Value::None &&
           access.number >= 0 && access.number < kUnmappedBytes;
  }

  ir::Function& function_;
  ir::Table<Value, uint32_t> uses_;
};

}  // namespace

void select_instructions(ir::Function& function) { Selection(function).run(); }

}  // namespace minigo::x64
