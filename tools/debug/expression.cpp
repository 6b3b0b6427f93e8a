#include "tools/debug/expression.h"

#include <deque>
#include <set>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/syntax/parser.h"
#include "runtime/chan/channel.h"
#include "runtime/maps/map.h"
#include "tools/debug/error.h"
#include "tools/debug/guarded_reading.h"
#include "tools/debug/operators.h"

namespace minigo::tools::debug {
namespace {

using syntax::ExpressionId;
using syntax::Operator;
using types::ConstantValue;

// Through any interfaces and pointers, as a selector or an index may go.
Value followed(Value value) {
  constexpr int kMostLinks = 8;  // A pointer can lead to itself.
  for (int i = 0; i < kMostLinks && (value.is(Kind::Interface) || value.is(Kind::Pointer)); ++i) {
    if (value.holds_nil()) fail("nil pointer dereference: the {} is nil", value.type_name());
    value = value.target();
  }
  return value;
}

// The shallowest field of that name, among those of embedded structs too.
Value field_of(const Value& operand, std::string_view name) {
  std::deque<Value> structs{followed(operand)};
  std::set<const Type*> seen;
  for (; !structs.empty(); structs.pop_front()) {
    const Value& outer = structs.front();
    if (!outer.is(Kind::Struct) || !seen.insert(outer.type).second) continue;
    for (const runtime::Field& field : outer.type->fields) {
      Value inner = outer.part(field.type, field.offset);
      if (field.name.view() == name) return inner;
      if (!field.embedded) continue;
      if (inner.is(Kind::Pointer) && !inner.holds_nil()) inner = inner.target();
      structs.push_back(inner);
    }
  }
  fail("{} has no field {}", operand.type_name(), name);
}

// Has a member for each kind of expression.
class Evaluator {
 public:
  Evaluator(const syntax::File& file, const Names& names) : file_(file), names_(names) {}

  Value evaluate(ExpressionId id) const {
    return std::visit([&](const auto& node) { return value_of(node); }, file_[id].node);
  }

 private:
  template <typename Node>
  Value value_of(const Node&) const {
    fail("types, function literals and composite literals cannot be evaluated");
  }

  Value value_of(const syntax::Parenthesized& node) const { return evaluate(node.inner); }

  Value value_of(const syntax::Identifier& node) const {
    const std::optional<Value> value = names_.find(file_[node.name]);
    if (!value) fail("undefined: {}", file_[node.name]);
    return *value;
  }

  Value value_of(const syntax::Literal& node) const {
    ConstantValue value = node.kind == syntax::LiteralKind::String
                              ? ConstantValue::of_string(std::string(file_[node.value]))
                          : node.kind == syntax::LiteralKind::Rune
                              ? ConstantValue::of_int(node.rune)
                              : ConstantValue::of_number_literal(file_[node.spelling]);
    if (value.is_unknown()) fail("{} is out of range", file_[node.spelling]);
    return Value::of_constant(std::move(value));
  }

  Value value_of(const syntax::Selector& node) const {
    const std::string_view left = file_.name_of(node.operand), name = file_.name_of(node.name);
    const types::Package* package =
        left.empty() || names_.is_variable(left) ? nullptr : names_.find_package(left);
    if (package == nullptr) return field_of(evaluate(node.operand), name);
    const std::optional<Value> value = names_.find_in(package, name);
    if (!value) fail("undefined: {}.{}", left, name);
    return *value;
  }

  // A constant string gets its type, so that it can be indexed like any other.
  Value container(ExpressionId id) const {
    const Value value = followed(evaluate(id));
    const bool is_text = value.constant.kind() == types::ConstantKind::String;
    return is_text ? converted(value, basic(Kind::String)) : value;
  }

  Value value_of(const syntax::Index& node) const {
    const Value operand = container(node.operand);
    if (node.indices.size() != 1) fail("more than one index");
    const Value key = evaluate(file_[node.indices][0]);
    if (operand.is(Kind::Map)) return map_element(operand, key);
    if (!operand.is(Kind::Array) && !operand.is(Kind::Slice) && !operand.is(Kind::String))
      fail("cannot index {}", operand.type_name());
    const int64_t index = integer_of(key);
    if (index < 0 || index >= operand.length())
      fail("index out of range [{}] with length {}", index, operand.length());
    if (!operand.is(Kind::String)) return operand.element(index);
    return Value::copy_of(basic(Kind::Uint8), operand.read<const char*>() + index);
  }

  Value map_element(const Value& map, const Value& given) const {
    const Value key = assigned(given, map.type->key, names_.types());
    const auto [element, status] = map_find(map.type, map.read<const runtime::Map*>(), key.memory);
    if (status != runtime::MapStatus::Ok) fail("{} cannot be a key", given.type_name());
    const Type* type = map.type->element;
    Value found = element != nullptr ? Value{type, static_cast<const std::byte*>(element)}
                                     : Value::copy_of(type, std::string(type->size, '\0').data());
    found.entry = std::make_shared<const std::pair<Value, Value>>(map, key);
    return found;
  }

  Value value_of(const syntax::SliceExpression& node) const {
    const Value operand = container(node.operand);
    const bool is_array = operand.is(Kind::Array) && operand.is_addressable;
    if (!is_array && !operand.is(Kind::Slice) && !operand.is(Kind::String))
      fail("cannot slice {}", operand.type_name());
    const auto bound = [&](ExpressionId id, int64_t otherwise) {
      return id == ExpressionId::None ? otherwise : integer_of(evaluate(id));
    };
    const int64_t room = capacity_of(operand), max = bound(node.max, room);
    const int64_t low = bound(node.low, 0), high = bound(node.high, operand.length());
    if (low < 0 || low > high || high > max || max > room)
      fail("slice bounds out of range [{}:{}] with capacity {}", low, high, room);
    if (operand.is(Kind::String)) {
      return Value::of_string(operand.type,
                              operand.read<runtime::String>().view().substr(low, high - low));
    }
    const runtime::Slice slice{const_cast<std::byte*>(operand.element(low).memory), high - low,
                               max - low};
    return Value::copy_of(is_array ? names_.types().slice_of(operand.type->element) : operand.type,
                          &slice);
  }

  static int64_t capacity_of(const Value& value) {
    if (value.is(Kind::Chan)) return channel_capacity(value.read<const runtime::Channel*>());
    return value.is(Kind::Slice) ? value.read<runtime::Slice>().capacity : value.length();
  }

  // A type is known by its spelling, with or without the name of the present package.
  Value value_of(const syntax::TypeAssertion& node) const {
    const Value operand = evaluate(node.operand);
    if (!operand.is(Kind::Interface)) fail("{} is not an interface", operand.type_name());
    const std::string wanted = to_string(file_, node.type);
    if (operand.holds_nil()) fail("interface conversion: interface is nil, not {}", wanted);
    Value held = operand.target();
    std::string unqualified = held.type_name();
    const std::string prefix = std::string(names_.package()->name) + '.';
    for (size_t at = 0; (at = unqualified.find(prefix, at)) != std::string::npos;) {
      unqualified.erase(at, prefix.size());
    }
    if (wanted != held.type_name() && wanted != unqualified)
      fail("interface conversion: interface is {}, not {}", held.type_name(), wanted);
    return held;
  }

  Value value_of(const syntax::Unary& node) const {
    const Value operand = evaluate(node.operand);
    if (node.operation == Operator::Address) {
      if (!operand.is_addressable)
        fail("cannot take the address of {}", to_string(file_, node.operand));
      return Value::copy_of(names_.types().pointer_to(operand.type), &operand.memory);
    }
    if (node.operation != Operator::Dereference) return apply_unary(node.operation, operand);
    if (!operand.is(Kind::Pointer)) fail("cannot indirect {}", operand.type_name());
    if (operand.holds_nil())
      fail("nil pointer dereference: {} is nil", to_string(file_, node.operand));
    return operand.target();
  }

  Value value_of(const syntax::Binary& node) const {
    const Value left = evaluate(node.left);
    if (node.operation != Operator::LogicalAnd && node.operation != Operator::LogicalOr)
      return apply_binary(node.operation, left, evaluate(node.right));
    const bool is_settled = truth_of(left) == (node.operation == Operator::LogicalOr);
    return Value::of_constant(
        ConstantValue::of_bool(truth_of(is_settled ? left : evaluate(node.right))));
  }

  Value value_of(const syntax::Call& node) const {
    const std::string_view name = file_.name_of(file_.unparenthesized(node.function));
    const std::span<const ExpressionId> arguments = file_[node.arguments];
    if ((name == "min" || name == "max") && !arguments.empty()) return extreme(name, arguments);
    const Type* type = basic_named(name);
    if (type == nullptr && name != "len" && name != "cap")
      fail("cannot call {}, since that could change the run", to_string(file_, node.function));
    if (arguments.size() != 1) fail("{} takes one argument", name);
    if (type != nullptr) return converted(evaluate(arguments[0]), type);

    const Value operand = container(arguments[0]);
    const bool has_capacity =
        operand.is(Kind::Array) || operand.is(Kind::Slice) || operand.is(Kind::Chan);
    if (!has_capacity && (name == "cap" || !(operand.is(Kind::String) || operand.is(Kind::Map))))
      fail("invalid argument for {}: {}", name, operand.type_name());
    const int64_t size = name == "len" ? operand.length() : capacity_of(operand);
    return Value::copy_of(basic(Kind::Int), &size);
  }

  Value extreme(std::string_view name, std::span<const ExpressionId> arguments) const {
    const Operator beats = name == "min" ? Operator::Less : Operator::Greater;
    Value best = evaluate(arguments[0]);
    for (const ExpressionId id : arguments.subspan(1)) {
      Value rival = evaluate(id);
      if (truth_of(apply_binary(beats, rival, best))) best = std::move(rival);
    }
    return best;
  }

  const Type* basic(Kind kind) const { return names_.types().basic(kind); }

  const Type* basic_named(std::string_view name) const {
    name = name == "byte" ? "uint8" : name == "rune" ? "int32" : name;
    if (name == "string") return basic(Kind::String);
    for (auto kind = static_cast<int>(Kind::Bool); kind <= static_cast<int>(Kind::Float64);
         ++kind) {
      if (basic(static_cast<Kind>(kind))->string.view() == name)
        return basic(static_cast<Kind>(kind));
    }
    return nullptr;
  }

  const syntax::File& file_;
  const Names& names_;
};

}  // namespace

Expression::Expression(std::string_view text) {
  if (base::trim(text).empty()) fail("an expression is needed");
  syntax::Diagnostics diagnostics;
  std::optional<syntax::File> file = syntax::parse_fragment("expression", text, diagnostics).file;
  if (!file) fail("{}", base::trim(base::cut(diagnostics.render(), " ").second));
  file_ = std::move(*file);
  const auto items = file_.fragment_items();
  const auto* statement =
      items.size() == 1 ? file_.get_if<syntax::ExpressionStatement>(items[0].statement) : nullptr;
  if (statement == nullptr) fail("{} is not an expression", base::quote(text));
  root_ = statement->expression;
}

Value Expression::evaluate(const Names& names) const {
  Value value;
  if (!try_reading([&] { value = Evaluator(file_, names).evaluate(root_); }))
    fail("it leads to memory that cannot be read");
  return value;
}

}  // namespace minigo::tools::debug
