// Calls of functions. Conversions and built-ins look the same, and are sent on from here.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

const Signature* signature_to_call(const Environment& env, const Operand& callee) {
  if (!is_valid(callee.type->underlying())) return nullptr;
  Explanation why = env.explanation();
  const bool are_functions = all_underlying(callee.type, [&](const Type* underlying) {
    if (underlying->is<Signature>()) return true;
    why.text =
        env.text("{} is not a function", is_type_parameter(callee.type) ? underlying : callee.type);
    return false;
  });
  if (const Type* core = are_functions || why.text.empty() ? core_type(callee.type, &why) : nullptr)
    return core->as<Signature>();
  env.error(callee, "invalid operation: cannot call {}: {}", callee, why.text);
  return nullptr;
}

bool check_argument_count(const Environment& env, ExpressionId id, const Signature* signature,
                          const std::vector<Operand>& arguments) {
  const auto& node = env.file.get<syntax::Call>(id);
  if (node.has_ellipsis && !signature->variadic)
    return env.error(id, "cannot use ... in call to non-variadic {}", node.function);
  if (node.has_ellipsis && arguments.size() > node.arguments.size())
    return env.error(id, "cannot use ... with {}-valued {}", arguments.size(),
                     arguments.front().id);

  const size_t wanted = signature->parameters->size();
  const bool takes_more = signature->variadic && !node.has_ellipsis;
  if (takes_more ? arguments.size() + 1 >= wanted : arguments.size() == wanted) return true;
  const bool has_too_many = arguments.size() > wanted;
  const Place place = has_too_many        ? Place(arguments[wanted])
                      : arguments.empty() ? Place(id)
                                          : Place(arguments.back());
  std::string have = summary(env, types_of(arguments));
  if (node.has_ellipsis) have.insert(have.size() - 1, "...");
  return env.error(place, "{} arguments in call to {}\n\thave {}\n\twant {}",
                   has_too_many ? "too many" : "not enough", node.function, have,
                   summary(env, types_of(signature->parameters), signature->variadic));
}

const Type* parameter_type(const Signature* signature, size_t index, bool has_ellipsis) {
  const size_t last = signature->parameters->size() - 1;
  if (!signature->variadic || has_ellipsis || index < last)
    return signature->parameters->type_at(index);
  return signature->parameters->type_at(last)->as<Slice>()->element;
}

// Returns the signature, instantiated if it was generic; or null if that cannot be done.
const Signature* check_arguments(Environment& env, ExpressionId id, Operand& callee,
                                 const Signature* signature) {
  const auto& node = env.file.get<syntax::Call>(id);
  std::vector<Operand> arguments = check_values(env, env.file[node.arguments]);
  const Signature* after_failure = is_generic_function(callee) ? nullptr : signature;
  if (!check_argument_count(env, id, signature, arguments)) return after_failure;
  if (is_generic_function(callee) || std::ranges::any_of(arguments, is_generic_function)) {
    signature = infer_arguments(env, callee, signature, arguments, id);
    if (signature == nullptr) return after_failure;
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    assign(env, arguments[i], parameter_type(signature, i, node.has_ellipsis),
           {"argument to", node.function});
  }
  return signature;
}

}  // namespace

Operand check_call(Environment& env, ExpressionId id) {
  const auto& node = env.file.get<syntax::Call>(id);
  Operand callee = check_any(env, node.function);
  if (callee.mode == Mode::Type) return check_conversion(env, callee.type, node);
  if (callee.mode == Mode::Builtin) {
    Operand x = check_builtin(env, env.info.object_of(callee.id)->as<Builtin>()->builtin_kind, id);
    if (x.valid() && !x.is_constant()) ++env.calls_and_receives;
    return x;
  }
  const Signature* signature =
      require_value(env, callee) ? signature_to_call(env, callee) : nullptr;
  if (signature == nullptr) {
    use(env, env.file[node.arguments]);
    return {};
  }
  signature = check_arguments(env, id, callee, signature);
  if (signature == nullptr) return {};
  ++env.calls_and_receives;
  const Tuple* results = signature->results;
  if (results->size() == 0) return {Mode::NoValue, env.context.empty_tuple()};
  return {Mode::Value, results->size() == 1 ? results->type_at(0) : results};
}

}  // namespace minigo::types
