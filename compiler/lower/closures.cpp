#include "compiler/lower/closures.h"

#include <fmt/core.h>

#include "compiler/lower/memory.h"
#include "compiler/lower/places.h"

namespace minigo::lower {
namespace {

types::ClosureNumbers number_closures(const Body& body) {
  const compiler::RoutineSource& source = body.routine.source;
  const auto* range = std::get_if<compiler::RangeBody>(&source);
  types::ClosureNumbers numbers(range != nullptr ? range->closures : types::ClosureCounts{});
  const auto add = [&](const types::Initializer* each) { numbers.add(*each->info, each->value); };
  if (range != nullptr) {
    numbers.add_body(body.info(), body.file().get<syntax::ForRange>(range->loop));
  } else if (const compiler::Declared* declared = body.routine.declared()) {
    numbers.add(body.info(), declared->function->declaration->function().body);
  } else if (const auto* literal = std::get_if<compiler::Literal>(&source)) {
    numbers.add(body.info(), body.file().get<syntax::FunctionLiteral>(literal->id).body);
  } else if (const auto* whole = std::get_if<compiler::PackageInitializer>(&source)) {
    for (const types::Initializer* each : whole->package->initialization_order) add(each);
  } else if (const auto* lazy = std::get_if<compiler::LazyInitializer>(&source)) {
    add(lazy->initializer);
  } else {
    for (const auto& step : std::get<compiler::PromptInput>(source).input->fragment.steps)
      step.initializer != nullptr ? add(step.initializer)
                                  : numbers.add(body.info(), step.statement);
  }
  return numbers;
}

}  // namespace

Operand function_literal(Body& body, ExpressionId id) {
  const auto& literal = body.file().get<syntax::FunctionLiteral>(id);
  const std::vector<types::Variable*> free = free_variables(body.info(), literal.body);
  Operands values;
  compiler::Environment environment =
      capture(body, std::vector<const void*>(free.begin(), free.end()), values);
  const bool is_nested = std::holds_alternative<compiler::Literal>(enclosing_function(body).source);
  Routine& routine =
      nested_routine(body, is_nested ? "." : ".func", closure_numbers(body).number_of(literal),
                     compiler::Literal{std::move(environment), id});
  body.origins.at(id);
  return {body.source.type_of(id), {make_closure(body, routine, values)}};
}

const types::ClosureNumbers& closure_numbers(Body& body) {
  if (!body.closure_numbers) body.closure_numbers = number_closures(body);
  return *body.closure_numbers;
}

const Routine& enclosing_function(const Body& body) {
  const auto* range = std::get_if<compiler::RangeBody>(&body.routine.source);
  return range != nullptr ? *range->function : body.routine;
}

Routine& nested_routine(Body& body, std::string_view suffix, int number,
                        compiler::RoutineSource source) {
  Routine& routine = body.unit.routines.new_routine(
      fmt::format("{}{}{}", enclosing_function(body).name, suffix, number), std::move(source));
  routine.package = body.info().package;
  routine.is_library = body.routine.is_library;
  routine.is_runtime_internal = body.routine.is_runtime_internal;
  routine.is_reflection = body.routine.is_reflection;
  routine.marks.is_unwatched =
      body.routine.marks.is_unwatched || body.unit.marks.is_unwatched(body.info().package);
  return routine;
}

compiler::Environment capture(Body& body, std::span<const void* const> keys, Operands& values) {
  compiler::Environment environment{body.source.context()};
  for (const void* key : keys) {
    const Binding* binding = body.variables.find(key);
    if (binding == nullptr) continue;
    environment.captures.push_back({key, binding->type, binding->is_in_memory, binding->is_shared});
    const Place place = bound_place(body, *binding);
    values.push_back(binding->is_in_memory
                         ? Operand{body.basic(Kind::UnsafePointer), {address_of(body, place)}}
                         : load(body, place));
  }
  return environment;
}

void bind_captures(Body& body, const compiler::Environment& environment, Value closure) {
  CapturedValues values(body.code, closure);
  for (const auto& [key, type, by_address, is_shared] : environment.captures) {
    Binding binding{type, by_address, is_shared};
    for (const Value word :
         values.next(by_address ? body.basic(Kind::UnsafePointer) : type).words) {
      binding.cells.emplace_back(new_cell(body.code, body.function[word].type))
          .set(body.code, word);
    }
    body.debug.capture(static_cast<const types::Variable*>(key), binding);
    body.variables.bind(key, std::move(binding));
  }
}

Value make_closure(Body& body, const Routine& code, std::span<const Operand> values) {
  ir::Values words;
  for (const Operand& value : values) {
    words.insert(words.end(), value.words.begin(), value.words.end());
  }
  if (words.empty()) return body.code.function_value(code);
  return body.code.add({.op = Op::Closure,
                        .type = ir::Type::Pointer,
                        .reference = static_cast<const bytecode::Function*>(&code),
                        .operands = std::move(words)});
}

Value CapturedValues::next_word(ir::Type type) {
  return code_.add({.op = Op::Captured, .type = type, .number = ++taken_, .operands = {closure_}});
}

Operand CapturedValues::next(const Type* type) {
  // Each call of the closure needs a copy of its own.
  if (!is_split(type)) return read(code_, {next_word(ir::Type::Pointer)}, type);
  Operand value{type};
  for (const Part& part : parts_of(type)) value.words.push_back(next_word(part.type));
  return value;
}

}  // namespace minigo::lower
