// Allocating, copying and comparing values whose type is known only at run time.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/types/type_table.h"
#include "vm/native/native.h"
#include "vm/operations/faults.h"
#include "vm/operations/slices.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using runtime::Type;
using vm::NativeCall;

// These two are for memory of any type.
void move_values(NativeCall& call, void* to, const void* from, size_t size) {
  if (size == 0) return;
  if (to == nullptr || from == nullptr) vm::throw_nil_dereference();
  call.reads(from, size);
  call.writes(to, size);
  runtime::move_pointers(call.g(), to, from, size);
}

void clear_values(NativeCall& call, char* address, size_t size) {
  call.writes(address, size);
  runtime::zero_pointers(call.g(), address, size);
}

void* new_object(NativeCall& call, const Type* type) { return call.allocate(type); }

void* new_array(NativeCall& call, const Type* element, size_t count) {
  constexpr size_t kAddressSpace = size_t{1} << 48;
  if (element->size != 0 && count > kAddressSpace / element->size) {
    throw vm::Failure{vm::Failure::Kind::PlainError, "runtime: allocation size out of range"};
  }
  return call.allocate_array(element, count);
}

int64_t copy_elements(NativeCall& call, const Type* element, runtime::Slice to,
                      runtime::Slice from) {
  const int64_t count = std::min(to.length, from.length);
  move_values(call, to.data, from.data, static_cast<size_t>(count) * element->size);
  return count;
}

// What lies between the length and the capacity is kept too.
runtime::Slice grow_by(NativeCall& call, const Type* element, runtime::Slice slice, int64_t more) {
  call.reads(slice.data, static_cast<size_t>(slice.length) * element->size);
  const runtime::Slice whole{slice.data, slice.capacity, slice.capacity};
  const runtime::Slice grown = vm::grown_slice(call.g(), element, whole, slice.length + more);
  return {grown.data, slice.length, grown.capacity};
}

void check_slice_extent(const Type* element, uintptr_t address, int64_t length) {
  if (address == 0 && length > 0) {
    NativeCall::runtime_error("unsafe.Slice: ptr is nil and len is not zero");
  }
  if (length < 0 || (element->size != 0 && uint64_t(length) > -address / element->size)) {
    NativeCall::runtime_error("unsafe.Slice: len out of range");
  }
}

bool equal_as(const Type* type, const void* left, const void* right) {
  const runtime::Equality result = runtime::values_equal(type, left, right);
  if (result.uncomparable != nullptr) throw vm::uncomparable(result.uncomparable);
  return result.equal;
}

uint64_t hash_as(const Type* type, const void* value, uint64_t seed) {
  const runtime::Hash hash = runtime::hash_value(type, value, seed);
  if (hash.unhashable == nullptr) return hash.value;
  NativeCall::runtime_error(
      fmt::format("hash of unhashable type {}", hash.unhashable->string.view()));
}

}  // namespace

void bind_values(vm::NativePackage& package) {
  for (const char* name : {"unsafe_New", "newobject"}) package.bind<&new_object>(name);
  for (const char* name : {"unsafe_NewArray", "newarray"}) package.bind<&new_array>(name);
  package.bind("mallocgc", [](NativeCall& call, size_t size, const Type* type) -> void* {
    if (type == nullptr || !type->has_pointers()) return call.make_slice(size).data;
    return new_array(call, type, size / type->size);
  });
  package.bind<&grow_by>("growslice");
  package.bind<&check_slice_extent>("unsafeslice");
  package.bind("getStaticuint64s", [] { return runtime::kSmallNumbers.data(); });

  package.bind<&move_values>("memmove");
  package.bind("typedmemmove", [](NativeCall& call, const Type* type, void* to, const void* from) {
    move_values(call, to, from, type->size);
  });
  package.bind<&copy_elements>("typedslicecopy");
  for (const char* name : {"memclrNoHeapPointers", "memclrHasPointers"}) {
    package.bind<&clear_values>(name);
  }
  package.bind("typedmemclr", [](NativeCall& call, const Type* type, char* address) {
    clear_values(call, address, type->size);
  });
  package.bind("typedarrayclear",
               [](NativeCall& call, const Type* element, char* address, size_t length) {
                 clear_values(call, address, element->size * length);
               });
  package.bind("ifaceE2I",
               [](NativeCall& call, const Type* interface, Interface value, Interface& result) {
                 call.barrier().before_write(&result.word);
                 result = {first_word(value.type, first_word_offset(interface)), value.word};
               });

  package.bind("memequal", [](const char* left, const char* right, size_t size) {
    return std::equal(left, left + size, right);
  });
  package.bind<&equal_as>("typeEqual");
  package.bind<&hash_as>("typehash");
  for (const char* name : {"nilinterhash", "interhash"}) {
    package.bind(name, [](NativeCall& call, const void* value, uint64_t seed) {
      return hash_as(call.types().any_type(), value, seed);
    });
  }
}

}  // namespace minigo::stdlib
