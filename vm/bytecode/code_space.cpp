#include "vm/bytecode/code_space.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <new>

namespace minigo::bytecode {
namespace {

// A program can print a function's address, which under one seed must always be the same.
constexpr uintptr_t kBytecodeAddress = 0x40'0000'0000;
// A snapshot saves this table with the bytecode, so it needs a place that is free in every process.
constexpr uintptr_t kBytecodeOwnersAddress = 0x41'0000'0000;
// Near the executable, whose functions a short call can then reach.
constexpr uintptr_t kMachineCodeAddress = 0x7000'0000;

std::byte* reserve(uintptr_t preferred, size_t bytes, int sharing) {
  void* memory = mmap(reinterpret_cast<void*>(preferred), bytes, PROT_READ | PROT_WRITE,
                      sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory != MAP_FAILED ? static_cast<std::byte*>(memory) : nullptr;
}

size_t owner_table_bytes(size_t bytes) { return bytes / CodeRegion::kBlockBytes * sizeof(void*); }

}  // namespace

CodeRegion::CodeRegion(Use use, size_t bytes) {
  if (use == Use::Bytecode) {
    memory_ = writable_ = reserve(kBytecodeAddress, bytes, MAP_PRIVATE);
    if (memory_ == nullptr) throw std::bad_alloc();
  } else {
    memory_ = reserve(kMachineCodeAddress, bytes, MAP_SHARED);
    if (memory_ == nullptr) return;
    // Growing a shared mapping from no size at all makes a second view of the same pages.
    void* view = mremap(memory_, 0, bytes, MREMAP_MAYMOVE);
    if (view == MAP_FAILED || mprotect(memory_, bytes, PROT_READ | PROT_EXEC) != 0) {
      if (view != MAP_FAILED) munmap(view, bytes);
      munmap(memory_, bytes);
      return;
    }
    writable_ = static_cast<std::byte*>(view);
  }
  const uintptr_t table = use == Use::Bytecode ? kBytecodeOwnersAddress : 0;
  owners_ = reinterpret_cast<const Code**>(reserve(table, owner_table_bytes(bytes), MAP_PRIVATE));
  if (owners_ == nullptr) throw std::bad_alloc();
  size_ = bytes;
}

CodeRegion::~CodeRegion() {
  if (!is_usable()) return;
  if (writable_ != memory_) munmap(writable_, size_);
  munmap(memory_, size_);
  munmap(owners_, owner_table_bytes(size_));
}

std::vector<std::span<std::byte>> CodeRegion::mapped() const {
  return {{memory_, size_}, {reinterpret_cast<std::byte*>(owners_), owner_table_bytes(size_)}};
}

bool CodeRegion::add(Code& code, std::span<const std::byte> content) {
  // The address just after the last instruction must belong to the code too.
  const size_t blocks = content.size() / kBlockBytes + 1;
  if (blocks * kBlockBytes > size_ - used_) return false;
  code.start = memory_ + used_;
  code.bytes = content.size();
  std::ranges::copy(content, writable_ + used_);
  std::fill_n(owners_ + used_ / kBlockBytes, blocks, &code);
  used_ += blocks * kBlockBytes;
  return true;
}

// A program can do without machine code, but not without threads and a heap. So under `ulimit -v`
// the region, which is mapped twice, gets only a share of what is left when those have enough.
size_t CodeSpace::machine_code_bytes() {
  constexpr rlim_t kMegabyte = 1 << 20, kMost = 128 * kMegabyte, kEnough = 600 * kMegabyte;
  constexpr rlim_t kShare = 16;
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const rlim_t left = limit.rlim_cur - std::min(limit.rlim_cur, kEnough);
  return std::min(kMost, left / kShare / kMegabyte * kMegabyte);
}

}  // namespace minigo::bytecode
