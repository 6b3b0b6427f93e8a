// Go's types. A Context makes and owns them, and they are handled as `const Type*`.
//
//   - Equal pointers are identical types, but not the reverse: ask `identical`.
//   - An alias is a node of its own, so that a message can name what the programmer wrote.
//     `as`, `is` and every relation look through aliases; before reading `kind`, call `unaliased`.
//   - The underlying type of a type parameter is, here, the parameter itself. So `under<Interface>`
//     never mistakes one for an interface, and its constraint is asked for by name.
//   - A declared type may be unresolved until `underlying` asks for it; see Resolver.
//   - The invalid type stands for an error that has been reported.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace minigo::types {

class Context;
struct Function;
struct Type;
struct TypeName;
struct TypeParameter;
struct TypeSet;
struct Variable;

using TypeList = std::vector<const Type*>;
using TypeParameterList = std::vector<const TypeParameter*>;

enum class TypeKind : uint8_t {
  Basic,
  Pointer,
  Slice,
  Array,
  Map,
  Channel,
  Struct,
  Signature,
  Tuple,
  Interface,
  Union,
  Named,
  TypeParameter,
  Alias,
};

struct Type {
  TypeKind kind;

  // Null unless this type, aliases apart, is a T.
  template <class T>
  const T* as() const {
    const Type* type = T::kKind == TypeKind::Alias ? this : unaliased();
    return type->kind == T::kKind ? static_cast<const T*>(type) : nullptr;
  }
  template <class T>
  bool is() const {
    return as<T>() != nullptr;
  }
  // Null unless the underlying type is a T.
  template <class T>
  const T* under() const {
    return underlying()->as<T>();
  }

  const Type* unaliased() const { return kind == TypeKind::Alias ? follow_aliases() : this; }
  // Never a Named or an Alias. Invalid while the declaration that gives it is being checked.
  const Type* underlying() const {
    return kind == TypeKind::Named || kind == TypeKind::Alias ? follow_names() : this;
  }

 private:
  const Type* follow_aliases() const;
  const Type* follow_names() const;

 protected:
  constexpr explicit Type(TypeKind kind) : kind(kind) {}
};

template <TypeKind kTag>
struct TypeOfKind : Type {
  static constexpr TypeKind kKind = kTag;
  constexpr TypeOfKind() : Type(kTag) {}
};

// The untyped numeric kinds are in order: a mixed operation has the later kind.
enum class BasicKind : uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  String,
  UnsafePointer,
  UntypedBool,
  UntypedInt,
  UntypedRune,
  UntypedFloat,
  UntypedComplex,
  UntypedString,
  UntypedNil,
};

// Properties of basic types. A test for several passes if any one holds.
using BasicFlags = uint8_t;
inline constexpr BasicFlags kBoolean = 1, kInteger = 2, kUnsigned = 4, kFloat = 8, kComplex = 16,
                            kString = 32, kUntyped = 64;
inline constexpr BasicFlags kNumeric = kInteger | kFloat | kComplex;
inline constexpr BasicFlags kOrdered = kInteger | kFloat | kString;
inline constexpr BasicFlags kConstantType = kBoolean | kNumeric | kString;

struct Basic : TypeOfKind<TypeKind::Basic> {
  BasicKind basic_kind;
  BasicFlags flags;
  uint8_t size;  // In bytes; zero if untyped.
  const char* name;
};

// Basic types belong to no Context.
const Basic* basic_type(BasicKind kind);
const Basic* byte_type();  // Identical to uint8, but printed as byte.
const Basic* rune_type();
inline const Basic* invalid_type() { return basic_type(BasicKind::Invalid); }

struct Pointer : TypeOfKind<TypeKind::Pointer> {
  const Type* element;
};

struct Slice : TypeOfKind<TypeKind::Slice> {
  const Type* element;
};

struct Array : TypeOfKind<TypeKind::Array> {
  const Type* element;
  int64_t length;  // Negative after an error; such an array matches any length.
};

struct Map : TypeOfKind<TypeKind::Map> {
  const Type* key;
  const Type* element;
};

enum class ChannelDirection : uint8_t { Both, SendOnly, ReceiveOnly };

struct Channel : TypeOfKind<TypeKind::Channel> {
  const Type* element;
  ChannelDirection direction;
};

struct Struct : TypeOfKind<TypeKind::Struct> {
  std::vector<Variable*> fields;  // Each holds its tag.

  mutable int64_t cached_size = 0;
  mutable int64_t cached_alignment = 0;  // Zero until the layout is known.
};

// A list of parameters or results, or the type of a call that does not have exactly one result.
struct Tuple : TypeOfKind<TypeKind::Tuple> {
  std::vector<Variable*> variables;

  size_t size() const { return variables.size(); }
  const Type* type_at(size_t index) const;
};

struct Signature : TypeOfKind<TypeKind::Signature> {
  const Tuple* parameters;  // Never null. If `variadic`, the last is a slice.
  const Tuple* results;     // Never null.
  bool variadic = false;
  Variable* receiver = nullptr;  // Of a concrete method. It takes no part in identity.
  TypeParameterList type_parameters;
  TypeParameterList receiver_type_parameters;  // The U of `func (l *List[U]) Len() int`.
};

struct Interface : TypeOfKind<TypeKind::Interface> {
  std::vector<Function*> methods;  // Those written out, in any order. `type_set` has them all.
  TypeList embedded;               // Interfaces, unions and other types.
  bool implicit = false;           // Wraps a constraint written without `interface{}`.
  bool is_comparable = false;      // The underlying type of `comparable`.

  // See type_set.h. Resolves the embedded types, but not the signatures of the methods.
  const TypeSet& type_set() const;

  mutable std::shared_ptr<TypeSet> cached_type_set;
};

struct Term {
  const Type* type;
  bool tilde = false;
};

struct Union : TypeOfKind<TypeKind::Union> {
  std::vector<Term> terms;
};

// A defined type, or an instance of one.
//
// A type declared inside a generic function differs from one instance of that function to the
// next. So it is treated as generic in `enclosing_parameters` too, and substitution gives it
// `enclosing_arguments`. Instances are canonical: one origin and identical arguments, one Named.
struct Named : TypeOfKind<TypeKind::Named> {
  Context* context;
  TypeName* object;     // An instance shares its origin's.
  const Named* origin;  // Itself, unless this is an instance.

  // Set by the checker, on an origin only.
  TypeParameterList type_parameters;
  TypeParameterList enclosing_parameters;  // The function's, or its receiver's.
  int local_number = 0;  // From 1, in source order, among a package's types declared in functions.
  // The right side of the declaration, which may be another Named. Null until it is resolved.
  mutable const Type* definition = nullptr;
  mutable bool is_known_finite = false;  // Set by `find_invalid_recursion`.
  void add_method(Function* method);
  void remove_method(const Function* method);
  Function* declared_method(std::string_view name) const;  // Resolves nothing.

  TypeList type_arguments;
  TypeList enclosing_arguments;  // Empty in an origin, which stands for its enclosing parameters.

  bool is_instance() const { return origin != this; }
  Function* copy_of_method(Function* generic) const;  // The origin's method, for this instance.
  // Resolves the declaration if it can, and returns `definition`; an instance's is substituted.
  const Type* resolved_definition() const;
  // False while `underlying` would have to pass through a declaration that is being checked.
  bool is_complete() const;
  // The declared methods, whose signatures may be unresolved. An instance has its own copies.
  const std::vector<Function*>& methods() const;
  // `enclosing_arguments`, or if there are none, the parameters that they would replace.
  TypeList enclosing_types() const;
  // Makes the underlying type of the origin and of all its instances invalid.
  void invalidate() const;

 private:
  friend struct Type;
  const Type* find_underlying() const;  // Null if the type is incomplete.

  mutable std::vector<Function*> methods_;
  mutable const Type* underlying_ = nullptr;
};

struct TypeParameter : TypeOfKind<TypeKind::TypeParameter> {
  TypeName* object;
  int index;                         // In its list.
  const Type* constraint = nullptr;  // As written: `int` needs no wrapping. Null until it is set.

  // The constraint as an interface: an empty one if it is unset or invalid.
  const Interface* interface() const;
  const TypeSet& type_set() const { return interface()->type_set(); }

  mutable const Interface* cached_interface = nullptr;
};

struct Alias : TypeOfKind<TypeKind::Alias> {
  TypeName* object;
  const Type* target = nullptr;       // Null, which reads as invalid, until the checker sets it.
  TypeParameterList type_parameters;  // Of a generic alias.
  TypeList type_arguments;            // Of its instances, whose `target` is substituted.
};

}  // namespace minigo::types
