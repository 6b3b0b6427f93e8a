// `//go:linkname local symbol` makes a function or a variable the same as another package's.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"

namespace minigo::syntax {

struct Linkname {
  Position position;
  std::string_view local;
  std::string_view symbol;  // Such as "net/url.(*URL).setPath". Empty if it names none.
};

std::vector<Linkname> linknames_of(const File& file);

}  // namespace minigo::syntax
