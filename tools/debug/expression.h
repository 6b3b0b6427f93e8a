// A Go expression that the user has typed. Evaluating one only reads the program's memory, so it
// may call no function but len, cap, min and max.
#pragma once

#include <string_view>

#include "frontend/syntax/ast.h"
#include "tools/debug/names.h"

namespace minigo::tools::debug {

class Expression {
 public:
  // Both throw Error.
  explicit Expression(std::string_view text);
  Value evaluate(const Names& names) const;

 private:
  syntax::File file_;
  syntax::ExpressionId root_{};
};

}  // namespace minigo::tools::debug
