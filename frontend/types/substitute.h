// Replaces type parameters by type arguments.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "frontend/types/context.h"
#include "frontend/types/type.h"

namespace minigo::types {

// `parameters[i]` stands for `arguments[i]`.
struct TypeMap {
  TypeParameterList parameters;
  TypeList arguments;

  bool empty() const { return parameters.empty(); }
  const Type* find(const TypeParameter* parameter) const;  // Null if it is not mapped.
};

// Returns `type` itself if nothing in it changes. A type declared inside a generic function becomes
// the instance of it for that function's arguments. The result is built to the depth of the type's
// literal only: instances of defined types expand when they are first asked about.
const Type* substitute(Context& context, const Type* type, const TypeMap& map);
TypeList substitute(Context& context, const TypeList& types, const TypeMap& map);

// The type parameters of a generic Named, Alias or Signature. Empty for any other type.
const TypeParameterList& type_parameters_of(const Type* generic);

// Gives a generic Named, Alias or Signature its arguments, one for each parameter, unverified.
const Type* instantiate(Context& context, const Type* generic, TypeList arguments);

// The map under which the body of a method of an instance is to be read. Empty for other methods.
TypeMap receiver_type_map(const Function* method);

struct UnsatisfiedConstraint {
  size_t index;         // Of the type argument.
  std::string message;  // "T does not satisfy C ..."
};

// Finds the first argument that does not satisfy its parameter's constraint. `from` is the package
// that the message is about.
std::optional<UnsatisfiedConstraint> verify_type_arguments(Context& context, const TypeMap& map,
                                                           const Package* from);

// Whether any of `parameters` occurs in `type`. With no list, whether any type parameter does.
bool mentions(const Type* type, const TypeParameterList& parameters);
bool mentions_type_parameters(const Type* type);

}  // namespace minigo::types
