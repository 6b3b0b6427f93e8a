#include "frontend/types/relations.h"

#include <algorithm>

#include "frontend/types/explain.h"
#include "frontend/types/lookup.h"
#include "frontend/types/predicates.h"
#include "frontend/types/type_set.h"

namespace minigo::types {
namespace {

void explain_wrong_signature(const Function* have, const Function* want, Explanation* why) {
  std::string have_text = method_string(have, why->from);
  std::string want_text = method_string(want, why->from);
  if (have_text == want_text) {
    have_text = method_string_with_paths(have);
    want_text = method_string_with_paths(want);
  }
  explain(why, "(wrong type for method {})", want->name);
  if (have_text != want_text) why->text += "\n\t\thave " + have_text + "\n\t\twant " + want_text;
}

void explain_absent_method(const Type* type, const Function* want, Explanation* why) {
  const Function* similar = type_set_of(type) == nullptr
                                ? lookup_similar_member(type, false, want->name).method()
                                : nullptr;
  if (is_pointer_to_interface(type)) {
    explain(why, "({})", pointer_to_interface_note(type, why->from));
  } else if (similar == nullptr) {
    explain(why, "(missing method {})", want->name);
  } else if (similar->name == want->name) {
    explain(why, "(unexported method {})", want->name);
  } else {
    explain(why, "(missing method {})\n\t\thave {}\n\t\twant {}", want->name,
            method_string(similar, why->from), method_string(want, why->from));
  }
}

// `have` is what `type` has under the name of `want`.
void explain_missing_method(const Type* type, const Member& have, const Function* want,
                            Explanation* why) {
  if (have.status == LookupStatus::NeedsPointer) {
    explain(why, "(method {} has pointer receiver)", want->name);
  } else if (have.status == LookupStatus::Ambiguous) {
    explain(why, "(ambiguous selector {}.{})", type, want->name);
  } else if (have.field() != nullptr) {
    explain(why, "({}.{} is a field, not a method)", type, want->name);
  } else if (have.found()) {
    explain_wrong_signature(have.method(), want, why);
  } else {
    explain_absent_method(type, want, why);
  }
}

// Whether `type` is written among the elements of `constraint`, at any depth of embedding.
bool is_written_in(const Type* type, const Type* constraint) {
  const auto leads_to_type = [&](const Type* element) {
    return identical(type, element) || (!element->is<Named>() && is_written_in(type, element));
  };
  if (const auto* interface = constraint->under<Interface>()) {
    return std::any_of(interface->embedded.begin(), interface->embedded.end(), leads_to_type);
  }
  const auto* alternatives = constraint->as<Union>();
  return alternatives != nullptr &&
         std::any_of(alternatives->terms.begin(), alternatives->terms.end(),
                     [&](const Term& term) { return leads_to_type(term.type); });
}

// Why `type`, which is no interface, matches no term of `constraint`.
bool explain_missing_term(const Type* type, const Type* constraint, Explanation* why) {
  if (why == nullptr) return false;
  const std::vector<Term>& terms = type_set_of(constraint)->terms;
  for (const Term& term : terms) {
    if (!term.tilde && identical(term.type, type->underlying())) {
      return explain(why, "(possibly missing ~ for {} in {})", term.type, constraint);
    }
  }
  if (is_written_in(type, constraint)) {
    return explain(why, "({0} mentions {1}, but {1} is not in the type set of {0})", constraint,
                   type);
  }
  return explain(why, "({} missing in {})", type, terms_string(terms));
}

bool is_valid_operand(const Type* type) {
  const auto* pointer = type->under<Pointer>();
  return is_valid((pointer != nullptr ? pointer->element : type)->underlying());
}

bool is_in_type_set(const Type* type, const Type* interface, bool as_constraint, Explanation* why) {
  if (!is_valid_operand(type) || !is_valid(interface->underlying())) return true;
  const std::string_view verb = as_constraint ? "satisfy" : "implement";
  const auto fail = [&] {
    return explain(why, "{} does not {} {} {}", type, verb, interface, reason(why));
  };

  const TypeSet* wanted = type_set_of(interface);
  if (wanted == nullptr) {
    explain(why,
            is_pointer_to_interface(interface) ? "(type {} is pointer to interface, not interface)"
                                               : "({} is not an interface)",
            interface);
    return fail();
  }
  if (wanted->is_all()) return true;
  const TypeSet* own = type_set_of(type);
  if (own != nullptr && own->is_empty()) return true;
  if (wanted->is_empty()) return explain(why, "cannot {} {} (empty type set)", verb, interface);
  if (missing_method(type, interface, why) != nullptr) return fail();

  if (own != nullptr && !own->terms_are_subset_of(*wanted)) {
    return explain(why, "{} does not {} {}", type, verb, interface);
  }
  if (own == nullptr && !wanted->terms_include(type))
    return explain_missing_term(type, interface, why) || fail();
  return !wanted->comparable || (as_constraint ? comparable(type) : strictly_comparable(type)) ||
         explain(why, "{} does not {} comparable", type, verb);
}

// Whether `parameter` has terms, and `test` holds for the type of each.
template <class Test>
bool all_terms(const TypeParameter* parameter, const Test& test) {
  const std::vector<Term> terms = parameter->type_set().terms;
  return !terms.empty() &&
         std::all_of(terms.begin(), terms.end(), [&](const Term& term) { return test(term.type); });
}

// Puts a summary above the reason so far.
template <class... Arguments>
bool explain_further(Explanation* why, std::string_view format, const Arguments&... arguments) {
  const std::string detail(reason(why));
  explain(why, format, arguments...);
  if (!detail.empty()) why->text += "\n\t" + detail;
  return false;
}

bool untyped_assignable(const Basic* value, const Type* target, Explanation* why) {
  if (value->basic_kind == BasicKind::UntypedNil) return has_nil(target);
  if (is_interface(target)) return implements(default_type(value), target, why);
  return all_have_flags(target, is_numeric(value) ? kNumeric : value->flags & (kBoolean | kString));
}

bool channel_assignable(const Type* value, const Type* target) {
  const auto* from = value->under<Channel>();
  const auto* to = target->under<Channel>();
  return from != nullptr && to != nullptr && from->direction == ChannelDirection::Both &&
         identical(from->element, to->element);
}

// Between a type parameter and a type literal, assignment must work for every term.
bool terms_assignable(const Type* value, const Type* target, Explanation* why) {
  if (const auto* parameter = target->as<TypeParameter>();
      parameter != nullptr && !has_name(value)) {
    return all_terms(parameter, [&](const Type* term) {
      return assignable(value, term, why) ||
             explain_further(why, "cannot assign {} to {} (in {})", value, term, parameter);
    });
  }
  if (const auto* parameter = value->as<TypeParameter>();
      parameter != nullptr && !has_name(target)) {
    return all_terms(parameter, [&](const Type* term) {
      return assignable(term, target, why) ||
             explain_further(why, "cannot assign {} (in {}) to {}", term, parameter, target);
    });
  }
  return false;
}

// Neither type is a type parameter.
bool plainly_convertible(const Type* value, const Type* target) {
  if (identical_ignoring_tags(value->underlying(), target->underlying())) return true;
  if (value->is<Pointer>() && target->is<Pointer>() &&
      identical_ignoring_tags(value->as<Pointer>()->element->underlying(),
                              target->as<Pointer>()->element->underlying())) {
    return true;
  }
  if (has_flags(value, kInteger | kFloat) && has_flags(target, kInteger | kFloat)) return true;
  if (is_complex(value) && is_complex(target)) return true;

  const auto holds_text = [](const Type* type) {
    return is_byte_slice(type) || is_rune_slice(type);
  };
  if (is_string(target)) return is_integer(value) || holds_text(value);
  if (is_string(value)) return holds_text(target);

  const auto is_address = [](const Type* type) {
    return type->under<Pointer>() != nullptr || is_basic(type, BasicKind::Uintptr);
  };
  if (is_basic(target, BasicKind::UnsafePointer)) return is_address(value);
  if (is_basic(value, BasicKind::UnsafePointer)) return is_address(target);

  const auto* slice = value->under<Slice>();
  const auto* pointer = target->under<Pointer>();
  const auto* array = (pointer != nullptr ? pointer->element : target)->under<Array>();
  return slice != nullptr && array != nullptr && identical(slice->element, array->element);
}

// Whether `test` holds for `type` or, if that is a type parameter, for all its terms.
template <class Test>
bool all_cases(const Type* type, const Test& test) {
  const auto* parameter = type->as<TypeParameter>();
  return parameter != nullptr ? all_terms(parameter, test) : test(type);
}

// "int (in T)" for a term of a type parameter.
std::string case_string(const Type* term, const Type* type, const Package* from) {
  std::string text = type_string(term, from);
  return is_type_parameter(type) ? text + " (in " + type_string(type, from) + ")" : text;
}

}  // namespace

bool assignable(const Type* value, const Type* target, Explanation* why) {
  if (identical(value, target)) return true;
  if (!is_valid(value->underlying()) || !is_valid(target->underlying())) return true;
  if (is_untyped(value)) return untyped_assignable(value->as<Basic>(), target, why);

  if (!has_name(value) || !has_name(target)) {
    if (identical(value->underlying(), target->underlying()) || channel_assignable(value, target))
      return true;
  }
  if (is_interface(target) || is_pointer_to_interface(target)) {
    if (!is_type_parameter(value)) return implements(value, target, why);
    if (implements(value, target)) return true;
    // A type parameter may yet be assignable term by term. If not, its methods are the reason.
    return terms_assignable(value, target, nullptr) || implements(value, target, why);
  }
  if (is_interface(value) && implements(target, value)) return explain(why, "need type assertion");
  return terms_assignable(value, target, why);
}

bool convertible(const Type* value, const Type* target, Explanation* why) {
  if (assignable(value, target, why)) return true;
  if (!is_type_parameter(value) && !is_type_parameter(target))
    return plainly_convertible(value, target);
  return all_cases(value, [&](const Type* from) {
    return all_cases(target, [&](const Type* to) {
      if (why != nullptr) why->text.clear();
      if (convertible(from, to, why)) return true;
      return why != nullptr && explain_further(why, "cannot convert {} to type {}",
                                               case_string(from, value, why->from),
                                               case_string(to, target, why->from));
    });
  });
}

bool implements(const Type* type, const Type* interface, Explanation* why) {
  return is_in_type_set(type, interface, false, why);
}

bool satisfies(const Type* type, const Type* constraint, Explanation* why) {
  return is_in_type_set(type, constraint, true, why);
}

Function* missing_method(const Type* type, const Type* interface, Explanation* why) {
  return missing_method(type, interface, why, TypeIdentity());
}

Function* missing_method(const Type* type, const Type* interface, Explanation* why,
                         const std::function<bool(const Type*, const Type*)>& match) {
  const TypeSet* wanted = type_set_of(interface);
  if (wanted == nullptr) return nullptr;
  // A copy, because resolving a signature may complete an embedded interface.
  for (Function* want : std::vector(wanted->methods)) {
    const Member have = lookup_member(type, false, want->package, want->name);
    if (const Function* method = have.method()) {
      if (method->signature() == nullptr || want->signature() == nullptr) continue;
      if (match(method->signature(), want->signature())) continue;
    } else if (has_invalid_embedded_fields(type)) {
      continue;
    }
    if (why != nullptr) explain_missing_method(type, have, want, why);
    return want;
  }
  return nullptr;
}

bool assertable(const Type* interface, const Type* target, Explanation* why) {
  return type_set_of(target) != nullptr || missing_method(target, interface, why) == nullptr;
}

bool is_pointer_to_interface(const Type* type) {
  const auto* pointer = type->under<Pointer>();
  return pointer != nullptr &&
         (is_interface(pointer->element) || is_type_parameter(pointer->element));
}

std::string pointer_to_interface_note(const Type* type, const Package* from) {
  const bool to_parameter = is_type_parameter(type->under<Pointer>()->element);
  return fmt::format("type {0} is pointer to {1}, not {1}", type_string(type, from),
                     to_parameter ? "type parameter" : "interface");
}

}  // namespace minigo::types
