// Comparisons and the logical operators. A condition becomes branches, and a bool is made of it
// only where one is needed.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

struct Fork {
  Fork operator!() const { return {if_not, if_so}; }

  BlockId if_so, if_not;
};

void branch_on(Body& body, ExpressionId condition, Fork fork);
Value truth_of(Body& body, ExpressionId binary);

void branch_on_comparison(Body& body, Operator operation, const Operand& left, const Operand& right,
                          Fork fork);
// The same for `left == right`, where the right side may be nil.
void branch_on_match(Body& body, const Operand& left, ExpressionId right, Fork fork);

// `left operation right`, for numbers, pointers or strings that are to be ordered.
ir::Test ordering_test(Body& body, Operator operation, const Operand& left, const Operand& right);

// Goes on in a new block if the test holds, and otherwise goes to `otherwise`.
void require(Body& body, ir::Test test, BlockId otherwise);

}  // namespace minigo::lower
