// Qualified identifiers, fields, method values and method expressions.
#include <cctype>

#include "frontend/types/check.h"
#include "frontend/types/exports.h"
#include "frontend/types/lookup.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

// An exported name of the package that differs from `name` only in case.
const Object* find_similar_name(const Package* package, std::string_view name) {
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  for (const Object* object : package->scope->objects()) {
    if (object->exported() &&
        std::equal(name.begin(), name.end(), object->name.begin(), object->name.end(), same_letter))
      return object;
  }
  return nullptr;
}

Operand check_qualified(Environment& env, ExpressionId id, PackageName* qualifier) {
  const auto& node = env.file.get<syntax::Selector>(id);
  qualifier->used = true;
  env.info.edit(node.operand).object = qualifier;
  const Package* package = imported_package(env, qualifier);
  if (package->fake) return {};
  const std::string_view name = env.file.name_of(node.name);
  Object* object = package->scope->find(name);
  // To Go, most of the library's unexported names do not exist.
  if (object != nullptr && !object->exported() && env.checking.state_of(package).is_library &&
      !is_reached_from_exports(object)) {
    object = nullptr;
  }
  if (object == nullptr) {
    const Object* similar = find_similar_name(package, name);
    return env.error(node.name, "undefined: {}{}", id,
                     similar != nullptr ? env.text(" (but have {})", similar->name) : "");
  }
  if (!object->exported())
    env.error(node.name, "name {} not exported by package {}", name, package->name);
  env.info.edit(id).object = env.info.edit(node.name).object = object;
  return resolve_use(env, object) ? record(env, node.name, operand_for(object)) : Operand();
}

std::string explain_absence(const Environment& env, const Operand& x, std::string_view name) {
  if (is_pointer_to_interface(x.type)) return pointer_to_interface_note(x.type, env.package);
  const std::string absent = env.text("type {} has no field or method {}", x.type, name);
  const Object* similar = lookup_similar_member(x.type, x.mode == Mode::Variable, name).object;
  if (similar == nullptr) return absent;
  const std::string_view kind = similar->is<Function>() ? "method" : "field";
  if (similar->package == env.package || similar->exported())
    return env.text("{}, but does have {} {}", absent, kind, similar->name);
  if (similar->name == name) return env.text("cannot refer to unexported {} {}", kind, name);
  if (!is_exported(name)) return absent;
  return env.text("{}, but does have unexported {} {}", absent, kind, similar->name);
}

Failure report_not_found(const Environment& env, ExpressionId id, const Operand& x,
                         LookupStatus status) {
  const ExpressionId name = env.file.get<syntax::Selector>(id).name;
  if (status == LookupStatus::Ambiguous) return env.error(name, "ambiguous selector {}", id);
  if (status == LookupStatus::NeedsPointer && x.mode == Mode::Type) {
    return env.error(name, "invalid method expression {0}.{1} (needs pointer receiver (*{0}).{1})",
                     x.type, name);
  }
  if (status == LookupStatus::NeedsPointer)
    return env.error(name, "cannot call pointer method {} on {}", name, x.type);

  return env.error(name, "{} undefined ({})", id, explain_absence(env, x, env.file.name_of(name)));
}

// With a `receiver`, the function takes it as its first parameter.
const Signature* method_as_function(const Environment& env, const Signature* method,
                                    const Type* receiver) {
  const Tuple* parameters = method->parameters;
  if (receiver != nullptr) {
    const bool is_named = parameters->size() > 0 && !parameters->variables.front()->name.empty();
    const std::string_view own_name = method->receiver != nullptr ? method->receiver->name : "";
    const std::string_view name = !is_named ? "" : own_name.empty() ? "_" : own_name;
    std::vector<Variable*> variables{env.context.new_object<Variable>(name, env.package, receiver)};
    variables.insert(variables.end(), parameters->variables.begin(), parameters->variables.end());
    parameters = env.context.tuple_of(std::move(variables));
  }
  return env.context.signature_of(parameters, method->results, method->variadic);
}

Operand select_method(Environment& env, const Operand& x, const Member& member) {
  Function* method = member.method();
  env.depend_on(method);
  if (!resolve_use(env, declared_function(method)) || method->signature() == nullptr) return {};
  if (method->pointer_receiver && !member.indirect) note_address_taken(env, x.id);
  return {Mode::Value,
          method_as_function(env, method->signature(), x.mode == Mode::Type ? x.type : nullptr)};
}

void record_selection(const Environment& env, ExpressionId id, SelectionKind kind, Member member) {
  ExpressionInfo& entry = env.info.edit(id);
  entry.object = env.info.edit(env.file.get<syntax::Selector>(id).name).object = member.object;
  entry.selection = env.context.make<Selection>(
      Selection{kind, member.indirect, member.object, std::move(member.path)});
  entry.has_selection = true;
}

}  // namespace

Operand check_selector(Environment& env, ExpressionId id, bool wants_type) {
  const auto& node = env.file.get<syntax::Selector>(id);
  if (const std::string_view name = env.file.name_of(node.operand); !name.empty()) {
    Object* object = env.scope->lookup(name);
    if (object == nullptr) object = import_implicitly(env, name);
    if (object != nullptr && object->is<PackageName>())
      return check_qualified(env, id, object->as<PackageName>());
  }
  const Operand x = check_value_or_type(env, node.operand);
  if (!x.valid()) return {};
  if (x.mode == Mode::Builtin)
    return env.error(env.file[id].position, "invalid use of {} in selector expression", x);
  if (x.mode == Mode::Type && x.type->is<Named>() && !x.type->as<Named>()->is_complete() &&
      !require_complete(env, x.type)) {
    return {};
  }
  if (wants_type) return env.error(node.name, "{} is not a type", id);
  if (!is_valid(x.type->underlying())) return {};

  Member member =
      lookup_member(x.type, x.mode == Mode::Variable, env.package, env.file.name_of(node.name));
  if (!member.found()) return report_not_found(env, id, x, member.status);
  if (const Variable* field = member.field()) {
    if (x.mode == Mode::Type)
      return env.error(node.name, "{} undefined (type {} has no method {})", id, x.type, node.name);
    const bool is_addressable = x.mode == Mode::Variable || member.indirect;
    record_selection(env, id, SelectionKind::Field, std::move(member));
    return {is_addressable ? Mode::Variable : Mode::Value, field->type};
  }
  Operand method = select_method(env, x, member);
  record_selection(
      env, id, x.mode == Mode::Type ? SelectionKind::MethodExpression : SelectionKind::MethodValue,
      std::move(member));
  return method;
}

}  // namespace minigo::types
