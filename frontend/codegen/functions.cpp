// How a function begins and ends: its parameters, its results, its deferred calls and its returns.
#include <fmt/core.h>

#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

void Generator::declared_function() {
  types::Function* function = routine_.declaration;
  unit_.check_body(function);
  const types::Declaration& declaration = *function->declaration;
  enter(declaration.info, routine_.type_map);
  at(file()[declaration.id].position);
  code_.current_origin();
  if (!has_body(function)) return forward_to_definition(function->signature());
  function_body(function->signature(), declaration.function().body, nullptr);
}

// The body of a function that is declared without one. A native needs this only when it is called
// through a func value. The arguments keep the types that this declaration gives them, which a
// go:linkname need only match in layout.
void Generator::forward_to_definition(const types::Signature* signature) {
  const Type* type = descriptor(signature);
  Callee callee{.signature = type, .routine = &routine_, .may_inline = false};
  if (routine_.native == nullptr) {
    const Linker::Definition definition = unit_.linker.definition_of(routine_.declaration);
    if (definition.function == nullptr) {
      throw bytecode::CompileFailure{fmt::format(
          "{} has no body, and minigo has no definition of {}", routine_.name, definition.symbol)};
    }
    callee.routine = &unit_.function(definition.function);
  }
  Operands arguments = receive_arguments(
      type, signature->receiver != nullptr ? descriptor(signature->receiver->type) : nullptr);
  if (signature->receiver != nullptr) {
    callee.receiver = arguments.front();
    arguments.erase(arguments.begin());
  }
  const Register results = call(callee, arguments, {}, {});
  return_registers(results, result_bytes(type));
}

Operands Generator::receive_arguments(const Type* signature, const Type* receiver) {
  Operands arguments;
  if (receiver != nullptr) arguments.push_back(Operand::in(code_.allocate(receiver), receiver));
  for (const Type* type : signature->parameters) {
    arguments.push_back(Operand::in(code_.allocate(type), type));
  }
  code_.end_arguments();
  return arguments;
}

void Generator::function_body(const types::Signature* signature, StatementId block,
                              const Environment* environment) {
  body_->results = signature->results;
  const std::vector<StatementId> loops = closure_ranges(block);
  share_with_range_bodies(loops);

  std::vector<types::Variable*> parameters = signature->parameters->variables;
  if (signature->receiver != nullptr) parameters.insert(parameters.begin(), signature->receiver);
  std::vector<Register> registers;
  for (const types::Variable* parameter : parameters) {
    registers.push_back(code_.allocate(descriptor(parameter->type)));
  }
  code_.end_arguments();
  if (environment != nullptr) unpack(*environment);

  if (defers(info(), block)) begin_deferring(loops);
  for (size_t i = 0; i < parameters.size(); ++i) adopt(parameters[i], registers[i]);
  declare_results();

  statement(block);
  at(file().get<syntax::Block>(block).right_brace);
  finish_deferring();
}

void Generator::begin_deferring(const std::vector<StatementId>& range_loops) {
  defer_list_ = code_.allocate(kWord);
  routine_.shares_defer_list =
      std::ranges::any_of(range_loops, [&](StatementId loop) { return defers(info(), loop); });
  code_.emit(routine_.shares_defer_list
                 ? wide(Opcode::New, *defer_list_, basic(Kind::UnsafePointer))
                 : wide(Opcode::Constant, *defer_list_, int64_t{0}));
  body_->bindings[&kDeferList] = {*defer_list_, routine_.shares_defer_list};
  recovery_ = code_.new_label();
  body_->sets_results = true;
}

void Generator::finish_deferring() {
  if (!recovery_) return;
  code_.bind_entry(*recovery_);
  return_statement({});
}

// Each return has its own instruction for this, so that the calls see that return's line.
void Generator::run_deferred_calls() {
  const Register area = code_.allocate(bytecode::kFrameHeaderBytes);
  code_.emit(Opcode::RunDefers, area, *defer_list_, 0, routine_.shares_defer_list ? 1 : 0);
  code_.release(area);
}

// The ranges over functions whose bodies become closures.
std::vector<StatementId> Generator::closure_ranges(StatementId statement) {
  std::vector<StatementId> loops = function_ranges(info(), statement);
  std::erase_if(loops, [this](StatementId loop) {
    return simple_iterator(file().get<syntax::ForRange>(loop)).has_value();
  });
  return loops;
}

// The body of a range over a function is a closure that the checker does not see as one.
void Generator::share_with_range_bodies(const std::vector<StatementId>& loops) {
  for (StatementId loop : loops) {
    const auto& range = file().get<syntax::ForRange>(loop);
    for (types::Variable* variable : free_variables(info(), range.defines ? range.body : loop)) {
      const bool is_own =
          range.defines && std::ranges::any_of(file()[range.variables], [&](auto id) {
            return info().object_of(id) == variable;
          });
      variable->captured = variable->captured || !is_own;
    }
    if (std::ranges::none_of(exits_from(info(), range.body), &Exit::is_return)) continue;
    for (types::Variable* result : body_->results->variables) {
      result->captured = result->reassigned = true;
    }
  }
}

void Generator::declare_results() {
  for (const types::Variable* result : body_->results->variables) {
    body_->sets_results = body_->sets_results || result->captured || result->address_taken;
  }
  for (const types::Variable* result : body_->results->variables) {
    if (body_->sets_results || !result->name.empty()) declare(result, nullptr);
  }
}

Operands Generator::result_variables() {
  Operands values;
  for (types::Variable* result : body_->results->variables) {
    values.push_back(Operand::content(variable_place(result)));
  }
  return values;
}

void Generator::return_statement(OperandSpan values) {
  const Site site = code_.site();
  if (body_->sets_results && !values.empty()) {
    std::vector<Place> places;
    for (Operand& variable : result_variables()) places.push_back(std::move(variable.place));
    assign_together(std::move(places), values);
    values = {};
  }
  if (body_->range_loop != StatementId::None) return leave_yield_function({});
  if (recovery_ && body_->caller == nullptr) {
    code_.set_site({&routine_, site.file, site.position});
    run_deferred_calls();
  }

  std::vector<const Type*> types;
  for (const types::Variable* result : body_->results->variables) {
    types.push_back(descriptor(result->type));
  }
  if (values.empty()) return return_values(result_variables(), types);
  return_values(values, types);
}

void Generator::return_values(OperandSpan values, std::span<const Type* const> types) {
  if (body_->caller != nullptr) {
    Target target = body_->result;
    for (size_t i = 0; i < values.size(); ++i) {
      evaluate_into(values[i], types[i], target);
      target.reg += static_cast<Register>(slots_of(types[i]));
    }
    return code_.jump(*body_->exit);
  }
  if (values.size() == 1) {
    return return_registers(evaluate_as(values[0], types[0]), slots_of(types[0]));
  }
  const Register first = code_.top();
  for (size_t i = 0; i < values.size(); ++i) push(values[i], types[i]);
  return_registers(first, code_.top() - first);
}

void Generator::return_registers(Register first, int64_t bytes) {
  if (bytes == 0) {
    code_.emit(Opcode::Return);
  } else if (bytes == kWord) {
    code_.emit(Opcode::Return8, first);
  } else {
    code_.emit(Opcode::ReturnBytes, first, 0, static_cast<int32_t>(bytes));
  }
  code_.end_path();
}

}  // namespace minigo::codegen
