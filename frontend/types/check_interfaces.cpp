// Interface types, and the unions of terms that they embed.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

constexpr size_t kMaxUnionTerms = 100;

std::vector<ExpressionId> split_union(const syntax::File& file, ExpressionId id) {
  std::vector<ExpressionId> terms;
  for (const syntax::Binary* both;
       (both = file.get_if<syntax::Binary>(id)) != nullptr && both->operation == Operator::Or;
       id = both->left) {
    terms.push_back(both->right);
  }
  terms.push_back(id);
  std::ranges::reverse(terms);
  return terms;
}

// The `T` of `~T`, or None.
ExpressionId after_tilde(const syntax::File& file, ExpressionId id) {
  const auto* unary = file.get_if<syntax::Unary>(id);
  return unary != nullptr && unary->operation == Operator::Tilde ? unary->operand
                                                                 : ExpressionId::None;
}

Term check_term(Environment& env, ExpressionId id) {
  const bool tilde = after_tilde(env.file, id) != ExpressionId::None;
  if (tilde) id = after_tilde(env.file, id);
  const Type* type = check_type(env, id);
  if (is_type_parameter(type)) {
    type = tilde ? env.error(id, "type in term ~{} cannot be a type parameter", type)
                 : env.error(id, "term cannot be a type parameter");
  }
  return {type, tilde};
}

bool check_interface_term(const Environment& env, ExpressionId id, const Term& term) {
  const TypeSet& set = *type_set_of(term.type);
  if (term.tilde) return env.error(id, "invalid use of ~ ({} is an interface)", term.type);
  if (!set.methods.empty())
    return env.error(id, "cannot use {0} in union ({0} contains methods)", term.type);
  if (term.type->unaliased() == env.context.comparable_type())
    return env.error(id, "cannot use comparable in union");
  return !set.comparable ||
         env.error(id, "cannot use {0} in union ({0} embeds comparable)", term.type);
}

bool check_term_among(const Environment& env, ExpressionId id, const Term& term,
                      std::span<const Term> earlier) {
  if (!is_valid(term.type->underlying())) return false;
  if (is_interface(term.type)) return check_interface_term(env, id, term);
  if (term.tilde && term.type->is<Named>()) {
    return env.error(id, "invalid use of ~ (underlying type of {} is {})", term.type,
                     term.type->underlying());
  }
  for (const Term& other : earlier) {
    if (is_interface(other.type) || !terms_overlap(term, other)) continue;
    return env.error(id, "overlapping terms {}{} and {}{}", term.tilde ? "~" : "",
                     type_string(term.type), other.tilde ? "~" : "", type_string(other.type));
  }
  return true;
}

void report_duplicate_method(const Environment& env, Place place, const Function* other,
                             Place other_place) {
  env.error(place, "duplicate method {}", other->name);
  env.note_at(other_place, env.text("other declaration of method {}", other->name));
}

// Embedding may bring in a method twice, if its signature is the same.
void check_overlaps(const Environment& env, const Interface* type,
                    const std::vector<ExpressionId>& embedded) {
  for (const MethodOverlap& overlap : std::vector(type->type_set().overlaps)) {
    if (identical(overlap.first->resolved_type(), overlap.second->resolved_type())) continue;
    Place first = overlap.first->position;
    if (std::ranges::count(type->methods, overlap.first) == 0) {
      const auto has_first = [&](const Type* element) {
        const TypeSet* set = type_set_of(element);
        return set != nullptr && std::ranges::count(set->methods, overlap.first) > 0;
      };
      first = embedded[std::ranges::find_if(type->embedded, has_first) - type->embedded.begin()];
    }
    report_duplicate_method(env, embedded[overlap.embedded_index], overlap.first, first);
  }
}

}  // namespace

const Type* check_type_element(Environment& env, ExpressionId id) {
  const std::vector<ExpressionId> ids = split_union(env.file, id);
  if (ids.size() == 1 && after_tilde(env.file, id) == ExpressionId::None)
    return check_type(env, id);
  std::vector<Term> terms;
  for (const ExpressionId each : ids) terms.push_back(check_term(env, each));
  if (terms.size() > kMaxUnionTerms) {
    return env.error(ids[kMaxUnionTerms],
                     "cannot handle more than {} union terms (implementation limitation)",
                     kMaxUnionTerms);
  }
  const Union* type = env.context.union_of(std::move(terms));
  env.later([ids, type](Environment& env) {
    for (size_t i = 0; i < ids.size(); ++i)
      check_term_among(env, ids[i], type->terms[i], std::span(type->terms).first(i));
  });
  return record_type(env, id, type);
}

const Type* check_interface(Environment& env, const syntax::InterfaceType& node) {
  if (node.elements.empty()) return env.context.empty_interface();
  Interface* type = env.context.interface_of({});
  std::vector<ExpressionId> embedded;
  std::unordered_map<std::string_view, const Function*> by_name;
  for (const syntax::Field& element : env.file[node.elements]) {
    if (element.name == ExpressionId::None) {
      const Type* part = check_type_element(env, element.type);
      if (is_type_parameter(part))
        part = env.error(element.type, "term cannot be a type parameter");
      type->embedded.push_back(part);
      embedded.push_back(element.type);
    } else if (env.file.name_of(element.name) == "_") {
      env.error(element.name, "methods must have a unique non-blank name");
    } else {
      auto* method = env.new_object<Function>(element.name, check_type(env, element.type));
      const auto [first, is_new] = by_name.emplace(method->name, method);
      if (is_new) {
        type->methods.push_back(method);
      } else {
        report_duplicate_method(env, element.name, first->second, first->second->position);
      }
    }
  }
  if (!embedded.empty())
    env.later([type, embedded](Environment& env) { check_overlaps(env, type, embedded); });
  return type;
}

}  // namespace minigo::types
