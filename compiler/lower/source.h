// The checked syntax that is being lowered, read under the type arguments of one instance. A
// generic function is lowered once for each list of those, so nothing else here knows of generics.
#pragma once

#include <unordered_map>

#include "compiler/lower/layout.h"
#include "compiler/symbols/unit.h"

namespace minigo::lower {

using compiler::Routine;
using compiler::Unit;
using syntax::ExpressionId;
using syntax::Operator;
using syntax::StatementId;
using Expressions = std::span<const ExpressionId>;

class Source {
 public:
  explicit Source(Unit& unit) : unit_(unit) {}

  void enter(compiler::SourceContext context);
  const compiler::SourceContext& context() const { return context_; }
  const types::FileInfo& info() const { return *context_.info; }
  const syntax::File& file() const { return context_.info->file; }

  const types::Type* substituted(const types::Type* type) const;
  const Type* descriptor(const types::Type* type);
  std::vector<const Type*> descriptors(const types::Tuple* tuple);
  const Type* type_of(ExpressionId id);  // Of its first value, if it has several.

  // Without its parentheses, unless it is a constant: only the whole of that has its final type.
  ExpressionId bare(ExpressionId id) const;
  bool is_nil(ExpressionId id) const { return info().mode_of(bare(id)) == types::Mode::Nil; }
  bool has_several_values(ExpressionId id) const;

  // The operand, if `id` is a conversion that is not constant. Otherwise None.
  ExpressionId converted_operand(ExpressionId id) const;
  std::optional<types::BuiltinKind> builtin_of(const syntax::Call& call) const;

  // The local variable that this name declares, or null. At a prompt, := declares a global one.
  const types::Variable* declared_by(ExpressionId id) const;

 private:
  Unit& unit_;
  compiler::SourceContext context_;
  std::unordered_map<const types::Type*, const Type*> descriptors_;  // Under the type arguments.
};

}  // namespace minigo::lower
