// The two walks over type literals that the relations share.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"
#include "frontend/types/type_set.h"

namespace minigo::types {

// Whether `test` holds for any type that `type` is directly built from. The parts of a Named are
// its arguments, not its definition, so a walk that recurses through this function always ends.
template <class Test>
bool any_part(const Type* type, const Test& test) {
  const auto any_of = [](const auto& list, const auto& predicate) {
    return std::any_of(list.begin(), list.end(), predicate);
  };
  const auto test_object = [&](const Object* object) { return test(object->resolved_type()); };
  switch (type->unaliased()->kind) {
    case TypeKind::Pointer:
      return test(type->as<Pointer>()->element);
    case TypeKind::Slice:
      return test(type->as<Slice>()->element);
    case TypeKind::Array:
      return test(type->as<Array>()->element);
    case TypeKind::Channel:
      return test(type->as<Channel>()->element);
    case TypeKind::Map:
      return test(type->as<Map>()->key) || test(type->as<Map>()->element);
    case TypeKind::Struct:
      return any_of(type->as<Struct>()->fields, test_object);
    case TypeKind::Tuple:
      return any_of(type->as<Tuple>()->variables, test_object);
    case TypeKind::Signature:
      return test(type->as<Signature>()->parameters) || test(type->as<Signature>()->results);
    case TypeKind::Interface:
      return any_of(type->as<Interface>()->methods, test_object) ||
             any_of(type->as<Interface>()->embedded, test);
    case TypeKind::Union:
      return any_of(type->as<Union>()->terms, [&](const Term& term) { return test(term.type); });
    case TypeKind::Named:
      return any_of(type->as<Named>()->type_arguments, test) ||
             any_of(type->as<Named>()->enclosing_types(), test);
    default:
      return false;
  }
}

// Compares two types one level deep, and hands each pair of their parts to a callback. Identity and
// unification differ only in that callback, and in what they do with type parameters.
class ShapeMatcher {
 public:
  bool ignore_tags = false;

  // `a` and `b` are not aliases.
  template <class Match>
  bool match(const Type* a, const Type* b, const Match& parts) {
    if (a->kind != b->kind) return false;
    switch (a->kind) {
      case TypeKind::Basic:
        return a->as<Basic>()->basic_kind == b->as<Basic>()->basic_kind;
      case TypeKind::Pointer:
        return parts(a->as<Pointer>()->element, b->as<Pointer>()->element);
      case TypeKind::Slice:
        return parts(a->as<Slice>()->element, b->as<Slice>()->element);
      case TypeKind::Array:
        return match(*a->as<Array>(), *b->as<Array>(), parts);
      case TypeKind::Map:
        return match(*a->as<Map>(), *b->as<Map>(), parts);
      case TypeKind::Channel:
        return match(*a->as<Channel>(), *b->as<Channel>(), parts);
      case TypeKind::Struct:
        return match(*a->as<Struct>(), *b->as<Struct>(), parts);
      case TypeKind::Tuple:
        return match(*a->as<Tuple>(), *b->as<Tuple>(), parts);
      case TypeKind::Signature:
        return match(*a->as<Signature>(), *b->as<Signature>(), parts);
      case TypeKind::Interface:
        return match(*a->as<Interface>(), *b->as<Interface>(), parts);
      case TypeKind::Union:
        return match(*a->as<Union>(), *b->as<Union>(), parts);
      case TypeKind::Named:
        return match(*a->as<Named>(), *b->as<Named>(), parts);
      default:
        return a == b;
    }
  }

  // An interface can refer to itself through a method: `type I interface { m() interface { I } }`.
  // So a pair that comes up again while `compare` is at work on it is taken to match.
  template <class Compare>
  bool assuming_match(const Interface* a, const Interface* b, const Compare& compare) {
    for (const auto& [first, second] : assumed_) {
      if ((first == a && second == b) || (first == b && second == a)) return true;
    }
    assumed_.emplace_back(a, b);
    const bool matched = compare();
    assumed_.pop_back();
    return matched;
  }

 private:
  template <class List, class Match>
  static bool pairwise(const List& a, const List& b, const Match& match) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), match);
  }

  bool match(const Array& a, const Array& b, const auto& parts) {
    return (a.length == b.length || a.length < 0 || b.length < 0) && parts(a.element, b.element);
  }
  bool match(const Map& a, const Map& b, const auto& parts) {
    return parts(a.key, b.key) && parts(a.element, b.element);
  }
  bool match(const Channel& a, const Channel& b, const auto& parts) {
    return a.direction == b.direction && parts(a.element, b.element);
  }
  bool match(const Struct& a, const Struct& b, const auto& parts) {
    return pairwise(a.fields, b.fields, [&](const Variable* x, const Variable* y) {
      return x->embedded == y->embedded && (ignore_tags || x->tag == y->tag) &&
             x->has_name(y->package, y->name) && parts(x->resolved_type(), y->resolved_type());
    });
  }
  bool match(const Tuple& a, const Tuple& b, const auto& parts) {
    return pairwise(a.variables, b.variables, [&](const Variable* x, const Variable* y) {
      return parts(x->resolved_type(), y->resolved_type());
    });
  }
  bool match(const Signature& a, const Signature& b, const auto& parts) {
    return a.variadic == b.variadic && pairwise(a.type_parameters, b.type_parameters, parts) &&
           match(*a.parameters, *b.parameters, parts) && match(*a.results, *b.results, parts);
  }
  bool match(const Interface& a, const Interface& b, const auto& parts) {
    return assuming_match(&a, &b, [&] {
      if (!a.type_set().has_same_terms(b.type_set())) return false;
      // Copies, because resolving a signature may complete an embedded interface.
      return pairwise(std::vector(a.type_set().methods), std::vector(b.type_set().methods),
                      [&](const Function* x, const Function* y) {
                        return x->has_name(y->package, y->name) &&
                               parts(x->resolved_type(), y->resolved_type());
                      });
    });
  }
  bool match(const Union& a, const Union& b, const auto& parts) {
    return pairwise(a.terms, b.terms, [&](const Term& x, const Term& y) {
      return x.tilde == y.tilde && parts(x.type, y.type);
    });
  }
  bool match(const Named& a, const Named& b, const auto& parts) {
    return a.origin == b.origin && pairwise(a.type_arguments, b.type_arguments, parts) &&
           pairwise(a.enclosing_types(), b.enclosing_types(), parts);
  }

  std::vector<std::pair<const Interface*, const Interface*>> assumed_;
};

}  // namespace minigo::types
