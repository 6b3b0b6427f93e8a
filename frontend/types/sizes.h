// Sizes, alignments and offsets, as Go's compiler lays values out on amd64.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"

namespace minigo::types {

inline constexpr int64_t kWordSize = 8;
inline constexpr int64_t kTooLarge = -1;  // A size or offset that does not fit in an int64_t.

// These take valid types whose size is fixed. An untyped type counts as its default type.
int64_t size_of(const Type* type);
int64_t alignment_of(const Type* type);
std::vector<int64_t> field_offsets(const Struct* type);
// The offset of the field at the end of `path`, which must pass through no pointer.
int64_t offset_of(const Type* type, const std::vector<int>& path);

// Whether the size depends on a type parameter, so that unsafe.Sizeof is no constant.
bool has_variable_size(const Type* type);

// The message for an array, struct or channel type that passes a limit on size. A type that is too
// large only because a part is has none, and nor has a Named: ask about its underlying type.
std::optional<std::string> find_size_excess(const Type* type, const Package* from = nullptr);

}  // namespace minigo::types
