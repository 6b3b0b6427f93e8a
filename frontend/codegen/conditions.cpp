// Comparisons and the logical operators. A condition becomes jumps, and a bool is made of it only
// where one is needed.
#include <bit>
#include <limits>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

enum class Family : uint8_t { Signed, Unsigned, Float, String, Interface, Memory };
enum class Relation : uint8_t { Equal, Less, LessEqual };

namespace {

using enum Opcode;

bool is_comparison(Operator operation) {
  return operation >= Operator::Equal && operation <= Operator::GreaterEqual;
}

bool is_equality(Operator operation) {
  return operation == Operator::Equal || operation == Operator::NotEqual;
}

// The operator that gives the same answer for swapped operands.
Operator mirrored(Operator operation) {
  switch (operation) {
    case Operator::Less:
      return Operator::Greater;
    case Operator::LessEqual:
      return Operator::GreaterEqual;
    case Operator::Greater:
      return Operator::Less;
    case Operator::GreaterEqual:
      return Operator::LessEqual;
    default:
      return operation;
  }
}

Family family_of(const Type* type) {
  if (is_unsigned(type) && !is_narrow(type)) return Family::Unsigned;
  if (is_word(type)) return Family::Signed;
  if (is_float(type)) return Family::Float;
  if (type->kind == Kind::String) return Family::String;
  return is_interface(type) ? Family::Interface : Family::Memory;
}

// By Relation.
Opcode choose(Relation relation, Opcode equal, Opcode less, Opcode less_equal) {
  return relation == Relation::Equal ? equal : relation == Relation::Less ? less : less_equal;
}

}  // namespace

// `left relation right`, or its opposite, with the operands evaluated.
struct Generator::Test {
  Family family = Family::Signed;
  Relation relation = Relation::Equal;
  bool negated = false;
  Register left = 0, right = 0;
  std::optional<int32_t> immediate;  // In the place of `right`, with Equal or Less.
  const Type* type = nullptr;
};

Generator::Test Generator::prepare_test(Operator operation, Operand left, Operand right) {
  const auto is_literal = [this](const Operand& side) {
    return is_nil(side) || constant_of(side) != nullptr || integer_constant(side);
  };
  if (is_literal(left)) {
    std::swap(left, right);
    operation = mirrored(operation);
  }
  const Type* type = is_interface(right.type) && !is_nil(right) ? right.type : left.type;
  Test test{.family = family_of(type), .negated = operation == Operator::NotEqual, .type = type};
  const types::ConstantValue* text = test.family == Family::String ? constant_of(right) : nullptr;
  test.left = evaluate_as(text != nullptr ? borrowed_string(left) : left, type);

  // Whatever can be nil has a first word that is then zero.
  const bool with_empty = text != nullptr && text->string_length() == 0 && is_equality(operation);
  if (is_nil(right) || with_empty) {
    return {
        .negated = test.negated, .left = test.left + (with_empty ? kLength : 0), .immediate = 0};
  }
  const std::optional<int64_t> bound = is_word(type) ? integer_constant(right) : std::nullopt;
  const int64_t limit = std::numeric_limits<int32_t>::max();
  if (bound && *bound > -limit && *bound < limit &&
      (is_equality(operation) || test.family == Family::Signed)) {
    const bool inclusive = operation == Operator::LessEqual || operation == Operator::Greater;
    test.immediate = static_cast<int32_t>(*bound + (inclusive ? 1 : 0));
    if (is_equality(operation)) return test;
    test.relation = Relation::Less;
    test.negated = operation == Operator::Greater || operation == Operator::GreaterEqual;
    return test;
  }

  test.right = evaluate_as(right, type);
  if (type->kind == Kind::Float32) {
    test.left = convert(Operand::in(test.left, type), basic(Kind::Float64), {});
    test.right = convert(Operand::in(test.right, type), basic(Kind::Float64), {});
  }
  if (operation == Operator::Greater || operation == Operator::GreaterEqual) {
    std::swap(test.left, test.right);
    operation = mirrored(operation);
  }
  if (!is_equality(operation)) {
    test.relation = operation == Operator::Less ? Relation::Less : Relation::LessEqual;
  }
  return test;
}

Register Generator::test_value(const Test& test, Register mark, Target target) {
  const bool is_integral = test.family == Family::Signed || test.family == Family::Unsigned;
  if (is_integral && test.relation == Relation::Equal) {
    const Register result = destination(mark, target, basic(Kind::Bool));
    if (test.immediate) {
      code_.emit(test.negated ? NotEqualImmediate : EqualImmediate, result, test.left,
                 *test.immediate);
    } else {
      code_.emit(test.negated ? NotEqual : Equal, result, test.left, test.right);
    }
    return result;
  }
  const Register right = test.immediate ? integer(*test.immediate) : test.right;
  const Register result = destination(mark, target, basic(Kind::Bool));
  if (test.immediate && test.negated) {
    code_.emit(LessEqual, result, right, test.left);
    return result;
  }
  const Opcode by_family[] = {choose(test.relation, Equal, Less, LessEqual),
                              choose(test.relation, Equal, LessUnsigned, LessEqualUnsigned),
                              choose(test.relation, EqualFloat, LessFloat, LessEqualFloat),
                              choose(test.relation, EqualString, LessString, LessEqualString),
                              EqualInterface,
                              EqualValue};
  code_.emit(by_family[static_cast<size_t>(test.family)], result, test.left, right);
  if (test.family == Family::Memory) code_.extra(test.type);
  if (test.negated) code_.emit(XorImmediate, result, result, 1);
  return result;
}

Register Generator::comparison(Operator operation, const Operand& left, const Operand& right,
                               ExpressionId source, Target target) {
  const Register mark = code_.top();
  const Test test = prepare_test(operation, left, right);
  at(source);
  return test_value(test, mark, target);
}

void Generator::branch_on_comparison(Operator operation, const Operand& left, const Operand& right,
                                     ExpressionId source, bool when, Label label) {
  const Register mark = code_.top();
  if (is_equality(operation) && is_integer(left.type) && integer_constant(right) == 0 &&
      branch_on_bits(left, when == (operation == Operator::Equal), label)) {
    return code_.release(mark);
  }
  const Test test = prepare_test(operation, left, right);
  at(source);
  const bool holds = when != test.negated, equal = test.relation == Relation::Equal;
  const auto jump = [&](Opcode opcode) { code_.jump(opcode, test.left, test.right, label); };
  if (test.immediate && equal) {
    code_.jump(holds ? JumpIfEqualImmediate : JumpIfNotEqualImmediate, test.left, *test.immediate,
               label);
  } else if (test.immediate) {
    code_.jump(holds ? JumpIfLessImmediate : JumpIfGreaterImmediate, test.left,
               *test.immediate - (holds ? 0 : 1), label);
  } else if (test.family == Family::Signed || test.family == Family::Unsigned) {
    const bool sign = test.family == Family::Signed;
    const Opcode less = sign ? JumpIfLess : JumpIfLessUnsigned;
    const Opcode less_equal = sign ? JumpIfLessEqual : JumpIfLessEqualUnsigned;
    if (holds) {
      jump(choose(test.relation, JumpIfEqual, less, less_equal));
    } else {
      code_.jump(choose(test.relation, JumpIfNotEqual, less_equal, less), test.right, test.left,
                 label);
    }
  } else if (test.family == Family::Float) {
    // With a NaN, failing a < b does not mean b <= a.
    jump(holds ? choose(test.relation, JumpIfEqualFloat, JumpIfLessFloat, JumpIfLessEqualFloat)
               : choose(test.relation, JumpUnlessEqualFloat, JumpUnlessLessFloat,
                        JumpUnlessLessEqualFloat));
  } else if (test.family == Family::String && equal) {
    jump(holds ? JumpIfEqualString : JumpIfNotEqualString);
  } else {
    Test plain = test;
    plain.negated = false;
    code_.jump(holds ? JumpIfNotEqualImmediate : JumpIfEqualImmediate, test_value(plain, mark, {}),
               0, label);
  }
  code_.release(mark);
}

// Compares `x & mask` or `x % powerOfTwo` with zero in one instruction, if `tested` is either.
bool Generator::branch_on_bits(const Operand& tested, bool when_zero, Label label) {
  const auto* binary = options_.optimize ? pending<syntax::Binary>(tested) : nullptr;
  if (binary == nullptr) return false;
  std::optional<int64_t> mask = integer_constant(operand(binary->right));
  if (!mask || !fits_immediate(*mask)) return false;
  if (binary->operation == Operator::Remainder &&
      std::has_single_bit(static_cast<uint64_t>(*mask))) {
    --*mask;
  } else if (binary->operation != Operator::And) {
    return false;
  }
  code_.jump(when_zero ? JumpIfNoBits : JumpIfAnyBits, evaluate(binary->left),
             static_cast<int32_t>(*mask), label);
  return true;
}

// Jumps to `label` if the condition's value is `when`, and otherwise goes on.
void Generator::branch(ExpressionId condition, bool when, Label label) {
  const Operand value = operand(condition);
  if (const std::optional<int64_t> known = integer_constant(value)) {
    if ((*known != 0) == when) code_.jump(label);
    return;
  }
  const auto* negation = pending<syntax::Unary>(value);
  if (negation != nullptr && negation->operation == Operator::Not) {
    return branch(negation->operand, !when, label);
  }
  const auto* binary = pending<syntax::Binary>(value);
  if (binary != nullptr && !is_comparison(binary->operation)) {
    const bool decisive = binary->operation == Operator::LogicalOr;
    const Label skip = code_.new_label();
    branch(binary->left, decisive, decisive == when ? label : skip);
    branch(binary->right, when, label);
    return code_.bind(skip);
  }

  const Register mark = code_.top();
  const auto* call = pending<syntax::Call>(value);
  hoist_calls(value.id);
  if (binary != nullptr) {
    branch_on_comparison(binary->operation, operand(binary->left), operand(binary->right), value.id,
                         when, label);
  } else if (call == nullptr || !inline_branch(value.id, *call, when, label)) {
    code_.jump(when ? JumpIfNotEqualImmediate : JumpIfEqualImmediate, evaluate(value), 0, label);
  }
  code_.release(mark);
}

Register Generator::logical(ExpressionId id, Target target) {
  const Register result = destination(code_.top(), target, basic(Kind::Bool));
  const Label fails = code_.new_label(), done = code_.new_label();
  branch(id, false, fails);
  integer(1, {result});
  code_.jump(done);
  code_.bind(fails);
  integer(0, {result});
  code_.bind(done);
  return result;
}

}  // namespace minigo::codegen
