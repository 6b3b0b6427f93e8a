// A program's memory outside the heap: its constants and its package-level variables.
#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/codegen/layout.h"

namespace minigo::codegen {

// Hands out zeroed, word-aligned memory that never moves.
class Segment {
 public:
  // Throws bytecode::CompileFailure if the system refuses.
  std::byte* allocate(size_t size);
  std::vector<std::span<std::byte>> used() const;
  void zero();

 private:
  struct Free {
    void operator()(std::byte* memory) const { std::free(memory); }
  };
  struct Chunk {
    std::unique_ptr<std::byte, Free> memory;
    size_t used = 0;
    size_t capacity = 0;
  };
  std::vector<Chunk> chunks_;  // Small requests are served from the last.
};

class StaticData {
 public:
  // Equal texts give the same String.
  const runtime::String* string(std::string_view text);
  // The pointer and the length that begin a slice of a global array.
  const runtime::Slice* header(const std::byte* array, int64_t length);
  // Memory for a value that the compiler writes once and the program only reads.
  std::byte* constant(size_t size) { return constants_.allocate(size); }
  std::byte* variable(const Type* type) {
    return (type->has_pointers() ? scanned_ : plain_).allocate(type->size);
  }

  std::vector<std::span<std::byte>> roots() const { return scanned_.used(); }
  void zero_variables();

 private:
  Segment constants_, scanned_, plain_;
  std::map<std::pair<const std::byte*, int64_t>, runtime::Slice> headers_;
  std::unordered_map<std::string_view, const runtime::String*> strings_;
};

}  // namespace minigo::codegen
