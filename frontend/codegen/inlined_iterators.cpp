// A range over a simple iterator (see simple_iterator.h) becomes the iterator's own loop, with the
// range's body where `yield` was called. No closure is made, so the body's variables stay in
// registers.
#include <fmt/core.h>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

// The answer may not depend on what has been generated so far, since it decides where the
// function's variables live.
std::optional<SimpleIterator> Generator::simple_iterator(const syntax::ForRange& loop) {
  const auto* call = file().get_if<syntax::Call>(file().unparenthesized(loop.range));
  if (!options_.optimize || options_.interactive || call == nullptr) return std::nullopt;
  types::Object* callee = info().object_of(call->function);
  const types::Selection* selection = info().selection_of(file().unparenthesized(call->function));
  if (callee == nullptr || !callee->is<types::Function>() ||
      (selection != nullptr && selection->kind != types::SelectionKind::MethodValue)) {
    return std::nullopt;
  }
  types::Function* function = types::declared_function(callee->as<types::Function>());
  if (function->declaration == nullptr || forbids_inlining(function)) return std::nullopt;
  const types::FileInfo& source = *function->declaration->info;
  const ExpressionId literal =
      returned_literal(source.file, function->declaration->function().body);
  // Once merged, a `recover` in the body would count as a deferred function's own, and succeed.
  if (literal == ExpressionId::None || mentions_name(file(), loop.body, "recover")) {
    return std::nullopt;
  }
  unit_.check_body(function);
  if (!function->signature()->results->variables.front()->name.empty()) return std::nullopt;
  return as_simple_iterator(source, literal);
}

void Generator::inline_iterator(StatementId id, const syntax::ForRange& loop,
                                const SimpleIterator& iterator) {
  const ExpressionId source = file().unparenthesized(loop.range);
  const auto& call = file().get<syntax::Call>(source);
  hoist_calls_in(call);
  Callee callee = callee_of(call);
  Operands arguments = arguments_of(call, callee.signature);
  // They are copied, since the loop's body may change the variables that they came from.
  if (callee.receiver) {
    const Type* type = callee.receiver->type;
    callee.receiver = Operand::in(push(*callee.receiver, type), type);
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type* type = callee.signature->parameters[i];
    if (!integer_constant(arguments[i])) arguments[i] = Operand::in(push(arguments[i], type), type);
  }

  const Routine& body_frame = unit_.new_inlined_frame(
      fmt::format("{}-range{}", routine_.name, ++routine_.range_count), routine_);
  const Routine& iterator_frame =
      unit_.new_inlined_frame(callee.routine->name + ".func1", *callee.routine);
  inline_body(callee, arguments, source, [&](StatementId) {
    code_.set_site({.function = &iterator_frame, .caller = code_.site().caller});
    body_->results = info().signature_of(iterator.literal)->results;
    body_->exit = code_.new_label();
    body_->yield = {iterator, id, &body_frame};
    statement(file().get<syntax::FunctionLiteral>(iterator.literal).body);
    code_.bind(*body_->exit);
  });
  code_.bind(targets_of(id).leave);
}

// Goes on after this only if `yield` would have returned true.
void Generator::inline_yield(ExpressionId id, const syntax::Call& call) {
  hoist_calls_in(call);
  const Type* signature = type_of(call.function);
  Operands values = arguments_of(call, signature);
  for (size_t i = 0; i < values.size(); ++i) {
    const Type* type = signature->parameters[i];
    values[i] = Operand::in(push(values[i], type), type);
    values[i].owned = true;
  }

  at(id);
  const Site call_site = code_.site();
  code_.set_site({.function = body_->yield.frame, .caller = code_.current_origin()});
  Body* const iterator = std::exchange(body_, body_->caller);
  const StatementId loop = iterator->yield.loop;
  range_body(loop, file().get<syntax::ForRange>(loop), std::move(values));
  body_ = iterator;
  code_.set_site(call_site);
}

}  // namespace minigo::codegen
