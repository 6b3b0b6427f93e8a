#include "tools/snapshot/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace minigo::snapshot {
namespace {

constexpr size_t kPageBytes = 4096;
// A shorter run of zeros is not worth a mapping of its own.
constexpr size_t kShortestZeroRun = 32 * kPageBytes;

struct Mapping {
  std::byte* start;
  size_t bytes;
  uint64_t offset;  // Of its content, from the header. Zero if it holds only zeros.
};

constexpr size_t kMostMappings = kPageBytes / sizeof(Mapping) - 1;

// The first page.
struct Header {
  void* root;
  size_t count;
  std::array<Mapping, kMostMappings> mappings;
};

// Pages that follow one another, and are all zero or all to be saved.
struct Run {
  std::span<std::byte> memory;
  bool is_saved;
};

void append(std::vector<Run>& runs, Run next) {
  Run* last = runs.empty() ? nullptr : &runs.back();
  if (last == nullptr || last->is_saved != next.is_saved ||
      last->memory.data() + last->memory.size() != next.memory.data()) {
    return runs.push_back(next);
  }
  last->memory = {last->memory.data(), last->memory.size() + next.memory.size()};
}

std::vector<Run> find_runs(const Regions& regions) {
  static constexpr std::array<std::byte, kPageBytes> kZeros{};
  std::vector<Run> exact;
  for (const std::span<std::byte> region : regions) {
    for (size_t offset = 0; offset < region.size(); offset += kPageBytes) {
      std::byte* page = region.data() + offset;
      append(exact, {{page, kPageBytes}, std::memcmp(page, kZeros.data(), kPageBytes) != 0});
    }
  }
  for (size_t shortest = kShortestZeroRun;; shortest *= 2) {
    std::vector<Run> merged;
    for (const Run& run : exact) {
      append(merged, {run.memory, run.is_saved || run.memory.size() < shortest});
    }
    if (merged.size() <= kMostMappings) return merged;
  }
}

bool map(const Mapping& mapping, int descriptor, uint64_t header_offset) {
  const bool is_saved = mapping.offset != 0;
  void* memory =
      mmap(mapping.start, mapping.bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_NORESERVE | (is_saved ? 0 : MAP_ANONYMOUS), is_saved ? descriptor : -1,
           is_saved ? static_cast<off_t>(header_offset + mapping.offset) : 0);
  if (memory != mapping.start && memory != MAP_FAILED) munmap(memory, mapping.bytes);
  return memory == mapping.start;
}

}  // namespace

std::string save_pages(Regions regions, void* root) {
  std::ranges::sort(regions, {}, &std::span<std::byte>::data);
  Header header{root};
  std::string file(kPageBytes, '\0');
  for (const auto [memory, is_saved] : find_runs(regions)) {
    header.mappings[header.count++] = {memory.data(), memory.size(), is_saved ? file.size() : 0};
    if (is_saved) file.append(reinterpret_cast<const char*>(memory.data()), memory.size());
  }
  std::memcpy(file.data(), &header, sizeof header);
  return file;
}

void* map_pages(int descriptor, uint64_t offset) {
  Header header{};
  if (pread(descriptor, &header, sizeof header, static_cast<off_t>(offset)) != sizeof header) {
    return nullptr;
  }
  for (size_t done = 0; done < header.count; ++done) {
    if (map(header.mappings[done], descriptor, offset)) continue;
    while (done-- > 0) munmap(header.mappings[done].start, header.mappings[done].bytes);
    return nullptr;
  }
  return header.root;
}

}  // namespace minigo::snapshot
