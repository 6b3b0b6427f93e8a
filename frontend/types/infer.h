// Type inference: finds the type arguments that a use of generic functions leaves out.
//
// The callee and any generic functions among its arguments are solved together. Their type
// parameters are renamed first, so a function may call itself or be passed twice.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "frontend/types/context.h"
#include "frontend/types/type.h"

namespace minigo::types {

struct InferenceOperand {
  const Type* type;         // May be untyped, or a generic Signature.
  TypeList type_arguments;  // Those written out, if it is a generic function.
};

struct InferenceSite {
  const Package* from = nullptr;
  // These are called only to word an error.
  std::function<std::string(size_t index)> operand_text;           // Its source text.
  std::function<std::string(const Object& object)> position_text;  // "./x.go:3:8"
};

struct Inference {
  bool succeeded = false;
  TypeList type_arguments;  // The callee's, in full. They are not yet verified.
  std::vector<TypeList> operand_type_arguments;  // For each operand; empty unless it is generic.

  // Lacks the prefix "in call to f, ". Empty if the failure follows from an earlier error.
  std::string error;
  std::optional<size_t> error_operand;  // Where to report it, if not at the call.
};

// `callee` need not be generic itself. There is one operand for each parameter, except that a
// variadic callee takes any number for its last, unless the call has `...` (`spread`).
Inference infer_call(Context& context, const Signature* callee, const TypeList& type_arguments,
                     const std::vector<InferenceOperand>& operands, bool spread,
                     const InferenceSite& site);

// For a generic function used as a value. `target` is the function type that it is assigned to, or
// null if there is none. `site.operand_text(0)` names the variable that has that type.
Inference infer_value(Context& context, const Signature* function, const TypeList& type_arguments,
                      const Signature* target, const InferenceSite& site);

}  // namespace minigo::types
