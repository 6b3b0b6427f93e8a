// What the checker learns about a program, for the code generator to read.
//
// Facts about syntax sit in side tables, one set to a file, indexed by the ids of the nodes. They
// are complete for code that was checked without error. Inside a generic function the types are
// written in terms of its type parameters. Every reference lasts as long as the Context.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/types/constant.h"
#include "frontend/types/object.h"
#include "frontend/types/side_table.h"
#include "frontend/types/type.h"

namespace minigo::types {

enum class Mode : uint8_t {
  Invalid,   // Not checked, wrong, or no operand: a declared name, a label, a package, a blank.
  NoValue,   // A call without results. Its type is the empty tuple.
  Builtin,   // The name of a built-in function: see `object_of`.
  Type,      // So a Call whose function has this mode is a conversion.
  Constant,  // Its parts need no evaluating, and may still be untyped.
  Variable,  // Addressable.
  MapIndex,
  Value,
  Nil,
  CommaOk,  // A receive or a type assertion, whether or not its second value is taken.
};

enum class SelectionKind : uint8_t { Field, MethodValue, MethodExpression };

// What a Selector selects, unless it is a qualified identifier. The `x.m` of a call `x.m()` is a
// MethodValue. If the operand's type is a type parameter, `object` is a method of its constraint.
struct Selection {
  SelectionKind kind{};
  bool indirect = false;  // The operand or an embedded field on the way is a pointer.
  Object* object = nullptr;
  // Field indices from the operand. For a field, the last is the field's own. For a method, they
  // lead to the embedded field that has it, so a method that is not promoted has none.
  std::vector<int> path;
};

// A generic function with all its type arguments, written or inferred.
struct Instance {
  Function* function = nullptr;
  TypeList type_arguments;
};

struct ExpressionInfo {
  // The final type. An untyped constant, nil, comparison or shift has the type that its context
  // gave it, which may be a type parameter; in an interface's place it has its default type, except
  // that nil has the interface's. A multi-value call has a Tuple, and so has a comma-ok form whose
  // second value is taken. A composite literal with an elided `&T` has the pointer type.
  const Type* type = nullptr;
  // What an Identifier declares or uses. Null for `_`, for labels and for a type switch's name.
  // Parentheses, a Selector and an instantiating Index share the object of the name within them.
  Object* object = nullptr;
  union {
    const ConstantValue* constant = nullptr;
    const Selection* selection;
    const Instance* instance;
    int64_t element_index;
  };
  Mode mode = Mode::Invalid;
  bool declares = false;  // An Identifier makes `object`, as only the new names of a := do.
  bool has_selection = false;
  bool has_instance = false;
  bool untyped_shift_operand = false;  // The checker's own: must end up with an integer type.
};

struct StatementInfo {
  Variable* variable = nullptr;
  syntax::StatementId target{};
  bool is_broken = false;
};

class FileInfo {
 public:
  using ExpressionId = syntax::ExpressionId;
  using StatementId = syntax::StatementId;

  FileInfo(syntax::File syntax_tree, Package* owner, Scope* imports)
      : file(std::move(syntax_tree)),
        package(owner),
        scope(imports),
        expressions_(file.expression_count()),
        statements_(file.statement_count()) {}

  const syntax::File file;
  Package* const package;
  Scope* const scope;  // The file's imports. Its parent is the package's scope.

  bool is_test() const { return file.name().ends_with("_test.go"); }

  const ExpressionInfo& operator[](ExpressionId id) const { return expressions_.get(index_of(id)); }
  const Type* type_of(ExpressionId id) const { return (*this)[id].type; }
  Mode mode_of(ExpressionId id) const { return (*this)[id].mode; }
  Object* object_of(ExpressionId id) const { return (*this)[id].object; }
  bool declares(ExpressionId id) const { return (*this)[id].declares; }

  // Null unless the mode is Constant. The value is rounded to the type and has its kind, except
  // under a type parameter, where it is exact and is to be converted for each instance.
  const ConstantValue* constant_of(ExpressionId id) const {
    return mode_of(id) == Mode::Constant ? (*this)[id].constant : nullptr;
  }
  // Null for a qualified identifier, and for anything but a Selector.
  const Selection* selection_of(ExpressionId id) const {
    return (*this)[id].has_selection ? (*this)[id].selection : nullptr;
  }
  // Set on `f`, `pkg.f`, `f[T]` and parentheses around them, if f is a generic function. Each of
  // those has the instantiated signature as its type.
  const Instance* instance_of(ExpressionId id) const {
    return (*this)[id].has_instance ? (*this)[id].instance : nullptr;
  }
  // For a KeyValue: the field's index in a struct literal, the element's in an array or a slice.
  int64_t element_index_of(ExpressionId key_value) const {
    return (*this)[key_value].element_index;
  }
  // For a FunctionLiteral. Its tuples hold the very variables that the body uses, as do those of a
  // declared function's `Function::signature()`.
  const Signature* signature_of(ExpressionId literal) const {
    return type_of(literal)->as<Signature>();
  }

  // The variable that a type switch declares in this CaseClause, or null.
  Variable* clause_variable(StatementId clause) const {
    return statements_.get(index_of(clause)).variable;
  }
  // For a break or a continue, the For, ForRange, Switch, TypeSwitch or Select that it is about.
  // For a goto, the Labeled statement.
  StatementId target_of(StatementId branch) const {
    return statements_.get(index_of(branch)).target;
  }
  // Whether a break leaves this For, ForRange, Switch, TypeSwitch or Select.
  bool is_broken(StatementId id) const { return statements_.get(index_of(id)).is_broken; }

  // Makes the tables and the syntax tree small until they are next read.
  void pack() {
    expressions_.pack();
    statements_.pack();
    file.drop_nodes();
  }

  // For the checker.
  ExpressionInfo& edit(ExpressionId id) { return expressions_.edit(index_of(id)); }
  StatementInfo& edit(StatementId id) { return statements_.edit(index_of(id)); }

 private:
  SideTable<ExpressionInfo> expressions_;
  SideTable<StatementInfo> statements_;
};

// `variables = value`, at package level. There are several variables only for a multi-value call
// or a comma-ok form. They may be named `_`.
struct Initializer {
  std::vector<Variable*> variables;
  const FileInfo* info = nullptr;
  syntax::ExpressionId value{};
};

// Where a package-level object or a method is declared: its `Object::declaration`.
struct Declaration {
  FileInfo* info = nullptr;
  syntax::DeclarationId id{};
  // Of a variable, once it is checked. Null if it has no value.
  const Initializer* initializer = nullptr;

  const syntax::FunctionDeclaration& function() const {
    return info->file.get<syntax::FunctionDeclaration>(id);
  }
};

// The function as its source declares it: for a method of an instance, the generic type's.
inline Function* declared_function(Function* function) {
  while (function->origin != nullptr) function = function->origin;
  return function;
}

// One input typed at a prompt. Its declarations, and the names left of a := at its top level, are
// package-level objects. They hide earlier ones of the same name, which stay valid for the code
// that already uses them. An expression may stand as a statement, and then has its default type.
struct Fragment {
  // An initialiser, or else a statement, which is as if in a function without results.
  struct Step {
    const Initializer* initializer = nullptr;
    syntax::StatementId statement{};
  };
  struct Redeclaration {
    Object* former;
    Object* latter;
  };

  const FileInfo* info = nullptr;
  std::vector<Step> steps;  // To be run in this order.
  std::vector<Object*> objects;
  std::vector<Redeclaration> redeclarations;

  bool declares_method() const {
    for (const Object* object : objects) {
      if (object->is<Function>() && object->as<Function>()->owner != nullptr) return true;
    }
    return false;
  }
};

// Each list grows at its end when the package takes more files.
struct PackageInfo {
  Package* package = nullptr;
  // Its variables are initialised on first use, so it has no `initialization_order`.
  bool is_library = false;
  std::vector<FileInfo*> files;
  std::vector<Object*> objects;  // Package-level ones and methods, `_` too, in source order.
  std::vector<const Initializer*> initialization_order;
  std::vector<Function*> init_functions;

  // A package of the library that is being tested has its tests as its last files.
  bool is_library_alone() const { return is_library && !files.back()->is_test(); }
};

}  // namespace minigo::types
