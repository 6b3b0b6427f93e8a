// What all the functions of one program share while they are compiled: types, static memory, and
// the register of every function that some code has mentioned.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "frontend/codegen/compiler.h"
#include "frontend/codegen/descriptors.h"
#include "frontend/codegen/linker.h"
#include "frontend/codegen/redefinitions.h"
#include "frontend/codegen/static_data.h"
#include "frontend/types/lookup.h"
#include "frontend/types/substitute.h"

namespace minigo::codegen {

class Generator;

// A function together with the recipe for its code, which waits until the first call.
struct Routine : bytecode::Function {
  std::function<void(Generator&)> recipe;

  // Of a declared function or method. Each list of type arguments makes a Routine of its own.
  types::Function* declaration = nullptr;
  types::TypeMap type_map;

  std::byte* cell = nullptr;  // Of a forwarder: see redefinitions.h.

  // The closures in it are named after it, and numbered.
  int literal_count = 0;
  int range_count = 0;
  bool is_literal = false;
};

// Those that a function's or a method's body is written in terms of.
inline const types::TypeParameterList& type_parameters_of(const types::Function* declaration) {
  const types::Signature* signature = declaration->signature();
  return declaration->owner != nullptr ? signature->receiver_type_parameters
                                       : signature->type_parameters;
}

// A method as it is found in a type, maybe through embedded fields.
struct MethodPath {
  const Type* operand = nullptr;
  std::vector<int> path;
  types::Function* method = nullptr;
};

// Where a wrapper around a method finds the operand.
enum class OperandSource : uint8_t {
  InterfaceWord,  // A call through an interface.
  Argument,       // A method expression, T.m.
  Closure,        // A method value, x.m.
};

// A package-level variable.
struct Global {
  std::byte* address = nullptr;
  // A library variable with a value gets it on first use, by `initialize`, which sets `state`.
  const Routine* initialize = nullptr;
  const std::byte* state = nullptr;
};

struct Unit {
  Unit(CheckedProgram checked, bytecode::NativeResolver resolver, Options chosen);

  CheckedProgram program;
  Linker linker;
  Options options;
  StaticData data;
  bytecode::CodeSpace code_space;
  std::pmr::deque<Routine> routines{data.resource()};
  runtime::TypeTable types;
  Descriptors descriptors;

  Redefinitions redefinitions{*this};
  std::set<std::string_view> initialized_imports;  // Those that some code is made to initialise.

  Routine& new_routine(std::string name, std::function<void(Generator&)> recipe);
  // A made-up function that tracebacks leave out.
  Routine& new_wrapper(std::string name, std::function<void(Generator&)> recipe);
  // What a traceback shows for a closure in `parent` that only exists inlined. It has no code.
  const Routine& new_inlined_frame(std::string name, const Routine& parent);
  Routine& new_function(types::Function* declaration, std::string name,
                        types::TypeList type_arguments);
  void compile(Routine& routine);

  // A declared function, or a method of any concrete type or instance.
  Routine& function(types::Function* function, types::TypeList type_arguments = {});
  Routine& method_wrapper(const MethodPath& method, OperandSource source);
  // For when a method has been declared again, so that a name may lead elsewhere.
  void forget_method_wrappers() { wrappers_.clear(); }
  Routine& entry();
  // See bytecode::Program.
  Routine& call_adapter(const Type* signature);
  Routine& callback_adapter(const Type* signature);
  const Global& global(types::Variable* variable);
  bool has_memory(const types::Variable* variable) const { return globals_.contains(variable); }

  types::Object* library_object(std::string_view package, std::string_view name);
  bool is_library(const types::Package* package) const;
  // Has the checker finish a library function. Throws CompileFailure if it is wrong.
  void check_body(types::Function* function);

 private:
  std::string name_of(const types::Function* function, bool generic);
  const bytecode::Function* type_function(std::string_view name);
  void require_sound(bool sound, std::string_view name);

  std::map<std::pair<const types::Function*, std::vector<const Type*>>, Routine*> functions_;
  std::map<std::tuple<const Type*, runtime::Selector, OperandSource>, Routine*> wrappers_;
  std::unordered_map<const Type*, Routine*> call_adapters_, callback_adapters_;
  std::unordered_map<const types::Variable*, Global> globals_;
  std::unordered_map<const types::Initializer*, Global> lazy_initializers_;
  Routine* entry_ = nullptr;
};

}  // namespace minigo::codegen
