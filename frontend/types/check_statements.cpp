// Function bodies. Sends each statement to its rule, and has the rules for the simplest.
#include "frontend/types/check.h"

namespace minigo::types {
namespace {

enum class Effect : uint8_t { Statement, Conversion, Discarded };

// Whether a checked expression may stand alone: a receive, or a call that is not just for its
// value.
Effect effect_of(const Environment& env, ExpressionId id) {
  id = env.file.unparenthesized(id);
  if (const auto* unary = env.file.get_if<syntax::Unary>(id))
    return unary->operation == Operator::Receive ? Effect::Statement : Effect::Discarded;
  const auto* call = env.file.get_if<syntax::Call>(id);
  if (call == nullptr) return Effect::Discarded;
  const ExpressionInfo& callee = env.info[call->function];
  if (callee.mode == Mode::Type) return Effect::Conversion;
  if (callee.mode != Mode::Builtin) return Effect::Statement;
  return is_statement_builtin(callee.object->as<Builtin>()->builtin_kind) ? Effect::Statement
                                                                          : Effect::Discarded;
}

// Each operator() takes one kind of node.
class StatementChecker {
 public:
  StatementChecker(Environment& env, StatementId id) : env_(env), id_(id) {}

  void operator()(const syntax::ExpressionStatement& node) {
    Operand x = check_any(env_, node.expression);
    if (!x.valid() || effect_of(env_, x.id) == Effect::Statement) return;
    if (require_value(env_, x) && infer_function_value(env_, x, nullptr))
      env_.error(x, "{} is not used", x);
  }

  void operator()(const syntax::Send& node) {
    const Operand channel = check_value(env_, node.channel);
    Operand value = check_value(env_, node.value);
    if (channel.valid() && value.valid())
      assign(env_, value, check_channel(env_, channel, true, id_), "send");
  }

  void operator()(const syntax::IncDec& node) {
    const Operand x = check_value(env_, node.operand);
    if (!x.valid()) return;
    if (all_have_flags(x.type, kNumeric)) {
      require_assignable(env_, x);
    } else {
      env_.error(x, "invalid operation: {0}{1}{1} (non-numeric type {2})", x.id, node.operation,
                 x.type);
    }
  }

  void operator()(const syntax::Assignment& node) {
    const Expressions left = env_.file[node.left];
    const Expressions right = env_.file[node.right];
    if (node.operation == Operator::None) return check_assignment(env_, left, right);
    const Operand x = check_value(env_, left.front());
    const Operand result =
        check_operation(env_, x, node.operation, check_value(env_, right.front()),
                        ExpressionId::None, env_.file[id_].position);
    if (result.valid()) require_assignable(env_, x);
  }

  void operator()(const syntax::ShortVariableDeclaration&) { check_short_declaration(env_, id_); }

  void operator()(const syntax::DeclarationStatement& node) {
    for (const syntax::DeclarationId id : env_.file[node.declarations])
      check_local_declaration(env_, id);
  }

  void operator()(const syntax::Labeled& node) { check_statement(env_, node.statement); }

  void operator()(const syntax::Block& node) {
    Environment inner = env_.nested();
    check_statements(inner, node.statements);
  }

  // A chain of `else if` is followed in a loop, and takes a scope only for what it declares.
  void operator()(const syntax::If&) {
    Environment inner = env_;
    StatementId id = id_;
    while (const auto* node = env_.file.get_if<syntax::If>(id)) {
      if (node->init != StatementId::None) inner.scope = env_.context.new_scope(inner.scope);
      check_statement(inner, node->init);
      check_condition(inner, node->condition, "if");
      check_statement(inner, node->then);
      id = node->otherwise;
    }
    check_statement(inner, id);
  }

  void operator()(const syntax::For& node) {
    Environment inner = env_.nested();
    check_statement(inner, node.init);
    if (node.condition != ExpressionId::None) check_condition(inner, node.condition, "for");
    if (env_.file.get_if<syntax::ShortVariableDeclaration>(node.post) != nullptr) {
      env_.error(env_.file[node.post].position,
                 "syntax error: cannot declare in post statement of for loop");
    } else {
      check_statement(inner, node.post);
    }
    check_statement(inner, node.body);
  }

  void operator()(const syntax::ForRange&) { check_range(env_.nested(), id_); }
  void operator()(const syntax::Switch& node) { check_switch(env_.nested(), node); }
  void operator()(const syntax::TypeSwitch& node) { check_type_switch(env_.nested(), node); }
  void operator()(const syntax::Select& node) { check_select(env_, node); }
  void operator()(const syntax::Return&) { check_return(env_, id_); }
  void operator()(const syntax::Go& node) { check_suspended_call(node.call, "go"); }
  void operator()(const syntax::Defer& node) { check_suspended_call(node.call, "defer"); }

  // Branches have a pass of their own, and clauses are checked with their statement.
  template <class Node>
  void operator()(const Node&) {}

 private:
  static void check_condition(Environment& env, ExpressionId id, std::string_view keyword) {
    const Operand x = check_value(env, id);
    if (!x.valid()) return;
    if (all_have_flags(x.type, kBoolean)) {
      set_final_type(env, id, default_type(x.type));
    } else {
      env.error(id, "non-boolean condition in {} statement", keyword);
    }
  }

  void check_suspended_call(ExpressionId call, std::string_view keyword) {
    const Operand x = check_any(env_, call);
    if (env_.file.get_if<syntax::Call>(call) == nullptr) {
      env_.error(call, "expression in {} must be function call", keyword);
    } else if (x.valid() && effect_of(env_, call) == Effect::Conversion) {
      env_.error(x, "{} requires function call, not conversion {}", keyword, x);
    } else if (x.valid() && effect_of(env_, call) == Effect::Discarded) {
      env_.error(x, "{} discards result of {}", keyword, x);
    }
  }

  Environment& env_;
  StatementId id_;
};

void set_depth(const Tuple* variables, uint16_t depth) {
  for (Variable* variable : variables->variables) variable->function_depth = depth;
}

}  // namespace

Variable* new_local(const Environment& env, ExpressionId name, const Type* type) {
  auto* variable = env.new_object<Variable>(name, type);
  variable->function_depth = env.body->depth;
  if (env.is_at_prompt()) {
    variable->variable_kind = VariableKind::Global;
    DeclarationState& state = add_to_package(env, variable, syntax::DeclarationId::None);
    state.is_begun = state.is_body_begun = true;
  }
  return variable;
}

void declare_local(const Environment& env, Variable* variable) {
  if (variable->name != "_" && env.declare(variable)) env.body->locals.push_back(variable);
}

void check_statement(Environment& env, StatementId id) {
  if (id != StatementId::None) std::visit(StatementChecker(env, id), env.file[id].node);
}

void check_statements(Environment& env, syntax::StatementList list) {
  for (const StatementId id : env.file[list]) check_statement(env, id);
}

void check_function_body(Environment env, const Signature* signature, StatementId block,
                         uint16_t depth) {
  Body body{signature, depth};
  env.body = &body;
  env.in_type_parameter_list = false;
  set_depth(signature->parameters, depth);
  set_depth(signature->results, depth);

  const auto& node = env.file.get<syntax::Block>(block);
  check_statements(env, node.statements);
  check_branches(env, env.file[node.statements]);
  if (signature->results->size() > 0 && !is_terminating(env.info, block))
    env.error(node.right_brace, "missing return");
  for (const Variable* local : body.locals) {
    if (!local->used && !env.is_interactive())
      env.error(local->position, "declared and not used: {}", local->name);
  }
}

}  // namespace minigo::types
