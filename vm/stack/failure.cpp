#include "vm/stack/failure.h"

namespace minigo::vm {

void throw_nil_dereference() { throw Failure{Failure::Kind::NilDereference, {}}; }

void throw_out_of_memory() { throw Failure{Failure::Kind::OutOfMemory, {}}; }

}  // namespace minigo::vm
