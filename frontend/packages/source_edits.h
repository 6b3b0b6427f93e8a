// Changes a file's text and parses it again. No edit may add a line before the end of the file, so
// that tracebacks still name the lines that the user wrote.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::packages {

struct SourceEdit {
  uint32_t offset = 0;
  std::string text;
  size_t removed = 0;  // How many bytes the text stands in for.
};

SourceEdit edit_at_end(const syntax::File& file, const std::string& lines);

// Edits at one offset keep their order. Leaves the file as it was if it reports anything.
void apply_edits(syntax::File& file, std::vector<SourceEdit> edits,
                 syntax::Diagnostics& diagnostics);

}  // namespace minigo::packages
