#include "frontend/codegen/generator.h"

namespace minigo::codegen {

Generator::Generator(Unit& unit, Routine& routine)
    : unit_(unit), routine_(routine), options_(unit.options), code_(routine, options_.optimize) {
  code_.allocate(bytecode::kFrameHeaderBytes);
  code_.end_arguments();
}

void Generator::finish() {
  code_.emit(Opcode::Return);
  code_.finish(unit_.code_space, recovery_, defer_list_);
}

void Generator::enter(const types::FileInfo* info, types::TypeMap type_map) {
  body_->info = info;
  body_->type_map = std::move(type_map);
}

const types::Type* Generator::substituted(const types::Type* type) {
  if (body_->type_map.empty()) return type;
  return types::substitute(unit_.program.context, type, body_->type_map);
}

const Type* Generator::descriptor(const types::Type* type) {
  if (body_->type_map.empty()) return unit_.descriptors.of(type);
  const Type*& known = body_->descriptors[type];
  if (known == nullptr) known = unit_.descriptors.of(substituted(type));
  return known;
}

const Type* Generator::type_of(ExpressionId id) {
  const types::Type* type = info().type_of(id);
  const auto* tuple = type->as<types::Tuple>();
  if (tuple == nullptr) return descriptor(type);
  return tuple->size() > 0 ? descriptor(tuple->type_at(0)) : unit_.types.struct_of({});
}

void Generator::at(syntax::Position position) {
  code_.set_site({code_.site().function, &file(), position, code_.site().caller});
}

void Generator::at(ExpressionId id) {
  if (id != ExpressionId::None) at(file()[id].position);
}

}  // namespace minigo::codegen
