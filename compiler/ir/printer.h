// The IR as text, for `minigo disasm --ir` and for the verifier's complaints.
#pragma once

#include <string>

#include "compiler/ir/function.h"

namespace minigo::ir {

// "v7 int = Add v3, 1"
std::string describe(const Function& function, Value value);

std::string print(const Function& function);

}  // namespace minigo::ir
