#include "frontend/codegen/compiler.h"

#include <algorithm>

#include "frontend/codegen/generator.h"
#include "frontend/types/predicates.h"

namespace minigo::codegen {

Compiler::Compiler(CheckedProgram program, bytecode::NativeResolver natives, Options options)
    : unit_(std::make_unique<Unit>(std::move(program), natives, options)) {
  unit_->types.set_method_source(this);
}

Compiler::~Compiler() = default;

std::vector<const bytecode::Function*> Compiler::compile_main_package() {
  const std::scoped_lock lock(mutex_);
  for (types::Object* object : unit_->program.checker.info(unit_->program.main).objects) {
    auto* function = object->as<types::Function>();
    if (function != nullptr && function->name != "_" &&
        function->signature()->type_parameters.empty() &&
        function->signature()->receiver_type_parameters.empty()) {
      unit_->function(function);
    }
  }
  unit_->compile(unit_->entry());

  std::vector<const bytecode::Function*> compiled;
  // Compiling one routine may add more.
  for (size_t index = 0; index < unit_->routines.size(); ++index) {
    Routine& routine = unit_->routines[index];
    const bool has_code = routine.recipe != nullptr || routine.is_compiled();
    if (!has_code || routine.is_wrapper || !routine.name.starts_with("main.")) continue;
    unit_->compile(routine);
    compiled.push_back(&routine);
  }
  return compiled;
}

const bytecode::Function& Compiler::compile_input(const Input& input) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [former, latter] : input.fragment.redeclarations) {
    if (!former->is<types::Function>() || !latter->is<types::Function>()) continue;
    unit_->redefinitions.add(former->as<types::Function>(), latter->as<types::Function>());
  }
  if (input.fragment.declares_method()) unit_->forget_method_wrappers();
  Routine& routine =
      unit_->new_routine("main.input", [&input](Generator& generator) { generator.input(input); });
  unit_->compile(routine);
  return routine;
}

std::span<std::byte> Compiler::memory_of(types::Variable* global) {
  const std::scoped_lock lock(mutex_);
  if (!unit_->has_memory(global)) return {};
  return {unit_->global(global).address, unit_->descriptors.of(global->type)->size};
}

const bytecode::Function& Compiler::entry() {
  const std::scoped_lock lock(mutex_);
  return unit_->entry();
}

void Compiler::compile(const bytecode::Function& function) {
  const std::scoped_lock lock(mutex_);
  unit_->compile(static_cast<Routine&>(const_cast<bytecode::Function&>(function)));
}

const bytecode::Function& Compiler::library_function(std::string_view package,
                                                     std::string_view name) {
  const std::scoped_lock lock(mutex_);
  return unit_->function(unit_->library_object(package, name)->as<types::Function>());
}

const runtime::Type* Compiler::library_type(std::string_view package, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  return unit_->descriptors.of(unit_->library_object(package, name)->resolved_type());
}

runtime::TypeTable& Compiler::types() { return unit_->types; }

const bytecode::CodeSpace& Compiler::code_space() const { return unit_->code_space; }

std::vector<std::span<std::byte>> Compiler::global_roots() {
  const std::scoped_lock lock(mutex_);
  return unit_->data.roots();
}

void Compiler::reset_globals() {
  const std::scoped_lock lock(mutex_);
  unit_->data.zero_variables();
}

const bytecode::Function& Compiler::call_adapter(const runtime::Type* signature) {
  const std::scoped_lock lock(mutex_);
  return unit_->call_adapter(signature);
}

const bytecode::Function& Compiler::callback_adapter(const runtime::Type* signature) {
  const std::scoped_lock lock(mutex_);
  return unit_->callback_adapter(signature);
}

std::vector<runtime::MethodCode> Compiler::methods_of(const runtime::Type* type) {
  const std::scoped_lock lock(mutex_);
  const types::Type* source = unit_->descriptors.source_of(type);
  if (source == nullptr) return {};
  std::vector<runtime::MethodCode> methods;
  const auto add = [&](types::Member& member) {
    const MethodPath path{type, std::move(member.path), member.method()};
    const bytecode::Function& code = unit_->method_wrapper(path, OperandSource::InterfaceWord);
    methods.push_back({unit_->descriptors.selector_of(path.method), &code});
  };
  for (types::Member& member : types::method_set(source)) add(member);
  for (types::Member& member : unit_->redefinitions.retired_methods(source)) {
    const runtime::Selector selector = unit_->descriptors.selector_of(member.method());
    if (std::ranges::count(methods, selector, &runtime::MethodCode::selector) == 0) add(member);
  }
  return methods;
}

const void* Compiler::method_expression(const runtime::Type* type, runtime::Selector method) {
  const std::scoped_lock lock(mutex_);
  for (types::Member& member : types::method_set(unit_->descriptors.source_of(type))) {
    if (unit_->descriptors.selector_of(member.method()) != method) continue;
    const MethodPath path{type, std::move(member.path), member.method()};
    const bytecode::Function& code = unit_->method_wrapper(path, OperandSource::Argument);
    return &code;
  }
  return nullptr;
}

}  // namespace minigo::codegen
