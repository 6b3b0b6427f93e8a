// Calls of the built-in functions of package unsafe.
#include "frontend/types/check.h"
#include "frontend/types/sizes.h"

namespace minigo::types {
namespace {

// A size, an alignment or an offset within `type`, which is constant unless the layout is generic.
template <class Measure>
Operand measurement(Environment& env, const Operand& x, const Type* type, const Measure& measure) {
  const Type* result = basic_type(BasicKind::Uintptr);
  if (!require_complete(env, type)) return {};
  if (has_variable_size(type)) return {Mode::Value, result};
  const int64_t bytes = measure(type);
  if (bytes == kTooLarge) return env.error(x, "{} is too large", x);
  return {Mode::Constant, result, ConstantValue::of_int(bytes)};
}

template <class Kind>
const Type* element_of(const Environment& env, const Operand& x, std::string_view kind) {
  const Type* core = core_type(x.type);
  if (core != nullptr && core->is<Kind>()) return core->as<Kind>()->element;
  return env.error(x, "invalid argument: {} is not a {}", x, kind);
}

}  // namespace

Operand check_unsafe_builtin(Environment& env, BuiltinKind kind, std::vector<Operand>& arguments) {
  Operand& x = arguments.front();
  const auto value_if = [](bool is_error_free, const Type* type) {
    return is_error_free ? Operand{Mode::Value, type} : Operand();
  };
  const auto has_length = [&] {
    return require_index(env, arguments[1], "length", kind == BuiltinKind::Add);
  };
  const Type* pointer = basic_type(BasicKind::UnsafePointer);
  const Type* string = basic_type(BasicKind::String);
  switch (kind) {
    case BuiltinKind::Add:
      return value_if(assign(env, x, pointer, "argument to unsafe.Add") && has_length(), pointer);
    case BuiltinKind::Alignof:
      if (!assign(env, x, nullptr, "argument to unsafe.Alignof")) return {};
      return measurement(env, x, x.type, alignment_of);
    case BuiltinKind::Sizeof:
      if (!assign(env, x, nullptr, "argument to unsafe.Sizeof")) return {};
      return measurement(env, x, x.type, size_of);
    case BuiltinKind::Slice: {
      const Type* element = element_of<Pointer>(env, x, "pointer");
      return value_if(is_valid(element) && has_length(), env.context.slice_of(element));
    }
    case BuiltinKind::SliceData: {
      const Type* element = element_of<Slice>(env, x, "slice");
      return value_if(is_valid(element), env.context.pointer_to(element));
    }
    case BuiltinKind::String:
      return value_if(
          assign(env, x, env.context.pointer_to(byte_type()), "argument to unsafe.String") &&
              has_length(),
          string);
    default:
      return value_if(assign(env, x, string, "argument to unsafe.StringData"),
                      env.context.pointer_to(byte_type()));
  }
}

Operand check_offsetof(Environment& env, ExpressionId argument) {
  const ExpressionId id = env.file.unparenthesized(argument);
  const auto* selector = env.file.get_if<syntax::Selector>(id);
  if (!check_value(env, argument).valid()) return {};
  const Selection* selection = env.info.selection_of(id);
  if (selection == nullptr)
    return env.error(argument, "invalid argument: {} is not a selector expression", argument);
  if (selection->kind != SelectionKind::Field)
    return env.error(argument, "invalid argument: {} is a method value", argument);

  const ExpressionInfo& operand = env.info[selector->operand];
  const auto* pointer = operand.type->under<Pointer>();
  const Type* base = pointer != nullptr ? pointer->element : operand.type;
  const Type* holder = base;
  for (const int index : selection->path) {
    const auto* structure = holder->under<Struct>();
    if (structure == nullptr) {
      return env.error(argument, "invalid argument: field {} is embedded via a pointer in {}",
                       selector->name, base);
    }
    holder = structure->fields[index]->type;
  }
  return measurement(env, {operand.mode, operand.type, {}, selector->operand}, base,
                     [&](const Type* type) { return offset_of(type, selection->path); });
}

}  // namespace minigo::types
