// The code of an input typed at a prompt.
#include "frontend/codegen/generator.h"
#include "frontend/types/type_string.h"

namespace minigo::codegen {

void Generator::input(const Input& input) {
  const types::Fragment& fragment = input.fragment;
  enter(fragment.info, {});
  at(file()[file().fragment_items().front().statement].position);
  code_.current_origin();
  body_->results = unit_.program.context.signature_of(nullptr, nullptr)->results;

  std::vector<StatementId> loops;
  bool has_defers = false;
  for (const types::Fragment::Step& step : fragment.steps) {
    if (step.initializer != nullptr) continue;
    for (const StatementId loop : closure_ranges(step.statement)) loops.push_back(loop);
    has_defers = has_defers || defers(info(), step.statement);
  }
  share_with_range_bodies(loops);
  if (has_defers) begin_deferring(loops);

  // The presenter's package, and what it imports, are used without being imported.
  const std::string_view presenter =
      input.shown.empty() ? "runtime" : input.presenter->package->path;
  initialize_imports({&presenter, 1});
  for (const types::Fragment::Step& step : fragment.steps) {
    if (step.initializer != nullptr) {
      run_initializer(*step.initializer);
    } else if (input.shown.contains(step.statement)) {
      present(file().get<syntax::ExpressionStatement>(step.statement).expression, input.presenter);
    } else {
      statement(step.statement);
    }
  }
  for (types::Object* object : fragment.objects) {
    auto* function = object->as<types::Function>();
    if (function != nullptr && function->is_init()) run_routine(unit_.function(function));
  }
  finish_deferring();
}

void Generator::present(ExpressionId id, types::Function* presenter) {
  const Register mark = code_.top();
  const auto text = [this](std::string_view content) {
    const Instruction load = wide(Opcode::ConstantString, 0, unit_.data.string(content));
    return Operand::in(load_constant(load, 2 * kWord, {}), basic(Kind::String));
  };
  at(id);
  hoist_calls(id);
  const types::Type* type = info().type_of(file().unparenthesized(id));
  const auto* tuple = type->as<types::Tuple>();
  const Operands values = operands({&id, 1});
  for (size_t i = 0; i < values.size(); ++i) {
    const Operand arguments[] = {
        text(to_string(file(), id)),
        text(types::type_string(tuple != nullptr ? tuple->type_at(i) : type, info().package)),
        values[i]};
    call({.signature = unit_.descriptors.of(presenter->signature()),
          .routine = &unit_.function(presenter),
          .may_inline = false},
         arguments, {}, {});
  }
  code_.release(mark);
}

}  // namespace minigo::codegen
