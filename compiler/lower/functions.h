// How a function begins and ends: its parameters, its results and its returns.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void lower_declared(Body& body, const compiler::Declared& source);
void lower_literal(Body& body, const compiler::Literal& source);

// With no `values`, it returns the result variables.
void return_statement(Body& body, Expressions values);

// Ends a function whose statements have been lowered, and gives it its way on from a recovery.
void end_function(Body& body);

}  // namespace minigo::lower
