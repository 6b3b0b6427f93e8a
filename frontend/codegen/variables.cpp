// Where variables live: in a register, in a box on the heap, or in the program's static memory.
#include "frontend/codegen/generator.h"
#include "frontend/codegen/heap_profile.h"

namespace minigo::codegen {
namespace {

// A closure takes a copy of a variable that never changes, unless it is larger than this.
constexpr int64_t kLargestCopiedCapture = 128;

}  // namespace

bool Generator::needs_box(const types::Variable* variable) {
  const int64_t size = size_of(descriptor(variable->type));
  const bool changes = variable->reassigned && !body_->steady.contains(variable);
  return variable->address_taken || size > kLargeValueBytes ||
         (variable->captured && (changes || size > kLargestCopiedCapture));
}

// With no `value`, the variable starts as zero.
void Generator::declare(const types::Variable* variable, const Operand* value) {
  const Type* type = descriptor(variable->type);
  if (value != nullptr && value->owned && value->type == type) {
    return adopt(variable, value->place.reg());
  }
  const bool boxed = needs_box(variable);
  if (value != nullptr && size_of(type) <= kLargeValueBytes) {
    const Register reg = push(*value, type);
    adopt(variable, reg);
    if (boxed) code_.release(reg + kWord);
    return;
  }
  const Register reg = code_.allocate(boxed ? kWord : slots_of(type));
  const Register mark = code_.top();
  if (boxed) {
    code_.emit(wide(Opcode::New, reg, type));
    if (value != nullptr) assign(Place::behind(reg, type, true), *value);
  } else {
    zero(type, {reg, true});
  }
  code_.release(mark);
  body_->bindings[variable] = {reg, boxed};
}

// Makes the value in `reg`, which nothing else uses, a variable.
void Generator::adopt(const types::Variable* variable, Register reg) {
  const bool boxed = needs_box(variable);
  if (boxed) {
    code_.emit(Opcode::NewFrom, reg, reg);
    code_.extra(descriptor(variable->type));
  }
  body_->bindings[variable] = {reg, boxed};
}

Place Generator::variable_place(types::Variable* variable) {
  if (variable->variable_kind == types::VariableKind::Global) return global_place(variable);
  const Type* type = descriptor(variable->type);
  const Binding& binding = body_->bindings.at(variable);
  if (binding.constant) return Place::in_frame(integer(*binding.constant), type);
  return binding.boxed ? Place::behind(binding.reg, type, true)
                       : Place::in_frame(binding.reg, type);
}

Place Generator::global_place(types::Variable* variable) {
  const Global& global = unit_.global(variable);
  if (global.initialize != nullptr && global.initialize != &routine_) {
    const Label ready = code_.new_label();
    code_.jump(Opcode::JumpIfInitialized, 0, 0, ready);
    code_.extra(global.state);
    const Register area = code_.allocate(bytecode::kFrameHeaderBytes);
    code_.emit(wide(Opcode::Call, area, static_cast<const bytecode::Function*>(global.initialize)));
    code_.release(area);
    code_.bind(ready);
  }
  if (is_heap_profile_rate(variable)) call_runtime("flushAllocationCache", {});
  const Type* type = unit_.descriptors.of(variable->type);
  return {.root = Place::Root::Global, .type = type, .root_type = type, .address = global.address};
}

const types::Variable* Generator::local_variable(const Operand& operand) const {
  if (pending<syntax::Identifier>(operand) == nullptr) return nullptr;
  const types::Object* object = info().object_of(operand.id);
  return object != nullptr && body_->bindings.contains(object) ? object->as<types::Variable>()
                                                               : nullptr;
}

}  // namespace minigo::codegen
