#include "vm/bytecode/code_space.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace minigo::bytecode {

CodeSpace::CodeSpace() {
  // A program can print a function's address, which under one seed must always be the same.
  constexpr uintptr_t kPreferredAddress = 0x40'0000'0000;
  void* memory = mmap(reinterpret_cast<void*>(kPreferredAddress), kReservedBytes,
                      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  code_ = static_cast<Instruction*>(memory);
  owners_ = reinterpret_cast<const Function**>(code_ + kMaxInstructions);
}

CodeSpace::~CodeSpace() { munmap(code_, kReservedBytes); }

const Instruction* CodeSpace::add(const Function& function, std::span<const Instruction> code) {
  size_t blocks = code.size() / kBlockInstructions + 1;
  if ((used_blocks_ + blocks) * kBlockInstructions > kMaxInstructions) return nullptr;
  Instruction* start = code_ + used_blocks_ * kBlockInstructions;
  std::copy(code.begin(), code.end(), start);
  std::fill_n(owners_ + used_blocks_, blocks, &function);
  used_blocks_ += blocks;
  return start;
}

}  // namespace minigo::bytecode
