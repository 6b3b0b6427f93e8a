#include "frontend/types/unify.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "frontend/types/lookup.h"
#include "frontend/types/predicates.h"

namespace minigo::types {
namespace {

// Equations such as P = []P lead on for ever. No type that people write is nested this deeply.
constexpr int kMaxDepth = 100;

// A type that a defined type may stand in for, when matching is loose. An interface is matched by
// its methods instead, which the underlying type would lose.
bool is_plain_literal(const Type* type) {
  return !type->is<Named>() && !type->is<TypeParameter>() && !type->is<Interface>();
}

// Two arguments for one parameter may unify although either choice would make the result depend on
// the order of the operands. That is so with interfaces, unless they are the same.
bool are_interchangeable(const Type* a, const Type* b) {
  if (!is_interface(a) || !is_interface(b)) return is_interface(a) == is_interface(b);
  if (a->is<Named>() && b->is<Named>()) return identical(a, b);
  return type_set_of(a)->methods.size() == type_set_of(b)->methods.size();
}

// Of two loosely matching types, the one that the other is assignable to.
bool is_better_argument(const Type* candidate, const Type* known) {
  if (known->is<Named>()) return false;
  const auto* channel = candidate->as<Channel>();
  return candidate->is<Named>() ||
         (channel != nullptr && channel->direction != ChannelDirection::Both);
}

}  // namespace

Unifier::Unifier(TypeParameterList bound)
    : bound_(std::move(bound)), groups_(bound_.size()), arguments_(bound_.size()) {
  std::iota(groups_.begin(), groups_.end(), 0);
}

std::optional<size_t> Unifier::index_of(const Type* type) const {
  const auto found = std::find(bound_.begin(), bound_.end(), type->unaliased());
  if (found == bound_.end()) return std::nullopt;
  return found - bound_.begin();
}

size_t Unifier::count_unknown() const {
  return std::count_if(groups_.begin(), groups_.end(),
                       [&](size_t group) { return arguments_[group] == nullptr; });
}

bool Unifier::unify(const Type* a, const Type* b, Matching matching) {
  if (a->unaliased() == b->unaliased()) return true;
  if (depth_ == kMaxDepth) return false;
  ++depth_;
  const std::optional<size_t> first = index_of(a);
  const std::optional<size_t> second = index_of(b);
  const bool unified = first && second ? unify_parameters(*first, *second, matching)
                       : first         ? unify_parameter(*first, b, matching)
                       : second        ? unify_parameter(*second, a, matching)
                                       : unify_unaliased(a->unaliased(), b->unaliased(), matching);
  --depth_;
  return unified;
}

bool Unifier::unify_parameters(size_t first, size_t second, Matching matching) {
  if (groups_[first] == groups_[second]) return true;
  if (argument(first) != nullptr && argument(second) != nullptr) {
    return unify(argument(first), argument(second), matching);
  }
  if (argument(first) == nullptr) std::swap(first, second);
  const size_t kept = groups_[first];
  const size_t dropped = groups_[second];
  std::replace(groups_.begin(), groups_.end(), dropped, kept);
  return true;
}

bool Unifier::unify_parameter(size_t index, const Type* type, Matching matching) {
  const Type* known = argument(index);
  if (known != nullptr && (!unify(known, type, matching) || !are_interchangeable(known, type)))
    return false;
  if (known == nullptr || (matching != Matching::Exact && is_better_argument(type, known))) {
    set_argument(index, type);
  }
  return true;
}

// Neither type is a bound parameter.
bool Unifier::unify_unaliased(const Type* a, const Type* b, Matching matching) {
  const Matching inner = matching == Matching::Loose ? Matching::Loose : Matching::Exact;
  if (matching != Matching::Exact) {
    if (a->is<Named>() && is_plain_literal(b)) a = a->underlying();
    if (b->is<Named>() && is_plain_literal(a)) b = b->underlying();

    const auto* first = a->under<Interface>();
    const auto* second = b->under<Interface>();
    if (first != nullptr && second != nullptr) return unify_interfaces(first, second);
    if (first != nullptr) return has_methods(b, first);
    if (second != nullptr) return has_methods(a, second);
    if (a->is<Channel>() && b->is<Channel>()) {
      return unify(a->as<Channel>()->element, b->as<Channel>()->element, inner);
    }
  }

  if (b->is<TypeParameter>() && !a->is<TypeParameter>()) std::swap(a, b);
  if (a->is<TypeParameter>()) {
    const Type* core = core_type(a);
    return core != nullptr && unify(core, b, Matching::Assignment);
  }
  const Matching parts = a->is<Named>() ? matching : a->is<Interface>() ? Matching::Exact : inner;
  return shapes_.match(a, b, [&](const Type* x, const Type* y) { return unify(x, y, parts); });
}

bool Unifier::unify_interfaces(const Interface* a, const Interface* b) {
  if (!a->type_set().has_same_terms(b->type_set())) return false;
  if (a->type_set().methods.size() < b->type_set().methods.size()) std::swap(a, b);
  return shapes_.assuming_match(a, b, [&] { return has_methods(a, b); });
}

bool Unifier::has_methods(const Type* type, const Interface* interface) {
  const std::vector<Function*> wanted = interface->type_set().methods;
  return std::all_of(wanted.begin(), wanted.end(), [&](const Function* want) {
    const Function* have = lookup_member(type, false, want->package, want->name).method();
    return have != nullptr && unify(want->resolved_type(), have->resolved_type(), Matching::Exact);
  });
}

}  // namespace minigo::types
