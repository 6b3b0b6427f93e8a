// What :doc says of a name, as the session sees it.
#pragma once

#include <string>

#include "tools/doc/doc.h"
#include "tools/repl/evaluator.h"

namespace minigo::tools::repl {

// `subject` is something that was declared at the prompt, a package by its name or its path, or a
// member of either, or of any value. The package need not have been imported.
Documentation find_documentation(const Evaluator::View& view, const std::string& subject);

}  // namespace minigo::tools::repl
