// Sends each expression to its rule, and has the rules for the simplest.
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

Operand untyped_constant(BasicKind kind, ConstantValue value) {
  return {Mode::Constant, basic_type(kind), std::move(value)};
}

void note_dot_import_used(const Environment& env, const Package* package) {
  for (Import* import : env.info.imports) {
    if (import->name == "." && import->imported == package) import->used = true;
  }
}

// If a dot import has failed, an undefined name may be one of that package's, and is not reported.
bool has_failed_dot_import(const Environment& env) {
  for (const Import* import : env.info.imports) {
    if (import->name == "." && import->imported->fake) return true;
  }
  return false;
}

std::string_view role_of(const Object* object) {
  if (object->is<Constant>()) return "constant";
  if (object->is<Function>()) return "function";
  if (object->is<PackageName>()) return "package name";
  if (object->is<Builtin>()) return "built-in function";
  if (object->is<Nil>()) return "untyped nil";
  switch (object->as<Variable>()->variable_kind) {
    case VariableKind::Global:
      return "package-level variable";
    case VariableKind::Receiver:
      return "receiver";
    case VariableKind::Parameter:
      return "parameter";
    case VariableKind::Result:
      return "result variable";
    default:
      return "local variable";
  }
}

void note_variable_used(const Environment& env, Variable* variable) {
  variable->used = true;
  if (variable->variable_kind != VariableKind::Global && env.body != nullptr &&
      variable->function_depth < env.body->depth) {
    variable->captured = true;
  }
}

// Each operator() takes one kind of node.
class ExpressionChecker {
 public:
  ExpressionChecker(Environment& env, ExpressionId id) : env_(env), id_(id) {}

  Operand operator()(const syntax::Identifier&) { return check_identifier(env_, id_, false); }

  Operand operator()(const syntax::Literal& node) {
    switch (node.kind) {
      case syntax::LiteralKind::String:
        return untyped_constant(BasicKind::UntypedString,
                                ConstantValue::of_string(std::string(env_.file[node.value])));
      case syntax::LiteralKind::Rune:
        return untyped_constant(BasicKind::UntypedRune, ConstantValue::of_int(node.rune));
      case syntax::LiteralKind::Integer:
        return number(BasicKind::UntypedInt, env_.file[node.spelling]);
      case syntax::LiteralKind::Float:
        return number(BasicKind::UntypedFloat, env_.file[node.spelling]);
      default:
        return number(BasicKind::UntypedComplex, env_.file[node.spelling]);
    }
  }

  Operand operator()(const syntax::CompositeLiteral&) {
    return check_composite_literal(env_, id_, nullptr);
  }

  Operand operator()(const syntax::KeyValue&) {
    return env_.error(id_, "unexpected key:value expression");
  }

  Operand operator()(const syntax::FunctionLiteral& node) {
    Environment inner = env_.nested();
    const Signature* signature = check_signature(inner, node.type);
    const uint16_t depth = env_.body != nullptr ? env_.body->depth + 1 : 1;
    inner.later([signature, block = node.body, depth](Environment& env) {
      check_function_body(env, signature, block, depth);
    });
    return {Mode::Value, signature};
  }

  Operand operator()(const syntax::Parenthesized& node) {
    Operand x = check_any(env_, node.inner);
    env_.info.edit(id_).object = env_.info.object_of(node.inner);
    if (const Instance* instance = env_.info.instance_of(node.inner)) {
      env_.info.edit(id_).instance = instance;
      env_.info.edit(id_).has_instance = true;
    }
    return x;
  }

  Operand operator()(const syntax::Selector&) { return check_selector(env_, id_, false); }
  Operand operator()(const syntax::Index&) { return check_index(env_, id_); }
  Operand operator()(const syntax::SliceExpression& node) { return check_slice(env_, node); }
  Operand operator()(const syntax::Call&) { return check_call(env_, id_); }
  Operand operator()(const syntax::Unary&) { return check_unary(env_, id_); }
  Operand operator()(const syntax::Binary&) { return check_binary(env_, id_); }

  Operand operator()(const syntax::TypeAssertion& node) {
    const Operand x = check_value(env_, node.operand);
    if (!require_interface(env_, x, "type assertion")) {
      use(env_, node.type);
      return {};
    }
    const Type* type = check_variable_type(env_, node.type);
    if (!is_valid(type)) return {};
    if (Explanation why = env_.explanation(); !assertable(x.type, type, &why)) {
      env_.error(id_, "impossible type assertion: {}\n\t{} does not implement {} {}", id_, type,
                 x.type, why.text);
    }
    return {Mode::CommaOk, type};
  }

  // Every other node is a type literal.
  template <class Node>
  Operand operator()(const Node&) {
    const Type* type = check_type(env_, id_);
    return {is_valid(type) ? Mode::Type : Mode::Invalid, type};
  }

 private:
  Operand number(BasicKind kind, std::string_view spelling) {
    if (spelling.size() > kMaxLiteralLength) {
      return env_.error(id_, "excessively long constant: {}... ({} chars)", spelling.substr(0, 10),
                        spelling.size());
    }
    ConstantValue value = ConstantValue::of_number_literal(spelling);
    if (value.is_unknown()) return env_.error(id_, "malformed constant: {}", spelling);
    if (value.bit_length() > kMaxConstantBits) return env_.error(id_, "constant overflow");
    return untyped_constant(kind, std::move(value));
  }

  Environment& env_;
  ExpressionId id_;
};

bool require_single(const Environment& env, const Operand& x) {
  if (x.mode == Mode::NoValue) return env.error(x, "{} used as value", x);
  return !x.type->is<Tuple>() || env.error(x, "multiple-value {} in single-value context", x);
}

bool require_instantiated(const Environment& env, const Operand& x) {
  return x.mode != Mode::Type || !lacks_type_arguments(x.type) ||
         env.error(x, "cannot use generic type {} without instantiation", x.id);
}

}  // namespace

Operand record(const Environment& env, ExpressionId id, Operand x) {
  if (!x.valid()) x.type = invalid_type();
  x.id = id;
  ExpressionInfo& entry = env.info.edit(id);
  entry.mode = x.mode;
  entry.type = x.type;
  if (x.is_constant()) entry.constant = env.context.intern(x.value);
  return x;
}

Operand operand_for(Object* object) {
  if (object->is<Builtin>()) return {Mode::Builtin};
  // An alias whose declaration is still being checked has the invalid type only for now.
  if (object->is<TypeName>()) return {Mode::Type, object->type};
  if (!is_valid(object->type)) return {};
  if (const auto* constant = object->as<Constant>())
    return {Mode::Constant, object->type, constant->value};
  return {object->is<Variable>() ? Mode::Variable
          : object->is<Nil>()    ? Mode::Nil
                                 : Mode::Value,
          object->type};
}

Operand check_identifier(Environment& env, ExpressionId id, bool wants_type) {
  const std::string_view name = env.file.name_of(id);
  Object* object = env.scope->lookup(name);
  if (object == nullptr) {
    if (name == "_") return env.error(id, "cannot use _ as value or type");
    if (is_exported(name) && has_failed_dot_import(env)) return {};
    return env.error(id, "undefined: {}", name);
  }
  env.info.edit(id).object = object;
  if (object->package != env.package && object->package != nullptr)
    note_dot_import_used(env, object->package);
  if (auto* variable = object->as<Variable>()) note_variable_used(env, variable);
  if (wants_type && !object->is<TypeName>())
    return env.error(id, "{} ({}) is not a type", name, role_of(object));
  if (object->is<PackageName>()) return env.error(id, "use of package {} not in selector", name);
  if (object == env.context.iota()) {
    if (!env.iota) return env.error(id, "cannot use iota outside constant declaration");
    return untyped_constant(BasicKind::UntypedInt, ConstantValue::of_int(*env.iota));
  }
  if (!object->is<TypeName>()) env.depend_on(object);
  return resolve_use(env, object) ? operand_for(object) : Operand();
}

Operand check_any(Environment& env, ExpressionId id) {
  Operand x = std::visit(ExpressionChecker(env, id), env.file[id].node);
  // The type of a value must be resolved by now, since every later rule looks at its structure.
  if (x.mode != Mode::Type && env.checking.has_type_in_progress() && x.type->is<Named>() &&
      !x.type->as<Named>()->is_complete() && !require_complete(env, x.type)) {
    x = {};
  }
  if (x.mode != Mode::Builtin && x.type == invalid_type()) x = {};
  return record(env, id, std::move(x));
}

bool require_value(Environment& env, Operand& x) {
  if (x.mode == Mode::Builtin) {
    env.error(x, "{} must be called", x);
  } else if (x.mode == Mode::Type) {
    if (require_instantiated(env, x)) env.error(x, "{} is not an expression", x);
  } else if (require_single(env, x)) {
    return x.valid();
  }
  x = {.id = x.id};
  return false;
}

Operand check_value(Environment& env, ExpressionId id, const Target* target) {
  Operand x = check_any(env, id);
  if (require_value(env, x)) infer_function_value(env, x, target);
  x.id = id;
  return x;
}

Operand check_value_or_type(Environment& env, ExpressionId id) {
  Operand x = check_any(env, id);
  if (x.mode == Mode::Type) return require_instantiated(env, x) ? x : Operand{.id = id};
  if (x.mode == Mode::NoValue) {
    x = env.error(x, "{} used as value or type", x);
  } else if (x.mode != Mode::Builtin && require_value(env, x)) {
    infer_function_value(env, x, nullptr);
  }
  x.id = id;
  return x;
}

std::vector<Operand> check_values(Environment& env, Expressions ids) {
  std::vector<Operand> values;
  values.reserve(ids.size());
  for (const ExpressionId id : ids) {
    Operand x = check_any(env, id);
    if (ids.size() == 1 && x.mode == Mode::Value && x.type->is<Tuple>()) {
      for (const Type* type : types_of(x.type->as<Tuple>()))
        values.push_back({is_valid(type) ? Mode::Value : Mode::Invalid, type, {}, id});
    } else {
      require_value(env, x);
      values.push_back(std::move(x));
    }
  }
  return values;
}

void use(Environment& env, ExpressionId id) {
  if (id == ExpressionId::None || env.file.name_of(env.file.unparenthesized(id)) == "_") return;
  check_any(env, id);
}

void use(Environment& env, Expressions ids) {
  for (const ExpressionId id : ids) use(env, id);
}

bool require_interface(Environment& env, const Operand& x, std::string_view construct) {
  if (!x.valid()) return false;
  const std::string_view prefix = construct == "type switch" ? "" : "invalid operation: ";
  if (is_type_parameter(x.type))
    return env.error(x, "{}cannot use {} on type parameter value {}", prefix, construct, x);
  return is_interface(x.type) || env.error(x, "{}{} is not an interface", prefix, x);
}

Variable* holding_variable(const Environment& env, ExpressionId id) {
  const auto is_array = [](const Type* type) { return type->is<Array>(); };
  for (;;) {
    id = env.file.unparenthesized(id);
    if (const Selection* selection = env.info.selection_of(id)) {
      if (selection->indirect) return nullptr;
      id = env.file.get<syntax::Selector>(id).operand;
    } else if (const auto* index = env.file.get_if<syntax::Index>(id)) {
      id = index->operand;
      if (all_underlying(env.info.type_of(id), std::not_fn(is_array))) return nullptr;
    } else {
      Object* object = env.info.object_of(id);
      return object != nullptr ? object->as<Variable>() : nullptr;
    }
  }
}

void note_address_taken(const Environment& env, ExpressionId id) {
  if (Variable* variable = holding_variable(env, id)) variable->address_taken = true;
}

}  // namespace minigo::types
