// A closure is a Function followed by what it captured: the value of each variable that never
// changes, and the box of each one that does. Its code starts by copying those into its frame.
#include <fmt/core.h>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

Register Generator::function_literal(ExpressionId id, const syntax::FunctionLiteral& literal,
                                     Target target) {
  const Register captures = code_.top();
  const Environment environment = capture(free_variables(info(), literal.body));
  const types::Signature* signature = info().signature_of(id);
  Routine& routine =
      nested_routine(routine_.is_literal ? "." : ".func",
                     [environment, signature, id, block = literal.body](Generator& generator) {
                       generator.enter(environment.info, environment.type_map);
                       generator.at(id);
                       generator.code_.current_origin();
                       generator.function_body(signature, block, &environment);
                     });
  routine.is_literal = true;
  routine.has_arguments = signature->parameters->size() > 0;
  return make_closure(routine, captures, environment.bytes, target);
}

Routine& Generator::nested_routine(std::string_view suffix,
                                   std::function<void(Generator&)> recipe) {
  const int number = suffix == "-range" ? ++routine_.range_count : ++routine_.literal_count;
  Routine& routine =
      unit_.new_routine(fmt::format("{}{}{}", routine_.name, suffix, number), std::move(recipe));
  routine.is_library = routine_.is_library;
  routine.is_runtime_internal = routine_.is_runtime_internal;
  routine.is_reflection = routine_.is_reflection;
  return routine;
}

// Copies the captured values to the top of the frame.
Environment Generator::capture(const std::vector<types::Variable*>& variables,
                               std::span<const void* const> hidden) {
  Environment environment{&info(), body_->type_map};
  const auto add = [&](const void* key, const types::Type* type) {
    const auto found = body_->bindings.find(key);
    if (found == body_->bindings.end()) return;
    const Binding& binding = found->second;
    const int64_t bytes = binding.boxed || type == nullptr ? kWord : slots_of(descriptor(type));
    move(code_.allocate(bytes), binding.reg, bytes);
    environment.captures.push_back({key, environment.bytes, binding.boxed});
    environment.bytes += static_cast<int32_t>(bytes);
  };
  for (const types::Variable* variable : variables) add(variable, variable->type);
  for (const void* key : hidden) add(key, nullptr);
  return environment;
}

Register Generator::make_closure(const Routine& code, Register captures, int32_t bytes,
                                 Target target) {
  const bytecode::Function* function = &code;
  if (bytes == 0) return load_constant(wide(Opcode::ConstantFunction, 0, function), kWord, target);
  const Register closure = destination(captures, target, basic(Kind::UnsafePointer));
  code_.emit(Opcode::MakeClosure, closure, captures, bytes);
  code_.extra(function);
  return closure;
}

// The closure itself comes after the arguments, and its captures take its place.
void Generator::unpack(const Environment& environment) {
  if (environment.bytes == 0) return;
  const Register first = code_.allocate(environment.bytes);
  code_.end_arguments();
  if (environment.bytes <= 3 * kWord) {
    constexpr Opcode kLoads[] = {Opcode::Load, Opcode::Load16, Opcode::Load24};
    code_.emit(kLoads[environment.bytes / kWord - 1], first, first, kWord);
  } else {
    code_.emit(Opcode::LoadBytes, first, first, kWord);
    code_.extra(int64_t{environment.bytes});
  }
  for (const Environment::Capture& capture : environment.captures) {
    body_->bindings[capture.key] = {first + capture.offset, capture.boxed};
  }
}

}  // namespace minigo::codegen
