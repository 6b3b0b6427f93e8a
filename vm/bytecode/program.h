// What the VM needs from whoever makes its code. Functions are compiled on their first call, so
// the compiler stays alive, behind this interface, while the program runs.
//
// Any thread may call any of these.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/types/type_table.h"
#include "vm/bytecode/code_space.h"
#include "vm/bytecode/function.h"
#include "vm/bytecode/machine_interface.h"

namespace minigo::bytecode {

// Finds the C++ behind a library function with no body, named "Sqrt" or "Mutex.Lock". Returns null
// if there is none.
using NativeResolver = const void* (*)(std::string_view package, std::string_view name);

// Thrown for a valid program that passes one of the compiler's limits.
struct CompileFailure {
  std::string message;
};

class Program {
 public:
  virtual ~Program() = default;

  // A func() that initialises the packages and calls main.main.
  virtual const Function& entry() = 0;
  // Gives `function` its code, unless it has it already. May throw CompileFailure.
  virtual void compile(const Function& function) = 0;
  // Its countdown has run out, and now stands at zero.
  virtual void on_hot(const Function& function) = 0;
  virtual void on_hot(Loop& loop) = 0;
  virtual const MachineEntryPoints& machine_entry_points() const = 0;

  // A function or a type that is declared in the library and is not generic. A method is "T.m".
  virtual const Function& library_function(std::string_view package, std::string_view name) = 0;
  virtual const runtime::Type* library_type(std::string_view package, std::string_view name) = 0;

  virtual runtime::TypeTable& types() = 0;
  virtual const CodeSpace& code_space() const = 0;

  // The memory of those package-level variables that can hold pointers.
  virtual std::vector<std::span<std::byte>> global_roots() = 0;
  // Zeroes every package-level variable, so that the program can run again.
  virtual void reset_globals() = 0;

  // A func(fn unsafe.Pointer, values *unsafe.Pointer) that calls `fn`, a func value of type
  // `signature`. `values` is an array of pointers: to each argument, then to room for each result.
  virtual const Function& call_adapter(const runtime::Type* signature) = 0;
  // The reverse: code of type `signature` for a closure that captures one
  // func(values *unsafe.Pointer), which it calls with copies of its arguments and zeroed results.
  virtual const Function& callback_adapter(const runtime::Type* signature) = 0;
};

}  // namespace minigo::bytecode
