#include "frontend/types/type_set.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "frontend/types/explain.h"
#include "frontend/types/predicates.h"

namespace minigo::types {
namespace {

using Terms = std::optional<std::vector<Term>>;  // Without a list, every type matches.

// Two terms are disjoint, or else one lies within the other. So unions and intersections of them
// need only this test.
bool lies_within(const Term& inner, const Term& outer) {
  return (outer.tilde || !inner.tilde) && term_includes(outer, inner.type);
}

bool lies_within(const Term& inner, const std::vector<Term>& terms) {
  return std::any_of(terms.begin(), terms.end(),
                     [&](const Term& outer) { return lies_within(inner, outer); });
}

void add_term(std::vector<Term>& terms, const Term& term) {
  if (lies_within(term, terms)) return;
  std::erase_if(terms, [&](const Term& other) { return lies_within(other, term); });
  terms.push_back(term);
}

Terms intersect(const Terms& a, const Terms& b) {
  if (!a || !b) return a ? a : b;
  std::vector<Term> shared;
  for (const Term& term : *a) {
    if (lies_within(term, *b)) add_term(shared, term);
  }
  for (const Term& term : *b) {
    if (lies_within(term, *a)) add_term(shared, term);
  }
  return shared;
}

Terms terms_of(const TypeSet& set) { return set.restricted ? Terms(set.terms) : std::nullopt; }

// Computes the type set of one interface, and of those that it embeds.
class TypeSetBuilder {
 public:
  static const TypeSet& get(const Interface& interface, const TypeSetBuilder* outer = nullptr,
                            const Named* name = nullptr) {
    if (interface.cached_type_set == nullptr) {
      interface.cached_type_set = std::make_shared<TypeSet>();
    } else if (interface.cached_type_set->state != TypeSet::State::Provisional) {
      return *interface.cached_type_set;
    }
    interface.cached_type_set->state = TypeSet::State::Computing;
    return *interface.cached_type_set = TypeSetBuilder(outer, name).build(interface);
  }

 private:
  TypeSetBuilder(const TypeSetBuilder* outer, const Named* name) : outer_(outer), name_(name) {}

  TypeSet build(const Interface& interface) {
    set_.comparable = interface.is_comparable;
    for (Function* method : interface.methods) {
      if (set_.find_method(method->package, method->name) == nullptr) add_method(method);
    }
    Terms terms;
    for (size_t i = 0; i < interface.embedded.size(); ++i) {
      terms = intersect(terms, embed(interface.embedded[i], i));
    }
    set_.restricted = terms.has_value();
    if (terms) set_.terms = std::move(*terms);
    if (set_.restricted && std::exchange(set_.comparable, false)) {
      std::erase_if(set_.terms, [](const Term& term) { return !strictly_comparable(term.type); });
    }
    return std::move(set_);
  }

  void add_method(Function* method) {
    std::vector<Function*>& methods = set_.methods;
    methods.insert(std::upper_bound(methods.begin(), methods.end(), method, method_precedes),
                   method);
  }

  Terms embed(const Type* type, size_t index) {
    if (const auto* alternatives = type->as<Union>()) return unite(*alternatives);
    if (!is_usable(type)) return std::nullopt;
    if (!is_interface(type)) return std::vector<Term>{{type}};
    const TypeSet& inner = embedded_set(type);
    set_.comparable |= inner.comparable;
    for (Function* method : inner.methods) {
      Function* first = set_.find_method(method->package, method->name);
      if (first == nullptr) {
        add_method(method);
      } else if (first != method) {
        set_.overlaps.push_back({first, method, index});
      }
    }
    return terms_of(inner);
  }

  Terms unite(const Union& alternatives) {
    std::vector<Term> all;
    for (const Term& term : alternatives.terms) {
      if (!is_usable(term.type)) continue;
      if (!is_interface(term.type)) {
        // ~T is empty unless T is its own underlying type.
        if (!term.tilde || !term.type->is<Named>()) add_term(all, term);
        continue;
      }
      const TypeSet& inner = embedded_set(term.type);
      if (!inner.restricted) return std::nullopt;
      for (const Term& inner_term : inner.terms) add_term(all, inner_term);
    }
    return all;
  }

  // Whether `type` may take part: it is complete, valid, and not on the way to embedding itself.
  bool is_usable(const Type* type) {
    const auto* named = type->as<Named>();
    if (named != nullptr && (!named->is_complete() || is_within(named))) {
      set_.state = TypeSet::State::Provisional;
      return false;
    }
    if (is_valid(type->underlying()) && !is_type_parameter(type)) return true;
    set_.has_errors = true;
    return false;
  }

  bool is_within(const Named* named) const {
    if (name_ != nullptr && name_->origin == named->origin) return true;
    return outer_ != nullptr && outer_->is_within(named);
  }

  const TypeSet& embedded_set(const Type* type) {
    const TypeSet& inner = get(*type->under<Interface>(), this, type->as<Named>());
    if (inner.state != TypeSet::State::Final) set_.state = TypeSet::State::Provisional;
    set_.has_errors |= inner.has_errors;
    return inner;
  }

  const TypeSetBuilder* outer_;
  const Named* name_;  // Through which `outer_` embeds this interface.
  TypeSet set_;
};

// The underlying type that stands for both `a` and `b`, or null.
const Type* shared_underlying(const Type* a, const Type* b, Explanation* why) {
  const auto* first = a->under<Channel>();
  const auto* second = b->under<Channel>();
  if (first == nullptr || second == nullptr) {
    if (identical(a->underlying(), b->underlying())) return a;
    explain(why, "{} and {} have different underlying types", a, b);
  } else if (!identical(first->element, second->element)) {
    explain(why, "channels {} and {} have different element types", a, b);
  } else if (first->direction == ChannelDirection::Both) {
    return b;
  } else if (second->direction == ChannelDirection::Both || first->direction == second->direction) {
    return a;
  } else {
    explain(why, "channels {} and {} have conflicting directions", a, b);
  }
  return nullptr;
}

}  // namespace

const TypeSet& Interface::type_set() const { return TypeSetBuilder::get(*this); }

const TypeSet* type_set_of(const Type* type) {
  if (const auto* parameter = type->as<TypeParameter>()) return &parameter->type_set();
  const auto* interface = type->under<Interface>();
  return interface != nullptr ? &interface->type_set() : nullptr;
}

Function* TypeSet::find_method(const Package* package, std::string_view name) const {
  for (Function* method : methods) {
    if (method->has_name(package, name)) return method;
  }
  return nullptr;
}

bool TypeSet::terms_include(const Type* type) const {
  return !restricted || lies_within(Term{type}, terms);
}

bool TypeSet::terms_are_subset_of(const TypeSet& other) const {
  if (!other.restricted) return true;
  return restricted && std::all_of(terms.begin(), terms.end(), [&](const Term& term) {
           return lies_within(term, other.terms);
         });
}

bool TypeSet::has_same_terms(const TypeSet& other) const {
  return comparable == other.comparable && terms_are_subset_of(other) &&
         other.terms_are_subset_of(*this);
}

bool method_precedes(const Object* a, const Object* b) {
  if (a->exported() != b->exported()) return a->exported();
  if (a->name != b->name) return a->name < b->name;
  if (a->exported() || a->package == nullptr || b->package == nullptr) return false;
  return a->package->path < b->package->path;
}

bool term_includes(const Term& term, const Type* type) {
  return identical(term.type, term.tilde ? type->underlying() : type);
}

bool terms_overlap(const Term& a, const Term& b) { return lies_within(a, b) || lies_within(b, a); }

const Type* core_type(const Type* type, Explanation* why) {
  const auto* parameter = type->as<TypeParameter>();
  if (parameter == nullptr) return type->underlying();
  const std::vector<Term> terms = parameter->type_set().terms;
  if (terms.empty()) {
    explain(why, "no specific type");
    return nullptr;
  }
  const Type* shared = terms[0].type;
  for (size_t i = 1; i < terms.size() && shared != nullptr; ++i) {
    shared = shared_underlying(shared, terms[i].type, why);
  }
  return shared != nullptr ? shared->underlying() : nullptr;
}

const Type* core_string_type(const Type* type) {
  if (const Type* core = core_type(type)) return core;
  const auto is_text = [](const Type* underlying) {
    return is_string(underlying) || is_byte_slice(underlying);
  };
  return all_underlying(type, is_text) && !all_underlying(type, is_byte_slice)
             ? basic_type(BasicKind::String)
             : nullptr;
}

}  // namespace minigo::types
