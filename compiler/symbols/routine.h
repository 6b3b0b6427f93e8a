// A Routine is a Function as the compiler sees it: what its code is to be made from, and the forms
// that it has taken so far. Nothing is made until something asks for it.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "compiler/ir/function.h"
#include "compiler/symbols/input.h"
#include "compiler/symbols/marks.h"
#include "compiler/symbols/stored_ir.h"
#include "frontend/types/closure_numbers.h"
#include "frontend/types/substitute.h"
#include "vm/bytecode/function.h"

namespace minigo::compiler {

struct Routine;

// A stretch of checked syntax, and the type arguments under which it is read.
struct SourceContext {
  const types::FileInfo* info = nullptr;
  types::TypeMap type_map;
};

// What a closure knows of the place where it was made.
struct Environment {
  struct Capture {
    const void* key;  // See lower/variables.h.
    const runtime::Type* type;
    bool by_address;
    bool is_shared;  // It can change, so races on it are sought.
  };

  SourceContext source;
  std::vector<Capture> captures;
};

// A method as it is found in a type, maybe through embedded fields.
struct MethodPath {
  const runtime::Type* operand = nullptr;
  std::vector<int> path;
  types::Function* method = nullptr;
};

// Where a wrapper around a method finds the operand.
enum class OperandSource : uint8_t {
  InterfaceWord,  // A call through an interface.
  Argument,       // A method expression, T.m.
  Closure,        // A method value, x.m.
};

// What a routine may be made from. Those after RangeBody have no source of their own.

// Each list of type arguments makes a Routine of its own.
struct Declared {
  types::Function* function;
  types::TypeMap type_map;
};

struct Literal {
  Environment environment;
  syntax::ExpressionId id;
};

// The body of a range over a function, as the closure that the iterator calls.
struct RangeBody {
  Environment environment;
  syntax::StatementId loop;
  const runtime::Type* signature;
  const Routine* function;        // That the loop is in. It is no RangeBody.
  const types::Tuple* results;    // Of that function.
  types::ClosureCounts closures;  // Of that function, up to here.
};

struct MethodWrapper {
  MethodPath method;
  OperandSource source;
};

// A built-in function is no value, so `go close(c)` starts a function that is made to call it.
struct BuiltinCaller {
  SourceContext source;
  syntax::ExpressionId call;
  const runtime::Type* signature;
};

// A deferred call takes no arguments, so this closure holds them. With no `callee` it holds that
// too.
struct DeferredCaller {
  Routine* callee;
  bool passes_callee;  // It is a func value, and not the code of an interface's method.
  std::vector<const runtime::Type*> arguments;
  const runtime::Type* signature;
};

// For package reflect: see bytecode::Program.
struct CallAdapter {
  const runtime::Type* signature;
};
struct CallbackAdapter {
  const runtime::Type* signature;
};

// The code of a runtime::abi::TypeFunction, for the function of package runtime with this name.
struct TypeFunction {
  std::string_view name;
};

// See redefinitions.h.
struct Forwarder {
  types::Function* function;
  types::TypeList type_arguments;
};

struct ProgramEntry {};

struct PackageInitializer {
  const types::PackageInfo* package;
};

// Gives a library variable its value on first use, and then sets `state`.
struct LazyInitializer {
  const types::Initializer* initializer;
  const std::byte* state;
};

struct PromptInput {
  const Input* input;
};

using RoutineSource =
    std::variant<Declared, Literal, RangeBody, MethodWrapper, BuiltinCaller, DeferredCaller,
                 CallAdapter, CallbackAdapter, TypeFunction, Forwarder, ProgramEntry,
                 PackageInitializer, LazyInitializer, PromptInput>;

// What a function does with one of its arguments: see passes/escape.h.
struct ArgumentUse {
  static constexpr uint8_t kNever = UINT8_MAX;

  friend bool operator==(const ArgumentUse&, const ArgumentUse&) = default;

  // After how many loads from it a pointer may reach the heap, or a result.
  uint8_t escapes_after = kNever;
  uint8_t returns_after = kNever;
  bool is_wanted = false;  // Until a caller asks, the others mean nothing.
};

struct Routine : bytecode::Function {
  // Every Function that code mentions is one.
  static Routine& of(const bytecode::Function& function) {
    return static_cast<Routine&>(const_cast<bytecode::Function&>(function));
  }

  const Declared* declared() const { return std::get_if<Declared>(&source); }

  RoutineSource source;
  const types::Package* package = nullptr;  // Null if it has no source.
  FunctionMarks marks;
  std::byte* cell = nullptr;  // Of a Forwarder.

  mutable std::atomic<int> source_nodes = -1;  // Once lower::is_source_within has counted them.

  // As it was lowered, for its callers to inline. Kept only if it is small.
  StoredIr lowered;
  // After the passes that bytecode gets. It no longer changes once there is bytecode.
  StoredIr optimized;
  // That of a closure's func value comes first, and then those of the argument words.
  std::vector<ArgumentUse> argument_uses;
  ir::Table<ir::Value, int32_t> registers;  // Of its bytecode, if it has loops.
  std::atomic<bool> is_hot = false;
};

}  // namespace minigo::compiler
