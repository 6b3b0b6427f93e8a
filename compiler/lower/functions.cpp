#include "compiler/lower/functions.h"

#include <fmt/core.h>

#include "compiler/lower/calls.h"
#include "compiler/lower/closures.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/deferring.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/places.h"
#include "compiler/lower/range_over_function.h"
#include "compiler/lower/statements.h"

namespace minigo::lower {
namespace {

std::vector<types::Variable*> parameters_of(const types::Signature* signature) {
  std::vector<types::Variable*> parameters = signature->parameters->variables;
  if (signature->receiver != nullptr) parameters.insert(parameters.begin(), signature->receiver);
  return parameters;
}

Arguments receive_parameters(Body& body, const types::Signature* signature, bool has_closure) {
  const std::vector<types::Variable*> parameters = parameters_of(signature);
  std::vector<const Type*> types;
  for (const types::Variable* parameter : parameters) {
    types.push_back(body.source.descriptor(parameter->type));
  }
  body.routine.parameters = describe_parameters(types);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i]->name != "_") body.routine.parameters[i].name = parameters[i]->name;
  }
  return receive_arguments(body.code, types, body.source.descriptors(signature->results),
                           has_closure);
}

// In a function that defers, what a return needs is kept where a recovery can find it.
void declare_results(Body& body, std::span<const Value> addresses) {
  Results& results = body.results;
  const bool is_fixed = body.function.defers();
  for (const Value address : addresses) {
    results.addresses.emplace_back(new_cell(body.code, ir::Type::Pointer, is_fixed))
        .set(body.code, address);
  }
  for (const types::Variable* result : results.variables->variables) {
    // A return changes a result, even if nothing else does.
    body.variables.note_reassigned(result);
    results.sets_variables = results.sets_variables || body.variables.is_shared(result);
  }
  for (const types::Variable* result : results.variables->variables) {
    if (results.sets_variables || !result->name.empty())
      body.variables.declare(result, nullptr, is_fixed);
  }
}

void function_body(Body& body, const types::Signature* signature, StatementId block,
                   const compiler::Environment* environment) {
  const bool has_closure = environment != nullptr && !environment->captures.empty();
  const Arguments arguments = receive_parameters(body, signature, has_closure);
  body.debug.enter(body.routine);
  if (has_closure) bind_captures(body, *environment, arguments.closure);
  body.results.variables = signature->results;
  const bool shares_defer_list = prepare_range_bodies(body, block);
  if (defers(body.info(), block)) begin_deferring(body, shares_defer_list);
  const Operand* argument = arguments.values.data();
  for (const types::Variable* parameter : parameters_of(signature)) {
    body.variables.declare(parameter, argument++);
  }
  declare_results(body, arguments.result_addresses);
  body.debug.declaration();

  // The body's variables are still in scope at its closing brace.
  const auto& statements = body.file().get<syntax::Block>(block);
  body.origins.at(body.file()[block].position);
  for (const StatementId id : body.file()[statements.statements]) lower_statement(body, id);
  body.origins.at(statements.right_brace);
  body.debug.statement(statements.right_brace);
  end_function(body);
}

// The body of a function that is declared without one. A native needs this only when it is called
// through a func value. The arguments keep the types that this declaration gives them, which a
// go:linkname need only match in layout.
void forward_to_definition(Body& body, const types::Function* declaration) {
  Routine& routine = body.routine;
  Callee callee{body.source.descriptor(declaration->signature()), &routine};
  if (routine.native == nullptr && !routine.marks.is_intrinsic()) {
    const compiler::Linker::Definition definition = body.unit.linker.definition_of(declaration);
    if (definition.function == nullptr) {
      throw bytecode::CompileFailure{fmt::format(
          "{} has no body, and minigo has no definition of {}", routine.name, definition.symbol)};
    }
    callee.routine = &body.unit.routines.function(definition.function);
  }
  const Arguments arguments = receive_parameters(body, declaration->signature(), false);
  return_values(body.code, call(body, callee, arguments.values), arguments.result_addresses);
}

}  // namespace

void lower_declared(Body& body, const compiler::Declared& source) {
  body.unit.program.check_body(source.function);
  const types::Declaration& declaration = *source.function->declaration;
  body.source.enter({declaration.info, source.type_map});
  body.origins.declare(body.file()[declaration.id].position);
  if (!compiler::has_body(source.function)) return forward_to_definition(body, source.function);
  function_body(body, source.function->signature(), declaration.function().body, nullptr);
}

void lower_literal(Body& body, const compiler::Literal& source) {
  body.source.enter(source.environment.source);
  body.origins.declare(body.file()[source.id].position);
  function_body(body, body.info().signature_of(source.id),
                body.file().get<syntax::FunctionLiteral>(source.id).body, &source.environment);
}

void return_statement(Body& body, Expressions ids) {
  const std::vector<types::Variable*>& variables = body.results.variables->variables;
  const uint32_t origin = body.code.origin();
  hoist_calls(body, ids);
  Operands values = evaluate_list(body, ids, body.source.descriptors(body.results.variables));
  if (body.results.sets_variables) {
    for (size_t i = 0; i < values.size(); ++i)
      store(body, variable_place(body, variables[i]), values[i]);
    values.clear();
  }
  if (body.range_loop != StatementId::None) return leave_range_body(body, {});

  // Each return runs them itself, so that the calls see that return's line.
  body.code.set_origin(origin);
  if (body.function.defers()) run_deferred_calls(body);
  for (size_t i = values.size(); i < variables.size(); ++i) {
    values.push_back(load(body, variable_place(body, variables[i])));
  }
  ir::Values addresses;
  for (const Cell& address : body.results.addresses) addresses.push_back(address.get(body.code));
  body.debug.leave();
  return_values(body.code, values, addresses);
}

void end_function(Body& body) {
  // The checker has made sure that a function with results does not get here.
  if (body.results.variables->size() == 0) {
    return_statement(body, {});
  } else {
    body.code.finish(Op::Unreachable);
  }
  if (!body.function.defers()) return;
  body.code.set_block(body.function[BlockId::Entry].successors[1]);
  return_statement(body, {});
}

}  // namespace minigo::lower
