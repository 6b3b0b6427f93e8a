#include "frontend/types/dead_code.h"

#include <algorithm>
#include <optional>

namespace minigo::types {
namespace {

using syntax::ExpressionId;
using syntax::StatementId;

// For && and ||, the value of an operand that settles the whole.
std::optional<bool> settling_value(const syntax::Binary* binary) {
  if (binary == nullptr) return std::nullopt;
  if (binary->operation == syntax::Operator::LogicalOr) return true;
  if (binary->operation == syntax::Operator::LogicalAnd) return false;
  return std::nullopt;
}

std::optional<bool> known_value(const FileInfo& info, ExpressionId condition) {
  if (condition == ExpressionId::None) return true;
  if (const ConstantValue* constant = info.constant_of(condition)) return constant->bool_value();
  const auto* binary = info.file.get_if<syntax::Binary>(condition);
  const std::optional<bool> settling = settling_value(binary);
  if (!settling) return std::nullopt;
  const std::optional<bool> left = known_value(info, binary->left);
  if (left == settling) return left;
  const std::optional<bool> right = known_value(info, binary->right);
  return left || right == settling ? right : std::nullopt;
}

void visit_condition(const FileInfo& info, ExpressionId id, syntax::ChildVisitor visit) {
  if (id == ExpressionId::None) return;
  const auto* binary = info.file.get_if<syntax::Binary>(id);
  const std::optional<bool> settling = settling_value(binary);
  if (!settling || info.mode_of(id) == Mode::Constant) return visit(id);
  visit_condition(info, binary->left, visit);
  if (known_value(info, binary->left) != settling) visit_condition(info, binary->right, visit);
}

StatementId last_of(const syntax::File& file, syntax::StatementList list) {
  StatementId last{};
  for (const StatementId id : file[list]) {
    if (file.get_if<syntax::EmptyStatement>(id) == nullptr) last = id;
  }
  return last;
}

bool is_branch(const syntax::File& file, StatementId id, syntax::BranchKind kind) {
  const auto* branch = file.get_if<syntax::Branch>(id);
  return branch != nullptr && branch->kind == kind;
}

bool never_goes_on(const FileInfo& info, StatementId id) {
  const syntax::File& file = info.file;
  if (const auto* block = file.get_if<syntax::Block>(id))
    return never_goes_on(info, last_of(file, block->statements));
  if (const auto* choice = file.get_if<syntax::If>(id)) {
    const std::optional<bool> value = known_value(info, choice->condition);
    return (value == false || never_goes_on(info, choice->then)) &&
           (value == true || never_goes_on(info, choice->otherwise));
  }
  if (const auto* statement = file.get_if<syntax::ExpressionStatement>(id)) {
    const auto* call = file.get_if<syntax::Call>(file.unparenthesized(statement->expression));
    return call != nullptr && info.mode_of(call->function) == Mode::Builtin &&
           info.object_of(call->function)->as<Builtin>()->builtin_kind == BuiltinKind::Panic;
  }
  return file.get_if<syntax::Return>(id) != nullptr ||
         is_branch(file, id, syntax::BranchKind::Goto);
}

void visit_list(const FileInfo& info, syntax::StatementList list, syntax::ChildVisitor visit) {
  const auto is_labeled = [&](StatementId id) {
    return info.file.get_if<syntax::Labeled>(id) != nullptr;
  };
  auto labels_left = std::ranges::count_if(info.file[list], is_labeled);
  for (const StatementId id : info.file[list]) {
    visit(id);
    if (is_labeled(id)) --labels_left;
    if (labels_left == 0 && never_goes_on(info, id)) return;
  }
}

// The only clause that can run, which is None if none can.
std::optional<StatementId> known_clause(const FileInfo& info, const syntax::Switch& node) {
  const bool has_tag = node.tag != ExpressionId::None;
  const ConstantValue* tag = has_tag ? info.constant_of(node.tag) : nullptr;
  if (has_tag && tag == nullptr) return std::nullopt;
  const auto unless_it_falls_through = [&](StatementId id) {
    const auto* clause = info.file.get_if<syntax::CaseClause>(id);
    const bool falls = clause != nullptr && is_branch(info.file, last_of(info.file, clause->body),
                                                      syntax::BranchKind::Fallthrough);
    return falls ? std::nullopt : std::optional(id);
  };
  StatementId otherwise{};
  for (const StatementId id : info.file[node.clauses]) {
    const syntax::ExpressionList values = info.file.get<syntax::CaseClause>(id).values;
    if (values.empty()) otherwise = id;
    for (const ExpressionId value : info.file[values]) {
      const ConstantValue* constant = info.constant_of(value);
      if (constant == nullptr) return std::nullopt;
      if (has_tag ? compare(*tag, Comparison::Equal, *constant) : constant->bool_value())
        return unless_it_falls_through(id);
    }
  }
  return unless_it_falls_through(otherwise);
}

}  // namespace

void for_each_live_child(const FileInfo& info, ExpressionId id, syntax::ChildVisitor visit) {
  if (info.mode_of(id) != Mode::Constant) for_each_child(info.file, id, visit);
}

void for_each_live_child(const FileInfo& info, StatementId id, syntax::ChildVisitor visit) {
  const syntax::File& file = info.file;
  const auto visit_if = [&](bool is_live, StatementId child) {
    if (is_live && child != StatementId::None) visit(child);
  };
  if (const auto* block = file.get_if<syntax::Block>(id)) {
    visit_list(info, block->statements, visit);
  } else if (const auto* clause = file.get_if<syntax::CaseClause>(id)) {
    for (const ExpressionId value : file[clause->values]) visit(value);
    visit_list(info, clause->body, visit);
  } else if (const auto* waiting = file.get_if<syntax::CommClause>(id)) {
    visit_if(true, waiting->communication);
    visit_list(info, waiting->body, visit);
  } else if (const auto* choice = file.get_if<syntax::If>(id)) {
    const std::optional<bool> value = known_value(info, choice->condition);
    visit_if(true, choice->init);
    visit_condition(info, choice->condition, visit);
    visit_if(value != false, choice->then);
    visit_if(value != true, choice->otherwise);
  } else if (const auto* loop = file.get_if<syntax::For>(id)) {
    const bool may_run = known_value(info, loop->condition) != false;
    visit_if(true, loop->init);
    visit_condition(info, loop->condition, visit);
    visit_if(may_run, loop->post);
    visit_if(may_run, loop->body);
  } else if (const auto* cases = file.get_if<syntax::Switch>(id)) {
    const std::optional<StatementId> only = known_clause(info, *cases);
    if (!only) return for_each_child(file, id, visit);
    visit_if(true, cases->init);
    visit_if(true, *only);
  } else {
    for_each_child(file, id, visit);
  }
}

}  // namespace minigo::types
