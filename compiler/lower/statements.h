// The choice among statements, and the simple flow of control.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void lower_statement(Body& body, StatementId id);  // Which may be None.
void lower_statements(Body& body, syntax::StatementList list);

// A break, a continue, a goto, or a return whose results are set.
void take_exit(Body& body, Exit exit);

}  // namespace minigo::lower
