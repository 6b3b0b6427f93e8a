#include "compiler/lower/wrappers.h"

#include <fmt/core.h>

#include "compiler/lower/closures.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/methods.h"

namespace minigo::lower {
namespace {

// A pointer's method set has the methods of what it points to, and Go words that panic specially.
void reject_nil_receiver(Body& body, const compiler::MethodPath& method, Value pointer) {
  ir::Builder& code = body.code;
  const Type* owner = method.operand->element;
  const BlockId missing = body.function.add_block(true);
  require(body, !code.is_zero(pointer), missing);
  const BlockId present = code.block();
  code.set_block(missing);
  const std::string_view name = owner->name.view();
  const std::string bare =
      std::string(name.substr(0, name.find('['))) + (name.ends_with(']') ? "[...]" : "");
  const std::string message =
      fmt::format("value method {}.{}.{} called using nil *{} pointer", owner->package_path.view(),
                  bare, method.method->name, bare);
  call_runtime(body, "panicNilReceiver", {constant_string(body, message)});
  code.finish(Op::Unreachable);
  code.set_block(present);
}

// The value that the pointer at `index` of an adapter's array points to.
ir::Address adapted_value(ir::Builder& code, Value array, size_t index) {
  const ir::Address entry{.base = array, .offset = static_cast<int64_t>(index) * kWord};
  return {code.load(ir::Type::Pointer, Width::Word, entry)};
}

}  // namespace

void lower_method_wrapper(Body& body, const compiler::MethodWrapper& source) {
  using enum compiler::OperandSource;
  const compiler::MethodPath& method = source.method;
  const Type* type = method.operand;
  const Type* signature = body.unit.descriptors.of(method.method->signature());
  std::vector<const Type*> parameters(signature->parameters.begin(), signature->parameters.end());
  const bool is_boxed = source.source == InterfaceWord && !type->direct();
  if (source.source != Closure) {
    parameters.insert(parameters.begin(), is_boxed ? body.basic(Kind::UnsafePointer) : type);
  }
  const Arguments arguments =
      receive_arguments(body.code, parameters, signature->results, source.source == Closure);

  std::span<const Operand> passed = arguments.values;
  Place operand;
  if (source.source == Closure) {
    operand = Place::of(CapturedValues(body.code, arguments.closure).next(type));
  } else {
    operand = is_boxed ? Place::at({passed[0].only()}, type) : Place::of(passed[0]);
    passed = passed.subspan(1);
  }
  if (type->kind == Kind::Pointer && method.path.empty() && !method.method->pointer_receiver) {
    reject_nil_receiver(body, method, load(body, operand).only());
  }
  return_values(body.code, call(body, method_callee(body, operand, method), passed),
                arguments.result_addresses);
}

void lower_type_function(Body& body, const compiler::TypeFunction& source) {
  const Type* full = body.unit.descriptors.of(
      body.unit.program.library_object("runtime", source.name)->resolved_type());
  Arguments arguments =
      receive_arguments(body.code, std::span(full->parameters).subspan(1), full->results, true);
  arguments.values.insert(arguments.values.begin(),
                          CapturedValues(body.code, arguments.closure).next(full->parameters[0]));
  return_values(body.code, call_runtime(body, source.name, arguments.values), {});
}

void lower_call_adapter(Body& body, const compiler::CallAdapter& source) {
  ir::Builder& code = body.code;
  const Type* pointer = body.basic(Kind::UnsafePointer);
  const Operands own = receive_arguments(code, std::array{pointer, pointer}, {}).values;
  const Value array = own[1].only();
  Operands arguments;
  for (const Type* type : source.signature->parameters) {
    arguments.push_back(read(code, adapted_value(code, array, arguments.size()), type));
  }
  size_t index = arguments.size();
  for (const Operand& result :
       call(body, {.signature = source.signature, .function = own[0].only()}, arguments)) {
    write(code, adapted_value(code, array, index++), result);
  }
  code.finish(Op::Return);
}

void lower_callback_adapter(Body& body, const compiler::CallbackAdapter& source) {
  ir::Builder& code = body.code;
  const Type* signature = source.signature;
  const Type* pointer = body.basic(Kind::UnsafePointer);
  const Arguments arguments =
      receive_arguments(code, signature->parameters, signature->results, true);

  ir::Values variables;
  for (const Operand& argument : arguments.values) variables.push_back(new_holding(code, argument));
  for (const Type* type : signature->results) variables.push_back(code.allocate(type));
  const Operand array{pointer, {code.allocate(pointer, std::ssize(variables))}};
  for (int64_t i = 0; i < std::ssize(variables); ++i) {
    code.store(variables[i], Width::Word, {.base = array.only(), .offset = i * kWord});
  }

  const Type* callback = body.unit.types.function_of({&pointer, 1}, {}, false);
  const Value function = CapturedValues(code, arguments.closure).next(callback).only();
  call(body, {.signature = callback, .function = function}, {&array, 1});
  Operands results;
  for (const Type* type : signature->results) {
    results.push_back(read(code, {variables[arguments.values.size() + results.size()]}, type));
  }
  return_values(code, results, arguments.result_addresses);
}

// Only a call through a func value or an interface comes here. Others read the cell themselves.
void lower_forwarder(Body& body, const compiler::Forwarder& source) {
  const types::Signature* signature = source.function->signature();
  body.source.enter({source.function->declaration->info,
                     {compiler::type_parameters_of(source.function), source.type_arguments}});
  std::vector<const Type*> parameters = body.source.descriptors(signature->parameters);
  if (signature->receiver != nullptr) {
    parameters.insert(parameters.begin(), body.source.descriptor(signature->receiver->type));
  }
  const Type* type =
      body.unit.types.function_of(parameters, body.source.descriptors(signature->results), false);
  const Arguments arguments = receive_arguments(body.code, parameters, type->results);
  return_values(body.code, call(body, {type, &body.routine}, arguments.values),
                arguments.result_addresses);
}

}  // namespace minigo::lower
