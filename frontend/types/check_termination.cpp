// The specification's terminating statements, one of which must end a function with results.
#include "frontend/types/check.h"

namespace minigo::types {
namespace {

bool ends_in_terminating(const FileInfo& info, syntax::StatementList list) {
  return !list.empty() && is_terminating(info, info.file[list].back());
}

bool is_panic(const FileInfo& info, ExpressionId id) {
  const auto* call = info.file.get_if<syntax::Call>(info.file.unparenthesized(id));
  const Object* callee = call != nullptr ? info.object_of(call->function) : nullptr;
  return callee != nullptr && callee->is<Builtin>() &&
         callee->as<Builtin>()->builtin_kind == BuiltinKind::Panic;
}

bool every_case_terminates(const FileInfo& info, syntax::StatementList clauses) {
  bool has_default = false;
  for (const StatementId id : info.file[clauses]) {
    const auto& clause = info.file.get<syntax::CaseClause>(id);
    if (!ends_in_terminating(info, clause.body)) return false;
    has_default |= clause.values.empty();
  }
  return has_default;
}

bool every_communication_terminates(const FileInfo& info, syntax::StatementList clauses) {
  for (const StatementId id : info.file[clauses]) {
    if (!ends_in_terminating(info, info.file.get<syntax::CommClause>(id).body)) return false;
  }
  return true;
}

}  // namespace

bool is_terminating(const FileInfo& info, StatementId id) {
  const syntax::File& file = info.file;
  for (const syntax::If* node; (node = file.get_if<syntax::If>(id)) != nullptr;
       id = node->otherwise) {
    if (!is_terminating(info, node->then)) return false;
  }
  if (info.is_broken(id)) return false;
  if (const auto* node = file.get_if<syntax::Block>(id))
    return ends_in_terminating(info, node->statements);
  if (const auto* node = file.get_if<syntax::Labeled>(id))
    return is_terminating(info, node->statement);
  if (const auto* node = file.get_if<syntax::ExpressionStatement>(id))
    return is_panic(info, node->expression);
  if (const auto* node = file.get_if<syntax::Branch>(id))
    return node->kind == syntax::BranchKind::Goto || node->kind == syntax::BranchKind::Fallthrough;
  if (const auto* node = file.get_if<syntax::For>(id)) return node->condition == ExpressionId::None;
  if (const auto* node = file.get_if<syntax::Switch>(id))
    return every_case_terminates(info, node->clauses);
  if (const auto* node = file.get_if<syntax::TypeSwitch>(id))
    return every_case_terminates(info, node->clauses);
  if (const auto* node = file.get_if<syntax::Select>(id))
    return every_communication_terminates(info, node->clauses);
  return file.get_if<syntax::Return>(id) != nullptr;
}

}  // namespace minigo::types
