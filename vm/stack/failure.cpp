#include "vm/stack/failure.h"

#include <memory>
#include <stdexcept>

#include "vm/bytecode/program.h"

namespace minigo::vm {

bytecode::Words fail(Failure failure) {
  return {reinterpret_cast<uint64_t>(new Failure(std::move(failure))), bytecode::Words::kFailed};
}

Failure take_failure(uint64_t first_word) {
  return std::move(*std::unique_ptr<Failure>(reinterpret_cast<Failure*>(first_word)));
}

Failure current_failure() {
  try {
    throw;
  } catch (Failure& thrown) {
    return std::move(thrown);
  } catch (bytecode::CompileFailure& thrown) {
    return {Failure::Kind::NotCompiled, std::move(thrown.message)};
  } catch (const std::bad_alloc&) {
  } catch (const std::length_error&) {
  }
  return {Failure::Kind::OutOfMemory};
}

void throw_nil_dereference() { throw Failure{Failure::Kind::NilDereference}; }

void throw_out_of_memory() { throw Failure{Failure::Kind::OutOfMemory}; }

}  // namespace minigo::vm
