// How a Go value looks in the IR.
//
// A value with few fields and elements is split: it is a list of IR values, one for each number or
// pointer in it. A string is two, and a slice is three. Any other value stays in memory, and is
// known by the address of a copy that nothing else refers to.
//
// Lowering works on run-time descriptors, in which type parameters are already replaced and
// identity is a comparison of pointers.
#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/ir/builder.h"
#include "runtime/types/type.h"

namespace minigo::lower {

using ir::BlockId;
using ir::Condition;
using ir::Op;
using ir::Operation;
using ir::Value;
using ir::Width;
using runtime::Kind;
using runtime::Type;

inline constexpr int64_t kWord = runtime::kWordSize;

struct Part {
  int64_t offset;
  ir::Type type;
  Width width = Width::Word;
  bool is_length = false;
};
using Parts = absl::InlinedVector<Part, 4>;

bool is_split(const Type* type);
Parts parts_of(const Type* split);
// Whether a split type has elements that could be chosen at run time.
bool has_array(const Type* split);
// Of an integer or a bool.
Width width_of(const Type* type);

// A Go value that has been computed.
struct Operand {
  Value only() const { return words[0]; }  // Of a number or a pointer, or a value in memory.

  // Of a string or a slice.
  Value data() const { return words[0]; }
  Value length() const { return words[1]; }
  Value capacity() const { return words[2]; }

  // Of an interface.
  Value type_word() const { return words[0]; }
  Value value_word() const { return words[1]; }

  // A field or an element of a split value.
  Operand member(int64_t offset, const Type* member_type) const;

  const Type* type = nullptr;
  ir::Values words;
};
using Operands = std::vector<Operand>;

// Which of a split type's parts is the first at `offset` or beyond.
size_t first_part_at(const Type* split, int64_t offset);

inline int64_t size_of(const Type* type) { return static_cast<int64_t>(type->size); }
inline bool is_interface(const Type* type) { return type->kind == Kind::Interface; }
inline bool is_aggregate(const Type* type) {
  return type->kind == Kind::Struct || type->kind == Kind::Array;
}
inline bool is_byte_slice(const Type* type) {
  return type->kind == Kind::Slice && type->element->kind == Kind::Uint8;
}

}  // namespace minigo::lower
