// Maps.
#pragma once

#include "vm/interpreter/cpu.h"
#include "vm/operations/maps.h"

namespace minigo::vm::handlers {

static_assert(sizeof(runtime::MapIterator) <= bytecode::kMapIteratorBytes);

MINIGO_INLINE void check_map_status(Cpu& cpu, runtime::MapStatus status, MapAccess access) {
  if (status == runtime::MapStatus::Ok) [[likely]]
    return;
  cpu.save();
  throw_map_error(status, access);
}

MINIGO_INLINE void MakeMap(Cpu& cpu) {
  cpu.set_a(cpu.allocated(runtime::map_make(cpu.cache(), cpu.type_x(), cpu.b<int64_t>())));
}
MINIGO_INLINE void MapFind(Cpu& cpu) {
  cpu.save();
  cpu.set_a(find_in_map(cpu.type_x(), cpu.b<runtime::Map*>(), cpu.at(cpu.pc->c)));
}
MINIGO_INLINE void MapInsert(Cpu& cpu) {
  cpu.save();
  cpu.set_a(insert_in_map(cpu.cache(), cpu.type_x(), cpu.b<runtime::Map*>(), cpu.at(cpu.pc->c)));
}
MINIGO_INLINE void MapDelete(Cpu& cpu) {
  cpu.save();
  delete_from_map(cpu.type_x(), cpu.b<runtime::Map*>(), cpu.at(cpu.pc->c));
}
MINIGO_INLINE void MapClear(Cpu& cpu) {
  check_map_status(cpu, runtime::map_clear(cpu.b<runtime::Map*>()), MapAccess::Remove);
}
MINIGO_INLINE void MapLength(Cpu& cpu) { cpu.set_a(runtime::map_length(cpu.b<runtime::Map*>())); }

MINIGO_INLINE void MapBegin(Cpu& cpu) {
  cpu.set_a(runtime::map_iterate(cpu.b<runtime::Map*>(), cpu.processor->random.next()));
}
MINIGO_INLINE Next MapNext(Cpu& cpu) {
  auto& iterator = *reinterpret_cast<runtime::MapIterator*>(cpu.at(cpu.pc->b));
  check_map_status(cpu, runtime::map_next(iterator), MapAccess::Iterate);
  if (iterator.key == nullptr) return cpu.pc + 1;
  cpu.set_a(iterator.key, iterator.element);
  // The loop's body has yet to copy the entry. Another goroutine can change it only by racing.
  return cpu.jump_if(true);
}

}  // namespace minigo::vm::handlers
