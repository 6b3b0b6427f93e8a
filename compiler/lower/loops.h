// Loops.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void for_statement(Body& body, StatementId id, const syntax::For& loop);
void range_statement(Body& body, StatementId id, const syntax::ForRange& loop);

// Sets the iteration variables, and runs the body up to where `continue` goes.
void range_iteration(Body& body, StatementId id, Operands values);

}  // namespace minigo::lower
