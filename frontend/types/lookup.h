// Finds fields and methods, through embedded fields, at the shallowest depth that has them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"

namespace minigo::types {

enum class LookupStatus : uint8_t {
  Found,
  NotFound,
  Ambiguous,
  NeedsPointer,  // A method with a pointer receiver, on a value that is not addressable.
};

// A field or a method, and the way to it.
struct Member {
  LookupStatus status = LookupStatus::NotFound;
  Object* object = nullptr;  // Null unless Found. A method's signature may be unresolved.
  // Field indices from the operand. For a field, the last is the field's own. For a method, they
  // lead to the embedded field that has it, so a method that is not promoted has none.
  std::vector<int> path;
  bool indirect = false;  // The operand or an embedded field on the way is a pointer.

  bool found() const { return status == LookupStatus::Found; }
  Variable* field() const { return found() ? object->as<Variable>() : nullptr; }
  Function* method() const { return found() ? object->as<Function>() : nullptr; }
};

// What `x.name` selects when written in `package`, where x has type `type`.
Member lookup_member(const Type* type, bool addressable, const Package* package,
                     std::string_view name);

// Likewise, but ignoring case and packages: finds what a wrong selector may have meant.
Member lookup_similar_member(const Type* type, bool addressable, std::string_view name);

// The method set of `type`, ordered by `method_precedes`. It resolves no signature.
std::vector<Member> method_set(const Type* type);

// Whether an error in the declaration of `type` may have hidden some of its members.
bool has_invalid_embedded_fields(const Type* type);

}  // namespace minigo::types
