// A Go value as the debugger holds it: a type and some memory, or else an untyped constant or nil.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/types/constant.h"
#include "runtime/types/type.h"

namespace minigo::tools::debug {

using runtime::Kind;
using runtime::Type;

struct Value {
  // A local variable that nothing else can reach. Its address differs between processes.
  struct Local {
    uint64_t call = 0;
    int32_t variable = 0;
    const std::byte* start = nullptr;
  };

  // A variable of the program's.
  static Value at(const Type* type, const void* address) {
    return {type, static_cast<const std::byte*>(address), true};
  }
  // A value that the debugger has computed, from the first bytes of `bytes`.
  static Value copy_of(const Type* type, const void* bytes);
  static Value of_string(const Type* type, std::string_view text);
  static Value of_constant(types::ConstantValue value) { return {.constant = std::move(value)}; }

  bool is_constant() const { return !constant.is_unknown(); }
  bool is_nil() const { return type == nullptr && !is_constant(); }
  bool is(Kind kind) const { return type != nullptr && type->kind == kind; }
  std::string type_name() const;

  template <typename Plain>
  Plain read() const {
    Plain plain;
    std::memcpy(&plain, memory, sizeof plain);
    return plain;
  }
  uint64_t bits() const;  // Of an integer, extended as its type has it.
  double real() const;    // Of a float.
  bool holds_nil() const { return read<const void*>() == nullptr; }

  // A field, or an element of an array.
  Value part(const Type* part_type, uint64_t offset) const;
  // Of an array, a slice, a string, a map or a channel.
  int64_t length() const;
  // Of an array or a slice. The index is in range.
  Value element(int64_t index) const;
  // What a pointer points to, or an interface holds. Neither is nil.
  Value target() const;

  const Type* type = nullptr;
  const std::byte* memory = nullptr;
  bool is_addressable = false;
  Local local;
  std::shared_ptr<const std::string> storage;  // What a computed value lies in, or points into.
  types::ConstantValue constant;
  std::shared_ptr<const std::pair<Value, Value>>
      entry;  // The map and the key, if it is an element.
};

}  // namespace minigo::tools::debug
