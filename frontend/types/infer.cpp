#include "frontend/types/infer.h"

#include <algorithm>
#include <utility>

#include "frontend/types/explain.h"
#include "frontend/types/predicates.h"
#include "frontend/types/relations.h"
#include "frontend/types/substitute.h"
#include "frontend/types/unify.h"

namespace minigo::types {
namespace {

// An operand's type, and the type of the parameter that it is assigned to.
struct Equation {
  const Type* parameter;
  const Type* operand;
  const Type* shown = operand;  // As the program has it: a generic function is not renamed.
};

// The type parameters of every function in one inference, renamed and laid end to end.
struct Unknowns {
  TypeParameterList parameters;
  TypeList written;  // For each, the argument that the program gives, or null.

  // Returns the function's signature in terms of its renamed parameters, no longer generic.
  const Signature* add(Context& context, const Signature* function, const TypeList& arguments) {
    TypeMap renaming{function->type_parameters};
    std::vector<TypeParameter*> renamed;
    for (const TypeParameter* parameter : function->type_parameters) {
      renamed.push_back(
          context.new_type_parameter(context.make<TypeName>(*parameter->object), parameter->index));
      renaming.arguments.push_back(renamed.back());
    }
    for (size_t i = 0; i < renamed.size(); ++i) {
      const Type* constraint = function->type_parameters[i]->constraint;
      if (constraint != nullptr) renamed[i]->constraint = substitute(context, constraint, renaming);
      parameters.push_back(renamed[i]);
      written.push_back(i < arguments.size() ? arguments[i] : nullptr);
    }
    return instantiate(context, function, renaming.arguments)->as<Signature>();
  }
};

// "K", "K and V", or "A, B, and C".
std::string list_names(const TypeParameterList& parameters) {
  std::string text;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i > 0)
      text += parameters.size() == 2 ? " and " : i + 1 == parameters.size() ? ", and " : ", ";
    text += parameters[i]->object->name;
  }
  return text;
}

// Runs the phases of the specification's "Type inference" in order. Each returns false on an error.
class Solver {
 public:
  // If `reversed`, the one equation has a generic function for its parameter, and for its operand
  // the type that the function is assigned to.
  Solver(Context& context, Unknowns unknowns, const InferenceSite& site, bool reversed)
      : context_(context),
        parameters_(std::move(unknowns.parameters)),
        unifier_(parameters_),
        site_(site),
        reversed_(reversed),
        why_{site.from} {
    for (size_t i = 0; i < parameters_.size(); ++i) unifier_.set_argument(i, unknowns.written[i]);
  }

  // On success `type_arguments` has the arguments of all the unknowns.
  Inference solve(std::vector<Equation> equations) {
    equations_ = std::move(equations);
    result_.succeeded = (unifier_.count_unknown() == 0 ||
                         (use_typed_operands() && use_constraints() && use_untyped_operands())) &&
                        simplify();
    if (!result_.succeeded) result_.error = std::move(why_.text);
    return std::move(result_);
  }

 private:
  // Leaves unknown parameters as they are.
  TypeMap known_arguments() const {
    TypeMap map;
    for (size_t i = 0; i < parameters_.size(); ++i) {
      if (unifier_.argument(i) == nullptr) continue;
      map.parameters.push_back(parameters_[i]);
      map.arguments.push_back(unifier_.argument(i));
    }
    return map;
  }

  bool use_typed_operands() {
    const TypeMap written = known_arguments();
    if (!std::all_of(written.arguments.begin(), written.arguments.end(), is_valid)) return false;
    for (Equation& equation : equations_) {
      if (!is_valid(equation.operand) || !is_valid(equation.parameter)) return false;
      equation.parameter = substitute(context_, equation.parameter, written);
    }
    for (size_t i = 0; i < equations_.size(); ++i) {
      const auto [parameter, operand, shown] = equations_[i];
      if (is_untyped(operand) ||
          !(mentions(parameter, parameters_) || mentions(operand, parameters_)))
        continue;
      if (!unifier_.unify(parameter, operand, Matching::Assignment)) return report_mismatch(i);
    }
    return true;
  }

  bool report_mismatch(size_t index) {
    const Type* parameter = equations_[index].parameter;
    const Type* operand = equations_[index].shown;
    result_.error_operand = index;
    const std::string text = site_.operand_text(index);
    const TypeMap known = known_arguments();
    if (known.empty()) {
      return explain(&why_, "type {} of {} does not match {} (cannot infer {})", operand, text,
                     parameter, list_names(parameters_));
    }
    const Type* inferred = substitute(context_, parameter, known);
    if (inferred == parameter)
      return explain(&why_, "type {} of {} does not match {}", operand, text, parameter);
    return explain(&why_,
                   reversed_ ? "inferred type {2} for {3} does not match type {0} of {1}"
                             : "type {0} of {1} does not match inferred type {2} for {3}",
                   operand, text, inferred, parameter);
  }

  // One constraint may tell what another needs, so they are gone over until nothing is learnt.
  bool use_constraints() {
    for (size_t unknown = parameters_.size() + 1; unifier_.count_unknown() < unknown;) {
      unknown = unifier_.count_unknown();
      for (size_t i = 0; i < parameters_.size(); ++i) {
        if (!use_constraint(i)) return false;
      }
    }
    return true;
  }

  bool use_constraint(size_t index) {
    const TypeParameter* parameter = parameters_[index];
    const std::vector<Term> terms = parameter->type_set().terms;
    const bool has_single_type = terms.size() == 1 && !terms[0].tilde;
    const Type* argument = unifier_.argument(index);
    if (argument == nullptr) {
      if (has_single_type) unifier_.set_argument(index, terms[0].type);
      return true;
    }
    const Type* core = has_single_type ? terms[0].type : core_type(parameter);
    if (core != nullptr && !unifier_.unify(argument, core, Matching::Loose)) {
      return explain(&why_, "{} (type {}) does not satisfy {}", parameter, argument,
                     parameter->constraint);
    }
    // The methods of *T are known only once T is replaced, so they are left to verification.
    const auto* pointer = argument->as<Pointer>();
    if (pointer != nullptr && unifier_.index_of(pointer->element)) return true;
    const auto unify_exactly = [&](const Type* have, const Type* want) {
      return unifier_.unify(have, want, Matching::Exact);
    };
    return missing_method(argument, parameter, &why_, unify_exactly) == nullptr ||
           explain(&why_, "{} (type {}) does not satisfy {} {}", parameter, argument,
                   parameter->constraint, reason(&why_));
  }

  // An untyped constant counts only for a parameter that is a bare unknown, and only as a last
  // resort.
  bool use_untyped_operands() {
    TypeList largest(parameters_.size());
    for (size_t i = 0; i < equations_.size(); ++i) {
      const auto [parameter, operand, shown] = equations_[i];
      const std::optional<size_t> index = unifier_.index_of(parameter);
      if (!index || unifier_.argument(*index) != nullptr || !is_untyped(operand) ||
          is_basic(operand, BasicKind::UntypedNil)) {
        continue;
      }
      const Type* larger =
          largest[*index] != nullptr ? larger_untyped(largest[*index], operand) : operand;
      if (larger == nullptr) {
        result_.error_operand = i;
        return explain(&why_, "mismatched types {} and {} (cannot infer {})", largest[*index],
                       operand, parameter);
      }
      largest[*index] = larger;
    }
    for (size_t i = 0; i < largest.size(); ++i) {
      if (largest[i] != nullptr) unifier_.set_argument(i, default_type(largest[i]));
    }
    return true;
  }

  // Substitutes finished arguments into the others. What never finishes is unknown or circular.
  bool simplify() {
    TypeList& arguments = result_.type_arguments;
    for (size_t i = 0; i < parameters_.size(); ++i) arguments.push_back(unifier_.argument(i));
    TypeMap finished{parameters_, TypeList(parameters_.size())};
    for (bool progressed = true; std::exchange(progressed, false);) {
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i] == nullptr || finished.arguments[i] != nullptr) continue;
        arguments[i] = substitute(context_, arguments[i], finished);
        if (mentions(arguments[i], parameters_)) continue;
        finished.arguments[i] = arguments[i];
        progressed = true;
      }
    }
    for (size_t i = 0; i < parameters_.size(); ++i) {
      if (finished.arguments[i] != nullptr) continue;
      const TypeName& name = *parameters_[i]->object;
      return explain(&why_, "cannot infer {} (declared at {})", name.name,
                     site_.position_text(name));
    }
    return true;
  }

  Context& context_;
  TypeParameterList parameters_;
  Unifier unifier_;
  const InferenceSite& site_;
  bool reversed_;
  Explanation why_;
  std::vector<Equation> equations_;
  Inference result_;
};

const Type* parameter_type(const Signature& callee, size_t index, bool spread) {
  const size_t count = callee.parameters->size();
  if (!callee.variadic || spread || index + 1 < count) {
    return index < count ? callee.parameters->type_at(index) : invalid_type();
  }
  const auto* rest = callee.parameters->type_at(count - 1)->as<Slice>();
  return rest != nullptr ? rest->element : invalid_type();
}

}  // namespace

Inference infer_call(Context& context, const Signature* callee, const TypeList& type_arguments,
                     const std::vector<InferenceOperand>& operands, bool spread,
                     const InferenceSite& site) {
  Unknowns unknowns;
  const Signature* renamed = unknowns.add(context, callee, type_arguments);
  std::vector<Equation> equations;
  std::vector<size_t> ends{
      unknowns.parameters.size()};  // Of each function's share of the unknowns.
  for (const auto& [type, written] : operands) {
    const auto* function = type->as<Signature>();
    const bool generic = function != nullptr && !function->type_parameters.empty();
    equations.push_back({parameter_type(*renamed, equations.size(), spread),
                         generic ? unknowns.add(context, function, written) : type, type});
    ends.push_back(unknowns.parameters.size());
  }

  Inference result = Solver(context, std::move(unknowns), site, false).solve(std::move(equations));
  if (!result.succeeded) return result;
  for (size_t i = 0; i < operands.size(); ++i) {
    result.operand_type_arguments.emplace_back(result.type_arguments.data() + ends[i],
                                               result.type_arguments.data() + ends[i + 1]);
  }
  result.type_arguments.resize(ends[0]);
  return result;
}

Inference infer_value(Context& context, const Signature* function, const TypeList& type_arguments,
                      const Signature* target, const InferenceSite& site) {
  Unknowns unknowns;
  const Signature* renamed = unknowns.add(context, function, type_arguments);
  std::vector<Equation> equations;
  if (target != nullptr) equations.push_back({renamed, target});
  return Solver(context, std::move(unknowns), site, true).solve(std::move(equations));
}

}  // namespace minigo::types
