// Run-time errors, worded as Go words them.
#pragma once

#include "runtime/maps/map.h"
#include "runtime/types/type_table.h"
#include "vm/bytecode/checks.h"
#include "vm/stack/failure.h"

namespace minigo::vm {

[[gnu::cold]] Failure failed_check(bytecode::Check check, uint64_t x, uint64_t y);

[[gnu::cold]] Failure uncomparable(const runtime::Type* type);

// `held` is the dynamic type of an operand of type `interface`, or null.
[[gnu::cold]] Failure failed_assertion(runtime::TypeTable& types, const runtime::Type* interface,
                                       const runtime::Type* held, const runtime::Type* asserted);

enum class MapAccess : uint8_t { Read, Insert, Remove, Iterate };

// The last three are needed only for a key that cannot be hashed.
[[gnu::cold]] Failure map_failure(runtime::MapStatus status, MapAccess access,
                                  const runtime::Type* type = nullptr,
                                  const runtime::Map* map = nullptr, const void* key = nullptr);
[[gnu::cold]] Failure assignment_to_nil_map();

}  // namespace minigo::vm
