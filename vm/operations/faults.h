// The run-time errors that instructions detect, worded as Go words them. Each function throws a
// Failure for the instruction before the saved position of `g`.
#pragma once

#include <cstdint>

#include "runtime/maps/map.h"
#include "runtime/types/type.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

[[noreturn, gnu::cold]] void throw_runtime_error(const char* text);
[[noreturn, gnu::cold]] void throw_fatal(const char* text);

[[noreturn, gnu::cold]] void throw_index_error(const Goroutine& g, int64_t index, int64_t length);

// operand[low:high] or operand[low:high:max], of which some bound is out of range.
struct SliceBounds {
  int64_t low = 0;
  int64_t high = 0;
  int64_t max = 0;
  int64_t limit = 0;  // The operand's capacity, or its length if it is an array or a string.
  bool has_max = false;
  bool limit_is_length = false;
};
[[noreturn, gnu::cold]] void throw_slice_error(const Goroutine& g, const SliceBounds& bounds);

[[noreturn, gnu::cold]] void throw_uncomparable(const runtime::Type* type);

// `held` is the dynamic type of an operand of type `interface`, or null.
[[noreturn, gnu::cold]] void throw_wrong_type(const runtime::Type* interface,
                                              const runtime::Type* held,
                                              const runtime::Type* asserted);
[[noreturn, gnu::cold]] void throw_not_implemented(const Goroutine& g, const runtime::Type* held,
                                                   const runtime::Type* asserted);

enum class MapAccess : uint8_t { Read, Insert, Remove, Iterate };
[[noreturn, gnu::cold]] void throw_map_error(runtime::MapStatus status, MapAccess access,
                                             const runtime::Type* type = nullptr,
                                             const runtime::Map* map = nullptr,
                                             const void* key = nullptr);

}  // namespace minigo::vm
