// Instantiation of generic types and functions, with type arguments written or inferred.
#include <algorithm>

#include "frontend/types/check.h"
#include "frontend/types/infer.h"
#include "frontend/types/substitute.h"

namespace minigo::types {
namespace {

std::optional<TypeList> check_type_arguments(Environment& env, Expressions ids) {
  TypeList arguments;
  for (const ExpressionId id : ids)
    arguments.push_back(limit_spelling(env, check_variable_type(env, id), env.file.start_of(id)));
  if (std::ranges::count(arguments, invalid_type()) > 0) return std::nullopt;
  return arguments;
}

// An argument that is not among `written` is reported at `place`.
void verify_later(Environment& env, TypeMap map, Expressions written, Position place) {
  env.later([map = std::move(map), written, place](Environment& env) {
    const auto position = [&](size_t index) {
      return index < written.size() ? env.file.start_of(written[index]) : place;
    };
    if (const auto failure = verify_type_arguments(env.context, map, env.package)) {
      env.error(position(failure->index), "{}", failure->message);
      return;
    }
    for (size_t i = 0; i < map.parameters.size(); ++i) {
      if (map.parameters[i]->object->package != env.package) continue;
      env.package_state.instantiations.add_argument(map.parameters[i], map.arguments[i], &env.file,
                                                    position(i));
    }
  });
}

Expressions written_arguments(const Environment& env, const Operand& function) {
  const auto* index = env.file.get_if<syntax::Index>(env.file.unparenthesized(function.id));
  return index != nullptr && is_generic_function(function) ? env.file[index->indices]
                                                           : Expressions();
}

TypeList written_types(const Environment& env, const Operand& function) {
  TypeList types;
  for (const ExpressionId id : written_arguments(env, function))
    types.push_back(env.info.type_of(id));
  return types;
}

// Records the instance on each of `(pkg.f[T])`, `pkg.f[T]`, `pkg.f` and `f`.
void record_instance(const Environment& env, const Operand& function, TypeList arguments) {
  auto* instance = env.context.make<Instance>();
  instance->function = env.info.object_of(function.id)->as<Function>();
  instance->type_arguments = std::move(arguments);
  for (ExpressionId id = function.id; id != ExpressionId::None;) {
    ExpressionInfo& entry = env.info.edit(id);
    entry.type = function.type;
    entry.instance = instance;
    entry.has_instance = true;
    if (const auto* parenthesized = env.file.get_if<syntax::Parenthesized>(id)) {
      id = parenthesized->inner;
    } else if (const auto* index = env.file.get_if<syntax::Index>(id)) {
      id = index->operand;
    } else {
      const auto* selector = env.file.get_if<syntax::Selector>(id);
      id = selector != nullptr ? selector->name : ExpressionId::None;
    }
  }
}

void give_type_arguments(Environment& env, Operand& function, TypeList arguments, Position place) {
  for (const Type*& argument : arguments) argument = limit_spelling(env, argument, place);
  verify_later(env, {type_parameters_of(function.type), arguments},
               written_arguments(env, function), place);
  function.type = instantiate(env.context, function.type, arguments);
  record_instance(env, function, std::move(arguments));
}

InferenceSite site_with(const Environment& env, std::function<std::string(size_t)> operand_text) {
  return {env.package, std::move(operand_text),
          [](const Object& object) { return to_string(object.file->locate(object.position)); }};
}

}  // namespace

const Type* instantiate_type(Environment& env, const Type* generic, const syntax::Index& node,
                             ExpressionId id) {
  if (!lacks_type_arguments(generic)) {
    if (is_valid(generic))
      env.error(id, "invalid operation: {} ({} is not a generic type)", id, generic);
    use(env, env.file[node.indices]);
    return invalid_type();
  }
  const std::optional<TypeList> arguments = check_type_arguments(env, env.file[node.indices]);
  if (!arguments) return invalid_type();
  const auto* alias = generic->as<Alias>();
  const Named* named = generic->as<Named>();
  const TypeParameterList& parameters =
      alias != nullptr ? alias->type_parameters : named->origin->type_parameters;
  const TypeName* name = alias != nullptr ? alias->object : named->object;
  if (arguments->size() != parameters.size()) {
    return env.error(node.operand, "{} type arguments for type {}: have {}, want {}",
                     arguments->size() < parameters.size() ? "not enough" : "too many", name->name,
                     arguments->size(), parameters.size());
  }
  if (alias != nullptr && alias->target == nullptr) {
    const std::vector<Object*> cycle = env.checking.path_from(name);
    report_cycle(env.checking, {cycle.begin(), cycle.end()}, false);
    return invalid_type();
  }
  verify_later(env, {parameters, *arguments}, env.file[node.indices], env.file[id].position);
  env.info.edit(id).object = env.info.object_of(node.operand);
  return instantiate(env.context, generic, *arguments);
}

bool is_generic_function(const Operand& x) {
  const auto* signature = x.type->as<Signature>();
  return x.mode == Mode::Value && signature != nullptr && !signature->type_parameters.empty();
}

Operand instantiate_function(Environment& env, const Operand& function, const syntax::Index& node,
                             ExpressionId id) {
  Operand x = function;
  if (!written_arguments(env, x).empty()) {
    use(env, env.file[node.indices]);
    return infer_function_value(env, x, nullptr) ? env.error(x, "cannot index {}", x) : Failure();
  }
  const Expressions ids = env.file[node.indices];
  const std::optional<TypeList> arguments = check_type_arguments(env, ids);
  if (!arguments) return {};
  const size_t wanted = type_parameters_of(x.type).size();
  if (ids.size() > wanted) {
    return env.error(ids[wanted], "got {} type arguments but want {}", ids.size(), wanted);
  }
  x.id = id;
  env.info.edit(id).object = env.info.object_of(node.operand);
  if (ids.size() == wanted) give_type_arguments(env, x, *arguments, env.file[id].position);
  return x;
}

bool infer_function_value(Environment& env, Operand& x, const Target* target) {
  if (!is_generic_function(x)) return x.valid();
  const Signature* wanted = target != nullptr ? target->type->under<Signature>() : nullptr;
  const TypeList written = written_types(env, x);
  const Position position = env.file[x.id].position;
  if (wanted == nullptr && written.empty()) {
    if (target == nullptr || is_valid(target->type->underlying()))
      env.error(x, "cannot use generic function {} without instantiation", x.id);
    x = {};
    return false;
  }
  Inference inference =
      infer_value(env.context, x.type->as<Signature>(), written, wanted,
                  site_with(env, [&](size_t) { return env.text("{}", target->name); }));
  if (!inference.succeeded) {
    if (!inference.error.empty()) env.error(position, "{}", inference.error);
    x = {};
    return false;
  }
  give_type_arguments(env, x, std::move(inference.type_arguments), position);
  return true;
}

const Signature* infer_arguments(Environment& env, Operand& callee, const Signature* signature,
                                 std::vector<Operand>& arguments, ExpressionId call) {
  std::vector<InferenceOperand> operands;
  for (const Operand& argument : arguments) {
    if (!argument.valid()) return nullptr;
    operands.push_back({argument.type, written_types(env, argument)});
  }
  const auto& node = env.file.get<syntax::Call>(call);
  Inference inference =
      infer_call(env.context, signature, written_types(env, callee), operands, node.has_ellipsis,
                 site_with(env, [&](size_t index) { return env.text("{}", arguments[index].id); }));
  const Position position = env.file[call].position;
  if (!inference.succeeded) {
    const Place place =
        inference.error_operand ? Place(arguments[*inference.error_operand]) : Place(position);
    if (!inference.error.empty())
      env.error(place, "in call to {}, {}", node.function, inference.error);
    return nullptr;
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!is_generic_function(arguments[i])) continue;
    give_type_arguments(env, arguments[i], std::move(inference.operand_type_arguments[i]),
                        position);
  }
  if (!is_generic_function(callee)) return signature;
  give_type_arguments(env, callee, std::move(inference.type_arguments), position);
  return callee.type->as<Signature>();
}

}  // namespace minigo::types
