#include "frontend/codegen/simple_iterator.h"

#include "frontend/codegen/survey.h"
#include "frontend/syntax/walk.h"

namespace minigo::codegen {
namespace {

using syntax::ExpressionId;
using syntax::Operator;
using syntax::StatementId;

constexpr int kLargestIterator = 400;  // In syntax nodes.

std::span<const StatementId> statements_of(const syntax::File& file, StatementId block) {
  return file[file.get<syntax::Block>(block).statements];
}

class YieldSearch {
 public:
  YieldSearch(const types::FileInfo& info, ExpressionId literal, StatementId last)
      : info_(info),
        file_(info.file),
        yield_(info.signature_of(literal)->parameters->variables.front()),
        last_(last),
        found_{literal} {}

  template <typename Id>
  void visit(Id id) {
    if constexpr (std::is_same_v<Id, ExpressionId>) {
      if (!file_.name_of(id).empty() && info_.object_of(id) == yield_) ++mentions_;
    } else if (stops_with_yield(id)) {
      found_.yielding_statement = id;
    }
    for_each_child(file_, id, [&](auto child) { this->visit(child); });
  }

  std::optional<SimpleIterator> result() const {
    const bool is_simple = mentions_ == 1 && found_.yielding_statement != StatementId::None;
    return is_simple ? std::optional(found_) : std::nullopt;
  }

 private:
  bool stops_with_yield(StatementId id) {
    if (const auto* loop = file_.get_if<syntax::For>(id)) {
      return id == last_ && value_once_refused(loop->condition) == false;
    }
    const auto* test = file_.get_if<syntax::If>(id);
    if (test == nullptr || value_once_refused(test->condition) != true) return false;
    const auto then = statements_of(file_, test->then);
    if (then.empty()) return false;
    const auto* branch = file_.get_if<syntax::Branch>(then[0]);
    return file_.get_if<syntax::Return>(then[0]) != nullptr ||
           (branch != nullptr && branch->kind == syntax::BranchKind::Break &&
            info_.target_of(then[0]) == last_);
  }

  // What a condition comes to when a yield in it says false, if that leaves nothing to evaluate.
  std::optional<bool> value_once_refused(ExpressionId id) {
    if (id == ExpressionId::None) return std::nullopt;
    id = file_.unparenthesized(id);
    if (const auto* call = file_.get_if<syntax::Call>(id)) {
      if (info_.object_of(call->function) != yield_) return std::nullopt;
      found_.yield_call = id;
      return false;
    }
    if (const auto* unary = file_.get_if<syntax::Unary>(id)) {
      const std::optional<bool> inner = value_once_refused(unary->operand);
      return inner && unary->operation == Operator::Not ? std::optional(!*inner) : std::nullopt;
    }
    const auto* binary = file_.get_if<syntax::Binary>(id);
    if (binary == nullptr || binary->operation > Operator::LogicalAnd) return std::nullopt;
    const bool decisive = binary->operation == Operator::LogicalOr;
    if (value_once_refused(binary->left) == decisive) return decisive;
    return value_once_refused(binary->right);
  }

  const types::FileInfo& info_;
  const syntax::File& file_;
  const types::Object* const yield_;
  const StatementId last_;  // Of the literal's body.
  SimpleIterator found_;
  int mentions_ = 0;
};

}  // namespace

ExpressionId returned_literal(const syntax::File& file, StatementId body) {
  if (body == StatementId::None || statements_of(file, body).size() != 1) return {};
  const auto* only = file.get_if<syntax::Return>(statements_of(file, body)[0]);
  if (only == nullptr || only->results.size() != 1) return {};
  const auto* literal = file.get_if<syntax::FunctionLiteral>(file[only->results][0]);
  const bool is_small =
      literal != nullptr && inline_cost(file, literal->body, kLargestIterator).possible;
  return is_small ? file[only->results][0] : ExpressionId::None;
}

std::optional<SimpleIterator> as_simple_iterator(const types::FileInfo& info,
                                                 ExpressionId literal) {
  const StatementId body = info.file.get<syntax::FunctionLiteral>(literal).body;
  const auto statements = statements_of(info.file, body);
  if (statements.empty() || !function_ranges(info, body).empty()) return std::nullopt;
  YieldSearch search(info, literal, statements.back());
  search.visit(body);
  return search.result();
}

}  // namespace minigo::codegen
