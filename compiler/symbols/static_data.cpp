#include "compiler/symbols/static_data.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "runtime/types/empty_object.h"
#include "vm/bytecode/program.h"

namespace minigo::compiler {
namespace {

constexpr size_t kChunkBytes = 256 * 1024;  // Pages cost nothing until they are touched.
// An instruction of machine code can hold an address below 2 GB. Large variables lie further off.
constexpr uintptr_t kFirstAddress = 0x5800'0000, kSegmentSpacing = 0x800'0000;
constexpr uintptr_t kFirstLargeAddress = 0x60'0000'0000, kLargeSegmentSpacing = 0x20'0000'0000;
constexpr size_t kLargeBytes = size_t{16} << 20;

}  // namespace

Segment::Segment(int number)
    : next_address_(kFirstAddress + number * kSegmentSpacing),
      next_large_address_(kFirstLargeAddress + number * kLargeSegmentSpacing) {}

Segment::~Segment() {
  for (const Chunk& chunk : chunks_) munmap(chunk.memory, chunk.capacity);
}

std::byte* Segment::allocate(size_t size) {
  size = bytecode::round_to_slots(std::max<int64_t>(static_cast<int64_t>(size), 1));
  if (chunks_.empty() || chunks_.back().capacity - chunks_.back().used < size) {
    const size_t capacity = (size + kChunkBytes - 1) / kChunkBytes * kChunkBytes;
    uintptr_t& address = capacity < kLargeBytes ? next_address_ : next_large_address_;
    void* memory = mmap(reinterpret_cast<void*>(address), capacity, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
      throw bytecode::CompileFailure{
          fmt::format("out of memory: cannot set aside {} bytes for a variable", size)};
    }
    address += capacity;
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

std::vector<std::span<std::byte>> Segment::mapped() const {
  std::vector<std::span<std::byte>> spans;
  for (const Chunk& chunk : chunks_) spans.emplace_back(chunk.memory, chunk.capacity);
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

const void* StaticData::shared_constant(std::string_view bytes) {
  // A string's bytes follow its header, and so are aligned for any type.
  return bytes.empty() ? static_cast<const void*>(runtime::kEmptyObject) : string(bytes)->data;
}

std::byte* StaticData::variable(const runtime::Type* type) {
  if (type->size == 0) return const_cast<std::byte*>(runtime::kEmptyObject);
  return (type->has_pointers() ? scanned_ : plain_).allocate(type->size);
}

std::vector<std::span<std::byte>> StaticData::mapped() const {
  std::vector<std::span<std::byte>> spans;
  for (const Segment* segment : {&constants_, &scanned_, &plain_}) {
    std::ranges::copy(segment->mapped(), std::back_inserter(spans));
  }
  return spans;
}

void StaticData::zero_variables() {
  scanned_.zero();
  plain_.zero();
}

}  // namespace minigo::compiler
