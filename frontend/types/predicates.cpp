#include "frontend/types/predicates.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "frontend/types/explain.h"
#include "frontend/types/structure.h"
#include "frontend/types/substitute.h"
#include "frontend/types/type_set.h"

namespace minigo::types {
namespace {

bool is_slice_of(const Type* type, BasicKind element) {
  const auto* slice = type->under<Slice>();
  return slice != nullptr && is_basic(slice->element, element);
}

class Comparability {
 public:
  bool test(const Type* type, bool strict, Explanation* why) {
    const Type* underlying = type->underlying();
    switch (underlying->kind) {
      case TypeKind::Basic:
        return !is_basic(underlying, BasicKind::UntypedNil);
      case TypeKind::Pointer:
      case TypeKind::Channel:
        return true;
      case TypeKind::Array:
        return !first_visit(underlying, strict) ||
               test(underlying->as<Array>()->element, strict, nullptr) ||
               explain(why, "{} cannot be compared", type);
      case TypeKind::Struct:
        return !first_visit(underlying, strict) ||
               test_fields(*underlying->as<Struct>(), strict, why);
      case TypeKind::Interface:
        if (!strict) return true;
        [[fallthrough]];
      case TypeKind::TypeParameter:
        return !first_visit(underlying, true) || test_type_set(*type_set_of(underlying), why);
      default:
        return false;
    }
  }

 private:
  // A type that has been met is comparable, or the walk would have ended, or else it is recursive.
  // The limit ends the walk in a type that grows as it recurs, which is reported elsewhere.
  bool first_visit(const Type* type, bool strict) {
    constexpr size_t kMaxTypes = 5000;
    return visited_[strict].size() < kMaxTypes && visited_[strict].insert(type).second;
  }

  bool test_fields(const Struct& type, bool strict, Explanation* why) {
    for (const Variable* field : type.fields) {
      if (!test(field->resolved_type(), strict, nullptr)) {
        return explain(why, "struct containing {} cannot be compared", field->resolved_type());
      }
    }
    return true;
  }

  bool test_type_set(const TypeSet& set, Explanation* why) {
    if (set.comparable) return true;
    if (set.is_empty()) return explain(why, "empty type set");
    const std::vector<Term> terms = set.terms;
    const auto passes = [&](const Term& term) { return test(term.type, true, nullptr); };
    return (set.restricted && std::all_of(terms.begin(), terms.end(), passes)) ||
           explain(why, "incomparable types in type set");
  }

  std::unordered_set<const Type*> visited_[2];  // Indexed by strictness.
};

bool identical(ShapeMatcher& matcher, const Type* a, const Type* b) {
  a = a->unaliased();
  b = b->unaliased();
  return a == b || matcher.match(a, b, [&](const Type* x, const Type* y) {
    return identical(matcher, x, y);
  });
}

size_t mix(size_t hash, size_t value) { return (hash ^ value) * 0x9E3779B97F4A7C15 + (hash >> 29); }

// Parts below `depth` are left out, since a type written with aliases can be exponentially large.
size_t hash_to_depth(const Type* type, int depth) {
  type = type->unaliased();
  size_t hash = static_cast<size_t>(type->kind) + 1;
  if (const auto* basic = type->as<Basic>())
    return mix(hash, static_cast<size_t>(basic->basic_kind) << 8);
  if (type->is<TypeParameter>()) return std::hash<const Type*>()(type);
  if (const auto* named = type->as<Named>()) hash = std::hash<const Type*>()(named->origin);
  if (const auto* array = type->as<Array>()) hash = mix(hash, array->length << 8);
  if (const auto* structure = type->as<Struct>()) {
    for (const Variable* field : structure->fields)
      hash = mix(hash, std::hash<std::string_view>()(field->name));
  }
  // Identical interfaces may be written differently, and their type sets may not be known yet.
  if (depth == 0 || type->is<Interface>()) return hash;
  any_part(type, [&](const Type* part) {
    hash = mix(hash, hash_to_depth(part, depth - 1));
    return false;
  });
  return hash;
}

}  // namespace

bool all_have_flags(const Type* type, BasicFlags flags) {
  return all_underlying(type, [&](const Type* underlying) { return has_flags(underlying, flags); });
}

bool is_byte_slice(const Type* type) { return is_slice_of(type, BasicKind::Uint8); }
bool is_rune_slice(const Type* type) { return is_slice_of(type, BasicKind::Int32); }

bool is_generic(const Type* type) { return !type_parameters_of(type).empty(); }

bool has_nil(const Type* type) {
  return all_underlying(type, [](const Type* underlying) {
    switch (underlying->kind) {
      case TypeKind::Pointer:
      case TypeKind::Slice:
      case TypeKind::Map:
      case TypeKind::Channel:
      case TypeKind::Signature:
      case TypeKind::Interface:
        return true;
      default:
        return is_basic(underlying, BasicKind::UnsafePointer);
    }
  });
}

const Type* default_type(const Type* type) {
  const auto* basic = type->as<Basic>();
  switch (basic != nullptr ? basic->basic_kind : BasicKind::Invalid) {
    case BasicKind::UntypedBool:
      return basic_type(BasicKind::Bool);
    case BasicKind::UntypedInt:
      return basic_type(BasicKind::Int);
    case BasicKind::UntypedRune:
      return rune_type();
    case BasicKind::UntypedFloat:
      return basic_type(BasicKind::Float64);
    case BasicKind::UntypedComplex:
      return basic_type(BasicKind::Complex128);
    case BasicKind::UntypedString:
      return basic_type(BasicKind::String);
    default:
      return type;
  }
}

const Type* larger_untyped(const Type* a, const Type* b) {
  if (a == b) return a;
  if (!is_untyped(a) || !is_untyped(b) || !is_numeric(a) || !is_numeric(b)) return nullptr;
  return a->as<Basic>()->basic_kind > b->as<Basic>()->basic_kind ? a : b;
}

bool comparable(const Type* type, Explanation* why) {
  return Comparability().test(type, false, why);
}

bool strictly_comparable(const Type* type, Explanation* why) {
  return Comparability().test(type, true, why);
}

bool identical(const Type* a, const Type* b) {
  ShapeMatcher matcher;
  return identical(matcher, a, b);
}

bool identical(const TypeList& a, const TypeList& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), TypeIdentity());
}

bool identical_ignoring_tags(const Type* a, const Type* b) {
  ShapeMatcher matcher;
  matcher.ignore_tags = true;
  return identical(matcher, a, b);
}

size_t type_hash(const Type* type) {
  constexpr int kHashedDepth = 5;
  return hash_to_depth(type, kHashedDepth);
}

size_t TypeHash::operator()(const TypeList& types) const {
  size_t hash = 0;
  for (const Type* type : types) hash = mix(hash, type_hash(type));
  return hash;
}

}  // namespace minigo::types
