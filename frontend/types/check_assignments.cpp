// Wherever values are given to variables: assignments, declarations, arguments and returns.
#include <algorithm>
#include <unordered_set>

#include "base/text/words.h"
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

std::string name_of(const Environment& env, Purpose purpose) {
  if (purpose.callee == ExpressionId::None) return purpose.what;
  return env.text("{} {}", purpose.what, purpose.callee);
}

bool give_type(Environment& env, Operand& x, const Type* type, Purpose purpose) {
  if (x.is_nil() && type == nullptr)
    return env.error(x, "use of untyped nil in {}", name_of(env, purpose));
  const bool takes_default = !x.is_nil() && (type == nullptr || is_interface(type));
  const Type* target = takes_default ? default_type(x.type) : type;
  const Fit fit = try_implicit_conversion(env, x, target);
  if (fit == Fit::Fits) return true;
  return env.error(x, "cannot use {} as {} value in {}{}", x, target, name_of(env, purpose),
                   fit == Fit::Truncated   ? " (truncated)"
                   : fit == Fit::Overflows ? " (overflows)"
                                           : "");
}

void report_mismatch(const Environment& env, size_t variables, size_t values, Expressions right) {
  const auto* call = right.size() == 1
                         ? env.file.get_if<syntax::Call>(env.file.unparenthesized(right.front()))
                         : nullptr;
  env.error(right.front(), "assignment mismatch: {} but {}{}", base::counted(variables, "variable"),
            call != nullptr ? env.text("{} returns ", call->function) : "",
            base::counted(values, "value"));
}

// `v, ok = m[k]`: the expression gains its second value, which is recorded in its type.
void add_ok_value(Environment& env, std::vector<Operand>& values, const Type* wanted) {
  const Operand& first = values.front();
  const Type* boolean =
      wanted != nullptr && all_have_flags(wanted, kBoolean) ? wanted : basic_type(BasicKind::Bool);
  const Tuple* both = env.context.tuple_of_types({first.type, boolean});
  for (ExpressionId id = first.id; id != ExpressionId::None;) {
    env.info.edit(id).type = both;
    const auto* parenthesized = env.file.get_if<syntax::Parenthesized>(id);
    id = parenthesized != nullptr ? parenthesized->inner : ExpressionId::None;
  }
  values.push_back({Mode::Value, basic_type(BasicKind::UntypedBool), {}, first.id});
}

// One value for each of `targets`, where a null type takes any; or none, after an error.
std::vector<Operand> check_right_side(Environment& env, const std::vector<Target>& targets,
                                      Expressions right) {
  if (right.size() > 1 && right.size() != targets.size()) {
    bool are_valid = true;
    for (const ExpressionId id : right) are_valid &= check_any(env, id).valid();
    if (are_valid) report_mismatch(env, targets.size(), right.size(), right);
    return {};
  }
  std::vector<Operand> values = check_values(env, right);
  if (targets.size() == 2 && values.size() == 1 &&
      (values[0].mode == Mode::CommaOk || values[0].mode == Mode::MapIndex)) {
    add_ok_value(env, values, targets[1].type);
  }
  if (values.size() != targets.size()) {
    if (std::ranges::all_of(values, &Operand::valid))
      report_mismatch(env, targets.size(), values.size(), right);
    return {};
  }
  for (size_t i = 0; i < values.size(); ++i)
    infer_function_value(env, values[i], targets[i].type != nullptr ? &targets[i] : nullptr);
  return values;
}

void check_bare_return(const Environment& env, StatementId id) {
  const Tuple* results = env.body->signature->results;
  if (results->size() > 0 && results->variables.front()->name.empty()) {
    env.error(id, "not enough return values\n\thave ()\n\twant {}",
              summary(env, types_of(results)));
    return;
  }
  for (const Variable* result : results->variables) {
    const Object* visible = env.scope->lookup(result->name);
    if (visible == nullptr || visible == result) continue;
    env.error(id, "result parameter {} not in scope at return", result->name);
    env.note(visible, "inner declaration of {}",
             visible->is<Variable>() ? env.text("var {} {}", visible->name, visible->type)
                                     : std::string(visible->name));
  }
}

}  // namespace

bool assign(Environment& env, Operand& x, const Type* type, Purpose purpose) {
  if (!x.valid() || (type != nullptr && !is_valid(type))) return false;
  if (is_untyped(x.type) && !give_type(env, x, type, purpose)) return false;
  Explanation why = env.explanation();
  if (type == nullptr || x.type == type || assignable(x.type, type, &why)) return true;
  return env.error(x, "cannot use {} as {} value in {}{}", x, type, name_of(env, purpose),
                   after_colon(why));
}

bool require_assignable(const Environment& env, const Operand& x) {
  if (!x.valid() || x.mode == Mode::MapIndex) return x.valid();
  // As in `_++` at a prompt, where `_` can be read.
  if (env.file.name_of(env.file.unparenthesized(x.id)) == "_")
    return env.error(x, "cannot assign to _, which is the last value shown");
  if (x.mode == Mode::Variable) {
    if (Variable* variable = holding_variable(env, x.id)) variable->reassigned = true;
    return true;
  }
  const auto* selector = env.file.get_if<syntax::Selector>(x.id);
  if (selector != nullptr && env.info.mode_of(selector->operand) == Mode::MapIndex)
    return env.error(x, "cannot assign to struct field {} in map", x.id);
  return env.error(x, "cannot assign to {} (neither addressable nor a map index expression)", x.id);
}

const Type* check_assignee(Environment& env, ExpressionId id) {
  const std::string_view name = env.file.name_of(env.file.unparenthesized(id));
  if (name == "_") return nullptr;
  // Writing to a variable is not using it.
  Object* named = name.empty() ? nullptr : env.scope->lookup(name);
  const bool was_used = named != nullptr && named->used;
  const Operand x = check_value(env, id);
  if (named != nullptr && named->is<Variable>()) named->used = was_used;
  return require_assignable(env, x) ? x.type : invalid_type();
}

void initialize(Environment& env, Variable* variable, Operand x, Purpose purpose) {
  const bool is_error_free = assign(env, x, variable->type, purpose);
  if (variable->type == nullptr) variable->type = is_error_free ? x.type : invalid_type();
}

void initialize(Environment& env, const std::vector<Variable*>& variables, Expressions values,
                Purpose purpose) {
  std::vector<Target> targets;
  targets.reserve(variables.size());
  for (const Variable* variable : variables) targets.push_back({variable->type, variable->name});
  std::vector<Operand> operands = check_right_side(env, targets, values);
  operands.resize(variables.size());
  for (size_t i = 0; i < variables.size(); ++i)
    initialize(env, variables[i], std::move(operands[i]), purpose);
}

void check_assignment(Environment& env, Expressions left, Expressions right) {
  std::vector<Target> targets;
  targets.reserve(left.size());
  for (const ExpressionId id : left) targets.push_back({check_assignee(env, id), id});
  std::vector<Operand> values = check_right_side(env, targets, right);
  for (size_t i = 0; i < values.size(); ++i) {
    assign(env, values[i], targets[i].type,
           targets[i].type != nullptr ? "assignment" : "assignment to _ identifier");
  }
}

void check_short_declaration(Environment& env, StatementId id) {
  const auto& node = env.file.get<syntax::ShortVariableDeclaration>(id);
  std::vector<Variable*> variables;
  std::vector<Variable*> fresh;
  std::unordered_set<std::string_view> names;
  bool is_error_free = true;
  for (const ExpressionId name_id : env.file[node.left]) {
    const std::string_view name = env.file.name_of(name_id);
    Object* existing = env.is_at_prompt() ? nullptr : env.scope->find(name);
    Variable* variable = nullptr;
    if (name.empty()) {
      use(env, name_id);
      is_error_free = env.error(name_id, "non-name {} on left side of :=", name_id);
    } else if (name != "_" && node.left.size() > 1 && !names.insert(name).second) {
      is_error_free = env.error(name_id, "{} repeated on left side of :=", name);
    } else if (existing != nullptr && !existing->is<Variable>()) {
      is_error_free = env.error(name_id, "cannot assign to {}", name);
    } else if (existing != nullptr) {
      check_assignee(env, name_id);
      variable = existing->as<Variable>();
    } else if (name != "_") {
      variable = fresh.emplace_back(new_local(env, name_id));
    }
    variables.push_back(variable != nullptr ? variable
                                            : env.context.new_object<Variable>("_", env.package));
  }
  initialize(env, variables, env.file[node.right], "assignment");
  if (fresh.empty() && is_error_free)
    env.error(env.file[id].position, "no new variables on left side of :=");
  for (Variable* variable : fresh) declare_local(env, variable);
}

void check_return(Environment& env, StatementId id) {
  const Expressions ids = env.file[env.file.get<syntax::Return>(id).results];
  if (ids.empty()) return check_bare_return(env, id);
  const std::vector<Variable*>& results = env.body->signature->results->variables;
  std::vector<Operand> values = check_values(env, ids);
  if (values.size() != results.size()) {
    if (!std::ranges::all_of(values, &Operand::valid)) return;
    const bool has_too_many = values.size() > results.size();
    env.error(has_too_many ? values[results.size()] : values.back(),
              "{} return values\n\thave {}\n\twant {}", has_too_many ? "too many" : "not enough",
              summary(env, types_of(values)), summary(env, types_of(env.body->signature->results)));
    return;
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string_view name = results[i]->name;
    const Target target{results[i]->type, name.empty() ? "result variable" : name};
    infer_function_value(env, values[i], &target);
    assign(env, values[i], target.type, "return statement");
    results[i]->reassigned = true;
  }
}

}  // namespace minigo::types
