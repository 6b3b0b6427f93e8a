#include "frontend/codegen/unit.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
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
  if (source == OperandSource::Closure || !method.path.empty() || is_interface(method.operand)) {
    return false;
  }
  return method.method->pointer_receiver == (method.operand->kind == Kind::Pointer) &&
         (source == OperandSource::Argument || method.operand->direct());
}

}  // namespace

Unit::Unit(CheckedProgram checked, bytecode::NativeResolver resolver, Options chosen)
    : program(std::move(checked)),
      linker(program, resolver),
      options(chosen),
      types({.equal = type_function("typeEqual"), .hash = type_function("typehash")}),
      descriptors(program.context, types) {}

const bytecode::Function* Unit::type_function(std::string_view name) {
  return &new_wrapper(fmt::format("runtime.{}-fm", name),
                      [name](Generator& generator) { generator.type_function(name); });
}

Routine& Unit::new_routine(std::string name, std::function<void(Generator&)> recipe) {
  Routine& routine = routines.emplace_back();
  routine.name = std::move(name);
  routine.recipe = std::move(recipe);
  return routine;
}

const Routine& Unit::new_inlined_frame(std::string name, const Routine& parent) {
  Routine& routine = new_routine(std::move(name), nullptr);
  routine.is_library = parent.is_library;
  routine.is_runtime_internal = parent.is_runtime_internal;
  routine.is_reflection = parent.is_reflection;
  return routine;
}

Routine& Unit::new_wrapper(std::string name, std::function<void(Generator&)> recipe) {
  Routine& routine = new_routine(std::move(name), std::move(recipe));
  routine.is_wrapper = true;
  return routine;
}

void Unit::compile(Routine& routine) {
  if (routine.is_compiled()) return;
  routine.origins.clear();  // An attempt that failed may have left some.
  Generator generator(*this, routine);
  routine.recipe(generator);
  generator.finish();
  routine.recipe = nullptr;
}

std::string Unit::name_of(const types::Function* function, bool generic) {
  if (function->owner != nullptr) {
    return fmt::format("{}.{}", receiver_name(function->owner, function->pointer_receiver),
                       function->name);
  }
  if (function->name == "init") {
    const auto& all = program.checker.info(function->package).init_functions;
    return fmt::format("{}.init.{}", function->package->symbol_prefix(),
                       std::ranges::find(all, function) - all.begin());
  }
  return fmt::format("{}.{}{}", function->package->symbol_prefix(), function->name,
                     generic ? "[...]" : "");
}

Routine& Unit::function(types::Function* function, types::TypeList type_arguments) {
  types::Function* declaration = redefinitions.original(types::declared_function(function));
  if (function->owner != nullptr) type_arguments = function->owner->type_arguments;
  std::vector<const Type*> key;
  for (const types::Type* argument : type_arguments) key.push_back(descriptors.of(argument));
  Routine*& routine = functions_[{declaration, std::move(key)}];
  if (routine != nullptr) return *routine;

  std::string name = name_of(function, !type_arguments.empty());
  routine = options.interactive && declaration->package == program.main
                ? &redefinitions.new_forwarder(declaration, name, type_arguments)
                : &new_function(declaration, std::move(name), std::move(type_arguments));
  return *routine;
}

Routine& Unit::new_function(types::Function* declaration, std::string name,
                            types::TypeList type_arguments) {
  Routine& routine =
      new_routine(std::move(name), [](Generator& generator) { generator.declared_function(); });
  const types::Signature* signature = declaration->signature();
  routine.declaration = declaration;
  routine.type_map = {type_parameters_of(declaration), std::move(type_arguments)};
  routine.is_library = is_library(declaration->package);
  const std::string_view library = routine.is_library ? declaration->package->path : "";
  const bool is_exported = declaration->exported() && (declaration->owner == nullptr ||
                                                       declaration->owner->object->exported());
  routine.is_runtime_internal = library == "runtime" && !is_exported;
  routine.is_reflection = library == "reflect";
  routine.has_arguments = signature->receiver != nullptr || signature->parameters->size() > 0;
  if (!has_body(declaration)) {
    routine.native = linker.definition_of(declaration).native;
    routine.is_wrapper = routine.native == nullptr;
  }
  return routine;
}

Routine& Unit::method_wrapper(const MethodPath& method, OperandSource source) {
  if (needs_no_wrapper(method, source)) return function(method.method);
  Routine*& wrapper = wrappers_[{method.operand, descriptors.selector_of(method.method), source}];
  if (wrapper == nullptr) {
    wrapper = &new_wrapper(
        wrapper_name(descriptors.source_of(method.operand), method) +
            (source == OperandSource::Closure ? "-fm" : ""),
        [method, source](Generator& generator) { generator.method_wrapper(method, source); });
  }
  return *wrapper;
}

Routine& Unit::entry() {
  if (entry_ == nullptr) {
    entry_ = &new_wrapper("runtime.main", [](Generator& generator) { generator.entry(); });
  }
  return *entry_;
}

Routine& Unit::call_adapter(const Type* signature) {
  Routine*& adapter = call_adapters_[signature];
  if (adapter == nullptr) {
    adapter = &new_wrapper(
        "reflect.call", [signature](Generator& generator) { generator.call_adapter(signature); });
  }
  return *adapter;
}

Routine& Unit::callback_adapter(const Type* signature) {
  Routine*& adapter = callback_adapters_[signature];
  if (adapter == nullptr) {
    adapter = &new_wrapper("reflect.makeFuncStub", [signature](Generator& generator) {
      generator.callback_adapter(signature);
    });
  }
  return *adapter;
}

const Global& Unit::global(types::Variable* variable) {
  if (auto known = globals_.find(variable); known != globals_.end()) return known->second;
  if (types::Variable* other = linker.definition_of(variable); other != variable) {
    return globals_.emplace(variable, global(other)).first->second;
  }
  Global global;
  if (is_library(variable->package)) {
    require_sound(program.checker.check_initializer(variable), variable->name);
    if (const types::Initializer* initializer = variable->declaration->initializer) {
      Global& lazy = lazy_initializers_[initializer];
      if (lazy.initialize == nullptr) {
        lazy.state = data.variable(types.basic(Kind::Uint32));
        Routine& initialize =
            new_routine(fmt::format("{}.init", variable->package->symbol_prefix()),
                        [initializer, state = lazy.state](Generator& generator) {
                          generator.lazy_initializer(*initializer, state);
                        });
        initialize.is_library = true;
        lazy.initialize = &initialize;
      }
      global = lazy;
    }
  }
  global.address = data.variable(descriptors.of(variable->resolved_type()));
  return globals_.emplace(variable, global).first->second;
}

types::Object* Unit::library_object(std::string_view package, std::string_view name) {
  const types::Package* found = program.library(package);
  const size_t dot = name.find('.');
  types::Object* object = found != nullptr ? found->scope->find(name.substr(0, dot)) : nullptr;
  if (object != nullptr && dot != std::string_view::npos) {
    object = object->resolved_type()->as<types::Named>()->declared_method(name.substr(dot + 1));
  }
  if (object == nullptr) {
    throw bytecode::CompileFailure{
        fmt::format("internal error: the library lacks {}.{}", package, name)};
  }
  return object;
}

bool Unit::is_library(const types::Package* package) const {
  return program.checker.info(package).is_library;
}

void Unit::check_body(types::Function* function) {
  require_sound(program.checker.check_body(function), function->name);
}

void Unit::require_sound(bool sound, std::string_view name) {
  if (sound) return;
  throw bytecode::CompileFailure{fmt::format("internal error: the library's {} is wrong:\n{}", name,
                                             program.diagnostics.render())};
}

}  // namespace minigo::codegen
