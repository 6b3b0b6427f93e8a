// Index and slice expressions.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

constexpr int64_t kNoLimit = -1;

// What indexing a value gives.
struct Indexing {
  Mode mode = Mode::Invalid;
  const Type* element = nullptr;
  const Type* key = nullptr;  // Of a map.
  int64_t length = kNoLimit;
};

Indexing indexing_of(const Operand& x, const Type* underlying) {
  if (is_string(underlying)) {
    const bool is_known = x.is_constant() && !x.value.is_unknown();
    return {Mode::Value, byte_type(), nullptr,
            is_known ? static_cast<int64_t>(x.value.string_length()) : kNoLimit};
  }
  if (const auto* slice = underlying->as<Slice>()) return {Mode::Variable, slice->element};
  if (const auto* map = underlying->as<Map>()) return {Mode::MapIndex, map->element, map->key};
  const auto* pointer = underlying->as<Pointer>();
  const auto* array = (pointer != nullptr ? pointer->element : underlying)->under<Array>();
  if (array == nullptr) return {};
  return {pointer != nullptr || x.mode == Mode::Variable ? Mode::Variable : Mode::Value,
          array->element, nullptr, array->length};
}

// For a type parameter, what holds for every term.
Indexing indexing_of(const Operand& x) {
  Indexing shared;
  const bool all_agree = all_underlying(x.type, [&](const Type* underlying) {
    const Indexing own = indexing_of(x, underlying);
    if (own.mode == Mode::Invalid) return false;
    if (shared.mode == Mode::Invalid) shared = own;
    if ((own.key == nullptr) != (shared.key == nullptr)) return false;
    if (own.mode == Mode::Value) shared.mode = Mode::Value;
    if (own.length != kNoLimit && (shared.length == kNoLimit || own.length < shared.length))
      shared.length = own.length;
    return identical(own.element, shared.element) &&
           (own.key == nullptr || identical(own.key, shared.key));
  });
  return all_agree ? shared : Indexing();
}

// A pointer is indexed and sliced through the array that it points to.
bool require_complete_element(Environment& env, const Type* type) {
  const auto* pointer = type->under<Pointer>();
  if (pointer == nullptr || is_valid(pointer->element->underlying())) return true;
  require_complete(env, pointer->element);
  return false;
}

Operand check_element(Environment& env, const Operand& x, ExpressionId id, Expressions indices) {
  const Indexing indexing = indexing_of(x);
  if (indexing.mode == Mode::Invalid) {
    if (require_complete_element(env, x.type))
      env.error(env.file[id].position, "cannot index {}", x);
    use(env, indices);
    return {};
  }
  if (indices.size() > 1) env.error(indices[1], "invalid operation: more than one index");
  if (indexing.key != nullptr) {
    Operand key = check_value(env, indices.front());
    assign(env, key, indexing.key, "map index");
  } else {
    check_index_value(env, indices.front(), indexing.length);
  }
  set_final_type(env, x.id, default_type(x.type));
  return {indexing.mode, indexing.element};
}

// The type of a slice of `x`, and the greatest bound that it allows.
std::pair<const Type*, int64_t> slicing_of(Environment& env, const Operand& x,
                                           const syntax::SliceExpression& node) {
  const auto refuse = [](Failure) { return std::pair(invalid_type(), kNoLimit); };
  const Type* core = core_string_type(x.type);
  if (core == nullptr) {
    Explanation why = env.explanation();
    core_type(x.type, &why);
    if (!type_set_of(x.type)->has_terms()) why.text = env.text("no specific type in {}", x.type);
    return refuse(env.error(x, "cannot slice {}: {}", x, why.text));
  }
  const Indexing indexing = indexing_of(x, core);
  if (indexing.mode == Mode::Invalid || indexing.key != nullptr) {
    return refuse(require_complete_element(env, x.type) ? env.error(x, "cannot slice {}", x)
                                                        : Failure());
  }
  if (is_string(core) && node.max != ExpressionId::None)
    return refuse(env.error(node.max, "invalid operation: 3-index slice of string"));
  if (is_string(core) || core->is<Slice>()) return {default_type(x.type), indexing.length};
  if (indexing.mode != Mode::Variable)
    return refuse(env.error(x, "cannot slice unaddressable value {}", x));
  if (core->is<Array>()) note_address_taken(env, x.id);
  return {env.context.slice_of(indexing.element), indexing.length};
}

}  // namespace

bool require_index(Environment& env, Operand& x, std::string_view what, bool may_be_negative) {
  if (!convert_implicitly(env, x, basic_type(BasicKind::Int))) return false;
  if (!all_have_flags(x.type, kInteger))
    return env.error(x, "invalid argument: {} {} must be integer", what, x);
  if (!x.is_constant() || x.value.is_unknown()) return true;
  if (!may_be_negative && x.value.sign() < 0)
    return env.error(x, "invalid argument: {} {} must not be negative", what, x);
  return x.value.to_int64().has_value() ||
         env.error(x, "invalid argument: {} {} overflows int", what, x);
}

std::optional<int64_t> check_index_value(Environment& env, ExpressionId id, int64_t limit) {
  Operand x = check_value(env, id);
  if (!require_index(env, x, "index", false)) return std::nullopt;
  if (!x.is_constant()) return kUnknownIndex;
  const std::optional<int64_t> index = x.value.to_int64();
  if (!index || limit < 0 || *index < limit) return index;
  env.error(x, "invalid argument: index {} out of bounds [0:{}]", *index, limit);
  return std::nullopt;
}

Operand check_index(Environment& env, ExpressionId id) {
  const auto& node = env.file.get<syntax::Index>(id);
  Operand x = check_any(env, node.operand);
  if (x.mode == Mode::Type) return {Mode::Type, instantiate_type(env, x.type, node, id)};
  if (is_generic_function(x)) return instantiate_function(env, x, node, id);
  if (x.mode == Mode::Builtin) x = env.error(env.file[id].position, "cannot index {}", x);
  if (require_value(env, x) && is_valid(x.type->underlying()))
    return check_element(env, x, id, env.file[node.indices]);
  use(env, env.file[node.indices]);
  return {};
}

Operand check_slice(Environment& env, const syntax::SliceExpression& node) {
  const ExpressionId bounds[] = {node.low, node.high, node.max};
  const Operand x = check_value(env, node.operand);
  const auto [type, length] = x.valid() && is_valid(x.type->underlying())
                                  ? slicing_of(env, x, node)
                                  : std::pair(invalid_type(), kNoLimit);
  if (!is_valid(type)) {
    use(env, bounds);
    return {};
  }
  set_final_type(env, x.id, type);
  int64_t greatest = 0;
  bool is_ordered = true;
  for (const ExpressionId id : bounds) {
    if (id == ExpressionId::None) continue;
    const bool has_limit = length != kNoLimit && length < INT64_MAX;
    const int64_t bound =
        check_index_value(env, id, has_limit ? length + 1 : kNoLimit).value_or(kUnknownIndex);
    if (bound != kUnknownIndex && bound < greatest && is_ordered)
      is_ordered = env.error(id, "invalid slice indices: {} < {}", bound, greatest);
    greatest = std::max(greatest, bound);
  }
  return {Mode::Value, type};
}

}  // namespace minigo::types
