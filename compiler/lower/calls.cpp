#include "compiler/lower/calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/lower/builtins.h"
#include "compiler/lower/composites.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/conversions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/intrinsics.h"
#include "compiler/lower/methods.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/report_names.h"

namespace minigo::lower {
namespace {

// C++ would take such a value in its words, and not by its address.
void require_split_values(const Callee& callee) {
  const Type* signature = callee.signature;
  if (std::ranges::all_of(signature->parameters, is_split) &&
      std::ranges::all_of(signature->results, is_split)) {
    return;
  }
  throw bytecode::CompileFailure{fmt::format(
      "internal error: the native {} takes or returns a large value", callee.routine->name)};
}

ir::Instruction call_instruction(Body& body, const Callee& callee, ir::Values words, bool is_code) {
  ir::Builder& code = body.code;
  const Routine* routine = callee.routine;
  if (routine != nullptr && routine->cell == nullptr) {
    if (routine->native != nullptr) require_split_values(callee);
    return {.op = routine->native != nullptr ? Op::CallNative : Op::Call,
            .reference = static_cast<const bytecode::Function*>(routine),
            .operands = std::move(words)};
  }
  ir::Instruction call{.op = Op::CallIndirect, .operands = std::move(words)};
  if (routine != nullptr) {
    // Another thread may declare the function again meanwhile.
    call.operands.push_back(code.add({.op = Op::Atomic,
                                      .type = ir::Type::Pointer,
                                      .number = static_cast<int64_t>(ir::AtomicOperation::Load),
                                      .operands = {code.pointer(routine->cell)}}));
  } else if (callee.is_interface_method()) {
    call.operands.push_back(method_code(body, callee));
  } else if (is_code) {
    call.operands.push_back(callee.function);
  } else {
    code.check_nil(callee.function);
    const Value function =
        code.add({.op = Op::Captured, .type = ir::Type::Pointer, .operands = {callee.function}});
    call.operands.insert(call.operands.end(), {callee.function, function});
    call.flags = ir::kPassesClosure;
  }
  return call;
}

// For a native with no results, whose usual case an Operation can do at less cost.
void call_unless_done_quickly(Body& body, const Callee& callee, const ir::Values& words) {
  ir::Builder& code = body.code;
  const ir::Values is_done =
      code.runtime(*callee.routine->marks.quick_attempt,
                   {words[0], code.integer(!body.routine.is_library && !body.routine.is_wrapper)},
                   {ir::Type::Integer});
  const BlockId slowly = body.function.add_block(true), done = body.function.add_block();
  code.branch(code.is_zero(is_done[0]), slowly, done);
  code.set_block(slowly);
  code.call(call_instruction(body, callee, words, false), {});
  code.continue_in(done);
}

// For a system call, whose arguments are written uintptr(unsafe.Pointer(p)).
void keep_addresses_alive(ir::Builder& code, std::span<const Operand> arguments) {
  for (const Operand& argument : arguments) {
    if (argument.type->kind != Kind::Uintptr) continue;
    const ir::Instruction& number = code.function()[argument.only()];
    if (number.op == Op::Reinterpret)
      code.add({.op = Op::KeepAlive, .operands = {number.operands[0]}});
  }
}

Operands function_call(Body& body, ExpressionId id, const syntax::Call& node) {
  const Callee callee = callee_of(body, node);
  const Operands arguments = arguments_of(body, node, callee.signature);
  body.origins.at(id);
  name_lent_memory(body, node, callee, arguments);
  body.origins.about(callee.subject);
  return call(body, callee, arguments);
}

}  // namespace

Operands call_expression(Body& body, ExpressionId id, const syntax::Call& node) {
  if (body.info().mode_of(node.function) == types::Mode::Type) {
    return {conversion(body, id, body.file()[node.arguments].front())};
  }
  hoist_calls(body, node);
  Operands results =
      body.source.builtin_of(node) ? builtin_call(body, id, node) : function_call(body, id, node);
  if (!results.empty()) name_locks_made_by(body, id, results.front());
  return results;
}

Routine* known_function(Body& body, ExpressionId id) {
  compiler::Routines& routines = body.unit.routines;
  if (const types::Instance* instance = body.info().instance_of(id)) {
    return &routines.function(instance->function,
                              types::substitute(body.unit.program.context, instance->type_arguments,
                                                body.source.context().type_map));
  }
  if (const types::Selection* selection = body.info().selection_of(id)) {
    if (selection->kind != types::SelectionKind::MethodExpression) return nullptr;
    return &routines.method_wrapper(method_path(body, id), compiler::OperandSource::Argument);
  }
  types::Object* object = body.info().object_of(id);
  const bool is_function = object != nullptr && object->is<types::Function>();
  return is_function ? &routines.function(object->as<types::Function>()) : nullptr;
}

Callee callee_of(Body& body, const syntax::Call& call) {
  const ExpressionId function = body.source.bare(call.function);
  const types::Selection* selection = body.info().selection_of(function);
  if (selection != nullptr && selection->kind == types::SelectionKind::MethodValue) {
    const ExpressionId receiver = body.file().get<syntax::Selector>(function).operand;
    Callee callee = selected_method(body, function);
    const bool synchronizes =
        callee.routine != nullptr && body.unit.marks.is_unwatched(callee.routine->package);
    if (synchronizes || body.unit.options.instrument) callee.subject = receiver;
    // A method may take the address of its receiver. Plain code would pay for that at every call.
    if (body.unit.options.instrument && !synchronizes &&
        callee.receiver->type->kind == Kind::Pointer &&
        callee.receiver->type->element == body.source.type_of(receiver)) {
      name_locks_in(body, callee.receiver->only(), body.source.bare(receiver));
    }
    return callee;
  }
  const Type* signature = body.source.type_of(function);
  if (Routine* routine = known_function(body, function)) return {signature, routine};
  return {.signature = signature, .function = evaluate(body, function).only()};
}

Operands arguments_of(Body& body, const syntax::Call& call, const Type* signature) {
  const Expressions ids = body.file()[call.arguments];
  std::vector<const Type*> types(signature->parameters.begin(), signature->parameters.end());
  if (!signature->variadic() || call.has_ellipsis) return evaluate_list(body, ids, types);

  const Type* slice = types.back();
  const auto* tuple =
      ids.size() == 1 ? body.info().type_of(body.source.bare(ids[0]))->as<types::Tuple>() : nullptr;
  types.pop_back();
  const size_t fixed = types.size();
  types.resize(tuple != nullptr ? tuple->size() : ids.size(), slice->element);
  Operands arguments = evaluate_list(body, ids, types);
  Operand rest = slice_of(body, slice, std::span(arguments).subspan(fixed));
  arguments.resize(fixed);
  arguments.push_back(std::move(rest));
  return arguments;
}

Value method_code(Body& body, const Callee& callee) {
  body.code.check_nil(callee.function);
  return body.code.add({.op = Op::Method,
                        .type = ir::Type::Pointer,
                        .number = static_cast<int64_t>(callee.selector),
                        .operands = {callee.function}});
}

ir::Values argument_words(Body& body, const Callee& callee, std::span<const Operand> arguments,
                          Operands& results) {
  ir::Values words;
  const auto pass = [&](const Operand& value) {
    pack(body.code, value, words);
    if (is_split(value.type)) return;
    ir::Instruction& copy = body.function[value.only()];
    if (copy.op == Op::New) copy.flags |= ir::kByReference;
  };
  if (callee.receiver) pass(*callee.receiver);
  for (const Operand& argument : arguments) pass(argument);
  for (const Type* type : callee.signature->results) {
    results.push_back({type});
    if (is_split(type)) continue;
    results.back().words = {body.code.allocate(type)};
    pass(results.back());
  }
  return words;
}

Operands call(Body& body, const Callee& callee, std::span<const Operand> arguments, bool is_code) {
  if (std::optional<Operands> results = intrinsic(body, callee, arguments)) return *results;
  Operands results;
  ir::Values words = argument_words(body, callee, arguments, results);
  if (callee.routine != nullptr && callee.routine->marks.quick_attempt &&
      !body.unit.options.instrument) {
    call_unless_done_quickly(body, callee, words);
    return {};
  }
  const ir::Values returned =
      body.code.call(call_instruction(body, callee, std::move(words), is_code),
                     result_words(callee.signature->results));
  if (callee.routine == nullptr || !callee.routine->is_library) body.debug.returned();
  std::span<const Value> rest = returned;
  for (Operand& result : results) {
    if (is_split(result.type)) result = unpack(body.code, result.type, rest);
  }
  if (callee.routine != nullptr && callee.routine->marks.keeps_addresses_alive) {
    keep_addresses_alive(body.code, arguments);
  }
  return results;
}

Operands call_runtime(Body& body, std::string_view name, const Operands& arguments) {
  Routine& routine = body.unit.routines.library_function("runtime", name);
  return call(body, {body.unit.descriptors.of(routine.declared()->function->signature()), &routine},
              arguments);
}

void call_without_arguments(Body& body, Routine& routine) {
  call(body, {body.unit.types.function_of({}, {}, false), &routine}, {});
}

}  // namespace minigo::lower
