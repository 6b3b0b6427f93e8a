#include "compiler/lower/conditions.h"

#include "compiler/lower/expressions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

bool is_equality(Operator operation) {
  return operation == Operator::Equal || operation == Operator::NotEqual;
}

Condition integer_condition(Operator operation, bool has_sign) {
  switch (operation) {
    case Operator::Equal:
      return Condition::Equal;
    case Operator::NotEqual:
      return Condition::NotEqual;
    case Operator::Less:
      return has_sign ? Condition::Less : Condition::Below;
    case Operator::LessEqual:
      return has_sign ? Condition::LessEqual : Condition::BelowEqual;
    case Operator::Greater:
      return has_sign ? Condition::Greater : Condition::Above;
    default:
      return has_sign ? Condition::GreaterEqual : Condition::AboveEqual;
  }
}

ir::Test word_test(ir::Builder& code, Operator operation, Value x, Value y, bool has_sign) {
  const ir::Type type = code.function()[x].type;
  if (!ir::is_float(type)) return {integer_condition(operation, has_sign), x, y};
  if (type == ir::Type::Float32) {
    x = code.unary(Op::WidenFloat, x);
    y = code.unary(Op::WidenFloat, y);
  }
  if (is_equality(operation)) {
    return {operation == Operator::Equal ? Condition::FloatEqual : Condition::FloatNotEqual, x, y};
  }
  if (operation == Operator::Greater || operation == Operator::GreaterEqual) std::swap(x, y);
  const bool is_strict = operation == Operator::Less || operation == Operator::Greater;
  return {is_strict ? Condition::FloatLess : Condition::FloatLessEqual, x, y};
}

void require_equal(Body& body, const Operand& left, const Operand& right, BlockId otherwise);

void require_equal_members(Body& body, const Operand& left, const Operand& right,
                           BlockId otherwise) {
  const Type* type = left.type;
  const auto compare = [&](int64_t offset, const Type* member) {
    require_equal(body, left.member(offset, member), right.member(offset, member), otherwise);
  };
  if (type->size == 0) return;
  for (const runtime::Field& field : type->fields) {
    if (field.name.view() != "_") compare(static_cast<int64_t>(field.offset), field.type);
  }
  for (int64_t i = 0; type->kind == Kind::Array && i < type->length; ++i) {
    compare(i * size_of(type->element), type->element);
  }
}

void require_equal_interfaces(Body& body, const Operand& left, const Operand& right,
                              BlockId otherwise) {
  ir::Builder& code = body.code;
  const Value type = left.type_word();
  require(body, {Condition::Equal, type, assigned_to(body, right, left.type).type_word()},
          otherwise);
  const ir::Values equal =
      code.runtime(Operation::EqualInterfaces, {type, left.value_word(), right.value_word()},
                   {ir::Type::Integer});
  require(body, !code.is_zero(equal[0]), otherwise);
}

void require_equal(Body& body, const Operand& left, const Operand& right, BlockId otherwise) {
  ir::Builder& code = body.code;
  const Type* type = left.type;
  if (is_interface(type) && is_interface(right.type)) {
    require_equal_interfaces(body, left, right, otherwise);
  } else if (is_interface(right.type)) {
    require_equal(body, right, left, otherwise);
  } else if (is_interface(type)) {
    require(body, type_test(body, left, right.type), otherwise);
    require_equal(body, dynamic_value(body, left, right.type), right, otherwise);
  } else if (type->kind == Kind::String) {
    require_equal_strings(body, left, right, otherwise);
  } else if (!is_split(type)) {
    const Value x = left.only(), y = right.only();
    const ir::Values equal =
        type->plain_memory()
            ? code.runtime(Operation::EqualBytes, {x, y, code.integer(size_of(type))},
                           {ir::Type::Integer})
            : code.runtime(Operation::EqualValues, {code.descriptor(type), x, y},
                           {ir::Type::Integer});
    require(body, !code.is_zero(equal[0]), otherwise);
  } else if (is_aggregate(type)) {
    require_equal_members(body, left, right, otherwise);
  } else {
    for (size_t i = 0; i < left.words.size(); ++i) {
      require(body, word_test(code, Operator::Equal, left.words[i], right.words[i], true),
              otherwise);
    }
  }
}

// Whether one Test settles the comparison.
bool is_simple(Operator operation, const Operand& left, const Operand& right) {
  const auto is_word = [](const Operand& side) {
    return side.words.size() == 1 && !is_aggregate(side.type);
  };
  return !is_equality(operation) || (is_word(left) && is_word(right));
}

// Whatever can be nil has a first word that is then zero.
Operand first_word_of(Body& body, const Operand& value) {
  return {body.basic(Kind::Uintptr), {value.words[0]}};
}

std::pair<Operand, Operand> compared_operands(Body& body, const syntax::Binary& binary) {
  const bool left_is_nil = body.source.is_nil(binary.left);
  if (left_is_nil || body.source.is_nil(binary.right)) {
    const Operand word =
        first_word_of(body, evaluate(body, left_is_nil ? binary.right : binary.left));
    return {word, {word.type, {body.code.is_zero(word.only()).y}}};
  }
  Operand left = calls_or_receives(body.info(), binary.right) ? evaluate(body, binary.left)
                                                              : borrow_string(body, binary.left);
  return {std::move(left), borrow_string(body, binary.right)};
}

template <typename Branch>
Value truth_by_branching(Body& body, Branch branch) {
  ir::Builder& code = body.code;
  const ir::Variable truth = body.function.add_variable(ir::Type::Integer);
  const Fork fork{body.function.add_block(), body.function.add_block()};
  const BlockId done = body.function.add_block();
  branch(fork);
  for (const BlockId block : {fork.if_so, fork.if_not}) {
    code.set_block(block);
    code.set(truth, code.integer(block == fork.if_so ? 1 : 0));
    code.continue_in(done);
  }
  return code.get(truth);
}

}  // namespace

void require(Body& body, ir::Test test, BlockId otherwise) {
  const BlockId next = body.function.add_block();
  body.code.branch(test, next, otherwise);
  body.code.set_block(next);
}

ir::Test ordering_test(Body& body, Operator operation, const Operand& left, const Operand& right) {
  ir::Builder& code = body.code;
  if (left.type->kind != Kind::String) {
    return word_test(code, operation, left.only(), right.only(), is_signed(left.type));
  }
  const ir::Values order =
      code.runtime(Operation::CompareStrings,
                   {left.data(), left.length(), right.data(), right.length()}, {ir::Type::Integer});
  return word_test(code, operation, order[0], code.integer(0), true);
}

void branch_on_comparison(Body& body, Operator operation, const Operand& left, const Operand& right,
                          Fork fork) {
  if (is_simple(operation, left, right)) {
    return body.code.branch(ordering_test(body, operation, left, right), fork.if_so, fork.if_not);
  }
  if (operation == Operator::NotEqual) fork = !fork;
  require_equal(body, left, right, fork.if_not);
  body.code.jump(fork.if_so);
}

void branch_on_match(Body& body, const Operand& left, ExpressionId right, Fork fork) {
  if (body.source.is_nil(right)) {
    return body.code.branch(body.code.is_zero(left.words[0]), fork.if_so, fork.if_not);
  }
  hoist_calls(body, right);
  const Operand value = evaluate(body, right);
  body.origins.at(right);
  branch_on_comparison(body, Operator::Equal, left, value, fork);
}

void branch_on(Body& body, ExpressionId condition, Fork fork) {
  const auto* negation = body.pending<syntax::Unary>(condition);
  if (negation != nullptr && negation->operation == Operator::Not) {
    return branch_on(body, negation->operand, !fork);
  }
  const auto* binary = body.pending<syntax::Binary>(condition);
  if (binary != nullptr && binary->operation <= Operator::LogicalAnd) {
    const BlockId undecided = body.function.add_block();
    const bool is_or = binary->operation == Operator::LogicalOr;
    branch_on(body, binary->left,
              is_or ? Fork{fork.if_so, undecided} : Fork{undecided, fork.if_not});
    body.code.set_block(undecided);
    return branch_on(body, binary->right, fork);
  }
  hoist_calls(body, condition);
  if (binary == nullptr) {
    const Value truth = evaluate(body, condition).only();
    return body.code.branch(!body.code.is_zero(truth), fork.if_so, fork.if_not);
  }
  const auto [left, right] = compared_operands(body, *binary);
  body.origins.at(body.source.bare(condition));
  branch_on_comparison(body, binary->operation, left, right, fork);
}

Value truth_of(Body& body, ExpressionId id) {
  const auto& binary = body.file().get<syntax::Binary>(id);
  if (binary.operation <= Operator::LogicalAnd) {
    return truth_by_branching(body, [&](Fork fork) { branch_on(body, id, fork); });
  }
  const std::pair<Operand, Operand> sides = compared_operands(body, binary);
  body.origins.at(id);
  if (is_simple(binary.operation, sides.first, sides.second)) {
    return body.code.compare(ordering_test(body, binary.operation, sides.first, sides.second));
  }
  return truth_by_branching(body, [&](Fork fork) {
    branch_on_comparison(body, binary.operation, sides.first, sides.second, fork);
  });
}

}  // namespace minigo::lower
