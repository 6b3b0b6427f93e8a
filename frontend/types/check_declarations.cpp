// Declarations of constants, variables and types, and the cycles that they can form.
#include <algorithm>
#include <utility>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

using syntax::DeclarationId;

// For a declaration in which each name has a value of its own.
void check_value_count(const Environment& env, Expressions names, Expressions values) {
  if (values.size() > names.size()) {
    env.error(values[names.size()], "extra init expr {}", values[names.size()]);
  } else if (values.size() < names.size()) {
    env.error(names[values.size()], "missing init expr for {}", names[values.size()]);
  }
}

void check_constant(Environment env, Constant* constant, const syntax::ConstantDeclaration& node,
                    size_t index) {
  const bool repeats = node.repeats != DeclarationId::None;
  const auto& written = repeats ? env.file.get<syntax::ConstantDeclaration>(node.repeats) : node;
  const Expressions values = env.file[written.values];
  if (index == 0 && repeats && values.size() > node.names.size()) {
    env.error(constant->position, "extra init expr at {}",
              env.file[values[node.names.size()]].position);
  } else if (index == 0) {
    check_value_count(env, env.file[node.names], values);
  }

  env.iota = node.iota;
  if (repeats) env.error_position = constant->position;
  const Type* type = nullptr;
  if (written.type != ExpressionId::None) {
    type = check_type(env, written.type);
    if (!has_flags(type, kConstantType)) {
      if (is_valid(type->underlying())) env.error(written.type, "invalid constant type {}", type);
      constant->type = invalid_type();
      return;
    }
    constant->type = type;
  }
  Operand x = index < values.size() ? check_value(env, values[index]) : Operand();
  if (x.valid() && !x.is_constant()) x = env.error(x, "{} is not constant", x);
  if (type == nullptr) constant->type = x.valid() ? x.type : invalid_type();
  if (x.valid() && (type == nullptr || assign(env, x, type, "constant declaration")))
    constant->value = x.value;
}

// `var a, b = f()` has one initialiser, where `var a, b = 1, 2` has two.
bool shares_values(const syntax::VariableDeclaration& node) {
  return node.values.size() == 1 && node.names.size() > 1;
}

// Gives the variable at `index` in a declaration its own value.
void check_own_value(Environment& env, Variable* variable, const syntax::VariableDeclaration& node,
                     size_t index) {
  const Expressions values = env.file[node.values];
  if (index == 0) check_value_count(env, env.file[node.names], values);
  const Target target{variable->type, variable->name};
  initialize(env, variable,
             index < values.size()
                 ? check_value(env, values[index], target.type != nullptr ? &target : nullptr)
                 : Operand(),
             "variable declaration");
}

void check_local_variables(Environment& env, const syntax::VariableDeclaration& node) {
  const Type* type =
      node.type != ExpressionId::None ? check_variable_type(env, node.type) : nullptr;
  std::vector<Variable*> variables;
  for (const ExpressionId name : env.file[node.names])
    variables.push_back(new_local(env, name, type));
  if (shares_values(node)) {
    initialize(env, variables, env.file[node.values], "variable declaration");
  } else if (!node.values.empty()) {
    for (size_t i = 0; i < variables.size(); ++i) check_own_value(env, variables[i], node, i);
  }
  for (Variable* variable : variables) {
    if (variable->type == nullptr) variable->type = invalid_type();
    declare_local(env, variable);
  }
}

void check_global_variable(Environment& env, Variable* variable,
                           const syntax::VariableDeclaration& node) {
  if (node.type != ExpressionId::None) variable->type = check_variable_type(env, node.type);
  if (variable->type == nullptr || !env.package_state.is_library)
    check_variable_initializer(env.checking, variable);
  if (variable->type == nullptr) variable->type = invalid_type();
}

void check_alias(Environment& env, TypeName* name, const syntax::TypeDeclaration& node) {
  Alias* alias = env.context.new_alias(name);
  check_type_parameters(env, node.type_parameters, alias->type_parameters);
  const Type* target = check_type(env, node.type);
  const auto* parameter = target->as<TypeParameter>();
  if (parameter != nullptr && std::ranges::count(alias->type_parameters, parameter) > 0) {
    target = env.error(node.type, "cannot use type parameter declared in alias declaration as RHS");
  }
  alias->target = limit_spelling(env, target, env.file.start_of(node.type));
}

void check_type_declaration(const Environment& outer, TypeName* name,
                            const syntax::TypeDeclaration& node) {
  Environment env = node.type_parameters.empty() ? outer : outer.nested();
  if (node.is_alias) return check_alias(env, name, node);

  auto* type = const_cast<Named*>(name->type->as<Named>());
  check_type_parameters(env, node.type_parameters, type->type_parameters);
  const Type* definition = check_type(env, node.type);
  if (is_type_parameter(definition))
    definition = env.error(node.type, "cannot use a type parameter as RHS in type declaration");
  if (type->definition == nullptr) type->definition = definition;
  env.later([type](Environment& env) { check_finite(env, type); });
}

void check_local_type(Environment& env, const syntax::TypeDeclaration& node) {
  auto* name = env.new_object<TypeName>(node.name);
  if (!node.is_alias) {
    Named* type = env.context.new_named(name);
    if (env.type_parameters != nullptr) type->enclosing_parameters = *env.type_parameters;
    env.package_state.local_types.push_back(type);
    type->local_number = static_cast<int>(env.package_state.local_types.size());
  }
  env.declare(name);
  env.checking.within_declaration(name, [&] { check_type_declaration(env, name, node); });
}

void check_local_constants(Environment& env, const syntax::ConstantDeclaration& node) {
  std::vector<Constant*> constants;
  for (const ExpressionId name : env.file[node.names]) {
    constants.push_back(env.new_object<Constant>(name));
    check_constant(env, constants.back(), node, constants.size() - 1);
  }
  for (Constant* constant : constants) env.declare(constant);
}

bool is_value(const Object* object) { return object->is<Constant>() || object->is<Variable>(); }

bool is_defined_type(const Object* object) {
  return object->is<TypeName>() && object->type->kind == TypeKind::Named;
}

// Whether a cycle of declarations is no error here. A cycle of values alone is reported when
// initialisation is ordered. A cycle of types alone is legal if a defined type is part of it.
bool is_legal_cycle(const std::vector<Object*>& cycle) {
  if (std::ranges::all_of(cycle, is_value)) return true;
  return std::ranges::none_of(cycle, is_value) && std::ranges::any_of(cycle, is_defined_type);
}

bool report_cycle_from(const Environment& env, const Object* object) {
  const std::vector<Object*> cycle = env.checking.path_from(object);
  report_cycle(env.checking, {cycle.begin(), cycle.end()}, false);
  return false;
}

// Whether the object may be named without resolving its declaration. A defined type of the library
// is resolved only when its structure is needed.
bool can_stay_unresolved(const Environment& env, const Object* object) {
  if (object->type == nullptr || !is_defined_type(object)) return false;
  if (!env.checking.state_of(object->package).is_library) return false;
  return object->file->get<syntax::TypeDeclaration>(object->declaration->id)
      .type_parameters.empty();
}

const Named* find_incomplete(const Environment& env, const Type* type,
                             std::vector<const Type*>& passed) {
  if (const auto* named = type->as<Named>()) {
    if (env.checking.is_in_progress(named->object)) return named;
    if (std::ranges::count(passed, named->origin) > 0) return nullptr;
    passed.push_back(named->origin);
    const Type* definition = named->resolved_definition();
    return definition != nullptr ? find_incomplete(env, definition, passed) : nullptr;
  }
  if (const auto* array = type->as<Array>()) return find_incomplete(env, array->element, passed);
  if (const auto* structure = type->as<Struct>()) {
    for (const Variable* field : structure->fields) {
      if (const Named* found = find_incomplete(env, field->type, passed)) return found;
    }
  }
  return nullptr;
}

}  // namespace

void check_declaration(Checking& checking, Object* object) {
  Environment env(checking, object);
  const auto& node = env.file[env.declaration->id].node;
  if (auto* constant = object->as<Constant>()) {
    check_constant(env, constant, std::get<syntax::ConstantDeclaration>(node),
                   env.declaration->name_index);
  } else if (auto* variable = object->as<Variable>()) {
    check_global_variable(env, variable, std::get<syntax::VariableDeclaration>(node));
  } else if (auto* name = object->as<TypeName>()) {
    check_type_declaration(env, name, std::get<syntax::TypeDeclaration>(node));
  } else {
    env.scope = env.declaration->scope = env.context.new_scope(env.scope);
    check_function_signature(env, object->as<Function>());
  }
}

void check_variable_initializer(Checking& checking, Variable* variable) {
  Environment env(checking, variable);
  DeclarationState& state = *env.declaration;
  if (state.is_body_begun) return;
  const auto& node = env.file.get<syntax::VariableDeclaration>(state.id);
  if (node.values.empty()) return;

  const Expressions values = env.file[node.values];
  auto* initializer = env.context.make<Initializer>();
  initializer->info = &env.info;
  if (!shares_values(node)) {
    initializer->variables = {variable};
    initializer->value = values[std::min<size_t>(state.name_index, values.size() - 1)];
    state.is_body_begun = true;
    state.initializer = initializer;
    return check_own_value(env, variable, node, state.name_index);
  }
  initializer->value = values.front();
  for (size_t i = 0; i < node.names.size(); ++i) {
    Object* each = env.package_state.objects[state.order - state.name_index + i];
    state_of(each).is_begun = state_of(each).is_body_begun = true;
    state_of(each).initializer = initializer;
    each->type = variable->type;
    initializer->variables.push_back(each->as<Variable>());
  }
  initialize(env, initializer->variables, values, "variable declaration");
}

void check_local_declaration(Environment& env, DeclarationId id) {
  if (const auto* constants = env.file.get_if<syntax::ConstantDeclaration>(id)) {
    check_local_constants(env, *constants);
  } else if (const auto* variables = env.file.get_if<syntax::VariableDeclaration>(id)) {
    check_local_variables(env, *variables);
  } else {
    check_local_type(env, env.file.get<syntax::TypeDeclaration>(id));
  }
}

bool resolve_use(Environment& env, Object* object) {
  if (env.checking.is_in_progress(object)) {
    if (is_legal_cycle(env.checking.path_from(object))) return object->type != nullptr;
    if (env.in_type_parameter_list && object->is<TypeName>() &&
        lacks_type_arguments(object->type) && is_defined_type(object)) {
      return true;
    }
    return report_cycle_from(env, object);
  }
  if (object->declaration != nullptr && !state_of(object).is_begun &&
      !can_stay_unresolved(env, object)) {
    env.checking.resolve(*object);
  }
  return object->type != nullptr;
}

bool require_complete(Environment& env, const Type* type) {
  if (!env.checking.has_type_in_progress()) return true;
  std::vector<const Type*> passed;
  const Named* incomplete = find_incomplete(env, type, passed);
  return incomplete == nullptr || report_cycle_from(env, incomplete->object);
}

}  // namespace minigo::types
