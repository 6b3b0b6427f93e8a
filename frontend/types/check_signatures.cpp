// Function types, with the receivers and type parameters that declarations add to them.
#include <algorithm>

#include "frontend/types/check.h"
#include "frontend/types/substitute.h"

namespace minigo::types {
namespace {

Variable* new_parameter(const Environment& env, const syntax::Field& field, const Type* type,
                        VariableKind kind) {
  Variable* variable =
      field.name != ExpressionId::None
          ? env.new_object<Variable>(field.name, type)
          : env.context.new_object<Variable>("", env.package, type, &env.file, field.position);
  variable->variable_kind = kind;
  return variable;
}

const Tuple* check_parameters(Environment& env, syntax::FieldList list, VariableKind kind) {
  if (list.empty()) return env.context.empty_tuple();
  std::vector<Variable*> variables;
  ExpressionId written{};
  const Type* type = nullptr;
  for (const syntax::Field& field : env.file[list]) {
    if (std::exchange(written, field.type) != field.type) {
      const auto* rest = env.file.get_if<syntax::VariadicType>(written);
      type = check_variable_type(env, rest != nullptr ? rest->element : written);
      if (rest != nullptr && kind == VariableKind::Parameter &&
          variables.size() + 1 == list.size()) {
        type = record_type(env, written, env.context.slice_of(type));
      } else if (rest != nullptr) {
        env.error(written, kind == VariableKind::Parameter ? "can only use ... with final parameter"
                                                           : "invalid use of ...");
      }
    }
    variables.push_back(new_parameter(env, field, type, kind));
  }
  return env.context.tuple_of(std::move(variables));
}

// Parameters come into scope only after all their types are read.
void fill_signature(Environment& env, ExpressionId id, Signature* signature) {
  const auto& node = env.file.get<syntax::FunctionType>(id);
  signature->parameters = check_parameters(env, node.parameters, VariableKind::Parameter);
  signature->results = check_parameters(env, node.results, VariableKind::Result);
  if (!node.parameters.empty()) {
    const ExpressionId last = env.file[node.parameters].back().type;
    signature->variadic = env.file.get_if<syntax::VariadicType>(last) != nullptr &&
                          env.info.mode_of(last) == Mode::Type;
  }
  if (signature->receiver != nullptr && !signature->receiver->name.empty())
    env.declare(signature->receiver);
  for (const Tuple* tuple : {signature->parameters, signature->results}) {
    for (Variable* variable : tuple->variables) {
      if (!variable->name.empty()) env.declare(variable);
    }
  }
  record_type(env, id, signature);
}

TypeParameter* declare_type_parameter(const Environment& env, ExpressionId name, size_t index) {
  auto* object = env.new_object<TypeName>(name);
  TypeParameter* parameter = env.context.new_type_parameter(object, static_cast<int>(index));
  env.declare(object);
  return parameter;
}

const Named* check_generic_base(Environment& env, ExpressionId id) {
  const Type* base = check_generic_type(env, id);
  if (!is_valid(base)) return nullptr;
  if (!lacks_type_arguments(base)) {
    env.error(id, "{} is not a generic type", base);
  } else if (base->is<Alias>()) {
    env.error(id, "cannot define new methods on generic alias type {}", base);
  } else {
    return base->as<Named>();
  }
  return nullptr;
}

// Declares the receiver's own names for the type parameters of its base type.
const Type* check_generic_receiver(Environment& env, const ReceiverSyntax& receiver,
                                   Signature* signature) {
  const Named* base = check_generic_base(env, receiver.base);
  std::vector<TypeParameter*> renamed;
  for (const ExpressionId name : receiver.type_parameters) {
    if (env.file.get_if<syntax::Identifier>(name) == nullptr) {
      env.error(name, "receiver type parameter {} must be an identifier", name);
      renamed.push_back(env.context.new_type_parameter(
          env.context.new_object<TypeName>("_", env.package), static_cast<int>(renamed.size())));
    } else {
      renamed.push_back(declare_type_parameter(env, name, renamed.size()));
    }
  }
  signature->receiver_type_parameters.assign(renamed.begin(), renamed.end());
  if (base == nullptr) return invalid_type();
  if (renamed.size() != base->type_parameters.size()) {
    return env.error(receiver.base,
                     "receiver declares {} type parameter{}, but receiver base type declares {}",
                     renamed.size(), renamed.size() == 1 ? "" : "s", base->type_parameters.size());
  }
  const TypeMap map{base->type_parameters, {renamed.begin(), renamed.end()}};
  for (size_t i = 0; i < renamed.size(); ++i) {
    env.package_state.instantiations.add_receiver_parameter(renamed[i], map.parameters[i]);
    if (const Type* constraint = map.parameters[i]->constraint)
      renamed[i]->constraint = substitute(env.context, constraint, map);
  }
  const Type* type = instantiate(env.context, base, map.arguments);
  return receiver.is_pointer ? env.context.pointer_to(type) : type;
}

void check_receiver_base(const Environment& env, ExpressionId id, const Type* type,
                         bool is_generic_receiver) {
  const Type* written = type;
  type = (type->is<Pointer>() ? type->as<Pointer>()->element : type);
  if (!is_valid(type)) return;
  const auto* named = type->as<Named>();
  if (type->is<Basic>() || (named != nullptr && named->object->package != env.package)) {
    env.error(id, "cannot define new methods on non-local type {}", type);
  } else if (named == nullptr) {
    env.error(id, "invalid receiver type {}", written);
  } else if (named->is_instance() && !is_generic_receiver) {
    env.error(id, "cannot define new methods on instantiated type {}", named);
  } else if (is_basic(named, BasicKind::UnsafePointer)) {
    env.error(id, "invalid receiver type {} (unsafe.Pointer)", type);
  } else if (named->under<Pointer>() != nullptr || is_interface(named)) {
    env.error(id, "invalid receiver type {} (pointer or interface type)", type);
  }
}

void check_receiver(Environment& env, const syntax::Field& field, Signature* signature) {
  const ReceiverSyntax receiver = take_receiver_apart(env.file, field.type);
  const bool is_generic_receiver = !receiver.type_parameters.empty();
  const Type* type =
      is_generic_receiver
          ? record_type(env, field.type, check_generic_receiver(env, receiver, signature))
          : check_variable_type(env, field.type);
  signature->receiver = new_parameter(env, field, type, VariableKind::Receiver);
  env.later([base = receiver.base, type, is_generic_receiver](Environment& env) {
    check_receiver_base(env, base, type, is_generic_receiver);
  });
}

void check_method_name(const Environment& env, const Function* method) {
  const Struct* structure = method->owner != nullptr ? method->owner->under<Struct>() : nullptr;
  if (structure == nullptr) return;
  const auto field = std::ranges::find(structure->fields, method->name, &Variable::name);
  if (field == structure->fields.end()) return;
  env.error(method->position, "field and method with the same name {}", method->name);
  env.note(*field, "other declaration of {}", method->name);
}

void check_special_function(const Environment& env, const Function* function,
                            const syntax::FunctionDeclaration& node) {
  const bool is_main = function->name == "main" && env.package->name == "main";
  if (!is_main && function->name != "init") return;
  if (!node.type_parameters.empty()) {
    env.error(env.file[node.type_parameters].front().position,
              "func {} must have no type parameters", function->name);
  }
  const auto& type = env.file.get<syntax::FunctionType>(node.type);
  if (!type.parameters.empty() || !type.results.empty())
    env.error(node.name, "func {} must have no arguments and no return values", function->name);
  if (!is_main && node.body == StatementId::None)
    env.error(node.name, "func init must have a body");
}

}  // namespace

ReceiverSyntax take_receiver_apart(const syntax::File& file, ExpressionId type) {
  ReceiverSyntax receiver{.base = file.unparenthesized(type)};
  const auto* pointer = file.get_if<syntax::Unary>(receiver.base);
  if (pointer != nullptr && pointer->operation == Operator::Dereference) {
    receiver.is_pointer = true;
    receiver.base = file.unparenthesized(pointer->operand);
  }
  if (const auto* index = file.get_if<syntax::Index>(receiver.base)) {
    receiver.base = index->operand;
    receiver.type_parameters = file[index->indices];
  }
  return receiver;
}

void check_type_parameters(Environment& outer, syntax::FieldList fields, TypeParameterList& list) {
  if (fields.empty()) return;
  Environment env = outer;
  env.in_type_parameter_list = true;
  std::vector<TypeParameter*> parameters;
  for (const syntax::Field& field : env.file[fields])
    parameters.push_back(declare_type_parameter(env, field.name, parameters.size()));
  list.assign(parameters.begin(), parameters.end());

  ExpressionId written{};
  const Type* constraint = nullptr;
  for (TypeParameter* parameter : parameters) {
    const ExpressionId id = env.file[fields][parameter->index].type;
    if (std::exchange(written, id) != id) constraint = check_type_element(env, id);
    if (is_type_parameter(constraint))
      constraint = env.error(id, "cannot use a type parameter as constraint");
    parameter->constraint = constraint;
  }
}

Signature* check_signature(Environment& env, ExpressionId function_type) {
  Signature* signature = env.context.signature_of(nullptr, nullptr);
  fill_signature(env, function_type, signature);
  return signature;
}

void check_function_signature(Environment& env, Function* function) {
  const syntax::FunctionDeclaration& node = env.declaration->function();
  Signature* signature = env.context.signature_of(nullptr, nullptr);
  if (node.receiver.empty()) {
    check_special_function(env, function, node);
  } else {
    check_receiver(env, env.file[node.receiver].front(), signature);
    env.later([function](Environment& env) { check_method_name(env, function); });
  }
  check_type_parameters(env, node.type_parameters, signature->type_parameters);
  fill_signature(env, node.type, signature);
  function->type = signature;
  if (node.body == StatementId::None && !node.type_parameters.empty() &&
      !env.package_state.is_library) {
    env.error(node.name, "generic function is missing function body");
  }
}

}  // namespace minigo::types
