#include "frontend/types/last_value.h"

namespace minigo::types {

bool has_values_to_show(const FileInfo& info, syntax::ExpressionId id) {
  id = info.file.unparenthesized(id);
  if (info.mode_of(id) == Mode::NoValue) return false;
  const auto* call = info.file.get_if<syntax::Call>(id);
  const Object* callee = call != nullptr ? info.object_of(call->function) : nullptr;
  return callee == nullptr || callee->package == nullptr || callee->package->path != "fmt" ||
         !(callee->name.starts_with("Print") || callee->name.starts_with("Fprint"));
}

bool is_last_value(const Object& object) {
  return object.name == kLastValueName && object.is<Variable>() && object.declaration != nullptr &&
         object.declaration->id == syntax::DeclarationId::None;
}

Variable* last_value_of(const Fragment& fragment, syntax::StatementId id) {
  const uint32_t offset = fragment.info->file[id].position.offset;
  for (Object* object : fragment.objects) {
    if (is_last_value(*object) && object->position.offset == offset) return object->as<Variable>();
  }
  return nullptr;
}

}  // namespace minigo::types
