#include "frontend/types/context.h"

#include <algorithm>
#include <array>
#include <memory_resource>
#include <unordered_map>

#include "frontend/types/predicates.h"

namespace minigo::types {
namespace {

// Types grouped by hash. Comparing two of them may resolve a declaration that adds more, which a
// table keyed by identity would not survive in the middle of a search.
template <class T>
class TypeBuckets {
 public:
  template <class Match, class Make>
  const T* find_or_add(size_t hash, const Match& match, const Make& make) {
    std::vector<const T*>& bucket = buckets_[hash];
    for (size_t i = 0; i < bucket.size(); ++i) {
      if (match(bucket[i])) return bucket[i];
    }
    return bucket.emplace_back(make());
  }

 private:
  std::unordered_map<size_t, std::vector<const T*>> buckets_;
};

using BuiltinName = std::pair<std::string_view, BuiltinKind>;

constexpr BuiltinName kUniverseBuiltins[] = {
    {"append", BuiltinKind::Append},   {"cap", BuiltinKind::Cap},
    {"clear", BuiltinKind::Clear},     {"close", BuiltinKind::Close},
    {"complex", BuiltinKind::Complex}, {"copy", BuiltinKind::Copy},
    {"delete", BuiltinKind::Delete},   {"imag", BuiltinKind::Imag},
    {"len", BuiltinKind::Len},         {"make", BuiltinKind::Make},
    {"max", BuiltinKind::Max},         {"min", BuiltinKind::Min},
    {"new", BuiltinKind::New},         {"panic", BuiltinKind::Panic},
    {"print", BuiltinKind::Print},     {"println", BuiltinKind::Println},
    {"real", BuiltinKind::Real},       {"recover", BuiltinKind::Recover},
};

constexpr BuiltinName kUnsafeBuiltins[] = {
    {"Add", BuiltinKind::Add},           {"Alignof", BuiltinKind::Alignof},
    {"Offsetof", BuiltinKind::Offsetof}, {"Sizeof", BuiltinKind::Sizeof},
    {"Slice", BuiltinKind::Slice},       {"SliceData", BuiltinKind::SliceData},
    {"String", BuiltinKind::String},     {"StringData", BuiltinKind::StringData},
};

template <class T>
T* declare(Context& context, Package* package, std::string_view name, const Type* type = nullptr) {
  T* object = context.new_object<T>(name, package, type);
  (package != nullptr ? package->scope : context.universe())->insert(object);
  return object;
}

template <class T>
T* with_element(T* type, const Type* element) {
  type->element = element;
  return type;
}

}  // namespace

struct Context::Storage {
  static constexpr size_t kFirstBlockSize = 32 << 10;

  std::pmr::monotonic_buffer_resource arena{kFirstBlockSize};
  TypeBuckets<Type> canonical;
  TypeBuckets<Named> instances;
  // Most constants are small integers, and a generated table may hold millions of them.
  std::array<const ConstantValue*, 256> small_integers{};
};

Context::Context() : storage_(std::make_unique<Storage>()) {
  empty_tuple_ = make<Tuple>();
  empty_interface_ = make<Interface>();
  declare_universe();
  declare_unsafe();
}

Context::~Context() {
  for (const auto& [object, destroy] : destructors_) destroy(object);
}

void* Context::allocate(size_t size, size_t alignment) {
  return storage_->arena.allocate(size, alignment);
}

const ConstantValue* Context::intern(const ConstantValue& value) {
  auto& shared = storage_->small_integers;
  const auto number = value.kind() == ConstantKind::Int ? value.to_int64() : std::nullopt;
  if (!number || *number < 0 || *number >= std::ssize(shared)) return make<ConstantValue>(value);
  if (shared[*number] == nullptr) shared[*number] = make<ConstantValue>(value);
  return shared[*number];
}

void Context::declare_universe() {
  universe_ = new_scope(nullptr);
  for (int kind = static_cast<int>(BasicKind::Bool); kind <= static_cast<int>(BasicKind::String);
       ++kind) {
    const Basic* type = basic_type(static_cast<BasicKind>(kind));
    declare<TypeName>(*this, nullptr, type->name, type);
  }
  for (const Basic* type : {byte_type(), rune_type()})
    declare<TypeName>(*this, nullptr, type->name, type);
  any_ = new_alias(declare<TypeName>(*this, nullptr, "any"), empty_interface_);

  const Signature* gives_string =
      signature_of(nullptr, tuple_of_types({basic_type(BasicKind::String)}));
  error_ = new_named(declare<TypeName>(*this, nullptr, "error"),
                     interface_of({new_object<Function>("Error", nullptr, gives_string)}));

  Interface* comparable_types = interface_of({});
  comparable_types->is_comparable = true;
  comparable_ = new_named(declare<TypeName>(*this, nullptr, "comparable"), comparable_types);

  for (const bool value : {false, true}) {
    declare<Constant>(*this, nullptr, value ? "true" : "false", basic_type(BasicKind::UntypedBool))
        ->value = ConstantValue::of_bool(value);
  }
  auto* iota = declare<Constant>(*this, nullptr, "iota", basic_type(BasicKind::UntypedInt));
  iota->value = ConstantValue::of_int(0);
  iota_ = iota;
  declare<Nil>(*this, nullptr, "nil", basic_type(BasicKind::UntypedNil));
  for (const auto& [name, kind] : kUniverseBuiltins) {
    declare<Builtin>(*this, nullptr, name, invalid_type())->builtin_kind = kind;
  }
}

void Context::declare_unsafe() {
  unsafe_ = new_package("unsafe", "unsafe");
  declare<TypeName>(*this, unsafe_, "Pointer", basic_type(BasicKind::UnsafePointer));
  for (const auto& [name, kind] : kUnsafeBuiltins) {
    declare<Builtin>(*this, unsafe_, name, invalid_type())->builtin_kind = kind;
  }
}

Pointer* Context::pointer_to(const Type* element) { return with_element(make<Pointer>(), element); }

Slice* Context::slice_of(const Type* element) { return with_element(make<Slice>(), element); }

Array* Context::array_of(const Type* element, int64_t length) {
  Array* type = with_element(make<Array>(), element);
  type->length = length;
  return type;
}

Map* Context::map_of(const Type* key, const Type* element) {
  Map* type = with_element(make<Map>(), element);
  type->key = key;
  return type;
}

Channel* Context::channel_of(const Type* element, ChannelDirection direction) {
  Channel* type = with_element(make<Channel>(), element);
  type->direction = direction;
  return type;
}

Struct* Context::struct_of(std::vector<Variable*> fields) {
  for (Variable* field : fields) field->variable_kind = VariableKind::Field;
  auto* type = make<Struct>();
  type->fields = std::move(fields);
  return type;
}

Tuple* Context::tuple_of(std::vector<Variable*> variables) {
  auto* type = make<Tuple>();
  type->variables = std::move(variables);
  return type;
}

Tuple* Context::tuple_of_types(const TypeList& types) {
  auto* tuple = make<Tuple>();
  for (const Type* type : types)
    tuple->variables.push_back(new_object<Variable>("", nullptr, type));
  return tuple;
}

Signature* Context::signature_of(const Tuple* parameters, const Tuple* results, bool variadic) {
  auto* type = make<Signature>();
  type->parameters = parameters != nullptr ? parameters : empty_tuple_;
  type->results = results != nullptr ? results : empty_tuple_;
  type->variadic = variadic;
  return type;
}

Interface* Context::interface_of(std::vector<Function*> methods, TypeList embedded) {
  auto* type = make<Interface>();
  type->methods = std::move(methods);
  type->embedded = std::move(embedded);
  return type;
}

Union* Context::union_of(std::vector<Term> terms) {
  auto* type = make<Union>();
  type->terms = std::move(terms);
  return type;
}

Named* Context::new_named(TypeName* object, const Type* definition) {
  auto* type = make<Named>();
  type->context = this;
  type->object = object;
  type->origin = type;
  type->definition = definition;
  object->type = type;
  return type;
}

Alias* Context::new_alias(TypeName* object, const Type* target) {
  auto* type = make<Alias>();
  type->object = object;
  type->target = target;
  object->type = type;
  return type;
}

TypeParameter* Context::new_type_parameter(TypeName* object, int index, const Type* constraint) {
  auto* type = make<TypeParameter>();
  type->object = object;
  type->index = index;
  type->constraint = constraint;
  object->type = type;
  return type;
}

Package* Context::new_package(std::string_view path, std::string_view name) {
  auto* package = make<Package>();
  package->path = intern(path);
  package->name = intern(name);
  package->scope = new_scope(universe_);
  return package;
}

std::string_view Context::intern(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(allocate(text.size(), 1));
  std::copy(text.begin(), text.end(), copy);
  return {copy, text.size()};
}

const Type* Context::canonical(const Type* type) {
  type = type->unaliased();
  if (const auto* basic = type->as<Basic>()) return basic_type(basic->basic_kind);
  if (const auto* named = type->as<Named>(); named != nullptr && !named->is_instance()) return type;
  return storage_->canonical.find_or_add(
      type_hash(type), [&](const Type* other) { return identical(type, other); },
      [&] { return type; });
}

const Named* Context::instance(const Named* origin, TypeList type_arguments,
                               TypeList enclosing_arguments) {
  origin = origin->origin;
  if (identical(enclosing_arguments, origin->enclosing_types())) enclosing_arguments.clear();
  if (type_arguments.empty() && enclosing_arguments.empty()) return origin;
  return storage_->instances.find_or_add(
      type_hash(origin) + TypeHash()(type_arguments) + 31 * TypeHash()(enclosing_arguments),
      [&](const Named* other) {
        return other->origin == origin && identical(other->type_arguments, type_arguments) &&
               identical(other->enclosing_arguments, enclosing_arguments);
      },
      [&] {
        auto* type = make<Named>();
        type->context = this;
        type->object = origin->object;
        type->origin = origin;
        type->type_arguments = std::move(type_arguments);
        type->enclosing_arguments = std::move(enclosing_arguments);
        return type;
      });
}

}  // namespace minigo::types
