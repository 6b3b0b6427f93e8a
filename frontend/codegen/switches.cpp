// Switches on a value. Integer constants are found by a jump table where they are dense and by
// binary search where they are not. Other cases are tried in order.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

constexpr size_t kMostTriedInTurn = 3;
constexpr uint64_t kMostTableEntriesPerCase = 8;

bool falls_through(const syntax::File& file, const syntax::CaseClause& clause) {
  if (clause.body.empty()) return false;
  StatementId last = file[clause.body].back();
  while (const auto* labeled = file.get_if<syntax::Labeled>(last)) last = labeled->statement;
  const auto* branch = file.get_if<syntax::Branch>(last);
  return branch != nullptr && branch->kind == syntax::BranchKind::Fallthrough;
}

}  // namespace

Generator::ClauseLabels Generator::label_clauses(std::span<const StatementId> clauses, Label done) {
  ClauseLabels made{.fallback = done};
  for (StatementId clause : clauses) {
    made.labels.push_back(code_.new_label());
    if (file().get<syntax::CaseClause>(clause).values.empty()) made.fallback = made.labels.back();
  }
  return made;
}

void Generator::switch_statement(StatementId id, const syntax::Switch& statement) {
  this->statement(statement.init);
  const Label done = targets_of(id).leave;
  const auto clauses = file()[statement.clauses];
  const auto [labels, fallback] = label_clauses(clauses, done);

  const Register mark = code_.top();
  std::optional<Operand> tag;
  if (statement.tag != ExpressionId::None) {
    hoist_calls(statement.tag);
    const auto is_constant = [this](ExpressionId value) {
      return info().constant_of(value) != nullptr;
    };
    const bool cases_are_constant = std::ranges::all_of(clauses, [&](StatementId clause) {
      return std::ranges::all_of(file()[file().get<syntax::CaseClause>(clause).values],
                                 is_constant);
    });
    const Operand value = operand(statement.tag);
    tag = Operand::in(evaluate(cases_are_constant ? borrowed_string(value) : value), value.type);
  }
  if (!tag || !dispatch_on_integer(*tag, clauses, labels, fallback)) {
    for (size_t i = 0; i < clauses.size(); ++i) {
      for (ExpressionId value : file()[file().get<syntax::CaseClause>(clauses[i]).values]) {
        branch_on_case(tag, value, labels[i]);
      }
    }
    code_.jump(fallback);
  }

  for (size_t i = 0; i < clauses.size(); ++i) {
    const auto& clause = file().get<syntax::CaseClause>(clauses[i]);
    code_.release(mark);
    code_.bind(labels[i]);
    statements(clause.body);
    if (!falls_through(file(), clause)) code_.jump(done);
  }
  code_.bind(done);
}

// A switch without a tag compares each case with true.
void Generator::branch_on_case(const std::optional<Operand>& tag, ExpressionId value, Label label) {
  if (!tag && !is_interface(type_of(value))) return branch(value, true, label);
  const Register mark = code_.top();
  hoist_calls(value);
  branch_on_comparison(Operator::Equal, tag.value_or(Operand::constant(1, basic(Kind::Bool))),
                       operand(value), value, true, label);
  code_.release(mark);
}

bool Generator::dispatch_on_integer(const Operand& tag, std::span<const StatementId> clauses,
                                    const std::vector<Label>& labels, Label fallback) {
  if (!is_integer(tag.type)) return false;
  std::vector<IntegerCase> cases;
  for (size_t i = 0; i < clauses.size(); ++i) {
    for (ExpressionId value : file()[file().get<syntax::CaseClause>(clauses[i]).values]) {
      const std::optional<int64_t> constant = integer_constant(operand(value));
      if (!constant || type_of(value) != tag.type) return false;
      cases.push_back({*constant, labels[i]});
    }
  }
  // An inlined argument can make two cases equal. The first wins.
  std::ranges::stable_sort(cases, {}, &IntegerCase::value);
  const auto same = [](const IntegerCase& a, const IntegerCase& b) { return a.value == b.value; };
  cases.erase(std::unique(cases.begin(), cases.end(), same), cases.end());
  search_cases(tag.place.reg(), cases, fallback);
  return true;
}

// The cases are sorted as signed numbers, whatever the tag's type.
void Generator::search_cases(Register tag, std::span<const IntegerCase> cases, Label fallback) {
  const Type* type = basic(Kind::Int64);
  const auto compare = [&](Operator operation, int64_t value, Label label) {
    branch_on_comparison(operation, Operand::in(tag, type), Operand::constant(value, type), {},
                         true, label);
  };
  if (cases.size() <= kMostTriedInTurn) {
    for (const IntegerCase& one : cases) compare(Operator::Equal, one.value, one.label);
    return code_.jump(fallback);
  }
  const int64_t first = cases.front().value;
  const uint64_t spread = static_cast<uint64_t>(cases.back().value) - static_cast<uint64_t>(first);
  if (fits_immediate(first) && spread < cases.size() * kMostTableEntriesPerCase) {
    std::vector<Label> table(spread + 1, fallback);
    for (const IntegerCase& one : cases) table[one.value - first] = one.label;
    return code_.jump_table(tag, static_cast<int32_t>(first), table, fallback);
  }
  const size_t middle = cases.size() / 2;
  const Label upper = code_.new_label();
  compare(Operator::GreaterEqual, cases[middle].value, upper);
  search_cases(tag, cases.first(middle), fallback);
  code_.bind(upper);
  search_cases(tag, cases.subspan(middle), fallback);
}

}  // namespace minigo::codegen
