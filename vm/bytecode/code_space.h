// The memory that holds all of a program's code: one stretch for bytecode, and one for machine
// code.
//
// Frames record only return addresses, so whatever walks a stack must get from an address to its
// Code. Each starts on a block boundary and a table names each block's owner, which makes that one
// load and no lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/bytecode/code.h"

namespace minigo::bytecode {

class CodeRegion {
 public:
  enum class Use : uint8_t { Bytecode, MachineCode };
  static constexpr size_t kBlockBytes = 64;

  // It is empty for good if the system refuses executable memory.
  CodeRegion(Use use, size_t bytes);
  ~CodeRegion();
  CodeRegion(const CodeRegion&) = delete;
  CodeRegion& operator=(const CodeRegion&) = delete;

  bool is_usable() const { return size_ != 0; }

  // All the memory of a region of bytecode.
  std::vector<std::span<std::byte>> mapped() const;

  // Where the next `add` will put its code.
  CodeAddress next_start() const { return memory_ + used_; }

  // Copies in `content` and sets the `start` and `bytes` of `code`. False if there is no room. One
  // thread at a time.
  bool add(Code& code, std::span<const std::byte> content);

  bool contains(CodeAddress address) const { return offset_of(address) < size_; }

  const Code* code_at(CodeAddress address) const {
    return contains(address) ? owners_[offset_of(address) / kBlockBytes] : nullptr;
  }

 private:
  size_t offset_of(CodeAddress address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory_);
  }

  std::byte* memory_ = nullptr;
  // No mapping is both writable and executable: machine code is written through a second one.
  std::byte* writable_ = nullptr;
  const Code** owners_ = nullptr;
  size_t size_ = 0;
  size_t used_ = 0;
};

struct CodeSpace {
  static constexpr size_t kMaxInstructions = size_t{1} << 24;
  static size_t machine_code_bytes();

  // Null for an address that is in no function.
  const Code* code_at(CodeAddress address) const {
    const Code* code = bytecode.code_at(address);
    return code != nullptr ? code : machine_code.code_at(address);
  }

  const Function* function_at(CodeAddress address) const {
    const Code* code = code_at(address);
    return code != nullptr ? code->function : nullptr;
  }

  CodeRegion bytecode{CodeRegion::Use::Bytecode, kMaxInstructions * sizeof(Instruction)};
  CodeRegion machine_code{CodeRegion::Use::MachineCode, machine_code_bytes()};
};

}  // namespace minigo::bytecode
