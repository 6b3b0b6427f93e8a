#include "vm/stack/execution_context.h"

#include <algorithm>

#include "vm/stack/failure.h"

namespace minigo::vm {

void ExecutionContext::compile(const bytecode::Function& function) const {
  try {
    program_.compile(function);
  } catch (const bytecode::CompileFailure& failure) {
    throw Failure{Failure::Kind::NotCompiled, failure.message};
  }
}

size_t ExecutionContext::set_max_stack_bytes(size_t bytes) {
  // Offsets in a stack have 32 bits. Go has a ceiling of its own at about the same size.
  constexpr size_t kCeiling = 2'000'000'000;
  return max_stack_bytes_.exchange(std::min(bytes, kCeiling));
}

}  // namespace minigo::vm
