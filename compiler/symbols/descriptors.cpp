#include "compiler/symbols/descriptors.h"

#include <cassert>

#include "frontend/types/predicates.h"
#include "frontend/types/sizes.h"
#include "frontend/types/spelling_limits.h"
#include "frontend/types/type_set.h"
#include "frontend/types/type_string.h"
#include "vm/bytecode/program.h"

namespace minigo::compiler {
namespace {

Kind kind_of(types::BasicKind kind) {
  using types::BasicKind;
  if (kind == BasicKind::String) return Kind::String;
  if (kind == BasicKind::UnsafePointer || kind == BasicKind::UntypedNil) return Kind::UnsafePointer;
  static_assert(static_cast<int>(BasicKind::Bool) == static_cast<int>(Kind::Bool) &&
                static_cast<int>(BasicKind::Complex128) == static_cast<int>(Kind::Complex128));
  assert(kind >= BasicKind::Bool && kind <= BasicKind::Complex128);
  return static_cast<Kind>(kind);
}

runtime::ChannelDirection direction_of(types::ChannelDirection direction) {
  if (direction == types::ChannelDirection::SendOnly) return runtime::ChannelDirection::Send;
  if (direction == types::ChannelDirection::ReceiveOnly) return runtime::ChannelDirection::Receive;
  return runtime::ChannelDirection::Both;
}

// The package that tells one unexported name from another.
std::string_view hiding_package(const types::Object* member) {
  return member->exported() || member->package == nullptr ? "" : member->package->path;
}

}  // namespace

const Type* Descriptors::of(const types::Type* type) {
  const Type* descriptor = whole(type);
  while (!undefined_.empty()) {
    const types::Named* named = undefined_.back();
    undefined_.pop_back();
    table_.define(descriptors_.at(named), whole(named->underlying()));
  }
  return descriptor;
}

// As `of`, but the named types that it meets are left in `undefined_`. The checker has measured the
// types that it saw, but an instance of a generic function has new ones.
const Type* Descriptors::whole(const types::Type* type) {
  if (auto known = descriptors_.find(type); known != descriptors_.end()) return known->second;
  if (auto excess = types::find_spelling_excess(type, types::Completeness::Complete))
    throw bytecode::CompileFailure{std::move(*excess)};
  return part(type);
}

const Type* Descriptors::part(const types::Type* type) {
  type = type->unaliased();
  if (const auto* basic = type->as<types::Basic>()) {
    return table_.basic(kind_of(types::default_type(basic)->as<types::Basic>()->basic_kind));
  }
  if (auto known = descriptors_.find(type); known != descriptors_.end()) return known->second;
  if (auto excess = types::find_size_excess(type))
    throw bytecode::CompileFailure{std::move(*excess)};
  const Type* descriptor = translate(type);
  descriptors_.emplace(type, descriptor);
  sources_.emplace(descriptor, type);
  return descriptor;
}

const types::Type* Descriptors::source_of(const Type* descriptor) {
  if (auto known = sources_.find(descriptor); known != sources_.end()) return known->second;
  if (descriptor->kind == Kind::Struct) return outline_of(descriptor);
  if (descriptor->kind != Kind::Pointer) return nullptr;
  const types::Type* element = source_of(descriptor->element);
  return element != nullptr ? context_.pointer_to(element) : nullptr;
}

// A struct that reflect has made, with only what decides its methods: its fields' names, and the
// types of those that are embedded.
const types::Type* Descriptors::outline_of(const Type* descriptor) {
  std::vector<types::Variable*> fields;
  for (const runtime::Field& field : descriptor->fields) {
    const types::Type* embedded = field.embedded ? source_of(field.type) : nullptr;
    fields.push_back(context_.new_object<types::Variable>(
        field.name.view(), nullptr, embedded != nullptr ? embedded : context_.error_type()));
    fields.back()->embedded = embedded != nullptr;
  }
  return context_.struct_of(std::move(fields));
}

runtime::Selector Descriptors::selector_of(const types::Function* method) {
  return table_.selector(method->name, hiding_package(method), of(method->signature()));
}

const Type* Descriptors::translate(const types::Type* type) {
  using namespace types;
  switch (type->kind) {
    case TypeKind::Named:
      return declare(type->as<Named>());
    case TypeKind::Pointer:
      return table_.pointer_to(part(type->as<Pointer>()->element));
    case TypeKind::Slice:
      return table_.slice_of(part(type->as<Slice>()->element));
    case TypeKind::Array:
      return table_.array_of(type->as<Array>()->length, part(type->as<Array>()->element));
    case TypeKind::Map:
      return table_.map_of(part(type->as<Map>()->key), part(type->as<Map>()->element));
    case TypeKind::Channel:
      return table_.channel_of(direction_of(type->as<Channel>()->direction),
                               part(type->as<Channel>()->element));
    case TypeKind::Struct:
      return translate_struct(type->as<Struct>());
    case TypeKind::Signature:
      return translate_signature(type->as<Signature>());
    default:
      assert(type->kind == TypeKind::Interface && "no value has this kind of type");
      return translate_interface(type->as<Interface>());
  }
}

// Its definition waits, since that may lead back to it, or on through any number of other names.
const Type* Descriptors::declare(const types::Named* named) {
  if (named == context_.error_type()) return table_.error_type();
  const types::Package* package = named->object->package;
  const Type* declared =
      table_.declare(types::runtime_type_string(named), types::runtime_type_name(named),
                     package != nullptr ? package->path : "");
  undefined_.push_back(named);
  if (!named->type_arguments.empty()) instances_.push_back(named);
  return declared;
}

const Type* Descriptors::translate_struct(const types::Struct* type) {
  std::vector<runtime::FieldSpec> fields;
  for (const types::Variable* field : type->fields) {
    fields.push_back(
        {field->name, hiding_package(field), part(field->type), field->tag, field->embedded});
  }
  return table_.struct_of(fields);
}

const Type* Descriptors::translate_signature(const types::Signature* signature) {
  const auto translate_all = [this](const types::Tuple* tuple) {
    std::vector<const Type*> list;
    for (const types::Variable* variable : tuple->variables) list.push_back(part(variable->type));
    return list;
  };
  return table_.function_of(translate_all(signature->parameters), translate_all(signature->results),
                            signature->variadic);
}

const Type* Descriptors::translate_interface(const types::Interface* interface) {
  const std::vector<types::Function*> methods = interface->type_set().methods;
  std::vector<runtime::Selector> selectors;
  for (const types::Function* method : methods) {
    selectors.push_back(
        table_.selector(method->name, hiding_package(method), part(method->signature())));
  }
  return table_.interface_of(selectors);
}

}  // namespace minigo::compiler
