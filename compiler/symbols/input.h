// One input typed at a prompt, as the code generator is given it.
#pragma once

#include <set>

#include "frontend/types/info.h"

namespace minigo::compiler {

struct Input {
  types::Fragment fragment;
  // Each value of these expression statements goes to `presenter`, a function of the library that
  // takes the expression's text, its type's text, and the value as an `any`.
  std::set<syntax::StatementId> shown;
  types::Function* presenter = nullptr;
};

}  // namespace minigo::compiler
