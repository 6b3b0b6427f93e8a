// Calls, and the `go` and `defer` statements that set one aside.
//
// Arguments are evaluated straight into the call area (see vm/bytecode/function.h), and a call that
// is itself an argument puts its area where its result is wanted, so values are seldom moved.
#include <fmt/core.h>

#include "frontend/codegen/generator.h"
#include "vm/bytecode/accesses.h"

namespace minigo::codegen {
using bytecode::kFrameHeaderBytes;

Register Generator::call_expression(ExpressionId id, const syntax::Call& call, Target target) {
  const auto arguments = file()[call.arguments];
  if (info().mode_of(call.function) == types::Mode::Type) {
    const Operand value = operand(arguments.front());
    at(id);
    return convert(value, type_of(id), target);
  }
  hoist_calls_in(call);
  if (const std::optional<types::BuiltinKind> kind = builtin_of(call)) {
    return builtin(*kind, id, operands(arguments), target);
  }
  const Callee callee = callee_of(call);
  return this->call(callee, arguments_of(call, callee.signature), id, target);
}

void Generator::hoist_calls_in(const syntax::Call& call) {
  hoist_calls({&call.function, 1}, file()[call.arguments]);
}

// The code for a function's name, an instance of it, or a method expression; otherwise null.
Routine* Generator::known_function(ExpressionId id) {
  if (const types::Instance* instance = info().instance_of(id)) {
    return &unit_.function(
        instance->function,
        types::substitute(unit_.program.context, instance->type_arguments, body_->type_map));
  }
  if (const types::Selection* selection = info().selection_of(id)) {
    if (selection->kind != types::SelectionKind::MethodExpression) return nullptr;
    return &unit_.method_wrapper(method_path(id), OperandSource::Argument);
  }
  types::Object* object = info().object_of(id);
  const bool is_function = object != nullptr && object->is<types::Function>();
  return is_function ? &unit_.function(object->as<types::Function>()) : nullptr;
}

Callee Generator::callee_of(const syntax::Call& call) {
  const Operand function = operand(call.function);
  const types::Selection* selection = info().selection_of(function.id);
  Callee callee;
  if (selection != nullptr && selection->kind == types::SelectionKind::MethodValue) {
    const Operand receiver = operand(file().get<syntax::Selector>(function.id).operand);
    const MethodPath method = method_path(function.id);
    callee = method_callee(receiver, method);
    const types::Package* package = method.method->package;
    if (package != nullptr && (options_.instrument || package->path == "sync"))
      callee.subject = receiver.id;
  } else if (Routine* routine = known_function(function.id)) {
    callee = {.signature = function.type, .routine = routine};
  } else {
    callee = {.signature = function.type, .value = function};
  }
  // The values of f(g()) are computed before the call area is made, but the callee comes first.
  const auto arguments = file()[call.arguments];
  if (arguments.size() == 1 && has_second_value(file().unparenthesized(arguments[0]))) {
    if (callee.value) callee.value = evaluated(*callee.value);
    if (callee.receiver) callee.receiver = evaluated(*callee.receiver);
  }
  return callee;
}

Operands Generator::arguments_of(const syntax::Call& call, const Type* signature) {
  Operands arguments = operands(file()[call.arguments]);
  if (!signature->variadic() || call.has_ellipsis) return arguments;
  const size_t fixed = signature->parameters.size() - 1;
  Operand rest{.form = Operand::Form::Slice, .type = signature->parameters[fixed]};
  rest.elements.assign(arguments.begin() + static_cast<ptrdiff_t>(fixed), arguments.end());
  arguments.resize(fixed);
  arguments.push_back(std::move(rest));
  return arguments;
}

// Makes a call area at `area`, the top of the frame. Returns the register of the callee's value, if
// it has one, which may be in the area's header: that is free until the call.
Register Generator::begin_call(const Callee& callee, OperandSpan arguments, Register area) {
  code_.allocate(kFrameHeaderBytes);
  const Register header_end = code_.top();
  Register value = area;
  if (callee.value) {
    value = evaluate(*callee.value, {area, true});
    if (value >= header_end && value < code_.top()) {
      move(area, value, slots_of(callee.value->type));
      value = area;
    }
    code_.release(header_end);
  }
  if (callee.is_dynamic_method()) code_.allocate(kWord);
  if (callee.receiver) push(*callee.receiver, callee.receiver->type);
  for (size_t i = 0; i < arguments.size(); ++i) push(arguments[i], callee.signature->parameters[i]);
  return value;
}

Register Generator::call(const Callee& callee, OperandSpan arguments, ExpressionId source,
                         Target target) {
  if (callee.routine != nullptr && callee.routine->cell != nullptr) {
    const Type* word = basic(Kind::UnsafePointer);
    const Place cell{.root = Place::Root::Global,
                     .type = word,
                     .is_private = true,
                     .root_type = word,
                     .address = callee.routine->cell};
    return call({.signature = callee.signature,
                 .receiver = callee.receiver,
                 .value = Operand::content(cell)},
                arguments, source, target);
  }
  if (const std::optional<Register> result = intrinsic(callee, arguments, target)) return *result;
  if (mutex_operation(callee, source)) return code_.top();
  if (should_inline(callee)) return inline_call(callee, arguments, source, target);

  const int64_t results = result_bytes(callee.signature);
  if (target.fresh && target.reg + results == code_.top()) code_.release(target.reg);
  const Register area = code_.top();
  const Register value = begin_call(callee, arguments, area);
  const int32_t argument_bytes = code_.top() - area - kFrameHeaderBytes;
  at(source);
  about(callee.subject);
  if (callee.is_dynamic_method()) {
    code_.emit(Opcode::CallMethod, area, value, static_cast<int32_t>(callee.selector),
               bytecode::stated_size(argument_bytes));
  } else if (callee.value) {
    code_.allocate(kWord);
    code_.emit(Opcode::CallValue, area, value, argument_bytes);
  } else {
    const bytecode::Function* function = callee.routine;
    if (function->native != nullptr) before_native(function->name, area + kFrameHeaderBytes);
    Instruction instruction =
        wide(function->native != nullptr ? Opcode::CallNative : Opcode::Call, area, function);
    instruction.d = bytecode::stated_size(argument_bytes);
    code_.emit(instruction);
  }
  code_.release(area);
  return code_.allocate(results);
}

// Some operations are too rare to deserve an opcode, and are functions of package runtime.
Register Generator::call_runtime(std::string_view name, OperandSpan arguments, Target target) {
  auto* function = unit_.library_object("runtime", name)->as<types::Function>();
  const Callee callee{.signature = unit_.descriptors.of(function->signature()),
                      .routine = &unit_.function(function),
                      .may_inline = false};
  return call(callee, arguments, {}, target);
}

void Generator::postponed_call(ExpressionId id, bool deferred, syntax::Position position) {
  const auto& call = file().get<syntax::Call>(id);
  hoist_calls_in(call);
  Operands arguments;
  const bool is_builtin = builtin_of(call).has_value();
  const Callee callee = is_builtin ? builtin_thunk(id, call, arguments) : callee_of(call);
  if (!is_builtin) arguments = arguments_of(call, callee.signature);

  const Register area = code_.top();
  Register function = begin_call(callee, arguments, area);
  const int32_t argument_bytes = code_.top() - area - kFrameHeaderBytes;
  code_.allocate(kWord);
  at(position);
  if (callee.is_dynamic_method()) {
    move(area + kFrameHeaderBytes, function + kInterfaceWord, kWord);
    code_.emit(Opcode::LoadMethod, area, function, static_cast<int32_t>(callee.selector));
    function = area;
  } else if (callee.routine != nullptr) {
    function = make_closure(*callee.routine, code_.top(), 0, {});
  }
  if (!deferred) return code_.emit(Opcode::Go, area, function, argument_bytes);
  const Binding& list = body_->bindings.at(&kDeferList);
  code_.emit(Opcode::Defer, area, function, argument_bytes, list.boxed ? 1 : 0);
  code_.extra(int64_t{0}, list.reg);
}

// A built-in function is no value, so `defer close(c)` defers a function that is made to call it.
Callee Generator::builtin_thunk(ExpressionId id, const syntax::Call& call, Operands& arguments) {
  arguments = operands(file()[call.arguments]);
  std::vector<const Type*> parameters;
  for (const Operand& argument : arguments) parameters.push_back(argument.type);
  const Type* signature = unit_.types.function_of(parameters, {}, false);
  Routine& thunk =
      unit_.new_wrapper(fmt::format("{}.deferwrap", routine_.name),
                        [id, signature, kind = *builtin_of(call), info = &info(),
                         type_map = body_->type_map](Generator& generator) {
                          generator.enter(info, type_map);
                          generator.at(id);
                          generator.builtin(kind, id, generator.receive_arguments(signature), {});
                        });
  return {.signature = signature, .routine = &thunk};
}

}  // namespace minigo::codegen
