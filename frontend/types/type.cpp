#include "frontend/types/type.h"

#include <algorithm>

#include "frontend/types/context.h"
#include "frontend/types/substitute.h"

namespace minigo::types {
namespace {

constexpr Basic make_basic(BasicKind kind, BasicFlags flags, uint8_t size, const char* name) {
  return {{}, kind, flags, size, name};
}

constexpr Basic kBasicTypes[] = {
    make_basic(BasicKind::Invalid, 0, 0, "invalid type"),
    make_basic(BasicKind::Bool, kBoolean, 1, "bool"),
    make_basic(BasicKind::Int, kInteger, 8, "int"),
    make_basic(BasicKind::Int8, kInteger, 1, "int8"),
    make_basic(BasicKind::Int16, kInteger, 2, "int16"),
    make_basic(BasicKind::Int32, kInteger, 4, "int32"),
    make_basic(BasicKind::Int64, kInteger, 8, "int64"),
    make_basic(BasicKind::Uint, kInteger | kUnsigned, 8, "uint"),
    make_basic(BasicKind::Uint8, kInteger | kUnsigned, 1, "uint8"),
    make_basic(BasicKind::Uint16, kInteger | kUnsigned, 2, "uint16"),
    make_basic(BasicKind::Uint32, kInteger | kUnsigned, 4, "uint32"),
    make_basic(BasicKind::Uint64, kInteger | kUnsigned, 8, "uint64"),
    make_basic(BasicKind::Uintptr, kInteger | kUnsigned, 8, "uintptr"),
    make_basic(BasicKind::Float32, kFloat, 4, "float32"),
    make_basic(BasicKind::Float64, kFloat, 8, "float64"),
    make_basic(BasicKind::Complex64, kComplex, 8, "complex64"),
    make_basic(BasicKind::Complex128, kComplex, 16, "complex128"),
    make_basic(BasicKind::String, kString, 16, "string"),
    make_basic(BasicKind::UnsafePointer, 0, 8, "unsafe.Pointer"),
    make_basic(BasicKind::UntypedBool, kUntyped | kBoolean, 0, "untyped bool"),
    make_basic(BasicKind::UntypedInt, kUntyped | kInteger, 0, "untyped int"),
    make_basic(BasicKind::UntypedRune, kUntyped | kInteger, 0, "untyped rune"),
    make_basic(BasicKind::UntypedFloat, kUntyped | kFloat, 0, "untyped float"),
    make_basic(BasicKind::UntypedComplex, kUntyped | kComplex, 0, "untyped complex"),
    make_basic(BasicKind::UntypedString, kUntyped | kString, 0, "untyped string"),
    make_basic(BasicKind::UntypedNil, kUntyped, 0, "untyped nil"),
};
constexpr Basic kByte = make_basic(BasicKind::Uint8, kInteger | kUnsigned, 1, "byte");
constexpr Basic kRune = make_basic(BasicKind::Int32, kInteger, 4, "rune");

// Adds the pairs that both lists have: after an error their lengths may differ.
void add_pairs(TypeMap& map, const TypeParameterList& parameters, const TypeList& arguments) {
  for (size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
    map.parameters.push_back(parameters[i]);
    map.arguments.push_back(arguments[i]);
  }
}

}  // namespace

const Basic* basic_type(BasicKind kind) { return &kBasicTypes[static_cast<size_t>(kind)]; }
const Basic* byte_type() { return &kByte; }
const Basic* rune_type() { return &kRune; }

const Type* Type::follow_aliases() const {
  const Type* type = this;
  while (type != nullptr && type->kind == TypeKind::Alias)
    type = static_cast<const Alias*>(type)->target;
  return type != nullptr ? type : invalid_type();
}

const Type* Type::follow_names() const {
  const auto* named = as<Named>();
  if (named == nullptr) return unaliased();
  const Type* found = named->find_underlying();
  return found != nullptr ? found : invalid_type();
}

const Type* Tuple::type_at(size_t index) const { return variables[index]->resolved_type(); }

const Type* Named::resolved_definition() const {
  if (!is_instance()) {
    if (definition == nullptr && context->resolver() != nullptr)
      context->resolver()->resolve(*object);
    return definition;
  }
  const Type* generic = origin->resolved_definition();
  if (generic == nullptr || generic == invalid_type()) return generic;
  if (definition == nullptr) {
    TypeMap map;
    add_pairs(map, origin->type_parameters, type_arguments);
    add_pairs(map, origin->enclosing_parameters, enclosing_arguments);
    definition = substitute(*context, generic, map);
  }
  return definition;
}

const Type* Named::find_underlying() const {
  if (origin->definition == invalid_type()) return invalid_type();
  if (underlying_ != nullptr) return underlying_;
  // Origins are compared, since `type T[P any] T[*P]` never meets the same instance twice.
  std::vector<const Named*> passed;
  for (const Named* named = this;;) {
    const Type* next =
        named->underlying_ != nullptr ? named->underlying_ : named->resolved_definition();
    if (next == nullptr) return nullptr;
    if (!next->is<Named>()) {
      if (next->unaliased() != invalid_type()) underlying_ = next->unaliased();
      return next->unaliased();
    }
    passed.push_back(named->origin);
    named = next->as<Named>();
    if (std::find(passed.begin(), passed.end(), named->origin) != passed.end())
      return invalid_type();
  }
}

bool Named::is_complete() const { return find_underlying() != nullptr; }

void Named::invalidate() const {
  origin->definition = invalid_type();
  origin->underlying_ = nullptr;
}

TypeList Named::enclosing_types() const {
  if (!enclosing_arguments.empty()) return enclosing_arguments;
  return {origin->enclosing_parameters.begin(), origin->enclosing_parameters.end()};
}

void Named::add_method(Function* method) {
  method->owner = this;
  methods_.push_back(method);
}

void Named::remove_method(const Function* method) { std::erase(methods_, method); }

Function* Named::declared_method(std::string_view name) const {
  const auto found = std::ranges::find(methods_, name, &Function::name);
  return found != methods_.end() ? *found : nullptr;
}

const std::vector<Function*>& Named::methods() const {
  origin->resolved_definition();
  if (!is_instance()) return methods_;
  // At a prompt the generic type can lose a method. The instance's copy of it is then dropped too.
  size_t kept = 0;
  for (Function* copy : methods_) {
    if (kept < origin->methods_.size() && origin->methods_[kept] == copy->origin)
      methods_[kept++] = copy;
  }
  methods_.resize(kept);
  while (methods_.size() < origin->methods_.size()) {
    methods_.push_back(copy_of_method(origin->methods_[methods_.size()]));
  }
  return methods_;
}

Function* Named::copy_of_method(Function* generic) const {
  auto* copy = context->make<Function>(*generic);
  copy->origin = generic;
  copy->owner = this;
  copy->type = nullptr;
  return copy;
}

const Interface* TypeParameter::interface() const {
  if (cached_interface != nullptr) return cached_interface;
  Context& context = *object->context;
  if (constraint == nullptr || constraint->underlying() == invalid_type() ||
      constraint->is<TypeParameter>()) {
    return context.empty_interface();
  }
  cached_interface = constraint->under<Interface>();
  if (cached_interface == nullptr) {
    Interface* wrapper = context.interface_of({}, {constraint});
    wrapper->implicit = true;
    cached_interface = wrapper;
  }
  return cached_interface;
}

}  // namespace minigo::types
