// The parts of a type descriptor that Go code reads directly.
//
// Package reflect, and many a library that goes behind its back, take a descriptor for an
// internal/abi.Type followed by the details of its kind. So ours begin in just that way, and what
// only the runtime needs comes after. The TypeTable fills both halves from the same facts.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/types/values.h"

namespace minigo::runtime::abi {

// Go's descriptors name each other by 32-bit offsets. Ours are indexes into a table: see
// TypeTable::at_offset. Zero is none.
using Offset = int32_t;

enum TypeFlag : uint8_t {
  kUncommon = 1,  // It may have methods or a package.
  kNamed = 4,
  kRegularMemory = 8,
  kDirectInterface = 32,
};

// An encoded name is one byte of these, the name, the tag if any, and the Offset of the package's
// path if any. Each text follows its length as a varint.
enum NameFlag : uint8_t { kExported = 1, kHasTag = 2, kHasPackage = 4, kEmbedded = 8 };
using Name = const char*;

// A func value that passes `type` to its code, before the caller's arguments.
struct TypeFunction {
  const void* code = nullptr;
  const Type* type = nullptr;
};

struct StructField {
  Name name;
  const Type* type;
  uint64_t offset;
};

struct InterfaceMethod {
  Offset name, signature;
};

// The last two fields do not index the table of Offsets: see `method_offset`.
struct Method {
  Offset name, signature, interface_code, direct_code;
};

// The Methods follow it in memory, the exported ones first.
struct Uncommon {
  Offset package_path;
  uint16_t method_count, exported_count;
  uint32_t methods_start, unused;
};

inline constexpr uint16_t kVariadic = 1 << 15;  // In a function's count of results.

union Details {
  Details() : words{} {}

  struct {
    const Type* element;
    const Type* slice;
    int64_t length;
  } array;
  struct {
    const Type* element;
    int64_t direction;
  } channel;
  struct {
    uint16_t parameter_count, result_count;
    List<const Type*> parameters, results;  // Go's lie inline. Our overlay of abi reads these.
  } function;
  struct {
    Name package_path;
    List<InterfaceMethod> methods;
  } interface;
  struct {
    const Type* key;
    const Type* element;
    const Type* group;
    const TypeFunction* hasher;
  } map;
  struct {
    Name package_path;
    List<StructField> fields;
  } structure;
  const Type* element;  // Of a pointer or a slice.
  uint64_t words[8];    // The size of the largest in Go, which is a map's.
};

// What the first word of an interface with methods points to. Go has one for each pair of an
// interface and a type. Our calls find methods by selector, so one for each type is enough.
struct InterfaceTable {
  const Type* interface = nullptr;
  const Type* type = nullptr;
  uint32_t hash = 0;
};

}  // namespace minigo::runtime::abi
