// Making interface values and asking what they hold.
#pragma once

#include "vm/interpreter/cpu.h"
#include "vm/machine/machine.h"

namespace minigo::vm::handlers {

// #c is the runtime::first_word_offset of the interface that each of these three makes.
MINIGO_INLINE void set_interface(Cpu& cpu, const runtime::Type* type, uint64_t word) {
  cpu.set_a(runtime::first_word(type, static_cast<uintptr_t>(cpu.pc->c)), word);
}
MINIGO_INLINE void MakeInterface(Cpu& cpu) { set_interface(cpu, cpu.type_x(), cpu.b()); }
MINIGO_INLINE void BoxInterface(Cpu& cpu) {
  const runtime::Interface packed = cpu.cache().pack(cpu.type_x(), cpu.at(cpu.pc->b));
  cpu.allocated(const_cast<runtime::Type*>(packed.type));
  set_interface(cpu, packed.type, packed.word);
}
MINIGO_INLINE void ConvertInterface(Cpu& cpu) {
  const runtime::Interface value = runtime::as_empty_interface(cpu.at(cpu.pc->b));
  set_interface(cpu, value.type, value.word);
}

MINIGO_INLINE const runtime::Type* held_type(const Cpu& cpu) {
  return runtime::dynamic_type(cpu.a<const void*>());
}

MINIGO_INLINE bool holds_implementation(const Cpu& cpu, const runtime::Type* interface) {
  const runtime::Type* held = held_type(cpu);
  return held != nullptr && Machine::of(cpu.save()).types().implements(held, interface);
}

MINIGO_INLINE Next JumpIfType(Cpu& cpu) { return cpu.jump_if(held_type(cpu) == cpu.type_x(), 2); }
MINIGO_INLINE Next JumpUnlessType(Cpu& cpu) {
  return cpu.jump_if(held_type(cpu) != cpu.type_x(), 2);
}
MINIGO_INLINE Next JumpIfImplements(Cpu& cpu) {
  return cpu.jump_if(holds_implementation(cpu, cpu.type_x()), 2);
}
MINIGO_INLINE Next JumpUnlessImplements(Cpu& cpu) {
  return cpu.jump_if(!holds_implementation(cpu, cpu.type_x()), 2);
}

MINIGO_INLINE void AssertType(Cpu& cpu) {
  const auto* asserted = cpu.pc->w<const runtime::Type*>();
  if (held_type(cpu) == asserted) [[likely]]
    return;
  cpu.save();
  throw_wrong_type(cpu.type_x(), held_type(cpu), asserted);
}
MINIGO_INLINE void AssertImplements(Cpu& cpu) {
  const auto* asserted = cpu.pc->w<const runtime::Type*>();
  if (!holds_implementation(cpu, asserted))
    throw_not_implemented(cpu.save(), held_type(cpu), asserted);
}

// Method #c of the interface in $b. The checker has made sure that its dynamic type has one, so
// the table's entry needs no test.
MINIGO_INLINE const Function& method(const Cpu& cpu) {
  const runtime::Type* type = runtime::dynamic_type(cpu.non_nil(cpu.b<const runtime::Type*>()));
  const auto selector = static_cast<uint32_t>(cpu.pc->c);
  const runtime::MethodTable* table = type->method_table.load(std::memory_order_acquire);
  if (table != nullptr) [[likely]]
    return *static_cast<const Function*>(table->entries[selector & table->mask].code);
  runtime::TypeTable& types = Machine::of(cpu.save()).types();
  return *static_cast<const Function*>(types.method_code(type, runtime::Selector{selector}));
}

MINIGO_INLINE void LoadMethod(Cpu& cpu) { cpu.set_a(&method(cpu)); }

}  // namespace minigo::vm::handlers
