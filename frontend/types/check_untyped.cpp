// Gives untyped expressions the type that their context asks for.
//
// A constant changes type on the spot. An untyped expression that is not constant, such as
// `1<<n + 2`, passes its final type down to its operands, which may only then prove wrong.
#include "frontend/types/check.h"

namespace minigo::types {
namespace {

// For an operand that is not nil, and an underlying type.
Fit fit_underlying(Operand& x, const Type* underlying) {
  if (!underlying->is<Basic>()) return Fit::Mismatch;
  if (x.is_constant()) return fit_constant(x, underlying);
  const BasicFlags family = is_boolean(x.type) ? kBoolean : is_string(x.type) ? kString : kNumeric;
  return has_flags(underlying, family) ? Fit::Fits : Fit::Mismatch;
}

bool fits_every_term(const Operand& x, const Type* parameter) {
  return all_underlying(parameter, [&](const Type* underlying) {
    Operand copy = x;
    if (!underlying->is<Interface>()) return fit_underlying(copy, underlying) == Fit::Fits;
    return underlying->as<Interface>()->type_set().is_all();
  });
}

void set_final_constant_type(Environment& env, ExpressionId id, ExpressionInfo& entry,
                             const Type* type) {
  Operand x{Mode::Constant, entry.type, *entry.constant, id};
  if (is_type_parameter(type)) {
    if (!fits_every_term(x, type)) report_unfit_operand(env, x, type, Fit::Mismatch);
    return;
  }
  report_unfit_operand(env, x, type, fit_constant(x, type));
  const bool is_unchanged =
      x.value.kind() == entry.constant->kind() && x.value.kind() <= ConstantKind::Int;
  if (!is_unchanged) entry.constant = env.context.intern(x.value);
}

// The operand that has the type of `id`, after any other such operand has been settled.
ExpressionId pass_down(Environment& env, ExpressionId id, const Type* type) {
  if (const auto* parenthesized = env.file.get_if<syntax::Parenthesized>(id))
    return parenthesized->inner;
  if (const auto* unary = env.file.get_if<syntax::Unary>(id)) return unary->operand;
  const auto* binary = env.file.get_if<syntax::Binary>(id);
  if (binary == nullptr) return ExpressionId::None;
  const Operator operation = binary->operation;
  if (precedence(operation) == precedence(Operator::Equal)) return ExpressionId::None;
  if (operation != Operator::ShiftLeft && operation != Operator::ShiftRight)
    set_final_type(env, binary->right, type);
  return binary->left;
}

}  // namespace

Fit fit_constant(Operand& x, const Type* type) {
  const auto* basic = type->under<Basic>();
  if (basic == nullptr) return Fit::Mismatch;
  if (!is_valid(basic)) return Fit::Fits;
  if (std::optional<ConstantValue> value = represent(x.value, basic->basic_kind)) {
    x.value = std::move(*value);
    return Fit::Fits;
  }
  if (!is_numeric(x.type) || !is_numeric(basic)) return Fit::Mismatch;
  return is_integer(basic) && !is_integer(x.type) ? Fit::Truncated : Fit::Overflows;
}

void set_final_type(Environment& env, ExpressionId id, const Type* type) {
  while (id != ExpressionId::None) {
    ExpressionInfo& entry = env.info.edit(id);
    if (entry.type == nullptr || !is_untyped(entry.type)) return;
    if (entry.untyped_shift_operand && !all_have_flags(type, kInteger)) {
      env.error(id, "invalid operation: shifted operand {} (type {}) must be integer", id, type);
      return;
    }
    if (entry.mode == Mode::Constant) set_final_constant_type(env, id, entry, type);
    entry.type = type;
    id = entry.mode == Mode::Constant ? ExpressionId::None : pass_down(env, id, type);
  }
}

Fit try_implicit_conversion(Environment& env, Operand& x, const Type* target) {
  if (!is_untyped(x.type) || !is_valid(target->underlying())) return Fit::Fits;
  if (is_untyped(target)) {
    const Type* larger = larger_untyped(x.type, target);
    if (larger == nullptr) return Fit::Mismatch;
    if (x.is_constant()) fit_constant(x, larger);
    x.type = larger;
    return Fit::Fits;
  }
  if (x.is_nil()) {
    if (!has_nil(target)) return Fit::Mismatch;
  } else if (is_type_parameter(target)) {
    if (!fits_every_term(x, target)) return Fit::Mismatch;
  } else {
    if (const auto* interface = target->under<Interface>()) {
      if (!interface->type_set().is_all()) return Fit::Mismatch;
      target = default_type(x.type);
    }
    if (const Fit fit = fit_underlying(x, target->underlying()); fit != Fit::Fits) return fit;
  }
  set_final_type(env, x.id, x.type = target);
  return Fit::Fits;
}

bool report_unfit_operand(const Environment& env, const Operand& x, const Type* target, Fit fit) {
  if (fit == Fit::Fits) return true;
  return env.error(x,
                   fit == Fit::Truncated   ? "{} truncated to {}"
                   : fit == Fit::Overflows ? "{} overflows {}"
                                           : "cannot convert {} to type {}",
                   x, is_type_parameter(target) ? target : target->underlying());
}

bool convert_implicitly(Environment& env, Operand& x, const Type* target) {
  if (x.valid() && report_unfit_operand(env, x, target, try_implicit_conversion(env, x, target)))
    return true;
  x = {.id = x.id};
  return false;
}

}  // namespace minigo::types
