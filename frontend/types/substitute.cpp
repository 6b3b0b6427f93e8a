#include "frontend/types/substitute.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "frontend/types/relations.h"
#include "frontend/types/structure.h"

namespace minigo::types {
namespace {

// No type parameter is in scope at such an alias. Looking inside would find none, and through more
// aliases might take exponential time.
bool is_plain_global_alias(const Type* type) {
  const auto* alias = type->as<Alias>();
  return alias != nullptr && alias->type_parameters.empty() && alias->object->is_package_level();
}

// Each `apply` returns its argument if nothing in it changes, and otherwise a copy.
class Substitution {
 public:
  Substitution(Context& context, const TypeMap& map) : context_(context), map_(map) {}

  const Type* apply(const Type* type) {
    switch (type->kind) {
      case TypeKind::Basic:
        return type;
      case TypeKind::Pointer:
        return apply_to_element(type->as<Pointer>());
      case TypeKind::Slice:
        return apply_to_element(type->as<Slice>());
      case TypeKind::Array:
        return apply_to_element(type->as<Array>());
      case TypeKind::Channel:
        return apply_to_element(type->as<Channel>());
      case TypeKind::Map:
        return apply(type->as<Map>());
      case TypeKind::Struct:
        return apply(type->as<Struct>());
      case TypeKind::Tuple:
        return apply(type->as<Tuple>());
      case TypeKind::Signature:
        return apply(type->as<Signature>());
      case TypeKind::Interface:
        return apply(type->as<Interface>());
      case TypeKind::Union:
        return apply(type->as<Union>());
      case TypeKind::Named:
        return apply(type->as<Named>());
      case TypeKind::Alias:
        return apply(type->as<Alias>());
      case TypeKind::TypeParameter:
        break;
    }
    const Type* argument = map_.find(type->as<TypeParameter>());
    return argument != nullptr ? argument : type;
  }

  template <class T>
  std::vector<T> apply(std::vector<T> list) {
    for (T& item : list) item = apply(item);
    return list;
  }

 private:
  template <class T>
  const Type* apply_to_element(const T* type) {
    const Type* element = apply(type->element);
    if (element == type->element) return type;
    T* copy = context_.make<T>(*type);
    copy->element = element;
    return copy;
  }

  template <class T>
  T* apply_to_object(T* object) {
    const Type* type = apply(object->resolved_type());
    if (type == object->resolved_type()) return object;
    T* copy = context_.make<T>(*object);
    copy->type = type;
    if (copy->origin == nullptr) copy->origin = object;
    return copy;
  }
  Variable* apply(Variable* variable) { return apply_to_object(variable); }
  Function* apply(Function* method) { return apply_to_object(method); }

  const Type* apply(const Map* type) {
    const Type* key = apply(type->key);
    const Type* element = apply(type->element);
    return key == type->key && element == type->element ? type : context_.map_of(key, element);
  }

  const Type* apply(const Struct* type) {
    std::vector<Variable*> fields = apply(type->fields);
    return fields == type->fields ? type : context_.struct_of(std::move(fields));
  }

  const Tuple* apply(const Tuple* type) {
    std::vector<Variable*> variables = apply(type->variables);
    return variables == type->variables ? type : context_.tuple_of(std::move(variables));
  }

  const Type* apply(const Signature* type) {
    const Tuple* parameters = apply(type->parameters);
    const Tuple* results = apply(type->results);
    Variable* receiver = type->receiver_type_parameters.empty() || type->receiver == nullptr
                             ? type->receiver
                             : apply(type->receiver);
    if (parameters == type->parameters && results == type->results && receiver == type->receiver)
      return type;
    auto* copy = context_.make<Signature>(*type);
    copy->parameters = parameters;
    copy->results = results;
    copy->receiver = receiver;
    return copy;
  }

  const Type* apply(const Interface* type) {
    std::vector<Function*> methods = apply(type->methods);
    TypeList embedded = apply(type->embedded);
    if (methods == type->methods && embedded == type->embedded) return type;
    Interface* copy = context_.interface_of(std::move(methods), std::move(embedded));
    copy->implicit = type->implicit;
    return copy;
  }

  const Type* apply(const Union* type) {
    std::vector<Term> terms = type->terms;
    bool changed = false;
    for (Term& term : terms) {
      const Type* before = std::exchange(term.type, apply(term.type));
      changed |= before != term.type;
    }
    return changed ? context_.union_of(std::move(terms)) : type;
  }

  const Type* apply(const Named* type) {
    const TypeList enclosing_before = type->enclosing_types();
    TypeList enclosing = apply(enclosing_before);
    TypeList arguments = apply(type->type_arguments);
    if (arguments == type->type_arguments && enclosing == enclosing_before) return type;
    return context_.instance(type->origin, std::move(arguments), std::move(enclosing));
  }

  // An instance of an alias has its arguments in its target too, so they are met again and again.
  const Type* apply(const Alias* type) {
    if (type->target == nullptr || is_plain_global_alias(type)) return type;
    if (const auto known = aliases_.find(type); known != aliases_.end()) return known->second;
    const Type* result = apply_within(type);
    return aliases_[type] = result;
  }

  const Type* apply_within(const Alias* type) {
    const Type* target = apply(type->target);
    TypeList arguments = apply(type->type_arguments);
    if (target == type->target && arguments == type->type_arguments) return type;
    if (arguments.empty()) return target;  // The alias's name would now mislead.
    auto* copy = context_.make<Alias>(*type);
    copy->target = target;
    copy->type_arguments = std::move(arguments);
    return copy;
  }

  Context& context_;
  const TypeMap& map_;
  std::unordered_map<const Alias*, const Type*> aliases_;
};

template <class Test>
bool any_type_parameter(const Type* type, const Test& test) {
  if (is_plain_global_alias(type)) return false;
  if (const auto* parameter = type->as<TypeParameter>()) return test(parameter);
  return any_part(type, [&](const Type* part) { return any_type_parameter(part, test); });
}

}  // namespace

const Type* TypeMap::find(const TypeParameter* parameter) const {
  const size_t index =
      std::find(parameters.begin(), parameters.end(), parameter) - parameters.begin();
  return index < std::min(parameters.size(), arguments.size()) ? arguments[index] : nullptr;
}

const Type* substitute(Context& context, const Type* type, const TypeMap& map) {
  return map.empty() ? type : Substitution(context, map).apply(type);
}

TypeList substitute(Context& context, const TypeList& types, const TypeMap& map) {
  return Substitution(context, map).apply(types);
}

const TypeParameterList& type_parameters_of(const Type* generic) {
  static const TypeParameterList kNone;
  if (const auto* alias = generic->as<Alias>()) {
    return alias->type_arguments.empty() ? alias->type_parameters : kNone;
  }
  if (const auto* named = generic->as<Named>(); named != nullptr && named->type_arguments.empty()) {
    named->origin->resolved_definition();
    return named->origin->type_parameters;
  }
  const auto* signature = generic->as<Signature>();
  return signature != nullptr ? signature->type_parameters : kNone;
}

const Type* instantiate(Context& context, const Type* generic, TypeList arguments) {
  if (const auto* alias = generic->as<Alias>()) {
    if (alias->target == nullptr) return invalid_type();
    auto* instance = context.make<Alias>(*alias);
    instance->target = substitute(context, alias->target, {alias->type_parameters, arguments});
    instance->type_arguments = std::move(arguments);
    return instance;
  }
  if (const auto* named = generic->as<Named>()) {
    return context.instance(named->origin, std::move(arguments), named->enclosing_arguments);
  }
  const auto* signature = generic->as<Signature>();
  if (signature == nullptr) return invalid_type();
  const TypeMap map{signature->type_parameters, std::move(arguments)};
  auto* instance = context.make<Signature>(*substitute(context, signature, map)->as<Signature>());
  instance->type_parameters.clear();
  return instance;
}

TypeMap receiver_type_map(const Function* method) {
  if (method->origin == nullptr || method->owner == nullptr) return {};
  const Signature* generic = method->origin->signature();
  if (generic == nullptr) return {};
  return {generic->receiver_type_parameters, method->owner->type_arguments};
}

std::optional<UnsatisfiedConstraint> verify_type_arguments(Context& context, const TypeMap& map,
                                                           const Package* from) {
  for (size_t i = 0; i < std::min(map.parameters.size(), map.arguments.size()); ++i) {
    const TypeParameter* parameter = map.parameters[i];
    if (parameter->type_set().is_all()) continue;
    const bool is_wrapped = parameter->constraint->under<Interface>() == nullptr;
    const Type* constraint = is_wrapped ? parameter->interface() : parameter->constraint;
    Explanation why{from};
    if (!satisfies(map.arguments[i], substitute(context, constraint, map), &why)) {
      return UnsatisfiedConstraint{i, std::move(why.text)};
    }
  }
  return std::nullopt;
}

bool mentions(const Type* type, const TypeParameterList& parameters) {
  return any_type_parameter(type, [&](const TypeParameter* parameter) {
    return std::find(parameters.begin(), parameters.end(), parameter) != parameters.end();
  });
}

bool mentions_type_parameters(const Type* type) {
  return any_type_parameter(type, [](const TypeParameter*) { return true; });
}

}  // namespace minigo::types
