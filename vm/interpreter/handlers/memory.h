// Loads, stores and allocation.
#pragma once

#include "runtime/sched/bulk_work.h"
#include "vm/interpreter/cpu.h"
#include "vm/stack/execution_context.h"

namespace minigo::vm::handlers {

MINIGO_INLINE uint64_t field(const Cpu& cpu) { return cpu.b() + cpu.immediate(); }
MINIGO_INLINE uint64_t element(const Cpu& cpu) { return field(cpu) + cpu.c() * cpu.pc->n; }

template <typename Stored>
MINIGO_INLINE void store(Cpu& cpu, uint64_t address) {
  const auto value = static_cast<Stored>(cpu.a());
  std::memcpy(cpu.touch(address), &value, sizeof value);
}

#define MINIGO_AS_HANDLERS(name, type)                                                            \
  MINIGO_INLINE void Load##name(Cpu& cpu) { cpu.set_a(read_slots<type>(cpu.touch(field(cpu)))); } \
  MINIGO_INLINE void LoadElement##name(Cpu& cpu) {                                                \
    cpu.set_a(read_slots<type>(cpu.touch(element(cpu))));                                         \
  }                                                                                               \
  MINIGO_INLINE void Store##name(Cpu& cpu) { store<type>(cpu, field(cpu)); }                      \
  MINIGO_INLINE void StoreElement##name(Cpu& cpu) { store<type>(cpu, element(cpu)); }
MINIGO_WIDTHS(MINIGO_AS_HANDLERS)
#undef MINIGO_AS_HANDLERS

MINIGO_INLINE void store_pointer(Cpu& cpu, uint64_t address) {
  cpu.processor->barrier.before_write(cpu.touch(address));
  store<uint64_t>(cpu, address);
}

MINIGO_INLINE void StorePointer(Cpu& cpu) { store_pointer(cpu, field(cpu)); }
MINIGO_INLINE void StoreElementPointer(Cpu& cpu) { store_pointer(cpu, element(cpu)); }
MINIGO_INLINE void ElementAddress(Cpu& cpu) { cpu.set_a(element(cpu)); }

// The operand w is null if the memory holds no pointers.
MINIGO_INLINE bool is_short_and_plain(const Cpu& cpu) {
  return cpu.c() < runtime::kLeastBulkBytes && (cpu.pc->w == 0 || !cpu.processor->barrier.is_on);
}

MINIGO_INLINE void Copy(Cpu& cpu) {
  std::byte* to = cpu.touch(cpu.a());
  const auto* from = cpu.b<const std::byte*>();
  if (is_short_and_plain(cpu)) [[likely]]
    return copy_bytes(to, from, cpu.c());
  (cpu.pc->w != 0 ? runtime::move_pointers : runtime::move_bytes)(*cpu.g, to, from, cpu.c());
}

MINIGO_INLINE void Zero(Cpu& cpu) {
  std::byte* to = cpu.touch(cpu.a());
  if (is_short_and_plain(cpu)) [[likely]]
    return zero_bytes(to, cpu.c());
  (cpu.pc->w != 0 ? runtime::zero_pointers : runtime::zero_bytes)(*cpu.g, to, cpu.c());
}

template <typename Integer>
uint64_t apply_atomic(bytecode::AtomicOperation operation, std::byte* address, uint64_t first,
                      uint64_t second) {
  using enum bytecode::AtomicOperation;
  auto& word = *reinterpret_cast<std::atomic<Integer>*>(address);
  auto value = static_cast<Integer>(first);
  switch (operation) {
    case Load:
      return static_cast<uint64_t>(word.load());
    case Store:
    case Swap:
      return static_cast<uint64_t>(word.exchange(value));
    case Add:
      return static_cast<uint64_t>(word += value);
    case And:
      return static_cast<uint64_t>(word.fetch_and(value));
    case Or:
      return static_cast<uint64_t>(word.fetch_or(value));
    default:
      return word.compare_exchange_strong(value, static_cast<Integer>(second));
  }
}

MINIGO_INLINE void Atomic(Cpu& cpu) {
  const bytecode::Atomic form = bytecode::Atomic::decode(cpu.pc->n);
  const auto apply = form.width == bytecode::Width::Word    ? apply_atomic<uint64_t>
                     : form.width == bytecode::Width::Int32 ? apply_atomic<int32_t>
                                                            : apply_atomic<uint32_t>;
  if (form.is_pointer) cpu.processor->barrier.before_write(cpu.touch(cpu.b()));
  cpu.set_a(apply(form.operation, cpu.touch(cpu.b()), cpu.c(), cpu.w()));
}

MINIGO_INLINE void IsInitialized(Cpu& cpu) {
  cpu.set_a(cpu.pc->pointer<std::atomic<uint32_t>>()->load(std::memory_order_acquire) ==
            bytecode::kInitialized);
}

// The position is saved first, since the heap profile records it if it samples the allocation.
template <typename Allocate>
MINIGO_INLINE Next allocate(Cpu& cpu, Allocate make) {
  cpu.save();
  void* object = make(cpu.processor->cache, cpu.pc->pointer<const runtime::Type>());
  if (object == nullptr) [[unlikely]]
    return cpu.follow(runtime::Outcome::out_of_memory());
  cpu.set_a(object);
  return cpu.pc + 1;
}

MINIGO_INLINE Next New(Cpu& cpu) {
  return allocate(cpu, [](runtime::AllocationCache& cache, const runtime::Type* type) {
    return cache.allocate(type);
  });
}

MINIGO_INLINE Next NewArray(Cpu& cpu) {
  return allocate(cpu,
                  [count = cpu.b()](runtime::AllocationCache& cache, const runtime::Type* type) {
                    return cache.allocate_array(type, count);
                  });
}

MINIGO_INLINE void NewLocal(Cpu& cpu) {
  std::byte* object = cpu.b<std::byte*>() + cpu.pc->w;
  zero_bytes(object, cpu.pc->c);
  cpu.set_a(object);
}

// The checker has made sure that the dynamic type has the method, so the table's entry needs no
// test.
MINIGO_INLINE Next Method(Cpu& cpu) {
  const runtime::Type* type = runtime::dynamic_type(cpu.touch(cpu.b()));
  const runtime::MethodTable* table = type->method_table.load(std::memory_order_acquire);
  if (table != nullptr) [[likely]] {
    cpu.set_a(table->entries[static_cast<uint32_t>(cpu.pc->c) & table->mask].code);
    return cpu.pc + 1;
  }
  return cpu.follow(guarded(*cpu.g, [g = cpu.g, type, here = cpu.pc] {
    ExecutionContext::of(*g).types().methods(type);
    g->pc = here;
    return runtime::Outcome::done();
  }));
}

}  // namespace minigo::vm::handlers
