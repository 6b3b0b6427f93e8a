// An input's source text as a saved program must have it: with the program's names for things, and
// with `_` for each local variable that is never used, which only the prompt allows.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/repl/saved_names.h"

namespace minigo::tools::repl {

class SavedSource {
 public:
  SavedSource(const types::FileInfo& info, SavedNames& names);

  // Between two offsets of the source.
  std::string text(uint32_t start, uint32_t end) const;

 private:
  struct Edit {
    size_t length = 0;                     // Of the source that it replaces.
    const types::Object* named = nullptr;  // If there is one, its name is the new text.
    std::string_view text;
  };

  void note_edits(syntax::ExpressionId id);
  void note_edits(syntax::StatementId id);
  void note_edits(syntax::DeclarationId id);
  void assign_if_nothing_is_new(syntax::ExpressionList names);
  void drop_if_unused(const syntax::TypeSwitch& node);
  uint32_t define_sign_after(syntax::ExpressionId name) const;

  const types::FileInfo& info_;
  const syntax::File& file_;
  SavedNames& names_;
  std::map<uint32_t, Edit> edits_;  // By offset.
};

}  // namespace minigo::tools::repl
