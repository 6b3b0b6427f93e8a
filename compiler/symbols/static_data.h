// A program's memory outside the heap: its constants and its package-level variables.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/types/type.h"

namespace minigo::compiler {

// Hands out zeroed, word-aligned memory that never moves. It starts at a fixed address if that is
// free, so that a seeded run prints the same pointers every time.
class Segment final : public std::pmr::memory_resource {
 public:
  explicit Segment(int number);
  ~Segment() override;
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  // Throws bytecode::CompileFailure if the system refuses.
  std::byte* allocate(size_t size);
  std::vector<std::span<std::byte>> used() const;
  std::vector<std::span<std::byte>> mapped() const;
  void zero();

 private:
  struct Chunk {
    std::byte* memory = nullptr;
    size_t used = 0;
    size_t capacity = 0;
  };

  void* do_allocate(size_t size, size_t) override { return allocate(size); }
  void do_deallocate(void*, size_t, size_t) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  uintptr_t next_address_, next_large_address_;
  std::vector<Chunk> chunks_;  // Small requests are served from the last.
};

class StaticData {
 public:
  // Equal texts give the same String.
  const runtime::String* string(std::string_view text);
  // Memory for a value that the compiler writes once and the program only reads.
  std::byte* constant(size_t size) { return constants_.allocate(size); }
  // A constant with these bytes. Equal ones share it, as under Go's linker, which a program can
  // tell by panicking twice with one constant.
  const void* shared_constant(std::string_view bytes);
  // As `constant`, for containers. A function's address is its func value, which a program can
  // print.
  std::pmr::memory_resource* resource() { return &constants_; }
  std::byte* variable(const runtime::Type* type);

  std::vector<std::span<std::byte>> roots() const { return scanned_.used(); }
  void zero_variables();
  std::vector<std::span<std::byte>> mapped() const;

 private:
  Segment constants_{0}, scanned_{1}, plain_{2};
  std::unordered_map<std::string_view, const runtime::String*> strings_;
};

}  // namespace minigo::compiler
