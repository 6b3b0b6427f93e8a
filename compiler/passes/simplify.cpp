#include "compiler/passes/algebra.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"
#include "runtime/types/empty_object.h"

namespace minigo::passes {
namespace {

// A `make` of a larger constant size stays an Operation, which can panic.
constexpr uint64_t kLargestFixedSlice = 64 << 10;

class Simplifier {
 public:
  Simplifier(ir::Function& function, Program& program)
      : function_(function), program_(program), code_(function), intervals_(function) {}

  void run() {
    for (const BlockId block : reverse_postorder(function_)) {
      if (block != BlockId::Entry && function_[block].predecessors.empty()) continue;
      checked_for_nil_.clear();
      rewrite_block(code_, block, [this](Value value, Instruction& instruction) {
        if (has_no_effect(instruction)) return false;
        Value replacement = simplified(instruction);
        if (replacement == Value::None) replacement = as_constant(value);
        return keep_unless_replaced(function_, value, replacement);
      });
      settle_branch(block);
    }
  }

 private:
  Value as_constant(Value value) {
    const Interval interval = intervals_.visit(value);
    const bool is_known = interval.is_single() && function_[value].effect() < ir::Effect::Acts;
    return is_known ? code_.integer(interval.min) : Value::None;
  }

  bool has_no_effect(Instruction& instruction) {
    if (instruction.op == Op::Copy || instruction.op == Op::Zero) {
      return function_.constant_of(instruction.operands.back()) == 0;
    }
    if (instruction.op != Op::Check) return false;
    if (ir::Check::decode(instruction.number).kind != ir::CheckKind::Nil) {
      return intervals_.decide(test_of(instruction)) == true;
    }
    // The address of a field or an element comes from a pointer that has been checked.
    const Value pointer = instruction.operands[0];
    if (function_[pointer].op == Op::Address || decide(test_of(instruction)) == true) return true;
    if (std::ranges::count(checked_for_nil_, pointer) != 0) return true;
    if (checked_for_nil_.size() == kRememberedChecks)
      checked_for_nil_.erase(checked_for_nil_.begin());
    checked_for_nil_.push_back(pointer);
    return false;
  }

  Value simplified(Instruction& instruction) {
    if (ir::is_binary(instruction.op) || ir::is_unary(instruction.op)) {
      return simplify_arithmetic(function_, intervals_, instruction);
    }
    switch (instruction.op) {
      case Op::Compare:
      case Op::Select:
      case Op::Branch:
        return choice(instruction);
      case Op::Address:
      case Op::Load:
      case Op::Store:
      case Op::StorePointer:
        return access(instruction);
      case Op::Reinterpret:
        return reinterpreted(instruction);
      case Op::New:
        if (instruction.number != 0 && instruction.go_type()->size != 0) return Value::None;
        return code_.pointer(runtime::kEmptyObject);
      case Op::IsInitialized:
        return is_initialized_for_good(instruction) ? code_.integer(1) : Value::None;
      case Op::Captured:
        return captured(instruction);
      case Op::Method:
        return method(instruction);
      case Op::CallIndirect:
        make_direct(instruction);
        return Value::None;
      case Op::Runtime:
        if (instruction.is(ir::Operation::BoxWord)) return local_box(instruction);
        return instruction.is(ir::Operation::MakeSlice) ? fixed_slice(instruction) : Value::None;
      case Op::Result:  // Its call may have become a plain value.
        return ir::is_call(function_[instruction.operands[0]].op) ? Value::None
                                                                  : instruction.operands[0];
      default:
        return Value::None;
    }
  }

  std::optional<bool> decide(ir::Test test) const {
    const Op op = function_[test.x].op;
    const bool is_new_against_nil = (op == Op::New || op == Op::Closure) &&
                                    test.condition <= Condition::NotEqual &&
                                    function_.constant_of(test.y) == 0;
    return is_new_against_nil ? std::optional(test.condition == Condition::NotEqual)
                              : intervals_.decide(test);
  }

  // Has any constant on the right, and tests a comparison itself in place of its bool.
  ir::Test plain_form(ir::Test test) const {
    if (bytecode::compares_floats(test.condition)) return test;
    if (function_.constant_of(test.x)) test = {ir::mirrored(test.condition), test.y, test.x};
    const std::optional<int64_t> constant = function_.constant_of(test.y);
    const bool is_bool_test = function_[test.x].op == Op::Compare &&
                              test.condition <= Condition::NotEqual && constant &&
                              (*constant == 0 || *constant == 1);
    if (!is_bool_test) return test;
    const ir::Test inner = test_of(function_[test.x]);
    return (test.condition == Condition::Equal) == (*constant == 1) ? inner : !inner;
  }

  Value choice(Instruction& instruction) {
    const ir::Test test = plain_form(test_of(instruction));
    instruction.condition = test.condition;
    instruction.operands[0] = test.x;
    instruction.operands[1] = test.y;
    if (instruction.op == Op::Branch) return Value::None;
    const std::optional<bool> holds = decide(test);
    if (instruction.op == Op::Compare) return holds ? code_.integer(*holds ? 1 : 0) : Value::None;
    const Value if_so = instruction.operands[2], if_not = instruction.operands[3];
    if (holds || if_so == if_not) return holds.value_or(true) ? if_so : if_not;
    if (if_so == code_.integer(1) && if_not == code_.integer(0)) return code_.compare(test);
    return if_so == code_.integer(0) && if_not == code_.integer(1) ? code_.compare(!test)
                                                                   : Value::None;
  }

  void settle_branch(BlockId block) {
    const Instruction& last = function_[function_[block].last()];
    const ir::BlockIds& successors = function_[block].successors;
    if (last.op == Op::Branch) {
      const std::optional<bool> holds = decide(test_of(last));
      if (holds) function_.keep_only_successor(block, successors[*holds ? 0 : 1]);
    } else if (last.op == Op::Switch && function_.constant_of(last.operands[0])) {
      const std::vector<uint32_t>& table = function_.jump_tables[last.number];
      const auto index = static_cast<uint64_t>(*function_.constant_of(last.operands[0]));
      function_.keep_only_successor(block,
                                    successors[table[std::min<uint64_t>(index, table.size() - 1)]]);
    }
  }

  // Lets the instruction itself add up as much of its address as it can.
  Value access(Instruction& instruction) {
    ir::Address address{instruction.base(), instruction.index(), instruction.scale,
                        instruction.number};
    const auto move_by = [&address](int64_t count, int64_t scale) {
      const bool fits = ir::fits_int32(count) && ir::fits_int32(address.offset + count * scale);
      if (fits) address.offset += count * scale;
      return fits;
    };
    const Instruction& inner = function_[address.base];
    const bool has_room_for_index = address.index == Value::None && inner.block == code_.block();
    if (inner.op == Op::Address && (inner.index() == Value::None || has_room_for_index) &&
        move_by(inner.number, 1)) {
      address.base = inner.base();
      if (inner.index() != Value::None)
        std::tie(address.index, address.scale) = std::pair(inner.index(), inner.scale);
    }
    if (address.index != Value::None) {
      const Instruction& index = function_[address.index];
      if (index.op == Op::Constant && move_by(index.number, address.scale)) {
        address.index = Value::None;
      } else if (index.op == Op::Add && function_.constant_of(index.operands[1]) &&
                 move_by(function_[index.operands[1]].number, address.scale)) {
        address.index = index.operands[0];
      }
    }
    if (instruction.op == Op::Address && address.index == Value::None) {
      if (address.offset == 0) return address.base;
      if (const std::optional<int64_t> base = function_.constant_of(address.base)) {
        return function_.constant(
            ir::Type::Pointer, static_cast<int64_t>(static_cast<uint64_t>(*base) + address.offset));
      }
    }
    instruction.operands.resize(instruction.base_position());
    instruction.operands.push_back(address.base);
    if (address.index != Value::None) instruction.operands.push_back(address.index);
    instruction.scale = address.scale;
    instruction.number = address.offset;
    return Value::None;
  }

  // A pointer that goes through uintptr and back stays two values: Go's library counts on that to
  // hide it from escape analysis.
  Value reinterpreted(const Instruction& instruction) {
    const Instruction& source = function_[instruction.operands[0]];
    if (source.op == Op::Constant) {
      const int64_t bits = instruction.type == ir::Type::Float32
                               ? static_cast<uint32_t>(source.number)
                               : source.number;
      return function_.constant(instruction.type, bits);
    }
    const bool returns_to_float = source.op == Op::Reinterpret && ir::is_float(instruction.type) &&
                                  function_[source.operands[0]].type == instruction.type;
    return returns_to_float ? source.operands[0] : Value::None;
  }

  // Bytecode may serve several runs, each of which starts with no variable initialised.
  bool is_initialized_for_good(const Instruction& test) const {
    const auto& state = *static_cast<const std::atomic<uint32_t>*>(test.reference);
    return program_.tier() == Tier::MachineCode &&
           state.load(std::memory_order_acquire) == ir::kInitialized;
  }

  Value captured(const Instruction& instruction) {
    const Instruction& closure = function_[instruction.operands[0]];
    if (closure.op == Op::Constant && closure.has(ir::kFunction) && instruction.number == 0) {
      return instruction.operands[0];
    }
    if (closure.op != Op::Closure) return Value::None;
    return instruction.number == 0 ? code_.function_value(*closure.callee())
                                   : closure.operands[instruction.number - 1];
  }

  Value method(const Instruction& instruction) {
    const Instruction& word = function_[instruction.operands[0]];
    if (word.op != Op::Constant || !word.has(ir::kTypeWord)) return Value::None;
    const Routine* found =
        program_.method(runtime::dynamic_type(std::bit_cast<const void*>(word.number)),
                        static_cast<runtime::Selector>(instruction.number));
    return found != nullptr ? code_.function_value(*found) : Value::None;
  }

  void make_direct(Instruction& call) const {
    const Instruction& callee = function_[call.operands.back()];
    if (callee.op != Op::Constant || !callee.has(ir::kFunction)) return;
    call.op = Op::Call;
    call.reference = std::bit_cast<const void*>(callee.number);
    call.operands.pop_back();
  }

  // A buffer that escape analysis has let stand will be the box.
  Value local_box(const Instruction& box) {
    const Value buffer = box.operands[2];
    if (!function_[buffer].has(ir::kLocal)) return Value::None;
    code_.store(box.operands[1], ir::Width::Word, {buffer});
    return buffer;
  }

  // Only while escape analysis is still to come, since that has already dealt with the buffer.
  Value fixed_slice(const Instruction& make) {
    const auto* element = std::bit_cast<const runtime::Type*>(function_[make.operands[0]].number);
    const std::optional<int64_t> capacity = function_.constant_of(make.operands[2]);
    if (program_.tier() != Tier::Bytecode || !capacity || element->size == 0 ||
        !intervals_.of(make.operands[1]).is_within({0, *capacity}) ||
        static_cast<uint64_t>(*capacity) > kLargestFixedSlice / element->size) {
      return Value::None;
    }
    return *capacity == 0 ? code_.pointer(runtime::kEmptyObject)
                          : code_.allocate(element, *capacity);
  }

  static constexpr size_t kRememberedChecks = 8;

  ir::Function& function_;
  Program& program_;
  ir::Builder code_;
  Intervals intervals_;
  std::vector<Value> checked_for_nil_;  // Lately, in this block.
};

}  // namespace

void simplify(ir::Function& function, Program& program) {
  Simplifier(function, program).run();
  tidy(function);
}

}  // namespace minigo::passes
