// Functions with no source, which take arguments in one form and pass them on in another.
#include <fmt/core.h>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

void Generator::method_wrapper(const MethodPath& method, OperandSource source) {
  const Type* type = method.operand;
  const Type* signature = unit_.descriptors.of(method.method->signature());
  Operands arguments;
  Place operand;
  if (source == OperandSource::Closure) {
    arguments = receive_arguments(signature);
    operand = Place::behind(code_.allocate(kWord), type, true).part(kWord, type);
    operand.is_private = true;
  } else {
    const bool in_word = source == OperandSource::InterfaceWord;
    arguments = receive_arguments(signature, in_word ? basic(Kind::Uintptr) : type);
    const Register first = arguments.front().place.reg();
    operand = in_word ? dynamic_value(first - kInterfaceWord, type) : Place::in_frame(first, type);
    arguments.erase(arguments.begin());
  }

  if (type->kind == Kind::Pointer && method.path.empty() && !method.method->pointer_receiver) {
    const Label present = code_.new_label();
    code_.jump(Opcode::JumpIfNotEqualImmediate, load(operand), 0, present);
    const std::string_view name = type->element->name.view();
    const std::string bare =
        std::string(name.substr(0, name.find('['))) + (name.ends_with(']') ? "[...]" : "");
    const runtime::String* message = unit_.data.string(
        fmt::format("value method {}.{}.{} called using nil *{} pointer",
                    type->element->package_path.view(), bare, method.method->name, bare));
    const Register text = load_constant(wide(Opcode::ConstantString, 0, message), 2 * kWord, {});
    const Operand argument = Operand::in(text, basic(Kind::String));
    call_runtime("panicNilReceiver", {&argument, 1});
    code_.bind(present);
  }
  const Register results =
      call(method_callee(Operand::content(operand), method), arguments, {}, {});
  return_registers(results, result_bytes(signature));
}

// The code of a runtime::abi::TypeFunction, for the function of package runtime that has this name.
void Generator::type_function(std::string_view name) {
  const Type* full = unit_.descriptors.of(unit_.library_object("runtime", name)->resolved_type());
  const Type* signature = unit_.types.function_of(std::span(full->parameters).subspan(1),
                                                  std::span(full->results), false);
  Operands arguments = receive_arguments(signature);
  const Type* pointer = full->parameters[0];
  Place captured = Place::behind(code_.allocate(kWord), pointer, true).part(kWord, pointer);
  captured.is_private = true;
  arguments.insert(arguments.begin(), Operand::content(captured));
  return_registers(call_runtime(name, arguments), result_bytes(signature));
}

// The place that the pointer at `index` of an adapter's array points to.
Place Generator::adapter_value(Register values, size_t index, const Type* type) {
  const Type* pointer = basic(Kind::UnsafePointer);
  Place entry =
      Place::behind(values, pointer, true).part(static_cast<int64_t>(index) * kWord, pointer);
  entry.is_private = true;
  return Place::behind(load(entry), type, true);
}

void Generator::call_adapter(const Type* signature) {
  const Register function = code_.allocate(kWord), values = code_.allocate(kWord);
  code_.end_arguments();
  Operands arguments;
  for (const Type* type : signature->parameters) {
    arguments.push_back(Operand::content(adapter_value(values, arguments.size(), type)));
  }
  const Callee callee{.signature = signature, .value = Operand::in(function, signature)};
  Register result = call(callee, arguments, {}, {});
  size_t index = arguments.size();
  for (const Type* type : signature->results) {
    store(adapter_value(values, index++, type), result);
    result += static_cast<Register>(slots_of(type));
  }
}

void Generator::callback_adapter(const Type* signature) {
  const Type* pointer = basic(Kind::UnsafePointer);
  const Operands arguments = receive_arguments(signature);
  const Register closure = code_.allocate(kWord);

  // Each value gets a box, and the boxes' addresses, side by side, are the array.
  const Register boxes = code_.top();
  for (const Operand& argument : arguments) {
    code_.emit(Opcode::NewFrom, code_.allocate(kWord), argument.place.reg());
    code_.extra(argument.type);
  }
  const Register result_boxes = code_.top();
  for (const Type* type : signature->results)
    code_.emit(wide(Opcode::New, code_.allocate(kWord), type));
  const int64_t count = (code_.top() - boxes) / kWord;
  const Register values = code_.allocate(kWord);
  code_.emit(Opcode::NewFrom, values, boxes);
  code_.extra(unit_.types.array_of(count, pointer));

  const Type* callback_type = unit_.types.function_of({&pointer, 1}, {}, false);
  Place callback = Place::behind(closure, callback_type, true).part(kWord, callback_type);
  callback.is_private = true;
  const Operand array = Operand::in(values, pointer);
  call({.signature = callback_type, .value = Operand::content(callback)}, {&array, 1}, {}, {});

  const Register results = code_.top();
  Register box = result_boxes;
  for (const Type* type : signature->results) {
    push(Operand::content(Place::behind(box, type, true)), type);
    box += kWord;
  }
  return_registers(results, code_.top() - results);
}

}  // namespace minigo::codegen
