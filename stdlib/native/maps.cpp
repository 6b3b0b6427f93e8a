// Maps whose type is known only at run time.
#include "runtime/maps/map.h"
#include "vm/native/native.h"
#include "vm/operations/faults.h"

namespace minigo::stdlib {
namespace {

using runtime::Map;
using runtime::MapIterator;
using runtime::String;
using runtime::Type;
using vm::MapAccess;
using vm::NativeCall;

static_assert(runtime::kMapIteratorSlots == 7, "internal/runtime/maps.Iter mirrors it");

void check_map(runtime::MapStatus status, MapAccess access, const Type* type = nullptr,
               const Map* map = nullptr, const void* key = nullptr) {
  if (status != runtime::MapStatus::Ok) throw vm::map_failure(status, access, type, map, key);
}

void* find_element(NativeCall& call, const Type* type, const Map* map, const void* key) {
  call.reads(map);
  call.reads(key, type->key->size);
  const runtime::MapResult found = runtime::map_find(type, map, key);
  check_map(found.status, MapAccess::Read, type, map, key);
  return found.element;
}

void store_element(NativeCall& call, const Type* type, Map* map, const void* key,
                   const void* element) {
  if (map == nullptr) {
    throw vm::assignment_to_nil_map();
  }
  call.writes(map);
  call.reads(key, type->key->size);
  call.reads(element, type->element->size);
  const runtime::MapResult slot = runtime::map_assign(call.cache(), call.barrier(), map, key);
  check_map(slot.status, MapAccess::Insert, type, map, key);
  if (type->element->has_pointers()) call.barrier().before_write(slot.element, type->element->size);
  // Package reflect has no memory for an interface that it has converted from nil.
  if (element == nullptr) {
    std::fill_n(static_cast<char*>(slot.element), type->element->size, 0);
  } else if (type->element->size != 0) {
    std::memmove(slot.element, element, type->element->size);
  }
}

void erase_element(NativeCall& call, const Type* type, Map* map, const void* key) {
  call.writes(map);
  call.reads(key, type->key->size);
  check_map(runtime::map_erase(call.barrier(), type, map, key), MapAccess::Remove, type, map, key);
}

void start_iteration(NativeCall& call, MapIterator& iterator, const Map* map) {
  call.barrier().before_write(&iterator, sizeof iterator);
  iterator = runtime::map_iterate(map, call.m().p->random.next());
}

void advance_iteration(NativeCall& call, MapIterator& iterator) {
  call.reads(iterator.map);
  check_map(runtime::map_next(call.barrier(), iterator), MapAccess::Iterate);
}

}  // namespace

void bind_maps(vm::NativePackage& package) {
  package.bind("makemap", [](NativeCall& call, const Type* type, int64_t hint) {
    return vm::allocated(runtime::map_make(call.cache(), type, hint));
  });
  package.bind("maplen", [](NativeCall& call, const Map* map) {
    call.reads(map);
    return runtime::map_length(map);
  });
  package.bind("mapclear", [](NativeCall& call, const Type*, Map* map) {
    call.writes(map);
    check_map(runtime::map_clear(call.barrier(), map), MapAccess::Remove);
  });

  package.bind<&find_element>("mapaccess");
  package.bind<&store_element>("mapassign0");
  package.bind<&erase_element>("mapdelete");
  package.bind("mapaccess_faststr", [](NativeCall& call, const Type* type, Map* map, String key) {
    return find_element(call, type, map, &key);
  });
  package.bind("mapassign_faststr0",
               [](NativeCall& call, const Type* type, Map* map, String key, const void* element) {
                 store_element(call, type, map, &key, element);
               });
  package.bind("mapdelete_faststr", [](NativeCall& call, const Type* type, Map* map, String key) {
    erase_element(call, type, map, &key);
  });
}

void bind_map_iteration(vm::NativePackage& package) {
  package.bind<&start_iteration>("Iter.start");
  package.bind<&advance_iteration>("Iter.Next");

  // Libraries link to these, with an iterator of their own that begins with the key and the
  // element.
  package.bind("mapiterinit", [](NativeCall& call, const Type*, Map* map, MapIterator& iterator) {
    start_iteration(call, iterator, map);
    advance_iteration(call, iterator);
  });
  package.bind<&advance_iteration>("mapiternext");
  package.bind("mapiterkey", [](MapIterator& iterator) { return iterator.key; });
  package.bind("mapiterelem", [](MapIterator& iterator) { return iterator.element; });
}

}  // namespace minigo::stdlib
