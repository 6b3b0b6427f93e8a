// When a value of one type may be used as another. What depends on a constant's value is left to
// `represent`. An invalid type stands in every relation, since its error has been reported.
#pragma once

#include <functional>
#include <string>

#include "frontend/types/object.h"
#include "frontend/types/type.h"
#include "frontend/types/type_string.h"

namespace minigo::types {

// For an untyped `value` the answer goes by kind alone: any number suits any numeric type.
bool assignable(const Type* value, const Type* target, Explanation* why = nullptr);

// Whether target(x) is allowed for an x that is not constant.
bool convertible(const Type* value, const Type* target, Explanation* why = nullptr);

// The reason reads "T does not implement I (missing method M)".
bool implements(const Type* type, const Type* interface, Explanation* why = nullptr);

// Like `implements`, except that `comparable` admits types whose comparison may panic.
// The reason reads "T does not satisfy C (T missing in ~int | ~string)".
bool satisfies(const Type* type, const Type* constraint, Explanation* why = nullptr);

// The first method of `interface` that `type` lacks or has with another signature, or null.
// The reason reads "(missing method M)", "(method M has pointer receiver)" or the like.
Function* missing_method(const Type* type, const Type* interface, Explanation* why = nullptr);

// Likewise, with `match` in the place of identity between the two signatures.
Function* missing_method(const Type* type, const Type* interface, Explanation* why,
                         const std::function<bool(const Type*, const Type*)>& match);

// Whether x.(target) could succeed for an x of type `interface`. The reason is missing_method's.
bool assertable(const Type* interface, const Type* target, Explanation* why = nullptr);

// Whether `type` is a pointer to an interface or to a type parameter.
bool is_pointer_to_interface(const Type* type);
// "type *I is pointer to interface, not interface", for such a type.
std::string pointer_to_interface_note(const Type* type, const Package* from);

}  // namespace minigo::types
