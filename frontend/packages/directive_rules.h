// Where Go's compiler allows each `//go:` directive. Those of go:embed are in embedded_files.h.
#pragma once

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::packages {

// Some directives are kept for Go's own source, which is what `is_standard` says the file is of.
void check_directives(const syntax::File& file, bool is_standard, syntax::Diagnostics& diagnostics);

}  // namespace minigo::packages
