#include "frontend/packages/source_edits.h"

#include <algorithm>

#include "frontend/syntax/parser.h"

namespace minigo::packages {

SourceEdit edit_at_end(const syntax::File& file, const std::string& lines) {
  return {static_cast<uint32_t>(file.source().size()), '\n' + lines + '\n'};
}

void apply_edits(syntax::File& file, std::vector<SourceEdit> edits,
                 syntax::Diagnostics& diagnostics) {
  if (edits.empty()) return;
  std::ranges::stable_sort(edits, {}, &SourceEdit::offset);
  std::string source;
  size_t copied = 0;
  for (const SourceEdit& edit : edits) {
    source.append(file.source().substr(copied, edit.offset - copied)).append(edit.text);
    copied = edit.offset + edit.removed;
  }
  source += file.source().substr(copied);
  if (const auto edited = syntax::parse_file(file.name(), source, diagnostics)) file = *edited;
}

}  // namespace minigo::packages
