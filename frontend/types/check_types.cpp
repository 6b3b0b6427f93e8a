// Expressions that denote types.
#include "frontend/types/check.h"
#include "frontend/types/relations.h"

namespace minigo::types {
namespace {

const Type* named_by(const Environment& env, const Operand& x) {
  if (x.mode == Mode::Type || !x.valid()) return x.type;
  return env.error(x, "{} is not a type", x);
}

int64_t check_array_length(Environment& env, ExpressionId id) {
  constexpr int64_t kInvalidLength = -1;
  if (const std::string_view name = env.file.name_of(id); !name.empty()) {
    const Object* object = env.scope->lookup(name);
    if (object == nullptr || !object->is<Constant>()) {
      env.error(id,
                object == nullptr ? "undefined array length {} or missing type constraint"
                                  : "invalid array length {}",
                name);
      return kInvalidLength;
    }
  }
  const Operand x = check_value(env, id);
  if (!x.valid() || (x.is_constant() && x.value.is_unknown())) return kInvalidLength;
  if (!x.is_constant()) {
    env.error(x, "array length {} must be constant", x);
    return kInvalidLength;
  }
  const std::optional<int64_t> length = x.value.to_int64();
  if ((is_untyped(x.type) || is_integer(x.type)) && length && *length >= 0) return *length;
  env.error(x, is_integer(x.type) ? "invalid array length {}" : "array length {} must be integer",
            x);
  return kInvalidLength;
}

// The `T` of `*pkg.T[int]`, or None if no name is embedded.
ExpressionId embedded_name(const syntax::File& file, ExpressionId id) {
  if (const auto* pointer = file.get_if<syntax::Unary>(id)) id = pointer->operand;
  if (const auto* index = file.get_if<syntax::Index>(id)) id = index->operand;
  if (const auto* selector = file.get_if<syntax::Selector>(id)) id = selector->name;
  return file.name_of(id).empty() ? ExpressionId::None : id;
}

void check_embedded_field(const Environment& env, ExpressionId id, const Type* type) {
  const auto* pointer = type->as<Pointer>();
  if (pointer != nullptr) type = pointer->element;
  if (is_basic(type, BasicKind::UnsafePointer)) {
    env.error(id, "embedded field type cannot be unsafe.Pointer");
  } else if (type->under<Pointer>() != nullptr) {
    env.error(id, "embedded field type cannot be a pointer");
  } else if (is_type_parameter(type)) {
    env.error(id, "embedded field type cannot be a (pointer to a) type parameter");
  } else if (pointer != nullptr && is_interface(type)) {
    env.error(id, "embedded field type cannot be a pointer to an interface");
  }
}

Variable* new_field(Environment& env, const syntax::Field& node, const Type* type) {
  const bool embedded = node.name == ExpressionId::None;
  const ExpressionId name = embedded ? embedded_name(env.file, node.type) : node.name;
  auto* field = env.context.new_object<Variable>(env.file.name_of(name), env.package, type,
                                                 &env.file, env.file.start_of(name));
  field->embedded = embedded;
  if (const auto* tag = env.file.get_if<syntax::Literal>(node.tag))
    field->tag = env.file[tag->value];
  if (embedded) {
    env.later([id = node.type, type](Environment& env) { check_embedded_field(env, id, type); });
  } else {
    env.record_declaration(name, field);
  }
  return field;
}

// Each operator() takes one kind of node.
class TypeChecker {
 public:
  TypeChecker(Environment& env, ExpressionId id) : env_(env), id_(id) {}

  const Type* operator()(const syntax::Identifier&) {
    return named_by(env_, record(env_, id_, check_identifier(env_, id_, true)));
  }

  const Type* operator()(const syntax::Selector&) {
    return named_by(env_, record(env_, id_, check_selector(env_, id_, true)));
  }

  const Type* operator()(const syntax::Parenthesized& node) { return check_type(env_, node.inner); }

  const Type* operator()(const syntax::Index& node) {
    return instantiate_type(env_, check_generic_type(env_, node.operand), node, id_);
  }

  const Type* operator()(const syntax::Unary& node) {
    if (node.operation != Operator::Dereference) return not_a_type();
    const Type* element = check_variable_type(env_, node.operand);
    if (element == invalid_type()) return element;
    return env_.context.pointer_to(element);
  }

  const Type* operator()(const syntax::ArrayType& node) {
    if (node.length == ExpressionId::None) {
      env_.error(id_, "invalid use of [...] array (outside a composite literal)");
      check_variable_type(env_, node.element);
      return invalid_type();
    }
    note_limited(env_, id_);
    const int64_t length = check_array_length(env_, node.length);
    const Type* element = check_variable_type(env_, node.element);
    if (length < 0) return invalid_type();
    return env_.context.array_of(element, length);
  }

  const Type* operator()(const syntax::SliceType& node) {
    return env_.context.slice_of(check_variable_type(env_, node.element));
  }

  const Type* operator()(const syntax::VariadicType&) {
    return env_.error(id_, "invalid use of ...");
  }

  const Type* operator()(const syntax::StructType& node) {
    std::vector<Variable*> fields;
    std::unordered_map<std::string_view, const Variable*> by_name;
    ExpressionId written{};
    const Type* type = nullptr;
    for (const syntax::Field& each : env_.file[node.fields]) {
      if (std::exchange(written, each.type) != each.type) type = check_variable_type(env_, written);
      Variable* field = new_field(env_, each, type);
      const auto [first, is_new] = by_name.emplace(field->name, field);
      if (is_new || field->name == "_") {
        fields.push_back(field);
      } else {
        env_.error(field->position, "{} redeclared", field->name);
        env_.note(first->second, "other declaration of {}", field->name);
      }
    }
    // After the structs within it, whose sizes are then known when it is measured.
    note_limited(env_, id_);
    return env_.context.struct_of(std::move(fields));
  }

  const Type* operator()(const syntax::InterfaceType& node) {
    note_limited(env_, id_);
    return check_interface(env_, node);
  }

  const Type* operator()(const syntax::FunctionType&) {
    Environment inner = env_.nested();
    return check_signature(inner, id_);
  }

  const Type* operator()(const syntax::MapType& node) {
    const Type* key = check_variable_type(env_, node.key);
    const Type* element = check_variable_type(env_, node.element);
    env_.later([id = node.key, key](Environment& env) {
      if (comparable(key)) return;
      env.error(id, "invalid map key type {}{}", key,
                is_type_parameter(key) ? " (missing comparable constraint)" : "");
    });
    return env_.context.map_of(key, element);
  }

  const Type* operator()(const syntax::ChannelType& node) {
    note_limited(env_, id_);
    using Written = syntax::ChannelDirection;
    return env_.context.channel_of(check_variable_type(env_, node.element),
                                   node.direction == Written::Both ? ChannelDirection::Both
                                   : node.direction == Written::Send
                                       ? ChannelDirection::SendOnly
                                       : ChannelDirection::ReceiveOnly);
  }

  template <class Node>
  const Type* operator()(const Node&) {
    return not_a_type();
  }

 private:
  const Type* not_a_type() {
    env_.error(id_, "{} is not a type", id_);
    use(env_, id_);
    return invalid_type();
  }

  Environment& env_;
  ExpressionId id_;
};

}  // namespace

const Type* record_type(const Environment& env, ExpressionId id, const Type* type) {
  ExpressionInfo& entry = env.info.edit(id);
  entry.mode = Mode::Type;
  return entry.type = type;
}

// Naming a generic type has its type parameters read, so this need resolve nothing.
bool lacks_type_arguments(const Type* type) {
  if (const auto* alias = type->as<Alias>())
    return !alias->type_parameters.empty() && alias->type_arguments.empty();
  const auto* named = type->as<Named>();
  return named != nullptr && !named->origin->type_parameters.empty() &&
         named->type_arguments.empty();
}

const Type* check_generic_type(Environment& env, ExpressionId id) {
  return record_type(env, id, std::visit(TypeChecker(env, id), env.file[id].node));
}

const Type* check_type(Environment& env, ExpressionId id) {
  const Type* type = check_generic_type(env, id);
  if (!lacks_type_arguments(type)) return type;
  return env.error(id, "cannot use generic type {} without instantiation", type);
}

void require_variable_type(Environment& env, ExpressionId id, const Type* type) {
  const TypeKind kind = type->kind;
  if (kind != TypeKind::Named && kind != TypeKind::Alias && kind != TypeKind::Interface) return;
  env.later([id, type](Environment& env) {
    const auto* interface = type->under<Interface>();
    if (interface == nullptr || interface->type_set().is_method_set()) return;
    env.error(id, "cannot use type {} outside a type constraint: interface {}", type,
              interface->type_set().comparable ? "is (or embeds) comparable"
                                               : "contains type constraints");
  });
}

const Type* check_variable_type(Environment& env, ExpressionId id) {
  const Type* type = check_type(env, id);
  require_variable_type(env, id, type);
  return type;
}

}  // namespace minigo::types
