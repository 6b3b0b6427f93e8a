// Solves type equations, by the specification's "Type unification rules".
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "frontend/types/structure.h"
#include "frontend/types/type.h"

namespace minigo::types {

enum class Matching : uint8_t {
  Exact,       // The two types are to be identical.
  Loose,       // At every level, a defined type matches a literal, and a channel any direction.
  Assignment,  // Loose at the top level, and exact below it.
};

// Holds what is known of the bound type parameters, which are the unknowns of the equations. Any
// other type parameter is a type like the rest.
class Unifier {
 public:
  explicit Unifier(TypeParameterList bound);

  // Whether the types can be made to match. What it learns on the way stays, even if they cannot.
  bool unify(const Type* a, const Type* b, Matching matching);

  // These take the index of a bound parameter. Its argument may mention other bound parameters.
  const Type* argument(size_t index) const { return arguments_[groups_[index]]; }
  void set_argument(size_t index, const Type* type) { arguments_[groups_[index]] = type; }

  std::optional<size_t> index_of(const Type* type) const;  // Empty unless `type` is bound.
  size_t count_unknown() const;

 private:
  bool unify_unaliased(const Type* a, const Type* b, Matching matching);
  bool unify_parameters(size_t first, size_t second, Matching matching);
  bool unify_parameter(size_t index, const Type* type, Matching matching);
  bool unify_interfaces(const Interface* a, const Interface* b);
  bool has_methods(const Type* type, const Interface* interface);

  TypeParameterList bound_;
  // Parameters that must be equal form a group, which has one entry in `arguments_`.
  std::vector<size_t> groups_;
  TypeList arguments_;  // Null where unknown.
  ShapeMatcher shapes_;
  int depth_ = 0;
};

}  // namespace minigo::types
