// Calls.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// What a call calls: a known `routine`, or else a func value or the code of an interface's method.
struct Callee {
  const Type* signature = nullptr;  // Without the receiver.
  Routine* routine = nullptr;
  Value function{};
  // If this is set, `function` is the first word of the interface.
  runtime::Selector selector{};
  std::optional<Operand> receiver;
  ExpressionId subject{};  // See Origins::about.

  bool is_interface_method() const { return selector != runtime::Selector{}; }
};

// Also a conversion or a call of a built-in function.
Operands call_expression(Body& body, ExpressionId id, const syntax::Call& call);

// The code for a function's name, an instance of it, or a method expression. Otherwise null.
Routine* known_function(Body& body, ExpressionId id);
Callee callee_of(Body& body, const syntax::Call& call);
// Gathers those of a variadic function in a slice.
Operands arguments_of(Body& body, const syntax::Call& call, const Type* signature);

// The Function of an interface's method. It panics if the interface is nil.
Value method_code(Body& body, const Callee& callee);

// The words that a call passes, with the receiver first. `results` gets room for those that are not
// split, and their types alone for the rest.
ir::Values argument_words(Body& body, const Callee& callee, std::span<const Operand> arguments,
                          Operands& results);

// If `callee` has no `routine` and `is_code`, its `function` is not a func value but a Function.
Operands call(Body& body, const Callee& callee, std::span<const Operand> arguments,
              bool is_code = false);

// Some things are too rare to deserve an Operation, and are functions of package runtime.
Operands call_runtime(Body& body, std::string_view name, const Operands& arguments);
void call_without_arguments(Body& body, Routine& routine);

}  // namespace minigo::lower
