#include "compiler/lower/statements.h"

#include <algorithm>
#include <optional>

#include "compiler/lower/assignments.h"
#include "compiler/lower/channels.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/deferring.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/functions.h"
#include "compiler/lower/loops.h"
#include "compiler/lower/range_over_function.h"
#include "compiler/lower/switches.h"

namespace minigo::lower {
namespace {

// Has a member for each kind of statement.
struct StatementLowering {
  void operator()(const syntax::ExpressionStatement& node) const {
    evaluate_all(body, node.expression);
  }
  void operator()(const syntax::Send& node) const { send_statement(body, id, node); }
  void operator()(const syntax::Block& node) const { lower_statements(body, node.statements); }
  void operator()(const syntax::For& node) const { for_statement(body, id, node); }
  void operator()(const syntax::ForRange& node) const { range_statement(body, id, node); }
  void operator()(const syntax::Switch& node) const { switch_statement(body, id, node); }
  void operator()(const syntax::TypeSwitch& node) const { type_switch(body, id, node); }
  void operator()(const syntax::Select& node) const { select_statement(body, id, node); }
  void operator()(const syntax::Go& node) const { go_statement(body, id, node.call); }
  void operator()(const syntax::Defer& node) const { defer_statement(body, id, node.call); }

  void operator()(const syntax::Return& node) const {
    return_statement(body, body.file()[node.results]);
  }

  void operator()(const syntax::IncDec& node) const {
    update(body, node.operand, node.operation, ExpressionId::None);
  }

  void operator()(const syntax::Assignment& node) const {
    const Expressions left = body.file()[node.left], right = body.file()[node.right];
    if (node.operation == Operator::None) return assignment(body, left, right);
    update(body, left[0], node.operation, right[0]);
  }

  void operator()(const syntax::ShortVariableDeclaration& node) const {
    assignment(body, body.file()[node.left], body.file()[node.right]);
  }

  void operator()(const syntax::DeclarationStatement& node) const {
    for (const syntax::DeclarationId declaration : body.file()[node.declarations]) {
      const auto* variables = body.file().get_if<syntax::VariableDeclaration>(declaration);
      if (variables != nullptr) variable_declaration(body, *variables);
    }
  }

  void operator()(const syntax::Labeled& node) const {
    body.code.continue_in(body.targets_of(id).again);
    lower_statement(body, node.statement);
  }

  void operator()(const syntax::If& node) const {
    lower_statement(body, node.init);
    const Fork fork{body.function.add_block(), body.function.add_block()};
    const BlockId done =
        node.otherwise != StatementId::None ? body.function.add_block() : fork.if_not;
    branch_on(body, node.condition, fork);
    body.code.set_block(fork.if_so);
    lower_statement(body, node.then);
    if (node.otherwise != StatementId::None) {
      body.code.jump(done);
      body.code.set_block(fork.if_not);
      lower_statement(body, node.otherwise);
    }
    body.code.continue_in(done);
  }

  // A switch sees to its fallthrough.
  void operator()(const syntax::Branch& node) const {
    if (node.kind == syntax::BranchKind::Fallthrough) return;
    take_exit(body, {node.kind, body.info().target_of(id)});
  }

  void operator()(const syntax::EmptyStatement&) const {}
  void operator()(const syntax::CaseClause&) const {}
  void operator()(const syntax::CommClause&) const {}

  Body& body;
  StatementId id;
};

template <typename... Nodes>
bool is_any_of(const syntax::Statement& statement) {
  return (std::holds_alternative<Nodes>(statement.node) || ...);
}

}  // namespace

void lower_statement(Body& body, StatementId id) {
  if (id == StatementId::None) return;
  using namespace syntax;
  const Statement& statement = body.file()[id];
  body.origins.at(statement.position);
  if (!is_any_of<Block, Labeled, EmptyStatement>(statement)) body.debug.statement(id);
  std::optional<DebugNotes::Scope> scope;
  if (is_any_of<Block, If, For, ForRange, Switch, TypeSwitch, Select>(statement))
    scope.emplace(body.debug);
  std::visit(StatementLowering{body, id}, statement.node);
}

void lower_statements(Body& body, syntax::StatementList list) {
  for (const StatementId id : body.file()[list]) lower_statement(body, id);
}

void take_exit(Body& body, Exit exit) {
  if (std::ranges::count(body.range_exits, exit) != 0) return leave_range_body(body, exit);
  if (exit.is_return()) return return_statement(body, {});
  const BranchTargets targets = body.targets_of(exit.target);
  body.code.jump(exit.kind == syntax::BranchKind::Break ? targets.leave : targets.again);
}

}  // namespace minigo::lower
