// Writes a session out as a Go program, for :save.
//
// Declarations go to the package level, and so do variables, since functions may use them. The
// statements of the inputs that finished make up main, in order.
#pragma once

#include <string>

#include "tools/repl/evaluator.h"

namespace minigo::tools::repl {

std::string saved_program(Evaluator& evaluator);

}  // namespace minigo::tools::repl
