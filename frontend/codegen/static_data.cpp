#include "frontend/codegen/static_data.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "runtime/types/empty_object.h"
#include "vm/bytecode/program.h"

namespace minigo::codegen {
namespace {

constexpr size_t kChunkBytes = 256 * 1024;  // Pages cost nothing until they are touched.
constexpr uintptr_t kFirstAddress = 0x60'0000'0000;
constexpr uintptr_t kSegmentSpacing = 0x20'0000'0000;

}  // namespace

Segment::Segment(int number) : next_address_(kFirstAddress + number * kSegmentSpacing) {}

Segment::~Segment() {
  for (const Chunk& chunk : chunks_) munmap(chunk.memory, chunk.capacity);
}

std::byte* Segment::allocate(size_t size) {
  size = bytecode::slot_bytes(static_cast<int64_t>(size));
  if (chunks_.empty() || chunks_.back().capacity - chunks_.back().used < size) {
    const size_t capacity = (size + kChunkBytes - 1) / kChunkBytes * kChunkBytes;
    void* memory = mmap(reinterpret_cast<void*>(next_address_), capacity, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
      throw bytecode::CompileFailure{
          fmt::format("out of memory: cannot set aside {} bytes for a variable", size)};
    }
    next_address_ += capacity;
    chunks_.push_back({static_cast<std::byte*>(memory), 0, capacity});
  }
  Chunk& chunk = chunks_.back();
  chunk.used += size;
  return chunk.memory + chunk.used - size;
}

std::vector<std::span<std::byte>> Segment::used() const {
  std::vector<std::span<std::byte>> spans;
  for (const Chunk& chunk : chunks_) spans.emplace_back(chunk.memory, chunk.used);
  return spans;
}

void Segment::zero() {
  for (Chunk& chunk : chunks_) std::memset(chunk.memory, 0, chunk.used);
}

const runtime::String* StaticData::string(std::string_view text) {
  if (auto known = strings_.find(text); known != strings_.end()) return known->second;
  std::byte* memory = constant(sizeof(runtime::String) + text.size());
  char* characters = reinterpret_cast<char*>(memory + sizeof(runtime::String));
  std::ranges::copy(text, characters);
  const auto* string = new (memory)
      runtime::String{text.empty() ? nullptr : characters, static_cast<int64_t>(text.size())};
  strings_.emplace(string->view(), string);
  return string;
}

const runtime::Slice* StaticData::header(const std::byte* array, int64_t length) {
  const runtime::Slice slice{const_cast<std::byte*>(array), length, length};
  return &headers_.try_emplace({array, length}, slice).first->second;
}

std::byte* StaticData::variable(const Type* type) {
  if (type->size == 0) return const_cast<std::byte*>(runtime::kEmptyObject);
  return (type->has_pointers() ? scanned_ : plain_).allocate(type->size);
}

void StaticData::zero_variables() {
  scanned_.zero();
  plain_.zero();
}

}  // namespace minigo::codegen
