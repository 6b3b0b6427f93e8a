#include "compiler/lower/syntax_queries.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/syntax/walk.h"
#include "frontend/types/closure_numbers.h"

namespace minigo::lower {
namespace {

using syntax::ExpressionId;
using syntax::StatementId;

// Shows `visitor` each node from `id` down, and goes into those for which it returns true.
template <typename Id, typename Visitor>
void walk(const syntax::File& file, Id id, const Visitor& visitor) {
  if (visitor(id))
    syntax::for_each_child(file, id, [&](auto child) { walk(file, child, visitor); });
}

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// Statements occur in expressions only inside function literals.
template <typename Visit>
void for_each_statement(const syntax::File& file, StatementId statement, const Visit& visit) {
  walk(file, statement,
       Overloaded{[](ExpressionId) { return false; },
                  [&](StatementId id) {
                    visit(id);
                    return true;
                  }});
}

bool mentions(const types::FileInfo& info, ExpressionId expression,
              const types::Variable* variable) {
  const syntax::File& file = info.file;
  for (;;) {
    expression = file.unparenthesized(expression);
    if (const auto* selector = file.get_if<syntax::Selector>(expression)) {
      expression = selector->operand;
    } else if (const auto* index = file.get_if<syntax::Index>(expression)) {
      expression = index->operand;
    } else {
      return info.object_of(expression) == variable;
    }
  }
}

std::span<const ExpressionId> assigned_by(const syntax::File& file, StatementId id) {
  if (const auto* step = file.get_if<syntax::IncDec>(id)) return {&step->operand, 1};
  if (const auto* assignment = file.get_if<syntax::Assignment>(id)) return file[assignment->left];
  if (const auto* again = file.get_if<syntax::ShortVariableDeclaration>(id))
    return file[again->left];
  if (const auto* range = file.get_if<syntax::ForRange>(id)) return file[range->variables];
  return {};
}

}  // namespace

bool defers(const types::FileInfo& info, StatementId statement) {
  bool found = false;
  for_each_statement(info.file, statement, [&](StatementId id) {
    found = found || info.file.get_if<syntax::Defer>(id) != nullptr;
  });
  return found;
}

std::vector<Exit> exits_from(const types::FileInfo& info, StatementId statement) {
  std::unordered_set<StatementId> inside;
  for_each_statement(info.file, statement, [&](StatementId id) { inside.insert(id); });
  std::vector<Exit> exits;
  const auto add = [&](Exit exit) {
    if (!inside.contains(exit.target) && std::ranges::find(exits, exit) == exits.end()) {
      exits.push_back(exit);
    }
  };
  for_each_statement(info.file, statement, [&](StatementId id) {
    const auto* branch = info.file.get_if<syntax::Branch>(id);
    if (branch != nullptr && branch->kind != syntax::BranchKind::Fallthrough) {
      add({branch->kind, info.target_of(id)});
    } else if (info.file.get_if<syntax::Return>(id) != nullptr) {
      add({});
    }
  });
  return exits;
}

std::vector<StatementId> function_ranges(const types::FileInfo& info, StatementId statement) {
  std::vector<StatementId> loops;
  for_each_statement(info.file, statement, [&](StatementId id) {
    const auto* loop = info.file.get_if<syntax::ForRange>(id);
    if (loop != nullptr && types::ranges_over_function(info, *loop)) loops.push_back(id);
  });
  return loops;
}

std::vector<types::Variable*> free_variables(const types::FileInfo& info, StatementId statement) {
  std::vector<types::Variable*> used;
  std::unordered_set<const types::Object*> seen;
  const auto on_expression = [&](ExpressionId id) {
    if (info.mode_of(id) == types::Mode::Constant) return false;
    types::Object* object = info.object_of(id);
    auto* variable = object != nullptr ? object->as<types::Variable>() : nullptr;
    if (variable != nullptr && info.file.get_if<syntax::Identifier>(id) != nullptr &&
        !variable->is_field() && variable->variable_kind != types::VariableKind::Global &&
        seen.insert(variable).second && !info.declares(id)) {
      used.push_back(variable);
    }
    return true;
  };
  const auto on_statement = [&](StatementId id) {
    if (const types::Variable* variable = info.clause_variable(id)) seen.insert(variable);
    return true;
  };
  walk(info.file, statement, Overloaded{on_expression, on_statement});
  return used;
}

bool may_assign(const types::FileInfo& info, StatementId statement,
                const types::Variable* variable) {
  bool found = false;
  const auto on_statement = [&](StatementId id) {
    for (ExpressionId left : assigned_by(info.file, id)) {
      found = found || mentions(info, left, variable);
    }
    return !found;
  };
  walk(info.file, statement, Overloaded{[&](ExpressionId) { return !found; }, on_statement});
  return found;
}

bool calls_or_receives(const types::FileInfo& info, ExpressionId expression) {
  bool found = false;
  const auto on_expression = [&](ExpressionId id) {
    if (info.mode_of(id) == types::Mode::Constant) return false;
    const auto* call = info.file.get_if<syntax::Call>(id);
    const auto* unary = info.file.get_if<syntax::Unary>(id);
    found = found || (call != nullptr && info.mode_of(call->function) != types::Mode::Type) ||
            (unary != nullptr && unary->operation == syntax::Operator::Receive);
    return !found;
  };
  walk(info.file, expression, Overloaded{on_expression, [](StatementId) { return false; }});
  return found;
}

bool has_function_literal(const syntax::File& file, ExpressionId expression) {
  bool found = false;
  const auto on_statement = [&](StatementId) {
    found = true;
    return false;
  };
  if (expression == ExpressionId::None) return false;
  walk(file, expression, Overloaded{[](ExpressionId) { return true; }, on_statement});
  return found;
}

int count_nodes(const syntax::File& file, StatementId statement, int limit) {
  int count = 0;
  walk(file, statement, [&](auto) { return ++count <= limit; });
  return count;
}

}  // namespace minigo::lower
