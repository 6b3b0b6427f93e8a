// Builds types by hand, for the tests that need no source text.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/types/context.h"
#include "frontend/types/substitute.h"
#include "frontend/types/type_string.h"

namespace minigo::types {

class TypesFixture : public testing::Test {
 protected:
  Named* named(std::string_view name, const Type* definition = nullptr,
               TypeParameterList parameters = {}) {
    Named* type = context.new_named(context.new_object<TypeName>(name, package), definition);
    type->type_parameters = std::move(parameters);
    return type;
  }
  TypeParameter* parameter(std::string_view name, const Type* constraint = nullptr) {
    return context.new_type_parameter(context.new_object<TypeName>(name, package), 0,
                                      constraint != nullptr ? constraint : context.any_type());
  }
  Variable* field(std::string_view name, const Type* type, std::string_view tag = "") {
    auto* variable = context.new_object<Variable>(name, package, type);
    variable->tag = tag;
    return variable;
  }
  Variable* embed(std::string_view name, const Type* type) {
    Variable* variable = field(name, type);
    variable->embedded = true;
    return variable;
  }
  Signature* func(const TypeList& parameters = {}, const TypeList& results = {},
                  TypeParameterList generic = {}) {
    Signature* type =
        context.signature_of(context.tuple_of_types(parameters), context.tuple_of_types(results));
    type->type_parameters = std::move(generic);
    return type;
  }
  Function* method(std::string_view name, const Type* signature, bool pointer_receiver = false) {
    auto* function = context.new_object<Function>(name, package, signature);
    function->pointer_receiver = pointer_receiver;
    return function;
  }
  const Type* pointer(const Type* element) { return context.pointer_to(element); }
  const Type* slice(const Type* element) { return context.slice_of(element); }
  const Struct* record(std::vector<Variable*> fields = {}) {
    return context.struct_of(std::move(fields));
  }
  const Type* one_of(std::vector<Term> terms) { return context.union_of(std::move(terms)); }
  const Type* apply(const Type* generic, TypeList arguments) {
    return instantiate(context, generic, std::move(arguments));
  }
  std::string text(const Type* type) const { return type_string(type, package); }

  Context context;
  Package* package = context.new_package("main", "main");
  const Type* int_type = basic_type(BasicKind::Int);
  const Type* float_type = basic_type(BasicKind::Float64);
  const Type* string_type = basic_type(BasicKind::String);
};

}  // namespace minigo::types
