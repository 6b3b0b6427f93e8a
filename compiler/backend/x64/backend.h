// The x86-64 back end. Nothing outside this folder knows the processor.
//
// It picks instruction forms in the IR itself (selection.h), gives each value a register or a place
// in the frame (allocator.h), and encodes the result with AsmJit (generator.cpp).
#pragma once

#include <memory>
#include <string>

#include "compiler/ir/function.h"
#include "vm/bytecode/code_space.h"
#include "vm/bytecode/machine_interface.h"

namespace minigo::x64 {

// Whether this processor has all that the code uses: AVX2, BMI2 and their generation.
bool is_supported();

const bytecode::MachineEntryPoints& entry_points();

// What machine code calls for a function that has none of its own.
bytecode::CodeAddress bytecode_entry();

struct Request {
  const bytecode::MachineLayout& layout;
  bytecode::CodeRegion& region;
  // If the function takes over a loop's call: the bytecode that it takes it from.
  const bytecode::Code* predecessor = nullptr;
  std::string* listing = nullptr;  // Gets the assembly language, if it is set.
};

// Null if there is no room. The function has no Closure or Captured, and is changed.
std::unique_ptr<bytecode::Code> generate(ir::Function& function, const Request& request);

}  // namespace minigo::x64
