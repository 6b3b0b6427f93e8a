// Translates the checker's types, free of type parameters, into run-time descriptors and back.
#pragma once

#include <unordered_map>
#include <vector>

#include "frontend/types/context.h"
#include "runtime/types/type.h"
#include "runtime/types/type_table.h"

namespace minigo::compiler {

using runtime::Kind;
using runtime::Type;

class Descriptors {
 public:
  Descriptors(types::Context& context, runtime::TypeTable& table)
      : context_(context), table_(table) {}

  // An untyped type stands for its default type.
  const Type* of(const types::Type* type);
  // Enough to find a type's methods by. Null for one that reflect has made and that can have none.
  const types::Type* source_of(const Type* descriptor);

  runtime::Selector selector_of(const types::Function* method);

  // The instances of generic types that have descriptors so far, oldest first.
  const std::vector<const types::Named*>& instances() const { return instances_; }

 private:
  const types::Type* outline_of(const Type* descriptor);
  const Type* whole(const types::Type* type);
  const Type* part(const types::Type* type);
  const Type* translate(const types::Type* type);
  const Type* declare(const types::Named* named);
  const Type* translate_struct(const types::Struct* type);
  const Type* translate_signature(const types::Signature* signature);
  const Type* translate_interface(const types::Interface* interface);

  types::Context& context_;
  runtime::TypeTable& table_;
  std::unordered_map<const types::Type*, const Type*> descriptors_;
  std::unordered_map<const Type*, const types::Type*> sources_;
  std::vector<const types::Named*> undefined_;
  std::vector<const types::Named*> instances_;
};

}  // namespace minigo::compiler
