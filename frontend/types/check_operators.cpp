// Unary and binary operators.
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

// The types that an arithmetic or logical operator is defined on.
BasicFlags domain_of(Operator operation) {
  switch (operation) {
    case Operator::Add:
      return kNumeric | kString;
    case Operator::Subtract:
    case Operator::Multiply:
    case Operator::Divide:
    case Operator::Plus:
    case Operator::Negate:
      return kNumeric;
    case Operator::LogicalAnd:
    case Operator::LogicalOr:
    case Operator::Not:
      return kBoolean;
    default:
      return kInteger;
  }
}

bool require_defined(const Environment& env, const Operand& x, Operator operation) {
  return all_have_flags(x.type, domain_of(operation)) ||
         env.error(x, "invalid operation: operator {} not defined on {}", operation, x);
}

ConstantOperator constant_operator(Operator operation, const Type* type) {
  switch (operation) {
    case Operator::Add:
      return ConstantOperator::Add;
    case Operator::Subtract:
      return ConstantOperator::Subtract;
    case Operator::Multiply:
      return ConstantOperator::Multiply;
    case Operator::Divide:
      return is_integer(type) ? ConstantOperator::IntegerDivide : ConstantOperator::Divide;
    case Operator::Remainder:
      return ConstantOperator::Remainder;
    case Operator::And:
      return ConstantOperator::And;
    case Operator::Or:
      return ConstantOperator::Or;
    case Operator::Xor:
      return ConstantOperator::Xor;
    case Operator::AndNot:
      return ConstantOperator::AndNot;
    case Operator::LogicalAnd:
      return ConstantOperator::LogicalAnd;
    default:
      return ConstantOperator::LogicalOr;
  }
}

std::optional<Comparison> comparison_of(Operator operation) {
  switch (operation) {
    case Operator::Equal:
      return Comparison::Equal;
    case Operator::NotEqual:
      return Comparison::NotEqual;
    case Operator::Less:
      return Comparison::Less;
    case Operator::LessEqual:
      return Comparison::LessEqual;
    case Operator::Greater:
      return Comparison::Greater;
    case Operator::GreaterEqual:
      return Comparison::GreaterEqual;
    default:
      return std::nullopt;
  }
}

std::string_view overflow_name(Operator operation) {
  switch (operation) {
    case Operator::Add:
      return "addition ";
    case Operator::Subtract:
      return "subtraction ";
    case Operator::Multiply:
      return "multiplication ";
    case Operator::Xor:
      return "bitwise XOR ";
    case Operator::Complement:
      return "bitwise complement ";
    case Operator::ShiftLeft:
      return "shift ";
    default:
      return "";
  }
}

// One application of an operator. `id` is None for the operation within `x op= y`.
struct Operation {
  Operator kind;
  ExpressionId id;
  Position position;
};

Operand constant_result(const Environment& env, const Operation& operation, const Type* type,
                        ConstantValue value) {
  Operand x{Mode::Constant, type, std::move(value), operation.id};
  if (x.value.is_unknown()) {
    env.error(operation.position, "constant result is not representable");
  } else if (!is_untyped(type)) {
    const Fit fit = fit_constant(x, type);
    if (operation.id != ExpressionId::None && !report_unfit_operand(env, x, type, fit)) return {};
  } else if (x.value.bit_length() > kMaxConstantBits) {
    env.error(operation.position, "constant {}overflow", overflow_name(operation.kind));
    x.value = {};
  }
  return x;
}

Operand check_address(Environment& env, ExpressionId operand) {
  const Operand x = check_value(env, operand);
  if (!x.valid()) return {};
  if (x.mode != Mode::Variable &&
      env.file.get_if<syntax::CompositeLiteral>(env.file.unparenthesized(operand)) == nullptr) {
    return env.error(x, "invalid operation: cannot take address of {}", x);
  }
  note_address_taken(env, operand);
  return {Mode::Value, env.context.pointer_to(x.type)};
}

Operand check_dereference(Environment& env, ExpressionId operand) {
  const Operand x = check_value_or_type(env, operand);
  if (!x.valid()) return {};
  if (x.mode == Mode::Type) {
    require_variable_type(env, operand, x.type);
    return {Mode::Type, env.context.pointer_to(x.type)};
  }
  const Type* element = nullptr;
  bool are_alike = true;
  const bool are_pointers = all_underlying(x.type, [&](const Type* underlying) {
    const auto* pointer = underlying->as<Pointer>();
    if (pointer == nullptr) return false;
    are_alike &= element == nullptr || identical(element, pointer->element);
    element = pointer->element;
    return true;
  });
  if (!are_pointers) return env.error(x, "invalid operation: cannot indirect {}", x);
  if (!are_alike)
    return env.error(x, "invalid operation: pointers of {} must have identical base types", x);
  return {Mode::Variable, element};
}

bool require_shift_count(Environment& env, Operand& count) {
  if (count.is_constant() && count.value.to_int_kind().sign() < 0)
    return env.error(count, "invalid operation: negative shift count {}", count);
  if (is_untyped(count.type)) return convert_implicitly(env, count, basic_type(BasicKind::Uint));
  return all_have_flags(count.type, kInteger) ||
         env.error(count, "invalid operation: shift count {} must be integer", count);
}

Operand check_shift(Environment& env, const Operand& x, const Operation& operation, Operand count) {
  const bool is_untyped_whole =
      x.is_constant() && is_untyped(x.type) && !x.value.to_int_kind().is_unknown();
  if (!is_untyped_whole && !all_have_flags(x.type, kInteger))
    return env.error(x, "invalid operation: shifted operand {} must be integer", x);
  Operand written_count = count;
  written_count.value = count.value.to_int_kind();
  if (!require_shift_count(env, count)) return {};
  if (!x.is_constant() || !count.is_constant()) {
    if (is_untyped_whole) env.info.edit(x.id).untyped_shift_operand = true;
    return {Mode::Value, x.type};
  }
  const Type* type = is_integer(x.type) ? x.type : basic_type(BasicKind::UntypedInt);
  if (x.value.is_unknown() || count.value.is_unknown()) return {Mode::Constant, type};
  const uint64_t bits = count.value.to_uint64().value_or(UINT64_MAX);
  if (bits > kMaxConstantShift)
    return env.error(count, "invalid operation: invalid shift count {}", written_count);
  return constant_result(env, operation, type,
                         operation.kind == Operator::ShiftLeft ? shift_left(x.value, bits)
                                                               : shift_right(x.value, bits));
}

// Whether it is worth trying to give one operand the type of the other.
bool may_mix(const Operand& x, const Operand& y) {
  if (!is_untyped(x.type) && !is_untyped(y.type)) return false;
  if (all_have_flags(x.type, kNumeric) != all_have_flags(y.type, kNumeric)) return false;
  if (is_interface(x.type) || is_interface(y.type)) return true;
  for (const BasicFlags family : {kBoolean, kString}) {
    if (all_have_flags(x.type, family) != all_have_flags(y.type, family)) return false;
  }
  if (x.is_nil()) return has_nil(y.type);
  if (y.is_nil()) return has_nil(x.type);
  return x.type->under<Pointer>() == nullptr && y.type->under<Pointer>() == nullptr;
}

// Why a comparison is not allowed, and which operand is to blame.
struct ComparisonError {
  const Operand* bad_operand = nullptr;
  std::string reason;
};

ComparisonError operator_undefined(const Environment& env, const Operand& bad_operand,
                                   Operator operation, const Operand& x, const Operand& y) {
  if (is_type_parameter(x.type) || is_type_parameter(y.type)) {
    const Operand& generic = is_type_parameter(x.type) ? x : y;
    return {&generic,
            env.text("type parameter {} cannot use operator {}", generic.type, operation)};
  }
  const std::string_view kind = kind_name(bad_operand.type->underlying());
  return {&bad_operand, env.text("operator {} not defined on {}", operation,
                                 kind.empty() ? Word(bad_operand.type) : Word(kind))};
}

ComparisonError object_to_equality(const Environment& env, const Operand& x, Operator operation,
                                   const Operand& y) {
  if (x.is_nil() || y.is_nil()) {
    return has_nil(x.is_nil() ? y.type : x.type) && !(x.is_nil() && y.is_nil())
               ? ComparisonError()
               : operator_undefined(env, y, operation, x, y);
  }
  for (const Operand* each : {&x, &y}) {
    Explanation why = env.explanation();
    if (comparable(each->type, &why)) continue;
    if (!why.text.empty()) return {each, why.text};
    return {each, env.text("{} can only be compared to nil", kind_name(each->type->underlying()))};
  }
  return {};
}

ComparisonError object_to_comparison(const Environment& env, const Operand& x, Operator operation,
                                     const Operand& y) {
  if (!assignable(x.type, y.type) && !assignable(y.type, x.type)) {
    return {&y, env.text("mismatched types {} and {}", x.type, y.type)};
  }
  if (operation == Operator::Equal || operation == Operator::NotEqual)
    return object_to_equality(env, x, operation, y);
  for (const Operand* each : {&x, &y}) {
    if (!all_have_flags(each->type, kOrdered))
      return operator_undefined(env, *each, operation, x, y);
  }
  return {};
}

Operand check_comparison(Environment& env, Operand x, Operator operation, Operand y) {
  if (const ComparisonError objection = object_to_comparison(env, x, operation, y);
      objection.bad_operand) {
    return env.error(*objection.bad_operand, "invalid operation: {} {} {} ({})", x.id, operation,
                     y.id, objection.reason);
  }
  const Type* boolean = basic_type(BasicKind::UntypedBool);
  if (x.is_constant() && y.is_constant()) {
    if (x.value.is_unknown() || y.value.is_unknown()) return {Mode::Constant, boolean};
    return {Mode::Constant, boolean,
            ConstantValue::of_bool(compare(x.value, *comparison_of(operation), y.value))};
  }
  set_final_type(env, x.id, default_type(x.type));
  set_final_type(env, y.id, default_type(y.type));
  return {Mode::Value, boolean};
}

// A complex divisor is squared on the way, so a tiny one is as good as zero.
bool is_zero_divisor(const Operand& y) {
  if (!y.is_constant()) return false;
  const ConstantValue divisor =
      is_complex(y.type) ? binary_operation(y.value, ConstantOperator::Multiply, y.value) : y.value;
  return !divisor.is_unknown() && divisor.sign() == 0;
}

Operand check_arithmetic(Environment& env, const Operand& x, const Operation& operation,
                         const Operand& y) {
  if (!identical(x.type, y.type)) {
    if (operation.id != ExpressionId::None) {
      return env.error(operation.id, "invalid operation: {} (mismatched types {} and {})",
                       operation.id, x.type, y.type);
    }
    return env.error(x, "invalid operation: {} {}= {} (mismatched types {} and {})", x.id,
                     operation.kind, y.id, x.type, y.type);
  }
  if (!require_defined(env, x, operation.kind)) return {};
  const bool divides = operation.kind == Operator::Divide || operation.kind == Operator::Remainder;
  if (divides && is_zero_divisor(y) && (x.is_constant() || all_have_flags(x.type, kInteger))) {
    return env.error(y, "invalid operation: division by zero");
  }
  if (!x.is_constant() || !y.is_constant()) return {Mode::Value, x.type};
  if (x.value.is_unknown() || y.value.is_unknown()) return {Mode::Constant, x.type};
  return constant_result(
      env, operation, x.type,
      binary_operation(x.value, constant_operator(operation.kind, x.type), y.value));
}

}  // namespace

const Type* check_channel(Environment& env, const Operand& x, bool sending, Place place) {
  const std::string_view action = sending ? "send to" : "receive from";
  const auto forbidden = sending ? ChannelDirection::ReceiveOnly : ChannelDirection::SendOnly;
  Explanation why = env.explanation();
  const bool all_allow = all_underlying(x.type, [&](const Type* underlying) {
    const auto* channel = underlying->as<Channel>();
    if (channel != nullptr && channel->direction != forbidden) return true;
    const char* fault = channel == nullptr ? "non-" : sending ? "receive-only " : "send-only ";
    why.text = env.text("{}channel {}", fault, is_type_parameter(x.type) ? underlying : x.type);
    return false;
  });
  if (const Type* core = all_allow ? core_type(x.type, &why) : nullptr)
    return core->as<Channel>()->element;
  if (!is_type_parameter(x.type))
    return env.error(place, "invalid operation: cannot {} {} {}", action, why.text, x);
  return env.error(place, "invalid operation: cannot {} {}: {}", action, x,
                   why.text.empty() ? "no specific channel type" : why.text);
}

Operand check_unary(Environment& env, ExpressionId id) {
  const auto [kind, operand] = env.file.get<syntax::Unary>(id);
  if (kind == Operator::Address) return check_address(env, operand);
  if (kind == Operator::Dereference) return check_dereference(env, operand);
  const Operand x = check_value(env, operand);
  if (!x.valid()) return {};
  if (kind == Operator::Receive) {
    ++env.calls_and_receives;
    return {Mode::CommaOk, check_channel(env, x, false, x)};
  }
  if (kind == Operator::Tilde) {
    return env.error(id, "cannot use ~ outside of interface or type constraint{}",
                     all_have_flags(x.type, kInteger) ? " (use ^ for bitwise complement)" : "");
  }
  if (!require_defined(env, x, kind)) return {};
  if (!x.is_constant()) return {Mode::Value, x.type};
  if (x.value.is_unknown() || kind == Operator::Plus) return x;
  const int unsigned_bits = is_unsigned(x.type) ? 8 * x.type->under<Basic>()->size : 0;
  return constant_result(env, {kind, id, env.file[id].position}, x.type,
                         kind == Operator::Negate ? negate(x.value)
                         : kind == Operator::Not  ? logical_not(x.value)
                                                  : complement(x.value, unsigned_bits));
}

bool match_types(Environment& env, Operand& x, Operand& y) {
  if (!may_mix(x, y)) return true;
  return convert_implicitly(env, x, y.type) && convert_implicitly(env, y, x.type);
}

Operand check_operation(Environment& env, Operand x, Operator kind, Operand y, ExpressionId id,
                        Position position) {
  if (!x.valid() || !y.valid()) return {};
  if (!is_valid(x.type->underlying()) || !is_valid(y.type->underlying())) return {};
  const Operation operation{kind, id, position};
  if (kind == Operator::ShiftLeft || kind == Operator::ShiftRight)
    return check_shift(env, x, operation, std::move(y));
  if (!match_types(env, x, y)) return {};
  if (comparison_of(kind)) return check_comparison(env, std::move(x), kind, std::move(y));
  return check_arithmetic(env, x, operation, y);
}

// `a + b + c + ...` leans left, and is followed down in a loop, however long it is.
Operand check_binary(Environment& env, ExpressionId id) {
  std::vector<ExpressionId> above;
  for (const syntax::Binary* node; (node = env.file.get_if<syntax::Binary>(id)) != nullptr;) {
    above.push_back(id);
    id = node->left;
  }
  for (Operand x = check_value(env, id);; above.pop_back()) {
    id = above.back();
    const auto& node = env.file.get<syntax::Binary>(id);
    x = check_operation(env, std::move(x), node.operation, check_value(env, node.right), id,
                        env.file[id].position);
    if (above.size() == 1) return x;
    x = record(env, id, std::move(x));
  }
}

bool check_case_comparison(Environment& env, Operand value, Operand tag) {
  const ComparisonError objection = object_to_comparison(env, value, Operator::Equal, tag);
  if (objection.bad_operand == nullptr) return true;
  return env.error(value, "invalid case {} in switch on {} ({})", value.id,
                   tag.id != ExpressionId::None ? Word(tag.id) : Word("true"), objection.reason);
}

}  // namespace minigo::types
