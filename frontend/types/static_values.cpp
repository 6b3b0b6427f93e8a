#include "frontend/types/static_values.h"

#include <algorithm>

namespace minigo::types {
namespace {

using syntax::ExpressionId;

// A variable, or a field or a constant element of one.
bool has_fixed_address(const FileInfo& info, ExpressionId expression) {
  const ExpressionId id = info.file.unparenthesized(expression);
  if (const auto* index = info.file.get_if<syntax::Index>(id)) {
    return info.type_of(index->operand)->underlying()->is<Array>() &&
           info.constant_of(info.file[index->indices][0]) != nullptr &&
           has_fixed_address(info, index->operand);
  }
  if (const Selection* selection = info.selection_of(id)) {
    return !selection->indirect &&
           has_fixed_address(info, info.file.get<syntax::Selector>(id).operand);
  }
  return info.object_of(id) != nullptr;
}

}  // namespace

bool is_static(const FileInfo& info, ExpressionId expression) {
  const syntax::File& file = info.file;
  const Mode mode = info.mode_of(expression);
  if (mode == Mode::Constant || mode == Mode::Nil) return true;
  const ExpressionId id = file.unparenthesized(expression);
  const auto are_static = [&](syntax::ExpressionList list) {
    return std::ranges::all_of(file[list],
                               [&](ExpressionId each) { return is_static(info, each); });
  };
  if (const auto* literal = file.get_if<syntax::CompositeLiteral>(id)) {
    return !info.type_of(id)->underlying()->is<Map>() && are_static(literal->elements);
  }
  // Outside a map, a key is a field or a constant.
  if (const auto* pair = file.get_if<syntax::KeyValue>(id)) return is_static(info, pair->value);
  if (const auto* call = file.get_if<syntax::Call>(id)) {
    return info.mode_of(call->function) == Mode::Type && are_static(call->arguments);
  }
  if (const auto* unary = file.get_if<syntax::Unary>(id)) {
    return unary->operation == syntax::Operator::Address &&
           (has_fixed_address(info, unary->operand) || is_static(info, unary->operand));
  }
  const Object* object = info.selection_of(id) == nullptr ? info.object_of(id) : nullptr;
  return file.get_if<syntax::FunctionLiteral>(id) != nullptr ||
         (object != nullptr && object->is<Function>());
}

}  // namespace minigo::types
