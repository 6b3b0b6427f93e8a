// Questions about one type, and identity between two.
#pragma once

#include <cstddef>

#include "frontend/types/type.h"
#include "frontend/types/type_string.h"

namespace minigo::types {

inline bool is_valid(const Type* type) { return type->unaliased() != invalid_type(); }

// Whether the underlying type is basic and has any of `flags`. False for a type parameter.
inline bool has_flags(const Type* type, BasicFlags flags) {
  const auto* basic = type->under<Basic>();
  return basic != nullptr && (basic->flags & flags) != 0;
}
// Likewise, but a type parameter passes if it has terms and all of them do.
bool all_have_flags(const Type* type, BasicFlags flags);

inline bool is_basic(const Type* type, BasicKind kind) {
  const auto* basic = type->under<Basic>();
  return basic != nullptr && basic->basic_kind == kind;
}
inline bool is_boolean(const Type* type) { return has_flags(type, kBoolean); }
inline bool is_integer(const Type* type) { return has_flags(type, kInteger); }
inline bool is_unsigned(const Type* type) { return has_flags(type, kUnsigned); }
inline bool is_float(const Type* type) { return has_flags(type, kFloat); }
inline bool is_complex(const Type* type) { return has_flags(type, kComplex); }
inline bool is_numeric(const Type* type) { return has_flags(type, kNumeric); }
inline bool is_string(const Type* type) { return has_flags(type, kString); }
inline bool is_untyped(const Type* type) { return type->is<Basic>() && has_flags(type, kUntyped); }
inline bool is_interface(const Type* type) { return type->under<Interface>() != nullptr; }
inline bool is_type_parameter(const Type* type) { return type->is<TypeParameter>(); }
// A "named type" of the specification: predeclared, defined, or a type parameter.
inline bool has_name(const Type* type) {
  return type->is<Basic>() || type->is<Named>() || type->is<TypeParameter>();
}
bool is_byte_slice(const Type* type);
bool is_rune_slice(const Type* type);

// A generic type, alias or function that has not been given its type arguments.
bool is_generic(const Type* type);
// Whether nil is a value of the type.
bool has_nil(const Type* type);

// int for untyped int, and so on. Other types, and untyped nil, are returned as they are.
const Type* default_type(const Type* type);
// The type of an operation on two untyped operands, or null if they do not mix.
const Type* larger_untyped(const Type* a, const Type* b);

// Whether == is defined. The reason is "struct containing []int cannot be compared" or the like.
bool comparable(const Type* type, Explanation* why = nullptr);
// Whether == is defined and cannot panic, so interfaces are out.
bool strictly_comparable(const Type* type, Explanation* why = nullptr);

bool identical(const Type* a, const Type* b);
bool identical(const TypeList& a, const TypeList& b);
bool identical_ignoring_tags(const Type* a, const Type* b);

// Identical types have equal hashes. It resolves nothing, so it is safe on incomplete types.
size_t type_hash(const Type* type);

// For hash tables keyed by type identity.
struct TypeHash {
  size_t operator()(const Type* type) const { return type_hash(type); }
  size_t operator()(const TypeList& types) const;
};
struct TypeIdentity {
  bool operator()(const Type* a, const Type* b) const { return identical(a, b); }
  bool operator()(const TypeList& a, const TypeList& b) const { return identical(a, b); }
};

}  // namespace minigo::types
