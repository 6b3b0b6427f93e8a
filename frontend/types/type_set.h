// The type set of an interface: the types that have all its methods and match one of its terms.
#pragma once

#include <string>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"
#include "frontend/types/type_string.h"

namespace minigo::types {

// Two methods of one name that reach an interface, the later through `embedded[embedded_index]`.
// That is an error unless their signatures are identical, which the checker tests.
struct MethodOverlap {
  Function* first;
  Function* second;
  size_t embedded_index;
};

struct TypeSet {
  std::vector<Function*> methods;  // Embedded ones too, ordered by `method_precedes`.
  bool restricted = false;         // Whether `terms` applies. If not, every type matches.
  std::vector<Term> terms;         // None includes another, and none is an interface.
  bool comparable = false;         // Embeds `comparable`, and has no terms that settle the matter.
  std::vector<MethodOverlap> overlaps;
  bool has_errors = false;  // An embedded type is invalid, so methods may be missing.

  bool is_empty() const { return restricted && terms.empty(); }
  bool is_all() const { return is_method_set() && methods.empty(); }
  // Whether the interface may be used outside a constraint.
  bool is_method_set() const { return !restricted && !comparable; }
  bool has_terms() const { return !terms.empty(); }

  Function* find_method(const Package* package, std::string_view name) const;
  bool terms_include(const Type* type) const;
  bool terms_are_subset_of(const TypeSet& other) const;
  // Whether the two sets are the same but for their methods.
  bool has_same_terms(const TypeSet& other) const;

  // A set is computed again if it was needed before the types that it embeds were resolved.
  enum class State : uint8_t { Computing, Provisional, Final } state = State::Final;
};

// The order of methods everywhere: exported names first, then by name, then by package path.
bool method_precedes(const Object* a, const Object* b);

bool term_includes(const Term& term, const Type* type);
bool terms_overlap(const Term& a, const Term& b);

// Whether `test` holds for the underlying type of `type` or, if that is a type parameter, for the
// underlying type of each of its terms. False for a type parameter without terms.
template <class Test>
bool all_underlying(const Type* type, Test test) {
  const auto* parameter = type->as<TypeParameter>();
  if (parameter == nullptr) return test(type->underlying());
  const std::vector<Term> terms = parameter->type_set().terms;
  for (const Term& term : terms) {
    if (!test(term.type->underlying())) return false;
  }
  return !terms.empty();
}

// The type set of an interface or a type parameter, and null for any other type.
const TypeSet* type_set_of(const Type* type);

// The underlying type; for a type parameter, the one that all its terms share, or else null.
// Channels that differ only in direction share the most restricted one.
// The reason is "no specific type", "%s and %s have different underlying types" or the like.
const Type* core_type(const Type* type, Explanation* why = nullptr);

// Like `core_type`, but a mixture of strings and byte slices gives string.
const Type* core_string_type(const Type* type);

}  // namespace minigo::types
