#include "compiler/lower/ordering.h"

#include "compiler/lower/expressions.h"
#include "frontend/syntax/walk.h"

namespace minigo::lower {
namespace {

using types::Mode;

class Scan {
 public:
  explicit Scan(const Body& body) : body_(body), info_(body.info()), file_(info_.file) {}

  void visit(StatementId) {}
  void visit(ExpressionId id) {
    if (!is_evaluated(id)) return;
    if (is_ordered(id)) {
      events_.push_back(id);
      if (has_read_ && has_effects(id)) hoisted_count_ = events_.size();
      return;
    }
    syntax::for_each_child(file_, id, [this](auto child) { visit(child); });
    has_read_ = has_read_ || reads_memory(id);
  }

  std::span<const ExpressionId> to_hoist() const { return {events_.data(), hoisted_count_}; }

 private:
  bool is_evaluated(ExpressionId id) const {
    const Mode mode = info_.mode_of(id);
    return mode != Mode::Constant && mode != Mode::Type && !body_.hoisted.contains(id) &&
           file_.get_if<syntax::FunctionLiteral>(id) == nullptr;
  }

  bool is_receive(ExpressionId id) const {
    const auto* unary = file_.get_if<syntax::Unary>(id);
    return unary != nullptr && unary->operation == Operator::Receive;
  }

  // Whether it keeps its place among the calls.
  bool is_ordered(ExpressionId id) const {
    if (const auto* call = file_.get_if<syntax::Call>(id)) {
      return info_.mode_of(call->function) != Mode::Type;
    }
    if (const auto* binary = file_.get_if<syntax::Binary>(id)) {
      return binary->operation == Operator::LogicalAnd || binary->operation == Operator::LogicalOr;
    }
    return is_receive(id) || file_.get_if<syntax::SliceExpression>(id) != nullptr ||
           file_.get_if<syntax::TypeAssertion>(id) != nullptr;
  }

  bool calls_out(const syntax::Call& call) const {
    const Mode mode = info_.mode_of(call.function);
    if (mode != Mode::Builtin) return mode != Mode::Type;
    const types::BuiltinKind kind =
        info_.object_of(call.function)->as<types::Builtin>()->builtin_kind;
    return kind == types::BuiltinKind::Append || kind == types::BuiltinKind::Copy;
  }

  bool has_effects(StatementId) const { return false; }
  bool has_effects(ExpressionId id) const {
    if (!is_evaluated(id)) return false;
    const auto* call = file_.get_if<syntax::Call>(id);
    bool found = is_receive(id) || (call != nullptr && calls_out(*call));
    if (!found) {
      syntax::for_each_child(file_, id, [&](auto child) { found = found || has_effects(child); });
    }
    return found;
  }

  bool reads_memory(ExpressionId id) const {
    if (file_.get_if<syntax::Identifier>(id) != nullptr) {
      const types::Object* object = info_.object_of(id);
      const auto* variable = object != nullptr ? object->as<types::Variable>() : nullptr;
      if (variable == nullptr) return false;
      const Binding* binding = body_.variables.find(variable);
      return binding != nullptr ? binding->is_shared
                                : variable->variable_kind == types::VariableKind::Global;
    }
    if (const types::Selection* selection = info_.selection_of(id)) return selection->indirect;
    const auto* unary = file_.get_if<syntax::Unary>(id);
    return (unary != nullptr && unary->operation == Operator::Dereference) ||
           (file_.get_if<syntax::Index>(id) != nullptr && info_.instance_of(id) == nullptr);
  }

  const Body& body_;
  const types::FileInfo& info_;
  const syntax::File& file_;
  std::vector<ExpressionId> events_;
  size_t hoisted_count_ = 0;
  bool has_read_ = false;
};

}  // namespace

void hoist_calls(Body& body, Expressions first, Expressions second) {
  Scan scan(body);
  for (Expressions list : {first, second}) {
    for (ExpressionId id : list) {
      if (id != ExpressionId::None) scan.visit(id);
    }
  }
  for (ExpressionId id : scan.to_hoist()) {
    Operands values = evaluate_all(body, id);
    body.hoisted[id] = std::move(values);
  }
}

}  // namespace minigo::lower
