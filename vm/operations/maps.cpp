// The operations on maps.
#include "vm/operations/binding.h"
#include "vm/operations/faults.h"
#include "vm/stack/slots.h"

namespace minigo::vm {
namespace {

using runtime::Map;
using runtime::MapResult;
using runtime::MapStatus;
using runtime::String;
using runtime::Type;

static_assert(sizeof(runtime::MapIterator) <= bytecode::kMapIteratorWords * runtime::kWordSize);

alignas(runtime::kWordSize) constexpr std::byte kZeroElement[bytecode::kSharedZeroBytes] = {};

Words found_element(MapResult result) {
  if (result.status != MapStatus::Ok) return fail(map_failure(result.status, MapAccess::Read));
  return result.element != nullptr ? words(result.element, 1) : words(kZeroElement, 0);
}

Words changed(MapStatus status, MapAccess access, const void* element = nullptr) {
  return status == MapStatus::Ok ? words(element) : fail(map_failure(status, access));
}

template <typename Key>
Words find_by_value(Goroutine&, const Map* map, Key key) {
  return found_element(runtime::map_find(map, key));
}

template <typename Key>
Words insert_by_value(Goroutine& g, Map* map, Key key) {
  if (map == nullptr) return fail(assignment_to_nil_map());
  const MapResult result = runtime::map_assign(cache_of(g), barrier_of(g), map, key);
  return changed(result.status, MapAccess::Insert, result.element);
}

template <typename Key>
Words delete_by_value(Goroutine& g, Map* map, Key key) {
  return changed(runtime::map_erase(barrier_of(g), map, key), MapAccess::Remove);
}

template <auto kByValue>
Words by_string(Goroutine& g, Map* map, const char* data, int64_t length) {
  return kByValue(g, map, String{data, length});
}

// A key that comes by address may still be of a class that has a faster way.
template <typename ByValue, typename ByAddress>
[[gnu::always_inline]] inline Words with_key(const Type* type, const void* key, ByValue by_value,
                                             ByAddress by_address) {
  switch (type->key_class) {
    case runtime::KeyClass::Bits8:
      return by_value(read_slots<uint8_t>(key));
    case runtime::KeyClass::Bits16:
      return by_value(read_slots<uint16_t>(key));
    case runtime::KeyClass::Bits32:
      return by_value(read_slots<uint32_t>(key));
    case runtime::KeyClass::Bits64:
      return by_value(read_slots<uint64_t>(key));
    case runtime::KeyClass::String:
      return by_value(read_slots<String>(key));
    default:
      return by_address();
  }
}

Words find_by_address(Goroutine& g, const Map* map, const void* key, const Type* type) {
  return with_key(
      type, key, [&](auto value) { return find_by_value(g, map, value); },
      [&] {
        const MapResult result = runtime::map_find(type, map, key);
        if (result.status == MapStatus::Ok) return found_element(result);
        return fail(map_failure(result.status, MapAccess::Read, type, map, key));
      });
}

Words insert_by_address(Goroutine& g, Map* map, const void* key, const Type* type) {
  return with_key(
      type, key, [&](auto value) { return insert_by_value(g, map, value); },
      [&] {
        if (map == nullptr) return fail(assignment_to_nil_map());
        const MapResult result = runtime::map_assign(cache_of(g), barrier_of(g), map, key);
        if (result.status == MapStatus::Ok) return words(result.element);
        return fail(map_failure(result.status, MapAccess::Insert, type, map, key));
      });
}

Words delete_by_address(Goroutine& g, Map* map, const void* key, const Type* type) {
  return with_key(
      type, key, [&](auto value) { return delete_by_value(g, map, value); },
      [&] {
        const MapStatus status = runtime::map_erase(barrier_of(g), type, map, key);
        return status == MapStatus::Ok
                   ? Words{}
                   : fail(map_failure(status, MapAccess::Remove, type, map, key));
      });
}

Words make_map(Goroutine& g, const Type* type, int64_t hint) {
  return words(allocated(runtime::map_make(cache_of(g), type, hint)));
}

Words clear_map(Goroutine& g, Map* map) {
  return changed(runtime::map_clear(barrier_of(g), map), MapAccess::Remove);
}

Words begin_iteration(Goroutine& g, const Map* map, runtime::MapIterator* iterator) {
  barrier_of(g).before_write(iterator, sizeof *iterator);
  *iterator = runtime::map_iterate(map, g.m->p->random.next());
  return {};
}

Words next_entry(Goroutine& g, runtime::MapIterator* iterator) {
  const MapStatus status = runtime::map_next(barrier_of(g), *iterator);
  if (status != MapStatus::Ok) return fail(map_failure(status, MapAccess::Iterate));
  return words(iterator->key, reinterpret_cast<int64_t>(iterator->element));
}

}  // namespace

void bind_map_operations(OperationTable& table) {
  table.bind<make_map>(Operation::MakeMap);
  table.bind<find_by_address>(Operation::MapFind);
  table.bind<find_by_value<uint32_t>>(Operation::MapFind32);
  table.bind<find_by_value<uint64_t>>(Operation::MapFind64);
  table.bind<by_string<find_by_value<String>>>(Operation::MapFindString);
  table.bind<insert_by_address>(Operation::MapInsert);
  table.bind<insert_by_value<uint32_t>>(Operation::MapInsert32);
  table.bind<insert_by_value<uint64_t>>(Operation::MapInsert64);
  table.bind<by_string<insert_by_value<String>>>(Operation::MapInsertString);
  table.bind<delete_by_address>(Operation::MapDelete);
  table.bind<delete_by_value<uint32_t>>(Operation::MapDelete32);
  table.bind<delete_by_value<uint64_t>>(Operation::MapDelete64);
  table.bind<by_string<delete_by_value<String>>>(Operation::MapDeleteString);
  table.bind<clear_map>(Operation::MapClear);
  table.bind<begin_iteration>(Operation::MapBegin);
  table.bind<next_entry>(Operation::MapNext);
}

}  // namespace minigo::vm
