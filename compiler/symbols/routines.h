// The register of every function that some code has mentioned.
#pragma once

#include <deque>
#include <map>
#include <memory_resource>
#include <tuple>

#include "compiler/symbols/routine.h"

namespace minigo::compiler {

struct Unit;

class Routines {
 public:
  // Machine code reaches a function that has none of its own through `bytecode_entry`.
  Routines(Unit& unit, std::pmr::memory_resource* memory, bytecode::CodeAddress bytecode_entry)
      : unit_(unit), bytecode_entry_(bytecode_entry), all_(memory) {}

  // In the order in which they were made. Making one moves no other.
  std::pmr::deque<Routine>& all() { return all_; }

  // A declared function, or a method of any concrete type or instance.
  Routine& function(types::Function* function, types::TypeList type_arguments = {});
  Routine& library_function(std::string_view package, std::string_view name);

  Routine& method_wrapper(const MethodPath& method, OperandSource source);
  // Null if the concrete `type` has no such method.
  Routine* method(const runtime::Type* type, runtime::Selector selector, OperandSource source);
  // For when a method has been declared again, so that a name may lead elsewhere.
  void forget_method_wrappers() { wrappers_.clear(); }

  Routine& entry();
  Routine& call_adapter(const runtime::Type* signature);
  Routine& callback_adapter(const runtime::Type* signature);

  // Each of these makes a new one every time. Tracebacks leave a wrapper out.
  Routine& new_routine(std::string name, RoutineSource source);
  Routine& new_wrapper(std::string name, RoutineSource source);
  Routine& new_function(types::Function* declaration, std::string name,
                        types::TypeList type_arguments);

 private:
  std::string name_of(const types::Function* function, bool is_generic);

  Unit& unit_;
  const bytecode::CodeAddress bytecode_entry_;
  std::pmr::deque<Routine> all_;
  std::map<std::pair<const types::Function*, std::vector<const runtime::Type*>>, Routine*>
      functions_;
  std::map<std::tuple<const runtime::Type*, runtime::Selector, OperandSource>, Routine*> wrappers_;
  std::unordered_map<const runtime::Type*, Routine*> call_adapters_, callback_adapters_;
  Routine* entry_ = nullptr;
};

// Those that a function's or a method's body is written in terms of.
inline const types::TypeParameterList& type_parameters_of(const types::Function* declaration) {
  const types::Signature* signature = declaration->signature();
  return declaration->owner != nullptr ? signature->receiver_type_parameters
                                       : signature->type_parameters;
}

}  // namespace minigo::compiler
