// Send, receive and select. A value that is split travels in the call area, so the runtime copies
// it straight from one goroutine's frame to another's.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// These two give the value, and whether it was sent.
Operands receive(Body& body, const Operand& channel);
Operands receive_expression(Body& body, ExpressionId id, const syntax::Unary& unary);

void send_statement(Body& body, StatementId id, const syntax::Send& send);
void select_statement(Body& body, StatementId id, const syntax::Select& select);

}  // namespace minigo::lower
