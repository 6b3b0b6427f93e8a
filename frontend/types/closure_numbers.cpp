#include "frontend/types/closure_numbers.h"

#include "frontend/syntax/walk.h"
#include "frontend/types/dead_code.h"
#include "frontend/types/type_set.h"

namespace minigo::types {

using syntax::ExpressionId;
using syntax::StatementId;

bool ranges_over_function(const FileInfo& info, const syntax::ForRange& loop) {
  const Type* core = core_type(info.type_of(loop.range));
  return core != nullptr && core->is<Signature>();
}

void ClosureNumbers::add(const FileInfo& info, StatementId id) {
  const auto* loop = info.file.get_if<syntax::ForRange>(id);
  if (loop == nullptr || !ranges_over_function(info, *loop))
    return for_each_live_child(info, id, [&](auto child) { add(info, child); });
  // The body is made first, since the iterator takes it as an argument.
  ++counts_.range_bodies;
  by_node_[loop] = counts_;
  add_body(info, *loop);
  add(info, loop->range);
}

void ClosureNumbers::add(const FileInfo& info, ExpressionId id) {
  const auto* literal = info.file.get_if<syntax::FunctionLiteral>(id);
  if (literal == nullptr)
    return for_each_live_child(info, id, [&](auto child) { add(info, child); });
  ++counts_.literals;
  by_node_[literal] = counts_;
}

void ClosureNumbers::add_body(const FileInfo& info, const syntax::ForRange& loop) {
  for (const ExpressionId variable : info.file[loop.variables]) add(info, variable);
  add(info, loop.body);
}

ClosureCounts ClosureNumbers::at(const void* node) const {
  const auto found = by_node_.find(node);
  return found != by_node_.end() ? found->second : ClosureCounts{};
}

}  // namespace minigo::types
