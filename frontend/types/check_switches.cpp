// Statements made of clauses: the two kinds of switch, and select.
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

bool is_default(const syntax::CaseClause& clause) { return clause.values.empty(); }
bool is_default(const syntax::CommClause& clause) {
  return clause.communication == StatementId::None;
}

template <class Clause>
void check_defaults(const Environment& env, syntax::StatementList clauses) {
  std::optional<Position> first;
  for (const StatementId id : env.file[clauses]) {
    if (!is_default(env.file.get<Clause>(id))) continue;
    if (first) {
      env.error(id, "multiple defaults (first at {})", *first);
    } else {
      first = env.file[id].position;
    }
  }
}

Operand check_tag(Environment& env, ExpressionId id) {
  if (id == ExpressionId::None) return {Mode::Value, basic_type(BasicKind::Bool)};
  Operand tag = check_value(env, id);
  if (!assign(env, tag, nullptr, "switch expression")) return {};
  if (comparable(tag.type) || has_nil(tag.type)) return tag;
  return env.error(tag, "cannot switch on {} ({} is not comparable)", tag, tag.type);
}

void check_case_value(Environment& env, ExpressionId id, Operand tag, ConstantSet& seen) {
  Operand value = check_value(env, id);
  if (!tag.valid() || !convert_implicitly(env, value, tag.type)) return;
  if (!check_case_comparison(env, value, tag) || is_boolean(value.type)) return;
  if (const ExpressionId previous = seen.add(value); previous != ExpressionId::None) {
    env.error(value, "duplicate case {} in expression switch", value);
    env.note_at(env.file[previous].position, "previous case");
  }
}

class TypeSwitchCases {
 public:
  TypeSwitchCases(Environment& env, const Operand& x) : env_(env), x_(x) {}

  // Returns untyped nil for `nil`.
  const Type* check(ExpressionId id) {
    const Object* named = env_.scope->lookup(env_.file.name_of(env_.file.unparenthesized(id)));
    const bool is_nil = named != nullptr && named->is<Nil>();
    const Type* type = is_nil ? check_value(env_, id).type : check_variable_type(env_, id);
    if (!is_valid(type)) return type;
    if (const ExpressionId previous = add(type, id); previous != ExpressionId::None) {
      env_.error(id, "duplicate case {} in type switch", is_nil ? Word("nil") : Word(type));
      env_.note_at(previous, "previous case");
    } else if (Explanation why = env_.explanation();
               !is_nil && x_.valid() && !assertable(x_.type, type, &why)) {
      env_.error(id, "impossible type switch case: {}\n\t{} cannot have dynamic type {} {}", id, x_,
                 type, why.text);
    }
    if (is_nil && x_.valid()) set_final_type(env_, id, x_.type);
    return type;
  }

 private:
  ExpressionId add(const Type* type, ExpressionId id) {
    const auto [entry, is_new] = seen_.emplace(type, id);
    return is_new ? ExpressionId::None : entry->second;
  }

  Environment& env_;
  const Operand& x_;
  std::unordered_map<const Type*, ExpressionId, TypeHash, TypeIdentity> seen_;
};

bool is_communication(const syntax::File& file, StatementId id) {
  ExpressionId value{};
  const auto only = [&](syntax::ExpressionList list) {
    return list.size() == 1 ? file[list].front() : ExpressionId::None;
  };
  if (const auto* statement = file.get_if<syntax::ExpressionStatement>(id)) {
    value = statement->expression;
  } else if (const auto* assignment = file.get_if<syntax::Assignment>(id)) {
    if (assignment->operation == Operator::None) value = only(assignment->right);
  } else if (const auto* declaration = file.get_if<syntax::ShortVariableDeclaration>(id)) {
    value = only(declaration->right);
  }
  const auto* unary = file.get_if<syntax::Unary>(file.unparenthesized(value));
  return file.get_if<syntax::Send>(id) != nullptr ||
         (unary != nullptr && unary->operation == Operator::Receive);
}

}  // namespace

void check_switch(Environment env, const syntax::Switch& node) {
  check_statement(env, node.init);
  const Operand tag = check_tag(env, node.tag);
  check_defaults<syntax::CaseClause>(env, node.clauses);
  ConstantSet seen;
  for (const StatementId id : env.file[node.clauses]) {
    const auto& clause = env.file.get<syntax::CaseClause>(id);
    for (const ExpressionId value : env.file[clause.values])
      check_case_value(env, value, tag, seen);
    Environment inner = env.nested();
    check_statements(inner, clause.body);
  }
}

void check_type_switch(Environment env, const syntax::TypeSwitch& node) {
  check_statement(env, node.init);
  const std::string_view name = env.file.name_of(node.name);
  if (name == "_") env.error(node.name, "no new variable on left side of :=");
  const bool declares = !name.empty() && name != "_";
  Operand x = check_value(env, node.operand);
  if (!require_interface(env, x, "type switch")) x = {};
  check_defaults<syntax::CaseClause>(env, node.clauses);

  TypeSwitchCases cases(env, x);
  bool is_used = false;
  for (const StatementId id : env.file[node.clauses]) {
    const auto& clause = env.file.get<syntax::CaseClause>(id);
    const Type* type = nullptr;
    for (const ExpressionId value : env.file[clause.values]) type = cases.check(value);
    if (clause.values.size() != 1 || is_untyped(type)) type = x.type;
    Environment inner = env.nested();
    Variable* variable = nullptr;
    if (declares) {
      variable = env.context.new_object<Variable>(name, env.package, type, &env.file,
                                                  env.file[node.name].position);
      variable->function_depth = env.body->depth;
      inner.declare(env.info.edit(id).variable = variable);
    }
    check_statements(inner, clause.body);
    is_used |= declares && variable->used;
  }
  if (declares && !is_used && !env.is_interactive())
    env.error(node.name, "{} declared and not used", name);
}

void check_select(Environment& env, const syntax::Select& node) {
  check_defaults<syntax::CommClause>(env, node.clauses);
  for (const StatementId id : env.file[node.clauses]) {
    const auto& clause = env.file.get<syntax::CommClause>(id);
    if (!is_default(clause) && !is_communication(env.file, clause.communication)) {
      const bool is_expression =
          env.file.get_if<syntax::ExpressionStatement>(clause.communication) != nullptr;
      env.error(is_expression ? Place(env.file[clause.communication].position)
                              : Place(clause.communication),
                "select case must be send or receive (possibly with assignment)");
      continue;
    }
    Environment inner = env.nested();
    check_statement(inner, clause.communication);
    check_statements(inner, clause.body);
  }
}

}  // namespace minigo::types
