// The `go` and `defer` statements, which set a call aside.
//
// A function's deferred calls are a list, newest first, of records of two words: the next record,
// and a func(). Its returns make the calls themselves. After a panic the VM does, and finds the
// list in the frame's first fixed register. The records are ordinary allocations, so escape
// analysis keeps them off the heap unless they are made in a loop.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void go_statement(Body& body, StatementId id, ExpressionId call);
void defer_statement(Body& body, StatementId id, ExpressionId call);

// Gives the function its list. That `is_shared` if the body of a range over a function adds to it.
void begin_deferring(Body& body, bool is_shared);
void run_deferred_calls(Body& body);

void lower_builtin_caller(Body& body, const compiler::BuiltinCaller& source);
void lower_deferred_caller(Body& body, const compiler::DeferredCaller& source);

}  // namespace minigo::lower
