// Objects are the things that identifiers denote. Scopes bind names to them.
//
// Names are views: their text must live as long as the Context, in a syntax tree or through
// `Context::intern`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/position.h"
#include "frontend/types/constant.h"
#include "frontend/types/type.h"

namespace minigo::syntax {
class File;
}

namespace minigo::types {

struct Declaration;  // See info.h.
struct Package;
class Scope;

enum class ObjectKind : uint8_t {
  Variable,
  Constant,
  TypeName,
  Function,
  PackageName,
  Builtin,
  Nil,
  Label,
};

bool is_exported(std::string_view name);

struct Object {
  ObjectKind kind;
  bool used = false;
  std::string_view name;
  Package* package = nullptr;  // Null in the universe.
  const Type* type = nullptr;  // Null until it is resolved. Outside the checker: `resolved_type`.
  Context* context = nullptr;
  Scope* scope = nullptr;  // The first that it was put in. Null for fields and methods.
  const syntax::File* file = nullptr;
  syntax::Position position{};
  Declaration* declaration = nullptr;

  // Null unless this object is a T.
  template <class T>
  T* as() {
    return kind == T::kKind ? static_cast<T*>(this) : nullptr;
  }
  template <class T>
  const T* as() const {
    return kind == T::kKind ? static_cast<const T*>(this) : nullptr;
  }
  template <class T>
  bool is() const {
    return kind == T::kKind;
  }

  // Has the declaration checked if need be. Never null: invalid within a declaration cycle.
  const Type* resolved_type() const { return type != nullptr ? type : resolve(); }

  bool exported() const { return is_exported(name); }
  bool is_package_level() const;
  // Whether `other_name`, written in `other_package`, names this field or method.
  bool has_name(const Package* other_package, std::string_view other_name) const {
    return name == other_name && (package == other_package || exported());
  }

 private:
  const Type* resolve() const;
};

template <ObjectKind kTag>
struct ObjectOfKind : Object {
  static constexpr ObjectKind kKind = kTag;
  ObjectOfKind() { kind = kTag; }
};

enum class VariableKind : uint8_t { Local, Global, Receiver, Parameter, Result, Field };

struct Variable : ObjectOfKind<ObjectKind::Variable> {
  VariableKind variable_kind = VariableKind::Local;
  // What the code does with a variable of a function. Final once the outermost body is checked.
  bool captured = false;        // A function literal inside its own function uses it.
  bool address_taken = false;   // By & on it or a part, by slicing, or by a pointer method.
  bool reassigned = false;      // It or a part is written after its declaration, or by a return.
  uint16_t function_depth = 0;  // How many function literals its declaration is inside.

  bool embedded = false;       // Of a field.
  std::string_view tag;        // Of a field, unquoted.
  Variable* origin = nullptr;  // Of a field or parameter that substitution copied.

  bool is_field() const { return variable_kind == VariableKind::Field; }
};

struct Constant : ObjectOfKind<ObjectKind::Constant> {
  ConstantValue value;
};

// `type` is a Named, an Alias, a TypeParameter or, in the universe, a Basic.
struct TypeName : ObjectOfKind<ObjectKind::TypeName> {};

// A function, a concrete method or an interface's method.
struct Function : ObjectOfKind<ObjectKind::Function> {
  // Known from the syntax, so that method sets need no signatures. The checker sets it.
  bool pointer_receiver = false;
  // The defined type that a concrete method belongs to, set by `Named::add_method`. For a method
  // of an instance it is that instance, whose type arguments are the method's.
  const Named* owner = nullptr;
  Function* origin = nullptr;  // Of a method that instantiation or substitution copied.

  bool is_init() const { return name == "init" && owner == nullptr; }
  // Resolves the signature. Null only after an error.
  const Signature* signature() const { return resolved_type()->as<Signature>(); }
};

struct PackageName : ObjectOfKind<ObjectKind::PackageName> {
  Package* imported = nullptr;
};

enum class BuiltinKind : uint8_t {
  Append,
  Cap,
  Clear,
  Close,
  Complex,
  Copy,
  Delete,
  Imag,
  Len,
  Make,
  Max,
  Min,
  New,
  Panic,
  Print,
  Println,
  Real,
  Recover,
  // Package unsafe.
  Add,
  Alignof,
  Offsetof,
  Sizeof,
  Slice,
  SliceData,
  String,
  StringData,
};

struct Builtin : ObjectOfKind<ObjectKind::Builtin> {
  BuiltinKind builtin_kind;
};

struct Nil : ObjectOfKind<ObjectKind::Nil> {};
struct Label : ObjectOfKind<ObjectKind::Label> {};

// A block's names. It takes more of them at any time.
class Scope {
 public:
  explicit Scope(Scope* parent) : parent_(parent) {}

  Scope* parent() const { return parent_; }
  const std::vector<Object*>& objects() const { return objects_; }  // In order of insertion.

  Object* find(std::string_view name) const;    // In this block alone.
  Object* lookup(std::string_view name) const;  // In this block and those around it.

  // Adds `object` and returns null, unless its name is taken: then returns the holder.
  Object* insert(Object* object);
  // Binds the name whether or not it is taken, and returns the former holder, if any.
  Object* replace(Object* object);
  void remove(std::string_view name);

 private:
  size_t index_of(std::string_view name) const;
  void add_to_table(size_t index);
  void rebuild_table();

  Scope* parent_;
  std::vector<Object*> objects_;
  // A hash table of positions in `objects_`, counted from 1. Small scopes do without.
  std::vector<uint32_t> table_;
};

struct Package {
  // How the names of its functions begin at run time. Programs take the first dot after the last
  // slash for the end of the path, so one that belongs to the path is written as %2e.
  std::string symbol_prefix() const;

  std::string_view path;
  std::string_view name;
  Scope* scope = nullptr;
  std::vector<Package*> imports;
  bool name_is_shared = false;  // With another package, so that messages give the path.
  bool fake = false;            // Stands for an import that failed: its names cause no errors.
};

}  // namespace minigo::types
