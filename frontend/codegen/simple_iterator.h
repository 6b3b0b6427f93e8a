// Recognises the iterators that a range loop can be merged with, such as this:
//
//   func Values(s []E) iter.Seq[E] {
//     return func(yield func(E) bool) {
//       for _, e := range s {
//         if !yield(e) { return }
//       }
//     }
//   }
//
// The function only returns a literal, the literal calls `yield` in one place and does nothing else
// with it, and once `yield` says false nothing more is run. So the loop's body can stand in for
// that call, and leave by plain jumps.
#pragma once

#include <optional>

#include "frontend/types/info.h"

namespace minigo::codegen {

struct SimpleIterator {
  syntax::ExpressionId literal{};
  syntax::ExpressionId yield_call{};
  syntax::StatementId yielding_statement{};  // The `if` or `for` whose condition makes that call.
};

// The literal that a function's `body` returns, if that is all that it does. It reads only syntax.
syntax::ExpressionId returned_literal(const syntax::File& file, syntax::StatementId body);

std::optional<SimpleIterator> as_simple_iterator(const types::FileInfo& info,
                                                 syntax::ExpressionId literal);

}  // namespace minigo::codegen
