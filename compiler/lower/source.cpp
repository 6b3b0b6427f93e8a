#include "compiler/lower/source.h"

namespace minigo::lower {

void Source::enter(compiler::SourceContext context) {
  context_ = std::move(context);
  descriptors_.clear();
}

const types::Type* Source::substituted(const types::Type* type) const {
  if (context_.type_map.empty()) return type;
  return types::substitute(unit_.program.context, type, context_.type_map);
}

const Type* Source::descriptor(const types::Type* type) {
  if (context_.type_map.empty()) return unit_.descriptors.of(type);
  const Type*& known = descriptors_[type];
  if (known == nullptr) known = unit_.descriptors.of(substituted(type));
  return known;
}

std::vector<const Type*> Source::descriptors(const types::Tuple* tuple) {
  std::vector<const Type*> list;
  for (const types::Variable* variable : tuple->variables)
    list.push_back(descriptor(variable->type));
  return list;
}

const Type* Source::type_of(ExpressionId id) {
  const types::Type* type = info().type_of(bare(id));
  const auto* tuple = type->as<types::Tuple>();
  if (tuple == nullptr) return descriptor(type);
  return tuple->size() > 0 ? descriptor(tuple->type_at(0)) : unit_.types.struct_of({});
}

ExpressionId Source::bare(ExpressionId id) const {
  return info().mode_of(id) == types::Mode::Constant ? id : file().unparenthesized(id);
}

bool Source::has_several_values(ExpressionId id) const {
  return info().type_of(bare(id))->is<types::Tuple>();
}

ExpressionId Source::converted_operand(ExpressionId id) const {
  const auto* call = file().get_if<syntax::Call>(bare(id));
  const bool converts = call != nullptr && info().mode_of(id) != types::Mode::Constant &&
                        info().mode_of(call->function) == types::Mode::Type;
  return converts ? file()[call->arguments].front() : ExpressionId::None;
}

std::optional<types::BuiltinKind> Source::builtin_of(const syntax::Call& call) const {
  if (info().mode_of(call.function) != types::Mode::Builtin) return std::nullopt;
  return info().object_of(call.function)->as<types::Builtin>()->builtin_kind;
}

const types::Variable* Source::declared_by(ExpressionId id) const {
  const types::Object* object = info().declares(id) ? info().object_of(id) : nullptr;
  const auto* variable = object != nullptr ? object->as<types::Variable>() : nullptr;
  const bool is_local =
      variable != nullptr && variable->variable_kind != types::VariableKind::Global;
  return is_local ? variable : nullptr;
}

}  // namespace minigo::lower
