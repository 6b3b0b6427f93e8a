// Composite literals.
#include <algorithm>
#include <unordered_set>

#include "frontend/types/check.h"
#include "frontend/types/lookup.h"

namespace minigo::types {
namespace {

// An element or a key, which may be a composite literal that leaves its type out.
Operand check_element(Environment& env, ExpressionId id, const Type* type, Purpose purpose) {
  Operand x = env.file.get_if<syntax::CompositeLiteral>(id) != nullptr
                  ? record(env, id, check_composite_literal(env, id, type))
                  : check_value(env, id);
  return assign(env, x, type, purpose) ? x : Operand();
}

// A key may be a field's name, so it is left alone if it is any name.
void use_elements(Environment& env, Expressions elements) {
  for (ExpressionId id : elements) {
    if (const auto* pair = env.file.get_if<syntax::KeyValue>(id)) {
      if (env.file.name_of(pair->key).empty()) use_elements(env, Expressions(&pair->key, 1));
      id = pair->value;
    }
    if (env.file.get_if<syntax::CompositeLiteral>(id) != nullptr) {
      check_composite_literal(env, id, invalid_type());
    } else {
      use(env, id);
    }
  }
}

class StructLiteral {
 public:
  StructLiteral(Environment& env, const Type* type, const Struct* structure)
      : env_(env), type_(type), fields_(structure->fields) {}

  void check(const syntax::CompositeLiteral& node) {
    const Expressions elements = env_.file[node.elements];
    if (elements.empty()) return;
    const bool is_keyed = env_.file.get_if<syntax::KeyValue>(elements.front()) != nullptr;
    for (size_t i = 0; i < elements.size(); ++i) {
      const auto* pair = env_.file.get_if<syntax::KeyValue>(elements[i]);
      if ((pair != nullptr) != is_keyed) {
        env_.error(elements[i], "mixture of field:value and value elements in struct literal");
        use_elements(env_, elements.subspan(i, 1));
      } else if (is_keyed) {
        check_keyed(elements[i], *pair);
      } else if (i < fields_.size()) {
        check_positional(elements[i], fields_[i]);
      } else {
        env_.error(elements[i], "too many values in struct literal of type {}", type_);
        return use_elements(env_, elements.subspan(i));
      }
    }
    if (!is_keyed && elements.size() < fields_.size())
      env_.error(node.right_brace, "too few values in struct literal of type {}", type_);
  }

 private:
  void check_positional(ExpressionId id, const Variable* field) {
    Operand x = check_value(env_, id);
    if (!field->exported() && field->package != env_.package) {
      env_.error(id, "implicit assignment to unexported field {} in struct literal of type {}",
                 field->name, type_);
    } else {
      assign(env_, x, field->type, "struct literal");
    }
  }

  void check_keyed(ExpressionId id, const syntax::KeyValue& pair) {
    Operand x = check_value(env_, pair.value);
    const std::string_view name = env_.file.name_of(pair.key);
    if (name.empty()) {
      env_.error(id, "invalid field name {} in struct literal", pair.key);
      return;
    }
    const std::optional<size_t> index = find_field(name);
    if (!index) return report_unknown_field(pair.key, name);
    env_.info.edit(pair.key).object = fields_[*index];
    env_.info.edit(id).element_index = static_cast<int64_t>(*index);
    assign(env_, x, fields_[*index]->type, "struct literal");
    given_.resize(fields_.size());
    if (given_[*index]) env_.error(id, "duplicate field name {} in struct literal", name);
    given_[*index] = true;
  }

  // Fields are mostly given in order, so the search starts after the one found last.
  std::optional<size_t> find_field(std::string_view name) {
    for (size_t tried = 0; tried < fields_.size() && name != "_"; ++tried) {
      const size_t index = next_++ % fields_.size();
      if (fields_[index]->has_name(env_.package, name)) return index;
    }
    return std::nullopt;
  }

  void report_unknown_field(ExpressionId key, std::string_view name) {
    const Member member = lookup_similar_member(type_, false, name);
    const Variable* similar = member.path.size() == 1 ? member.field() : nullptr;
    const bool is_hidden =
        similar != nullptr && !similar->exported() && similar->package != env_.package;
    if (is_hidden && similar->name == name) {
      env_.error(key, "cannot refer to unexported field {} in struct literal of type {}", name,
                 type_);
    } else if (similar == nullptr || (is_hidden && !is_exported(name))) {
      env_.error(key, "unknown field {} in struct literal of type {}", name, type_);
    } else {
      env_.error(key, "unknown field {} in struct literal of type {}, but does have {}{}", name,
                 type_, is_hidden ? "unexported " : "", similar->name);
    }
  }

  Environment& env_;
  const Type* type_;
  const std::vector<Variable*>& fields_;
  std::vector<bool> given_;
  size_t next_ = 0;
};

std::optional<int64_t> check_element_key(Environment& env, ExpressionId key, int64_t length) {
  const std::optional<int64_t> index = check_index_value(env, key, length);
  if (index != kUnknownIndex) return index;
  env.error(key, "index {} must be integer constant", key);
  return std::nullopt;
}

// `length` is negative unless it is fixed. Returns the length that the elements need.
int64_t check_sequence(Environment& env, Expressions elements, const Type* type, int64_t length) {
  const bool has_keys = std::ranges::any_of(
      elements, [&](ExpressionId id) { return env.file.get_if<syntax::KeyValue>(id) != nullptr; });
  std::unordered_set<int64_t> given;
  int64_t next = 0;
  int64_t needed = 0;
  for (const ExpressionId id : elements) {
    const auto* pair = env.file.get_if<syntax::KeyValue>(id);
    std::optional<int64_t> index = next;
    if (pair != nullptr) {
      index = check_element_key(env, pair->key, length);
      env.info.edit(id).element_index = next = index.value_or(next);
    } else if (length >= 0 && next >= length) {
      env.error(id, "index {} is out of bounds (>= {})", next, length);
      index.reset();
    }
    if (has_keys && index && !given.insert(*index).second)
      env.error(id, "duplicate index {} in array or slice literal", *index);
    if (next < INT64_MAX) ++next;
    needed = std::max(needed, next);
    check_element(env, pair != nullptr ? pair->value : id, type, "array or slice literal");
  }
  return needed;
}

void check_map(Environment& env, Expressions elements, const Map* type) {
  ConstantSet keys;
  for (const ExpressionId& id : elements) {
    const auto* pair = env.file.get_if<syntax::KeyValue>(id);
    if (pair == nullptr) {
      env.error(id, "missing key in map literal");
      use_elements(env, Expressions(&id, 1));
      continue;
    }
    const Operand key = check_element(env, pair->key, type->key, "map literal");
    if (keys.add(key) != ExpressionId::None)
      env.error(key, "duplicate key {} in map literal", key.value.short_string());
    check_element(env, pair->value, key.valid() ? type->element : invalid_type(), "map literal");
  }
}

// `[...]T{}`
Operand check_counted_array(Environment& env, const syntax::CompositeLiteral& node,
                            const syntax::ArrayType& written) {
  const Type* element = check_variable_type(env, written.element);
  const int64_t length = check_sequence(env, env.file[node.elements], element, -1);
  return {Mode::Value, record_type(env, node.type, env.context.array_of(element, length))};
}

// `base` is `type`, or its element if the literal stands for `&T{}`.
Operand check_elements(Environment& env, ExpressionId id, const Type* type, const Type* base) {
  const auto& node = env.file.get<syntax::CompositeLiteral>(id);
  const Expressions elements = env.file[node.elements];
  const Type* core = core_type(base);
  if (core == nullptr) core = base;
  if (const auto* structure = core->as<Struct>()) {
    StructLiteral(env, base, structure).check(node);
  } else if (const auto* array = core->as<Array>()) {
    check_sequence(env, elements, array->element, array->length);
  } else if (const auto* slice = core->as<Slice>()) {
    check_sequence(env, elements, slice->element, -1);
  } else if (const auto* map = core->as<Map>()) {
    check_map(env, elements, map);
  } else {
    use_elements(env, elements);
    if (!is_valid(core)) {
      require_complete(env, base);
      return {};
    }
    return env.error(id, "invalid composite literal{} type {}{}",
                     node.type == ExpressionId::None ? " element" : "", type,
                     is_type_parameter(core) ? " (no common underlying type)" : "");
  }
  return {Mode::Value, type};
}

}  // namespace

Operand check_composite_literal(Environment& env, ExpressionId id, const Type* elided) {
  const auto& node = env.file.get<syntax::CompositeLiteral>(id);
  if (const auto* array = env.file.get_if<syntax::ArrayType>(node.type);
      array != nullptr && array->length == ExpressionId::None) {
    return check_counted_array(env, node, *array);
  }
  if (node.type != ExpressionId::None) {
    const Type* type = check_type(env, node.type);
    return check_elements(env, id, type, type);
  }
  if (elided == nullptr) {
    env.error(id, "missing type in composite literal");
    elided = invalid_type();
  }
  const Type* core = core_type(elided);
  const auto* pointer = core != nullptr ? core->as<Pointer>() : nullptr;
  return check_elements(env, id, elided, pointer != nullptr ? pointer->element : elided);
}

ExpressionId ConstantSet::add(const Operand& constant) {
  if (!constant.is_constant() || constant.value.is_unknown()) return ExpressionId::None;
  // Under a type parameter a number keeps the kind that it was written with.
  const ConstantValue whole = constant.value.to_int_kind();
  std::string text = (whole.is_unknown() ? constant.value : whole).exact_string();
  for (auto [each, end] = added_.equal_range(text); each != end; ++each) {
    if (identical(each->second.first, constant.type)) return each->second.second;
  }
  added_.emplace(std::move(text), std::pair(constant.type, constant.id));
  return ExpressionId::None;
}

}  // namespace minigo::types
