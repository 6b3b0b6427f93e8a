// Visits the children of a node without naming every kind of node.
//
//   for_each_child(file, id, [&](auto child) { walk(child); });
//
// The callback is called with each ExpressionId and StatementId directly under the node, in source
// order, and never with None. Declared names, selected names and labels count as children. The
// children of a DeclarationStatement are those of its declarations.
#pragma once

#include "frontend/syntax/ast.h"

namespace minigo::syntax {

// Borrows a callback for the length of one call, so that the walk itself is not a template.
class ChildVisitor {
 public:
  template <typename Callback>
  ChildVisitor(const Callback& callback)
      : callback_(&callback),
        on_expression_(&invoke<Callback, ExpressionId>),
        on_statement_(&invoke<Callback, StatementId>) {}

  void operator()(ExpressionId id) const { on_expression_(callback_, id); }
  void operator()(StatementId id) const { on_statement_(callback_, id); }

 private:
  template <typename Callback, typename Id>
  static void invoke(const void* callback, Id id) {
    (*static_cast<const Callback*>(callback))(id);
  }

  const void* callback_;
  void (*on_expression_)(const void*, ExpressionId);
  void (*on_statement_)(const void*, StatementId);
};

void for_each_child(const File& file, ExpressionId id, ChildVisitor visitor);
void for_each_child(const File& file, StatementId id, ChildVisitor visitor);
void for_each_child(const File& file, DeclarationId id, ChildVisitor visitor);

}  // namespace minigo::syntax
