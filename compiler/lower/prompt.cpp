#include "compiler/lower/prompt.h"

#include "compiler/lower/calls.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/deferring.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/functions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/places.h"
#include "compiler/lower/range_over_function.h"
#include "compiler/lower/start_up.h"
#include "compiler/lower/statements.h"
#include "frontend/types/last_value.h"
#include "frontend/types/type_string.h"

namespace minigo::lower {
namespace {

void present(Body& body, ExpressionId id, types::Function* presenter, types::Variable* last_value) {
  body.origins.at(id);
  hoist_calls(body, id);
  const types::Type* type = body.info().type_of(body.file().unparenthesized(id));
  const auto* tuple = type->as<types::Tuple>();
  const Callee callee{body.unit.descriptors.of(presenter->signature()),
                      &body.unit.routines.function(presenter)};
  const Operands values = evaluate_all(body, id);
  if (last_value != nullptr) store(body, variable_place(body, last_value), values[0]);
  for (size_t i = 0; i < values.size(); ++i) {
    const types::Type* shown = tuple != nullptr ? tuple->type_at(i) : type;
    const Operand arguments[] = {
        constant_string(body, to_string(body.file(), id)),
        constant_string(body, types::type_string(shown, body.info().package)),
        assigned_to(body, values[i], body.unit.types.any_type())};
    call(body, callee, arguments);
  }
}

// Otherwise every value that was ever shown would stay alive. Code that has used one may still.
void forget_earlier_last_values(Body& body, const types::Fragment& fragment) {
  for (const types::Fragment::Redeclaration& each : fragment.redeclarations) {
    if (types::is_last_value(*each.former) && !each.former->used) {
      clear(body, variable_place(body, each.former->as<types::Variable>()));
    }
  }
}

void prepare_statements(Body& body, const types::Fragment& fragment) {
  bool has_defers = false, shares_defer_list = false;
  for (const types::Fragment::Step& step : fragment.steps) {
    if (step.initializer != nullptr) continue;
    shares_defer_list |= prepare_range_bodies(body, step.statement);
    has_defers |= defers(body.info(), step.statement);
  }
  if (has_defers) begin_deferring(body, shares_defer_list);
}

}  // namespace

void lower_prompt_input(Body& body, const compiler::Input& input) {
  const types::Fragment& fragment = input.fragment;
  body.source.enter({fragment.info});
  const syntax::File& file = body.file();
  body.origins.declare(file[file.fragment_items().front().statement].position);
  body.results.variables = body.unit.program.context.empty_tuple();
  prepare_statements(body, fragment);

  // The presenter's package, and what it imports, are used without being imported.
  const std::string_view presenter =
      input.shown.empty() ? "runtime" : input.presenter->package->path;
  initialize_imports(body, {&presenter, 1});
  for (const types::Fragment::Step& step : fragment.steps) {
    if (step.initializer != nullptr) {
      run_initializer(body, *step.initializer);
    } else if (input.shown.contains(step.statement)) {
      present(body, file.get<syntax::ExpressionStatement>(step.statement).expression,
              input.presenter, types::last_value_of(fragment, step.statement));
    } else {
      lower_statement(body, step.statement);
    }
  }
  for (types::Object* object : fragment.objects) {
    auto* function = object->as<types::Function>();
    if (function != nullptr && function->is_init()) {
      call_without_arguments(body, body.unit.routines.function(function));
    }
  }
  forget_earlier_last_values(body, fragment);
  end_function(body);
}

}  // namespace minigo::lower
