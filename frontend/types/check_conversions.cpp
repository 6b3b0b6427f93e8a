// Explicit conversions.
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

bool is_code_point_conversion(const Operand& x, const Type* type) {
  return is_integer(x.type) && is_string(type);
}

Operand convert_constant(Environment& env, const Operand& x, const Type* type) {
  if (is_code_point_conversion(x, type))
    return {Mode::Constant, type, code_point_to_string(x.value)};
  Operand converted = x;
  if (fit_constant(converted, type) == Fit::Fits) {
    set_final_type(env, x.id, type);
    return {Mode::Constant, type, converted.value};
  }
  if (is_integer(x.type) && is_integer(type))
    return env.error(x, "constant {} overflows {}", x.value.short_string(), type);
  if (const ConstantValue whole = x.value.to_int_kind(); is_integer(type) && !whole.is_unknown())
    converted.value = whole;
  return env.error(x, "cannot convert {} to type {}", converted, type);
}

// The result is no constant, since its type is not known yet.
Operand convert_constant_generically(Environment& env, Operand x, const Type* parameter) {
  Explanation why = env.explanation();
  const bool suits_all = all_underlying(parameter, [&](const Type* term) {
    Operand copy = x;
    if (is_string(x.type) && (is_byte_slice(term) || is_rune_slice(term))) return true;
    if (is_code_point_conversion(x, term) || fit_constant(copy, term) == Fit::Fits) return true;
    why.text =
        is_integer(x.type) && is_integer(term)
            ? env.text("constant {} overflows {} (in {})", x.value.short_string(), term, parameter)
            : env.text("cannot convert {} to type {} (in {})", x, term, parameter);
    return false;
  });
  if (!suits_all) {
    if (why.text.empty()) why.text = env.text("{} does not contain specific types", parameter);
    x.mode = Mode::Value;
    return env.error(x, "cannot convert {} to type {}: {}", x, parameter, why.text);
  }
  if (try_implicit_conversion(env, x, parameter) != Fit::Fits)
    set_final_type(env, x.id, default_type(x.type));
  return {Mode::Value, parameter};
}

Operand convert_value(Environment& env, Operand x, const Type* type) {
  if (is_untyped(x.type) && !is_interface(type) &&
      try_implicit_conversion(env, x, type) == Fit::Fits) {
    return {Mode::Value, type};
  }
  Explanation why = env.explanation();
  if (!convertible(default_type(x.type), type,
                   is_untyped(x.type) && is_interface(type) ? nullptr : &why) ||
      (x.is_nil() && !has_nil(type))) {
    return env.error(x, "cannot convert {} to type {}{}", x, type, after_colon(why));
  }
  set_final_type(env, x.id, x.is_nil() || is_string(type) ? type : default_type(x.type));
  return {Mode::Value, type};
}

}  // namespace

Operand check_conversion(Environment& env, const Type* type, const syntax::Call& node) {
  const Expressions arguments = env.file[node.arguments];
  if (lacks_type_arguments(type)) {
    use(env, arguments);
    return env.error(node.function, "cannot use generic type {} without instantiation",
                     node.function);
  }
  if (arguments.empty())
    return env.error(node.function, "missing argument in conversion to {}", type);
  if (arguments.size() > 1) {
    use(env, arguments);
    return env.error(arguments.back(), "too many arguments in conversion to {}", type);
  }
  const Operand x = check_value(env, arguments.front());
  if (!x.valid()) return {};
  if (!is_valid(type->underlying())) {
    require_complete(env, type);
    return {};
  }
  if (is_interface(type) && !type_set_of(type)->is_method_set()) {
    return env.error(node.function,
                     "cannot use interface {} in conversion (contains specific type constraints or "
                     "is comparable)",
                     type);
  }
  if (node.has_ellipsis) return env.error(x, "invalid use of ... in conversion to {}", type);
  if (x.is_constant() && has_flags(type, kConstantType)) return convert_constant(env, x, type);
  if (x.is_constant() && is_type_parameter(type)) return convert_constant_generically(env, x, type);
  return convert_value(env, x, type);
}

}  // namespace minigo::types
