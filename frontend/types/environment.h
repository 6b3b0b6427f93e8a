// The checker's position in a program, the result of checking an expression, and error reporting.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/types/checking.h"
#include "frontend/types/predicates.h"

namespace minigo::types {

using syntax::ExpressionId;
using syntax::Operator;
using syntax::Position;
using syntax::StatementId;
using Expressions = std::span<const ExpressionId>;

// A checked expression. An invalid one has had its error reported, and causes no more.
struct Operand {
  Mode mode = Mode::Invalid;
  const Type* type = invalid_type();
  ConstantValue value;
  ExpressionId id{};

  bool valid() const { return mode != Mode::Invalid; }
  bool is_constant() const { return mode == Mode::Constant; }
  bool is_nil() const { return mode == Mode::Nil; }
};

// What reporting an error returns, so that a check can end with `return env.error(...)`.
struct Failure {
  template <std::same_as<bool> Bool>
  operator Bool() const {
    return false;
  }
  operator Operand() const { return {}; }
  template <std::same_as<const Type*> TypePointer>
  operator TypePointer() const {
    return invalid_type();
  }
};

// Where an error is reported: at a position, or at the start of a node.
struct Place {
  Place(Position position) : where(position) {}
  Place(ExpressionId id) : where(id) {}
  Place(StatementId id) : where(id) {}
  Place(const Operand& operand) : where(operand.id) {}

  std::variant<Position, ExpressionId, StatementId> where;
};

// One `{}` of a message. An operand reads "x (variable of type int)", and an expression "x".
struct Word {
  Word(const Operand& operand) : what(&operand) {}
  Word(const Type* type) : what(type) {}
  Word(ExpressionId id) : what(id) {}
  Word(Position position) : what(position) {}
  Word(Operator operation) : what(syntax::spelling(operation)) {}
  Word(std::string_view text) : what(text) {}
  Word(const std::string& text) : what(std::string_view(text)) {}
  Word(const char* text) : what(std::string_view(text)) {}
  template <std::integral Integer>
  Word(Integer number) : what(static_cast<int64_t>(number)) {}

  std::variant<const Operand*, const Type*, ExpressionId, Position, std::string_view, int64_t> what;
};

// The innermost function, declared or literal, whose body is being checked.
struct Body {
  const Signature* signature;
  uint16_t depth = 0;             // How many function literals it is, or is inside.
  std::vector<Variable*> locals;  // Each must be used.
};

// Cheap to copy: a block or a declaration works in a copy of the one around it.
struct Environment {
  Environment(Checking& state, FileInfo* file_info);
  // At the top of a package-level declaration.
  Environment(Checking& state, const Object* declared);

  Checking& checking;
  Context& context;
  PackageState& package_state;
  Package* package;
  FileState& info;
  const syntax::File& file;

  Scope* scope;
  DeclarationState* declaration = nullptr;
  Body* body = nullptr;
  const TypeParameterList* type_parameters = nullptr;  // Of the enclosing function or its receiver.
  std::optional<uint32_t> iota;
  std::optional<Position> error_position;  // Of a constant that repeats an earlier expression.
  bool in_type_parameter_list = false;
  uint32_t calls_and_receives = 0;  // Met so far. With one in its argument, `len` is not constant.

  bool is_interactive() const { return package_state.bindings.has_value(); }
  // At the top level of an input, where declaring a name again hides what it was.
  bool is_at_prompt() const { return is_interactive() && scope == package->scope; }

  // A copy with a new, empty scope.
  Environment nested() const;

  template <class T>
  T* new_object(ExpressionId name, const Type* type = nullptr) const {
    T* object =
        context.new_object<T>(file.name_of(name), package, type, &file, file[name].position);
    if (object->name != "_") record_declaration(name, object);
    return object;
  }
  void record_declaration(ExpressionId name, Object* object) const;
  // Puts the object in the current scope, unless it is blank or its name is taken.
  bool declare(Object* object) const;
  // Notes the use of a package-level object or a method, for the order of initialisation.
  void depend_on(Object* object) const;

  // Calls `check(env)` once no declaration is in progress, which may be now.
  template <class Check>
  void later(Check check) {
    if (!checking.is_holding()) return check(*this);
    postpone([env = *this, check]() mutable { check(env); });
  }

  template <class... Words>
  Failure error(Place place, std::string_view format, const Words&... words) const {
    report(place, format, {Word(words)...});
    return {};
  }
  // Adds a line to the latest error.
  template <class... Words>
  void note(const Object* about, std::string_view format, const Words&... words) const {
    add_note(about->file, about->position, text(format, words...));
  }
  void note_at(Place place, std::string_view message) const;
  template <class... Words>
  std::string text(std::string_view format, const Words&... words) const {
    return compose(format, {Word(words)...});
  }
  Explanation explanation() const { return {package}; }

 private:
  void postpone(Action action) const;
  Position position_of(Place place) const;
  void report(Place place, std::string_view format, std::initializer_list<Word> words) const;
  void add_note(const syntax::File* where, Position position, std::string_view message) const;
  std::string compose(std::string_view format, std::initializer_list<Word> words) const;
};

// ": " and the reason, or nothing if there is none.
std::string after_colon(const Explanation& why);
// "slice", "struct" and so on for an underlying type, and nothing for a basic one.
std::string_view kind_name(const Type* underlying);
// "(int, string)", as "have" and "want" show a list. With `variadic` the last reads "...T".
std::string summary(const Environment& env, const TypeList& types, bool variadic = false);
TypeList types_of(const std::vector<Operand>& operands);
TypeList types_of(const Tuple* tuple);

}  // namespace minigo::types
