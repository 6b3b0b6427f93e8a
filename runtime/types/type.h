// A type descriptor says all that the runtime knows about a Go type.
//
// Descriptors come from a TypeTable, which makes them canonical: two types are identical exactly
// when their descriptors have the same address. They are not on the Go heap. Each begins as Go's
// own do, for package reflect to read: see abi.h.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/types/abi.h"
#include "runtime/types/values.h"

namespace minigo::runtime {

// Numbered as reflect.Kind.
enum class Kind : uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Array,
  Chan,
  Func,
  Interface,
  Map,
  Pointer,
  Slice,
  String,
  Struct,
  UnsafePointer,
};

// Numbered as reflect.ChanDir.
enum class ChannelDirection : uint8_t { Receive = 1, Send = 2, Both = 3 };

// Which of the entry points in map.h suits a map type's key.
enum class KeyClass : uint8_t { General, Bits8, Bits16, Bits32, Bits64, String };

// An interned method name, package (if the name is unexported) and signature. Zero is none.
enum class Selector : uint32_t {};

// How a method's code takes its receiver.
enum class Receiver : uint8_t { InterfaceWord, Value };

// What stands for a method's code in an abi::Method, so that none is made until reflect asks.
constexpr abi::Offset method_offset(Selector selector, Receiver receiver) {
  return static_cast<abi::Offset>(selector) * 2 + static_cast<abi::Offset>(receiver);
}

struct Field {
  String name;
  String package_path;  // Empty exactly when the name is exported.
  String tag;
  const Type* type = nullptr;
  uint64_t offset = 0;
  bool embedded = false;
};

// A method of an interface or of a concrete type. Lists of them are sorted: exported names first,
// then by name, then by package.
struct Method {
  String name;
  String package_path;              // Empty exactly when the name is exported.
  const Type* signature = nullptr;  // Without the receiver.
  const void* code = nullptr;       // Null in an interface. Its receiver is the interface word.
  Selector selector{};
  abi::Offset name_offset = 0;
};

// A type's methods, placed so that no two share `selector & mask`.
struct MethodTable {
  struct Entry {
    Selector selector{};
    const void* code = nullptr;
  };
  uint64_t mask = 0;
  const Entry* entries = nullptr;
  List<Method> sorted;
  const abi::Uncommon* uncommon = nullptr;
};

// Rounding the address of a descriptor's `interface_table` down to this gives the descriptor.
inline constexpr uintptr_t kTypeAlignment = 128;

struct alignas(kTypeAlignment) Type {
  enum Flag : uint8_t {
    kComparable = 1,
    kPlainMemory = 2,  // Two values are equal exactly when their bytes are.
    kDirect = 4,       // A value is its interface word: it is one pointer.
    kHasPointers = 8,
    kNamed = 16,  // Predeclared or declared.
    kVariadic = 32,
    kComplete = 64,          // The layout is known. See TypeTable::declare.
    kIndirectElement = 128,  // A map whose slots point to its large elements.
  };
  static constexpr size_t kMaskedSize = 64 * kWordSize;
  static constexpr size_t kVerdictCount = 64;

  // These are Go's.
  uint64_t size = 0;
  uint64_t pointer_bytes = 0;  // No pointer lies beyond.
  uint32_t hash = 0;           // Of `string`, and so the same in every run.
  uint8_t abi_flags = 0;
  uint8_t alignment = 1;
  uint8_t field_alignment = 1;
  Kind kind = Kind::Invalid;
  const abi::TypeFunction* equal = nullptr;  // Null unless it is comparable.
  const void* collector_data = nullptr;
  abi::Offset string_offset = 0;
  mutable std::atomic<abi::Offset> pointer_offset = 0;  // Of *T, once there is one.
  abi::Details details;
  abi::InterfaceTable interface_table;

  // Bit i says that word i may hold a pointer. Only for sizes up to kMaskedSize: the collector
  // walks a larger type's fields or elements.
  uint64_t pointer_mask = 0;
  uint32_t id = 0;  // Counts the table's types from zero.
  abi::Offset own_offset = 0;
  uint8_t flags = 0;
  ChannelDirection direction = ChannelDirection::Both;
  KeyClass key_class = KeyClass::General;  // Of a map.
  uint16_t shape = 0;                      // Where the heap puts one value. See size_classes.h.

  String string;        // As %T prints it.
  String name;          // With type arguments; empty if the type has no name.
  String package_path;  // Of a declared type.

  const Type* underlying = nullptr;  // Itself, unless the type is declared.
  const Type* element = nullptr;     // Of an array, channel, map, pointer or slice.
  const Type* key = nullptr;         // Of a map.
  const Type* slot = nullptr;        // Of a map: the struct of a key and its element.
  int64_t length = 0;                // Of an array.
  List<Field> fields;
  List<const Type*> parameters;  // The last is a slice if the function is variadic.
  List<const Type*> results;
  List<Method> interface_methods;

  abi::TypeFunction equal_function, hash_function;

  // Caches that belong to the TypeTable.
  mutable std::atomic<const MethodTable*> method_table = nullptr;
  std::atomic<uintptr_t>* verdicts = nullptr;  // Of an interface: a type, plus 1 if it implements.

  bool comparable() const { return (flags & kComparable) != 0; }
  bool plain_memory() const { return (flags & kPlainMemory) != 0; }
  bool direct() const { return (flags & kDirect) != 0; }
  bool has_pointers() const { return (flags & kHasPointers) != 0; }
  bool named() const { return (flags & kNamed) != 0; }
  bool variadic() const { return (flags & kVariadic) != 0; }
  bool complete() const { return (flags & kComplete) != 0; }
  bool indirect_element() const { return (flags & kIndirectElement) != 0; }

  // The fast path of a call through an interface. Null if the type lacks the method or nobody has
  // asked for its methods yet; TypeTable::method_code settles which.
  const void* method_code(Selector selector) const {
    const MethodTable* table = method_table.load(std::memory_order_acquire);
    if (table == nullptr) return nullptr;
    const MethodTable::Entry& entry = table->entries[static_cast<uint32_t>(selector) & table->mask];
    return entry.selector == selector ? entry.code : nullptr;
  }
};

// The first word of an interface value is this far into the descriptor if the interface has
// methods.
inline constexpr uintptr_t kInterfaceTableOffset = offsetof(Type, interface_table);
static_assert(kInterfaceTableOffset < kTypeAlignment);

inline uintptr_t first_word_offset(const Type* interface) {
  return interface->interface_methods.empty() ? 0 : kInterfaceTableOffset;
}

// The dynamic type that the first word of any interface value stands for. Null if it is nil.
inline const Type* dynamic_type(const void* first_word) {
  return reinterpret_cast<const Type*>(reinterpret_cast<uintptr_t>(first_word) & -kTypeAlignment);
}

// The reverse, given the `first_word_offset` of the interface.
inline const Type* first_word(const Type* type, uintptr_t offset) {
  return type == nullptr
             ? nullptr
             : reinterpret_cast<const Type*>(reinterpret_cast<uintptr_t>(type) + offset);
}

// Reads a value of any interface type.
inline Interface as_empty_interface(const void* value) {
  const auto& held = *static_cast<const Interface*>(value);
  return {dynamic_type(held.type), held.word};
}

// The result of `==`. If `uncomparable` is set, the comparison met two interface values of that
// dynamic type and must panic.
struct Equality {
  bool equal = false;
  const Type* uncomparable = nullptr;
};
Equality values_equal(const Type* type, const void* left, const void* right);
Equality interfaces_equal(const Interface& left, const Interface& right);

// Equal values hash alike. If `unhashable` is set, the value holds one of that dynamic type.
struct Hash {
  uint64_t value = 0;
  const Type* unhashable = nullptr;
};
Hash hash_value(const Type* type, const void* value, uint64_t seed);

// Each number is its own index. An interface points here for any value whose bytes are one of
// these, so that booleans, small integers and empty structs need no allocation.
inline constexpr auto kSmallNumbers = [] {
  std::array<uint64_t, 256> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = i;
  return numbers;
}();

// A value of at most eight bytes, with zeros above it.
inline uint64_t read_small_value(const Type* type, const void* value) {
  uint64_t word = 0;
  if (type->size == kWordSize) {
    std::memcpy(&word, value, kWordSize);
  } else if (type->size != 0) {
    std::memcpy(&word, value, type->size);
  }
  return word;
}

inline int64_t read_signed_value(const Type* type, const void* value) {
  const uint64_t spare_bits = 64 - 8 * type->size;
  return static_cast<int64_t>(read_small_value(type, value) << spare_bits) >> spare_bits;
}

// An interface that borrows the memory of a value of the concrete `type`.
inline Interface borrow_as_interface(const Type* type, const void* value) {
  return {type, type->direct() ? read_small_value(type, value) : reinterpret_cast<uint64_t>(value)};
}

// Where the dynamic value of a non-nil interface is: inside `value` itself if its type is direct.
inline const void* value_address(const Interface& value) {
  return value.type->direct() ? &value.word : reinterpret_cast<const void*>(value.word);
}

// Copies the dynamic value of a non-nil interface, exactly `type->size` bytes, to `destination`.
inline void unpack(const Interface& value, void* destination) {
  std::memcpy(destination, value_address(value), value.type->size);
}

inline bool is_signed(const Type* type) {
  return type->kind >= Kind::Int && type->kind <= Kind::Int64;
}
inline bool is_unsigned(const Type* type) {
  return type->kind >= Kind::Uint && type->kind <= Kind::Uintptr;
}
inline bool is_integer(const Type* type) { return is_signed(type) || is_unsigned(type); }
inline bool is_float(const Type* type) {
  return type->kind == Kind::Float32 || type->kind == Kind::Float64;
}
inline bool is_complex(const Type* type) {
  return type->kind == Kind::Complex64 || type->kind == Kind::Complex128;
}

}  // namespace minigo::runtime
