#include "vm/operations/maps.h"

#include "vm/operations/faults.h"
#include "vm/stack/failure.h"
#include "vm/stack/slots.h"

namespace minigo::vm {
namespace {

using runtime::KeyClass;
using runtime::MapResult;
using runtime::MapStatus;

// Calls `by_value` with the key, if its type has a fast path, and otherwise `by_address`.
template <typename ByValue, typename ByAddress>
[[gnu::always_inline]] inline auto with_key(const runtime::Type* type, const void* key,
                                            ByValue by_value, ByAddress by_address) {
  const KeyClass key_class = type->key_class;
  if (key_class == KeyClass::Bits64) return by_value(read_slots<uint64_t>(key));
  if (key_class == KeyClass::String) return by_value(read_slots<runtime::String>(key));
  if (key_class == KeyClass::Bits32) return by_value(read_slots<uint32_t>(key));
  if (key_class == KeyClass::Bits8) return by_value(read_slots<uint8_t>(key));
  if (key_class == KeyClass::Bits16) return by_value(read_slots<uint16_t>(key));
  return by_address();
}

}  // namespace

void* find_in_map(const runtime::Type* type, const runtime::Map* map, const void* key) {
  const MapResult result = with_key(
      type, key, [&](auto value) { return runtime::map_find(map, value); },
      [&] { return runtime::map_find(type, map, key); });
  if (result.status != MapStatus::Ok)
    throw_map_error(result.status, MapAccess::Read, type, map, key);
  return result.element;
}

void* insert_in_map(runtime::AllocationCache& cache, const runtime::Type* type, runtime::Map* map,
                    const void* key) {
  if (map == nullptr) throw Failure{Failure::Kind::PlainError, "assignment to entry in nil map"};
  const MapResult result = with_key(
      type, key, [&](auto value) { return runtime::map_assign(cache, map, value); },
      [&] { return runtime::map_assign(cache, map, key); });
  if (result.status != MapStatus::Ok) {
    throw_map_error(result.status, MapAccess::Insert, type, map, key);
  }
  return result.element;
}

void delete_from_map(const runtime::Type* type, runtime::Map* map, const void* key) {
  const MapStatus status = with_key(
      type, key, [&](auto value) { return runtime::map_erase(map, value); },
      [&] { return runtime::map_erase(type, map, key); });
  if (status != MapStatus::Ok) throw_map_error(status, MapAccess::Remove, type, map, key);
}

}  // namespace minigo::vm
