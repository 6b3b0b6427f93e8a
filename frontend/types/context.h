// A Context makes and owns every type, object, scope and package of one program, starting with the
// universe and package unsafe.
//
// Nothing in it is thread-safe, reading included, because answers are computed on first use.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "frontend/types/object.h"
#include "frontend/types/type.h"

namespace minigo::types {

// Checks declarations on demand, so that importing a package costs only what is used of it.
class Resolver {
 public:
  // Called when `object.type` is null, or when `object` names a Named with no `definition`. Sets
  // those, and a Named's type parameters and methods. Does nothing if the declaration is already
  // being checked, which is no error in itself.
  virtual void resolve(Object& object) = 0;

 protected:
  ~Resolver() = default;
};

class Context {
 public:
  Context();
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  void set_resolver(Resolver* resolver) { resolver_ = resolver; }
  Resolver* resolver() const { return resolver_; }

  Scope* universe() const { return universe_; }
  Package* unsafe_package() const { return unsafe_; }
  const Alias* any_type() const { return any_; }
  const Named* error_type() const { return error_; }
  const Named* comparable_type() const { return comparable_; }
  const Interface* empty_interface() const { return empty_interface_; }
  const Tuple* empty_tuple() const { return empty_tuple_; }
  const Constant* iota() const { return iota_; }

  // Each of these makes a new type, which the caller may still fill in.
  Pointer* pointer_to(const Type* element);
  Slice* slice_of(const Type* element);
  Array* array_of(const Type* element, int64_t length);
  Map* map_of(const Type* key, const Type* element);
  Channel* channel_of(const Type* element, ChannelDirection direction = ChannelDirection::Both);
  Struct* struct_of(std::vector<Variable*> fields);
  Tuple* tuple_of(std::vector<Variable*> variables);
  Tuple* tuple_of_types(const TypeList& types);
  // A null tuple stands for an empty one.
  Signature* signature_of(const Tuple* parameters, const Tuple* results, bool variadic = false);
  Interface* interface_of(std::vector<Function*> methods, TypeList embedded = {});
  Union* union_of(std::vector<Term> terms);
  // These three also set `object->type`.
  Named* new_named(TypeName* object, const Type* definition = nullptr);
  Alias* new_alias(TypeName* object, const Type* target = nullptr);
  TypeParameter* new_type_parameter(TypeName* object, int index, const Type* constraint = nullptr);

  template <class T>
  T* new_object(std::string_view name, Package* package, const Type* type = nullptr,
                const syntax::File* file = nullptr, syntax::Position position = {}) {
    T* object = make<T>();
    object->name = name;
    object->package = package;
    object->type = type;
    object->context = this;
    object->file = file;
    object->position = position;
    return object;
  }
  Scope* new_scope(Scope* parent) { return make<Scope>(parent); }
  Package* new_package(std::string_view path, std::string_view name);  // Copies both strings.

  // A copy of `text` that lives as long as this context.
  std::string_view intern(std::string_view text);

  // The same for a constant.
  const ConstantValue* intern(const ConstantValue& value);

  // The same pointer for all identical types, for use as a key. It is never an alias, but its parts
  // may be.
  const Type* canonical(const Type* type);

  // The one instance of `origin` with these arguments; see also `instantiate`.
  const Named* instance(const Named* origin, TypeList type_arguments,
                        TypeList enclosing_arguments = {});

  // Saves memory in a context that will never be destroyed.
  void forget_destructors() { destructors_ = decltype(destructors_)(); }

  // Constructs anything that is to live as long as this context.
  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    T* made = new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
    if constexpr (!std::is_trivially_destructible_v<T>) {
      destructors_.emplace_back(made, [](void* pointer) { static_cast<T*>(pointer)->~T(); });
    }
    return made;
  }

 private:
  struct Storage;

  void* allocate(size_t size, size_t alignment);
  void declare_universe();
  void declare_unsafe();

  std::unique_ptr<Storage> storage_;
  std::vector<std::pair<void*, void (*)(void*)>> destructors_;
  Resolver* resolver_ = nullptr;
  Scope* universe_ = nullptr;
  Package* unsafe_ = nullptr;
  const Alias* any_ = nullptr;
  const Named* error_ = nullptr;
  const Named* comparable_ = nullptr;
  const Interface* empty_interface_ = nullptr;
  const Tuple* empty_tuple_ = nullptr;
  const Constant* iota_ = nullptr;
};

}  // namespace minigo::types
