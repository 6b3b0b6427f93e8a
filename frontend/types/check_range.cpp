// For statements with a range clause.
#include "frontend/types/check.h"

namespace minigo::types {
namespace {

// The types of the values of one iteration.
using Iteration = std::optional<TypeList>;

Iteration iteration_of_function(const Signature* function, Explanation& why) {
  const auto refuse = [&](std::string_view fault) {
    why.text = fmt::format("func must be func(yield func(...) bool): {}", fault);
    return std::nullopt;
  };
  if (function->parameters->size() != 1) return refuse("wrong argument count");
  if (function->results->size() != 0) return refuse("unexpected results");
  const Type* core = core_type(function->parameters->type_at(0));
  const Signature* yield = core != nullptr ? core->as<Signature>() : nullptr;
  if (yield == nullptr) return refuse("argument is not func");
  if (yield->parameters->size() > 2) return refuse("yield func has too many parameters");
  if (yield->results->size() != 1 || !is_boolean(yield->results->type_at(0)))
    return refuse("yield func does not return bool");
  if (!identical(yield->results->type_at(0), basic_type(BasicKind::Bool)))
    return refuse("yield func returns user-defined boolean, not bool");
  return types_of(yield->parameters);
}

Iteration iteration_of(const Environment& env, const Type* type, Explanation& why) {
  const Type* core = core_type(type, &why);
  if (core == nullptr) return std::nullopt;
  if (const auto* pointer = core->as<Pointer>();
      pointer != nullptr && pointer->element->under<Array>())
    core = pointer->element->underlying();
  const Type* index = basic_type(BasicKind::Int);
  if (is_string(core)) return TypeList{index, rune_type()};
  if (is_integer(core)) return TypeList{type};
  if (const auto* array = core->as<Array>()) return TypeList{index, array->element};
  if (const auto* slice = core->as<Slice>()) return TypeList{index, slice->element};
  if (const auto* map = core->as<Map>()) return TypeList{map->key, map->element};
  if (const auto* function = core->as<Signature>()) return iteration_of_function(function, why);
  if (const auto* channel = core->as<Channel>()) {
    if (channel->direction != ChannelDirection::SendOnly) return TypeList{channel->element};
    why.text = env.text("receive from send-only channel {}", is_type_parameter(type) ? core : type);
  }
  return std::nullopt;
}

// Reports what cannot be ranged over, or cannot give that many values. Has one type at most for
// each variable.
TypeList check_iteration(const Environment& env, const Operand& x, Expressions variables) {
  if (!x.valid()) return {};
  Explanation why = env.explanation();
  const Iteration types = iteration_of(env, x.type, why);
  if (!types) {
    env.error(x, "cannot range over {}{}", x, after_colon(why));
  } else if (variables.size() > types->size()) {
    env.error(variables[types->size()],
              types->empty()       ? "range over {} permits no iteration variables"
              : types->size() == 1 ? "range over {} permits only one iteration variable"
                                   : "range clause permits at most two iteration variables",
              x);
  }
  return types.value_or(TypeList());
}

// The value that the variable at `index` takes. Counting to an untyped number gives it that type.
Operand iteration_value(const Operand& x, const TypeList& types, size_t index, ExpressionId id) {
  if (index >= types.size()) return {};
  return is_integer(x.type) ? x : Operand{Mode::Value, types[index], {}, id};
}

void declare_variables(Environment& env, const Operand& x, const TypeList& types, Expressions names,
                       StatementId statement) {
  std::vector<Variable*> variables;
  for (size_t i = 0; i < names.size(); ++i) {
    if (env.file.name_of(names[i]).empty()) {
      env.error(names[i], "non-name {} on left side of :=", names[i]);
      continue;
    }
    variables.push_back(new_local(env, names[i]));
    initialize(env, variables.back(), iteration_value(x, types, i, names[i]), "range clause");
    variables.back()->used = !is_valid(variables.back()->type);
  }
  bool has_new = variables.size() < names.size();
  for (Variable* variable : variables) {
    declare_local(env, variable);
    has_new |= variable->name != "_";
  }
  if (!has_new) env.error(statement, "no new variables on left side of :=");
}

void assign_variables(Environment& env, const Operand& x, const TypeList& types, Expressions ids) {
  for (size_t i = 0; i < ids.size(); ++i) {
    const Type* type = check_assignee(env, ids[i]);
    Operand value = iteration_value(x, types, i, ids[i]);
    if (assign(env, value, type, is_integer(x.type) ? "range clause" : "assignment") &&
        is_integer(x.type) && !all_have_flags(value.type, kInteger)) {
      env.error(ids[i], "cannot use iteration variable of type {}", value.type);
    }
  }
}

}  // namespace

void check_range(Environment env, StatementId id) {
  const auto& node = env.file.get<syntax::ForRange>(id);
  const Expressions variables = env.file[node.variables];
  Operand x = check_value(env, node.range);
  const TypeList types = check_iteration(env, x, variables);
  if (node.defines) {
    declare_variables(env, x, types, variables, id);
  } else {
    assign_variables(env, x, types, variables);
  }
  if (!types.empty() && (variables.empty() || is_string(x.type)))
    assign(env, x, nullptr, "range clause");
  check_statement(env, node.body);
}

}  // namespace minigo::types
