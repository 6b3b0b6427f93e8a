// What the code generator asks of a type. It works on run-time descriptors, in which type
// parameters are already replaced and identity is a comparison of pointers.
#pragma once

#include <cstdint>

#include "runtime/types/type.h"
#include "vm/bytecode/function.h"

namespace minigo::codegen {

using runtime::Kind;
using runtime::Type;

// A byte offset in the frame.
using Register = int32_t;

inline constexpr int32_t kWord = bytecode::kSlotBytes;
// Where the later words of a string, a slice or an interface are.
inline constexpr int32_t kLength = kWord, kCapacity = 2 * kWord, kInterfaceWord = kWord;

inline int64_t size_of(const Type* type) { return static_cast<int64_t>(type->size); }
inline int64_t slots_of(const Type* type) { return bytecode::slot_bytes(size_of(type)); }
inline int64_t result_bytes(const Type* signature) {
  int64_t bytes = 0;
  for (const Type* result : signature->results) bytes += slots_of(result);
  return bytes;
}

using runtime::is_complex;
using runtime::is_float;
using runtime::is_integer;
using runtime::is_signed;
using runtime::is_unsigned;
inline bool is_interface(const Type* type) { return type->kind == Kind::Interface; }
inline bool is_aggregate(const Type* type) {
  return type->kind == Kind::Struct || type->kind == Kind::Array;
}
// An integer or a bool that is smaller in memory than in a register, where it is extended.
inline bool is_narrow(const Type* type) {
  return type->size < kWord && (is_integer(type) || type->kind == Kind::Bool);
}
// Whether == compares one whole register.
inline bool is_word(const Type* type) {
  return is_integer(type) || type->kind == Kind::Bool || type->kind == Kind::Pointer ||
         type->kind == Kind::Chan || type->kind == Kind::UnsafePointer;
}

constexpr bool fits_immediate(int64_t value) { return value == static_cast<int32_t>(value); }
constexpr bool fits_short(int64_t value) { return value == static_cast<int16_t>(value); }

}  // namespace minigo::codegen
