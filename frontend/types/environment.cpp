#include "frontend/types/environment.h"

#include <fmt/args.h>

#include "frontend/types/type_set.h"

namespace minigo::types {
namespace {

std::string_view mode_name(Mode mode) {
  switch (mode) {
    case Mode::Invalid:
      return "invalid operand";
    case Mode::NoValue:
      return "no value";
    case Mode::Builtin:
      return "built-in";
    case Mode::Type:
      return "type";
    case Mode::Constant:
      return "constant";
    case Mode::Variable:
      return "variable";
    case Mode::MapIndex:
      return "map index expression";
    case Mode::CommaOk:
      return "comma, ok expression";
    default:
      return "value";
  }
}

std::string_view name_in_package(const Basic* type) {
  return type->basic_kind == BasicKind::UnsafePointer ? "Pointer" : type->name;
}

// " of struct type T", " of type P constrained by any" and the like.
std::string type_clause(const Environment& env, const Type* type) {
  if (!is_valid(type)) return " with invalid type";
  if (const auto* parameter = type->as<TypeParameter>()) {
    return env.text(" of type {} constrained by {}{}", type,
                    parameter->constraint != nullptr ? parameter->constraint : invalid_type(),
                    parameter->type_set().is_empty() ? " with empty type set" : "");
  }
  std::string kind = is_generic(type) ? "generic " : "";
  if (type->kind == TypeKind::Named || type->kind == TypeKind::Alias) {
    const auto* basic = type->under<Basic>();
    kind += basic != nullptr ? name_in_package(basic) : kind_name(type->underlying());
    kind += ' ';
  }
  return env.text(" of {}type {}", kind, type);
}

std::string describe(const Environment& env, const Operand& x) {
  if (x.is_nil()) return is_untyped(x.type) ? "nil" : env.text("nil (of type {})", x.type);
  const bool has_type =
      x.valid() && x.mode != Mode::NoValue && x.mode != Mode::Builtin && x.mode != Mode::Type;
  const std::string source =
      x.id != ExpressionId::None ? syntax::to_string(env.file, x.id) : x.value.short_string();
  std::string what(mode_name(x.mode));
  if (x.is_constant() && x.value.short_string() != source) what += ' ' + x.value.short_string();
  if (has_type) {
    what = is_untyped(x.type) ? env.text("{} {}", x.type, what) : what + type_clause(env, x.type);
  }
  return fmt::format("{} ({})", source, what);
}

std::string text_of(const Environment& env, const Word& word) {
  if (const auto* operand = std::get_if<const Operand*>(&word.what))
    return describe(env, **operand);
  if (const auto* type = std::get_if<const Type*>(&word.what))
    return type_string(*type, env.package);
  if (const auto* id = std::get_if<ExpressionId>(&word.what)) return to_string(env.file, *id);
  if (const auto* position = std::get_if<Position>(&word.what))
    return to_string(env.file.locate(*position));
  if (const auto* number = std::get_if<int64_t>(&word.what)) return std::to_string(*number);
  return std::string(std::get<std::string_view>(word.what));
}

// Whether a message mentions an invalid operand or type. It then only follows from an earlier
// error.
bool is_follow_on(std::string_view message) {
  message.remove_prefix(1);
  return message.find("invalid type") != message.npos ||
         message.find("invalid operand") != message.npos;
}

}  // namespace

Environment::Environment(Checking& state, FileInfo* file_info)
    : checking(state),
      context(state.context),
      package_state(state.state_of(file_info->package)),
      package(file_info->package),
      info(*static_cast<FileState*>(file_info)),
      file(file_info->file),
      scope(file_info->scope) {}

Environment::Environment(Checking& state, const Object* declared)
    : Environment(state, declared->declaration->info) {
  declaration = &state_of(declared);
}

Environment Environment::nested() const {
  Environment inner = *this;
  inner.scope = context.new_scope(scope);
  return inner;
}

void Environment::record_declaration(ExpressionId name, Object* object) const {
  ExpressionInfo& entry = info.edit(name);
  entry.object = object;
  entry.declares = true;
}

bool Environment::declare(Object* object) const {
  if (is_at_prompt() && object->name != "_") {
    package_state.bindings->push_back({scope->replace(object), object});
    return true;
  }
  const Object* other = object->name != "_" ? scope->insert(object) : nullptr;
  if (other == nullptr) return true;
  error(object->position, "{} redeclared in this block", object->name);
  note(other, "other declaration of {}", other->name);
  return false;
}

void Environment::depend_on(Object* object) const {
  if (declaration == nullptr || package_state.is_library) return;
  // Go 1.26 sees no dependency through a method of a generic type, so programs may have such
  // cycles.
  if (const auto* method = object->as<Function>(); method != nullptr && method->origin != nullptr)
    return;
  if (object->declaration != nullptr && object->package == package)
    declaration->dependencies.push_back(object);
}

void Environment::postpone(Action action) const {
  if (package_state.is_library && body == nullptr) {
    declaration->postponed.push_back(std::move(action));
  } else {
    checking.add_waiting(std::move(action));
  }
}

Position Environment::position_of(Place place) const {
  if (const auto* id = std::get_if<ExpressionId>(&place.where)) return file.start_of(*id);
  if (const auto* id = std::get_if<StatementId>(&place.where)) return file.start_of(*id);
  return std::get<Position>(place.where);
}

std::string Environment::compose(std::string_view format, std::initializer_list<Word> words) const {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const Word& word : words) arguments.push_back(text_of(*this, word));
  return fmt::vformat(format, arguments);
}

void Environment::report(Place place, std::string_view format,
                         std::initializer_list<Word> words) const {
  std::string message = compose(format, words);
  checking.dropped_error = !checking.diagnostics.empty() && is_follow_on(message);
  if (checking.dropped_error) return;
  checking.diagnostics.add(file, error_position.value_or(position_of(place)), std::move(message));
}

void Environment::add_note(const syntax::File* where, Position position,
                           std::string_view message) const {
  if (!checking.dropped_error && where != nullptr)
    checking.diagnostics.add_note(*where, position, message);
}

void Environment::note_at(Place place, std::string_view message) const {
  add_note(&file, position_of(place), message);
}

std::string after_colon(const Explanation& why) { return why.text.empty() ? "" : ": " + why.text; }

std::string_view kind_name(const Type* underlying) {
  switch (underlying->kind) {
    case TypeKind::Pointer:
      return "pointer";
    case TypeKind::Slice:
      return "slice";
    case TypeKind::Array:
      return "array";
    case TypeKind::Map:
      return "map";
    case TypeKind::Channel:
      return "chan";
    case TypeKind::Struct:
      return "struct";
    case TypeKind::Signature:
      return "func";
    case TypeKind::Interface:
      return "interface";
    default:
      return "";
  }
}

std::string summary(const Environment& env, const TypeList& types, bool variadic) {
  std::string text;
  for (size_t i = 0; i < types.size(); ++i) {
    const Type* type = types[i];
    if (i > 0) text += ", ";
    if (variadic && i + 1 == types.size() && type->is<Slice>()) {
      text += env.text("...{}", type->as<Slice>()->element);
    } else if (!is_valid(type)) {
      text += "unknown type";
    } else if (is_untyped(type)) {
      text += is_numeric(type)   ? "number"
              : is_boolean(type) ? "bool"
              : is_string(type)  ? "string"
                                 : "nil";
    } else {
      text += env.text("{}", type);
    }
  }
  return "(" + text + ")";
}

TypeList types_of(const std::vector<Operand>& operands) {
  TypeList types;
  for (const Operand& operand : operands) types.push_back(operand.type);
  return types;
}

TypeList types_of(const Tuple* tuple) {
  TypeList types;
  for (const Variable* variable : tuple->variables) types.push_back(variable->resolved_type());
  return types;
}

}  // namespace minigo::types
