// A File while it is being built.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"

namespace minigo::syntax {

template <typename Element>
using Growable = std::vector<Element>;

struct FileStorage : Tables<Growable> {
  // Starts with the source, its line table and the nodes that the None ids stand for.
  FileStorage(std::string_view name, std::string_view source);

  Text add_text(std::string_view text);
  // Packs a copy of the tables into a blob.
  File pack() const;

  FileRoot root;
};

}  // namespace minigo::syntax
