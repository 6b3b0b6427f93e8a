#include "compiler/symbols/routines.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/symbols/unit.h"

namespace minigo::compiler {
namespace {

// "main.T" or "main.(*T)", as a traceback names a method's receiver.
std::string receiver_name(const types::Named* owner, bool pointer) {
  const std::string name =
      std::string(owner->object->name) + (owner->type_arguments.empty() ? "" : "[...]");
  const types::Package* package = owner->object->package;
  return fmt::format("{}.{}", package != nullptr ? package->symbol_prefix() : "go:builtin",
                     pointer ? "(*" + name + ")" : name);
}

std::string wrapper_name(const types::Type* operand, const MethodPath& method) {
  const auto* pointer = operand->as<types::Pointer>();
  const auto* named = (pointer != nullptr ? pointer->element : operand)->as<types::Named>();
  return fmt::format("{}.{}",
                     named != nullptr ? receiver_name(named, pointer != nullptr)
                                      : std::string(method.operand->string.view()),
                     method.method->name);
}

// Whether the method's own code already takes the operand as the wrapper would.
bool needs_no_wrapper(const MethodPath& method, OperandSource source) {
  if (source == OperandSource::Closure || !method.path.empty() ||
      method.operand->kind == Kind::Interface) {
    return false;
  }
  return method.method->pointer_receiver == (method.operand->kind == Kind::Pointer) &&
         (source == OperandSource::Argument || method.operand->direct());
}

}  // namespace

Routine& Routines::new_routine(std::string name, RoutineSource source) {
  Routine& routine = all_.emplace_back();
  routine.machine_entry = bytecode_entry_;
  routine.name = std::move(name);
  routine.source = std::move(source);
  return routine;
}

Routine& Routines::new_wrapper(std::string name, RoutineSource source) {
  Routine& routine = new_routine(std::move(name), std::move(source));
  routine.is_wrapper = true;
  return routine;
}

std::string Routines::name_of(const types::Function* function, bool is_generic) {
  if (function->owner != nullptr) {
    return fmt::format("{}.{}", receiver_name(function->owner, function->pointer_receiver),
                       function->name);
  }
  if (function->is_init()) {
    const auto& all = unit_.program.checker.info(function->package).init_functions;
    return fmt::format("{}.init.{}", function->package->symbol_prefix(),
                       std::ranges::find(all, function) - all.begin());
  }
  return fmt::format("{}.{}{}", function->package->symbol_prefix(), function->name,
                     is_generic ? "[...]" : "");
}

Routine& Routines::function(types::Function* function, types::TypeList type_arguments) {
  types::Function* declaration = unit_.redefinitions.original(types::declared_function(function));
  if (function->owner != nullptr) type_arguments = function->owner->type_arguments;
  std::vector<const Type*> key;
  for (const types::Type* argument : type_arguments) key.push_back(unit_.descriptors.of(argument));
  Routine*& routine = functions_[{declaration, std::move(key)}];
  if (routine != nullptr) return *routine;
  std::string name = name_of(function, !type_arguments.empty());
  routine = unit_.options.interactive && declaration->package == unit_.program.main
                ? &unit_.redefinitions.new_forwarder(declaration, name, type_arguments)
                : &new_function(declaration, std::move(name), std::move(type_arguments));
  return *routine;
}

Routine& Routines::library_function(std::string_view package, std::string_view name) {
  return function(unit_.program.library_object(package, name)->as<types::Function>());
}

Routine& Routines::new_function(types::Function* declaration, std::string name,
                                types::TypeList type_arguments) {
  Routine& routine = new_routine(
      std::move(name),
      Declared{declaration, {type_parameters_of(declaration), std::move(type_arguments)}});
  routine.package = declaration->package;
  routine.marks = unit_.marks.of(declaration);
  routine.is_library = unit_.program.is_library(declaration->package);
  const std::string_view library = routine.is_library ? declaration->package->path : "";
  const bool is_exported = declaration->exported() && (declaration->owner == nullptr ||
                                                       declaration->owner->object->exported());
  routine.is_runtime_internal = library == "runtime" && !is_exported;
  routine.is_reflection = library == "reflect";
  if (!has_body(declaration)) {
    routine.native = unit_.linker.definition_of(declaration).native;
    routine.is_wrapper = routine.native == nullptr;
  }
  return routine;
}

Routine& Routines::method_wrapper(const MethodPath& method, OperandSource source) {
  if (needs_no_wrapper(method, source)) return function(method.method);
  Routine*& wrapper =
      wrappers_[{method.operand, unit_.descriptors.selector_of(method.method), source}];
  if (wrapper == nullptr) {
    wrapper = &new_wrapper(wrapper_name(unit_.descriptors.source_of(method.operand), method) +
                               (source == OperandSource::Closure ? "-fm" : ""),
                           MethodWrapper{method, source});
  }
  return *wrapper;
}

Routine* Routines::method(const Type* type, runtime::Selector selector, OperandSource source) {
  const types::Type* declared = unit_.descriptors.source_of(type);
  if (declared == nullptr) return nullptr;
  const std::string_view name = unit_.types.describe(selector).name.view();
  for (types::Member& member : types::method_set(declared)) {
    if (member.method()->name == name &&
        unit_.descriptors.selector_of(member.method()) == selector) {
      return &method_wrapper({type, std::move(member.path), member.method()}, source);
    }
  }
  return nullptr;
}

Routine& Routines::entry() {
  if (entry_ == nullptr) entry_ = &new_wrapper("runtime.main", ProgramEntry{});
  return *entry_;
}

Routine& Routines::call_adapter(const Type* signature) {
  Routine*& adapter = call_adapters_[signature];
  if (adapter == nullptr) adapter = &new_wrapper("reflect.call", CallAdapter{signature});
  return *adapter;
}

Routine& Routines::callback_adapter(const Type* signature) {
  Routine*& adapter = callback_adapters_[signature];
  if (adapter == nullptr)
    adapter = &new_wrapper("reflect.makeFuncStub", CallbackAdapter{signature});
  return *adapter;
}

}  // namespace minigo::compiler
