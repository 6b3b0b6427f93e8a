// Questions about a stretch of checked syntax that must be answered before its code is generated.
#pragma once

#include <vector>

#include "frontend/types/info.h"

namespace minigo::lower {

// A way out of a statement: a branch to `target`, or a return if that is None.
struct Exit {
  syntax::BranchKind kind{};
  syntax::StatementId target{};

  bool is_return() const { return target == syntax::StatementId::None; }
  friend bool operator==(const Exit&, const Exit&) = default;
};

// These leave out the bodies of function literals, which are functions of their own.
bool defers(const types::FileInfo& info, syntax::StatementId statement);
std::vector<Exit> exits_from(const types::FileInfo& info, syntax::StatementId statement);
// The loops that range over a function, nested ones too.
std::vector<syntax::StatementId> function_ranges(const types::FileInfo& info,
                                                 syntax::StatementId statement);

// The local variables that `statement` uses but does not declare, in order of first use.
std::vector<types::Variable*> free_variables(const types::FileInfo& info,
                                             syntax::StatementId statement);

// Whether an assignment in `statement`, or in a function literal in it, mentions `variable` on its
// left side.
bool may_assign(const types::FileInfo& info, syntax::StatementId statement,
                const types::Variable* variable);

// Whether evaluating `expression` calls a function, built-in or not, or receives from a channel.
bool calls_or_receives(const types::FileInfo& info, syntax::ExpressionId expression);
bool has_function_literal(const syntax::File& file, syntax::ExpressionId expression);

// Reads only syntax, so a library function need not be checked just to find that it is large.
// It stops counting soon after `limit`.
int count_nodes(const syntax::File& file, syntax::StatementId statement, int limit);

}  // namespace minigo::lower
