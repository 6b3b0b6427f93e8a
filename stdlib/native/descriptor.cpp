// The natives of internal/descriptor: types, and values whose type is known only at run time.
#include <algorithm>
#include <vector>

#include "runtime/memory/map.h"
#include "runtime/memory/type_table.h"
#include "vm/faults.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using runtime::Map;
using runtime::MapIterator;
using runtime::Type;
using vm::MapAccess;
using vm::NativeCall;
using Types = vm::Slice<const Type*>;

// The Go mirrors rely on these.
static_assert(offsetof(Type, string) == 32 && offsetof(Type, interface_methods) == 192);
static_assert(sizeof(runtime::Field) == 72 && sizeof(runtime::Method) == 56);
static_assert(runtime::kMapIteratorSlots == 7);

const Type* struct_of(NativeCall& call, vm::Slice<runtime::Field> fields) {
  std::vector<runtime::FieldSpec> specs;
  for (const runtime::Field& field : fields) {
    specs.push_back({field.name.view(), field.package_path.view(), field.type, field.tag.view(),
                     field.embedded});
  }
  return call.types().struct_of(specs);
}

void bind_types(vm::NativePackage& package) {
  package.bind("Type.Methods",
               [](NativeCall& call, const Type* type) { return call.types().methods(type); });
  package.bind("Type.Implements", [](NativeCall& call, const Type* type, const Type* interface) {
    return call.types().implements(type, interface);
  });
  package.bind("PointerTo", [](NativeCall& call, const Type* element) {
    return call.types().pointer_to(element);
  });
  package.bind("SliceOf", [](NativeCall& call, const Type* element) {
    return call.types().slice_of(element);
  });
  package.bind("ArrayOf", [](NativeCall& call, int64_t length, const Type* element) {
    return call.types().array_of(length, element);
  });
  package.bind("MapOf", [](NativeCall& call, const Type* key, const Type* element) {
    return call.types().map_of(key, element);
  });
  package.bind("ChanOf",
               [](NativeCall& call, runtime::ChannelDirection direction, const Type* element) {
                 return call.types().channel_of(direction, element);
               });
  package.bind("FuncOf", [](NativeCall& call, Types parameters, Types results, bool variadic) {
    return call.types().function_of({parameters.data, parameters.size()},
                                    {results.data, results.size()}, variadic);
  });
  package.bind<&struct_of>("StructOf");
}

void grow(NativeCall& call, const Type* element, runtime::Slice& slice, int64_t length) {
  if (length <= slice.capacity) return;
  const runtime::Slice grown = call.cache().grow_slice(element, slice, length);
  if (grown.capacity < 0) NativeCall::runtime_error("growslice: len out of range");
  slice = {vm::allocated(grown.data), slice.length, grown.capacity};
}

void move_bytes(NativeCall& call, void* to, const void* from, size_t size) {
  call.reads(from, size);
  call.writes(to, size);
  if (size != 0) std::memmove(to, from, size);
}

void bind_values(vm::NativePackage& package) {
  package.bind("Of", [](Interface value) { return value.type; });
  package.bind("Split", [](Interface value) { return value; });
  package.bind("Join", [](const Type* type, uint64_t word) { return Interface{type, word}; });
  package.bind("Word", [](NativeCall& call, const Type* type, const void* address) {
    call.reads(address, type->size);
    return type->direct() ? runtime::direct_word(type, address) : call.pack(type, address).word;
  });
  package.bind("StoreWord", [](NativeCall& call, const Type* type, void* address, uint64_t word) {
    call.writes(address, type->size);
    if (type->size != 0) runtime::unpack({type, word}, address);
  });
  package.bind("New", [](NativeCall& call, const Type* type) { return call.allocate(type); });
  package.bind("NewArray", [](NativeCall& call, const Type* element, size_t count) {
    constexpr size_t kAddressSpace = size_t{1} << 48;
    if (element->size != 0 && count > kAddressSpace / element->size) {
      throw vm::Failure{vm::Failure::Kind::PlainError, "runtime: allocation size out of range"};
    }
    return call.allocate_array(element, count);
  });
  package.bind<&grow>("Grow");
  package.bind<&move_bytes>("Move");
  package.bind("Clear", [](char* address, size_t size) { std::fill_n(address, size, 0); });
  package.bind("IsClear", [](const char* address, size_t size) {
    return std::all_of(address, address + size, [](char byte) { return byte == 0; });
  });
  package.bind("SameBytes", [](NativeCall& call, const char* a, const char* b, size_t size) {
    call.reads(a, size);
    call.reads(b, size);
    return std::equal(a, a + size, b);
  });
}

void check(runtime::MapStatus status, MapAccess access, const Type* type = nullptr,
           const Map* map = nullptr, const void* key = nullptr) {
  if (status != runtime::MapStatus::Ok) vm::throw_map_error(status, access, type, map, key);
}

void map_store(NativeCall& call, const Type* type, Map* map, const void* key, const void* element) {
  if (map == nullptr)
    throw vm::Failure{vm::Failure::Kind::PlainError, "assignment to entry in nil map"};
  call.writes(map);
  const runtime::MapResult slot = runtime::map_assign(call.cache(), map, key);
  check(slot.status, MapAccess::Insert, type, map, key);
  if (type->element->size != 0) std::memmove(slot.element, element, type->element->size);
}

void bind_maps(vm::NativePackage& package) {
  package.bind("MakeMap", [](NativeCall& call, const Type* type, int64_t hint) {
    return vm::allocated(runtime::map_make(call.cache(), type, hint));
  });
  package.bind("MapFind", [](NativeCall& call, const Type* type, const Map* map, const void* key) {
    call.reads(map);
    const runtime::MapResult found = runtime::map_find(type, map, key);
    check(found.status, MapAccess::Read, type, map, key);
    return found.element;
  });
  package.bind<&map_store>("MapStore");
  package.bind("MapDelete", [](NativeCall& call, const Type* type, Map* map, const void* key) {
    call.writes(map);
    check(runtime::map_erase(type, map, key), MapAccess::Remove, type, map, key);
  });
  package.bind("MapClear", [](NativeCall& call, Map* map) {
    call.writes(map);
    check(runtime::map_clear(map), MapAccess::Remove);
  });
  package.bind("MapIterator.Start", [](NativeCall& call, MapIterator& iterator, const Map* map) {
    call.reads(map);
    iterator = runtime::map_iterate(map, call.m().p->random.next());
  });
  package.bind("MapIterator.Next", [](MapIterator& iterator) {
    check(runtime::map_next(iterator), MapAccess::Iterate);
    return iterator.key != nullptr;
  });
}

}  // namespace

void bind_descriptor(vm::NativePackage& descriptor) {
  bind_types(descriptor);
  bind_values(descriptor);
  bind_maps(descriptor);
}

}  // namespace minigo::stdlib
