// The choice among statements, and the simple flow of control.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

void Generator::statements(syntax::StatementList list) {
  for (StatementId id : file()[list]) statement(id);
}

// A declaration keeps its registers until its block ends. All else frees what it used.
void Generator::statement(StatementId id) {
  if (id == StatementId::None) return;
  const Register mark = code_.top();
  const auto& [position, node] = file()[id];
  at(position);
  if (const auto* definition = std::get_if<syntax::ShortVariableDeclaration>(&node)) {
    return assignment(file()[definition->left], file()[definition->right]);
  }
  if (const auto* group = std::get_if<syntax::DeclarationStatement>(&node)) {
    for (syntax::DeclarationId declaration : file()[group->declarations]) {
      const auto* variables = file().get_if<syntax::VariableDeclaration>(declaration);
      if (variables != nullptr) variable_declaration(*variables);
    }
    return;
  }
  if (const auto* labeled = std::get_if<syntax::Labeled>(&node)) {
    code_.bind_entry(targets_of(id).again);
    return statement(labeled->statement);
  }

  if (const auto* expression = std::get_if<syntax::ExpressionStatement>(&node)) {
    evaluate(expression->expression);
  } else if (const auto* assigned = std::get_if<syntax::Assignment>(&node)) {
    const auto left = file()[assigned->left], right = file()[assigned->right];
    if (assigned->operation == Operator::None) {
      assignment(left, right);
    } else {
      hoist_calls(left, right);
      update(left[0], assigned->operation, operand(right[0]));
    }
  } else if (const auto* step = std::get_if<syntax::IncDec>(&node)) {
    hoist_calls(step->operand);
    update(step->operand, step->operation, one(type_of(step->operand)));
  } else if (const auto* block = std::get_if<syntax::Block>(&node)) {
    statements(block->statements);
  } else if (const auto* conditional = std::get_if<syntax::If>(&node)) {
    if_statement(*conditional);
  } else if (const auto* loop = std::get_if<syntax::For>(&node)) {
    for_statement(id, *loop);
  } else if (const auto* range = std::get_if<syntax::ForRange>(&node)) {
    range_statement(id, *range);
  } else if (const auto* by_value = std::get_if<syntax::Switch>(&node)) {
    switch_statement(id, *by_value);
  } else if (const auto* by_type = std::get_if<syntax::TypeSwitch>(&node)) {
    type_switch(id, *by_type);
  } else if (const auto* select = std::get_if<syntax::Select>(&node)) {
    select_statement(id, *select);
  } else if (const auto* send = std::get_if<syntax::Send>(&node)) {
    send_statement(id, *send);
  } else if (const auto* leave = std::get_if<syntax::Return>(&node)) {
    hoist_calls(file()[leave->results]);
    return_statement(operands(file()[leave->results]));
  } else if (const auto* jump = std::get_if<syntax::Branch>(&node)) {
    if (jump->kind != syntax::BranchKind::Fallthrough)
      branch_statement({jump->kind, info().target_of(id)});
  } else if (const auto* go = std::get_if<syntax::Go>(&node)) {
    postponed_call(go->call, false, position);
  } else if (const auto* defer = std::get_if<syntax::Defer>(&node)) {
    postponed_call(defer->call, true, position);
  }
  code_.release(mark);
}

void Generator::if_statement(const syntax::If& conditional) {
  statement(conditional.init);
  // `if c { break }` is one jump.
  const auto then = file()[file().get<syntax::Block>(conditional.then).statements];
  const auto* jump = then.size() == 1 ? file().get_if<syntax::Branch>(then[0]) : nullptr;
  if (jump != nullptr && body_->range_loop == StatementId::None) {
    branch(conditional.condition, true, label_of({jump->kind, info().target_of(then[0])}));
    return statement(conditional.otherwise);
  }
  const Label otherwise = code_.new_label(), done = code_.new_label();
  branch(conditional.condition, false, otherwise);
  statement(conditional.then);
  if (conditional.otherwise != StatementId::None) code_.jump(done);
  code_.bind(otherwise);
  statement(conditional.otherwise);
  code_.bind(done);
}

BranchTargets& Generator::targets_of(StatementId id) {
  const auto [found, is_new] = body_->targets.try_emplace(id);
  if (is_new) found->second = {code_.new_label(), code_.new_label()};
  return found->second;
}

Label Generator::label_of(Exit exit) {
  const BranchTargets& targets = targets_of(exit.target);
  return exit.kind == syntax::BranchKind::Break ? targets.leave : targets.again;
}

void Generator::branch_statement(Exit exit) {
  if (std::ranges::find(body_->range_exits, exit) != body_->range_exits.end()) {
    return leave_yield_function(exit);
  }
  if (exit.is_return()) return return_statement({});
  code_.jump(label_of(exit));
}

}  // namespace minigo::codegen
