// Go's compiler drops code that plainly never runs before it numbers closures: the parts of a
// constant, a branch that a constant rules out, and what follows a return.
#pragma once

#include "frontend/syntax/walk.h"
#include "frontend/types/info.h"

namespace minigo::types {

// As syntax::for_each_child, without that code.
void for_each_live_child(const FileInfo& info, syntax::ExpressionId id, syntax::ChildVisitor visit);
void for_each_live_child(const FileInfo& info, syntax::StatementId id, syntax::ChildVisitor visit);

}  // namespace minigo::types
