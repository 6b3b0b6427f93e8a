// The nodes of the abstract syntax tree. File, in ast.h, holds them.
//
// Nodes are plain data and refer to each other by index, never by pointer. Types are expressions,
// since only the checker can tell `a[b]` the element from `a[b]` the instance. Every declared name
// is an Identifier expression, so facts about names and values fit one table indexed by
// ExpressionId.
//
// Each node's position is the one that Go's compiler gives it: its first token, unless the node's
// comment names another.
#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "frontend/syntax/position.h"

namespace minigo::syntax {

enum class ExpressionId : uint32_t { None };
enum class StatementId : uint32_t { None };
enum class DeclarationId : uint32_t { None };

// A run of elements in one of the File's pools. `file[list]` is its span.
template <typename Element>
struct List {
  uint32_t start = 0;
  uint32_t count = 0;

  bool empty() const { return count == 0; }
  uint32_t size() const { return count; }
};

// A run of the File's characters. `file[text]` is its string_view.
struct Text {
  uint32_t offset = 0;
  uint32_t length = 0;

  bool empty() const { return length == 0; }
};

// Name, spelling, and precedence as a binary operator (0 if it is only unary).
#define MINIGO_OPERATORS(X) \
  X(None, "", 0)            \
  X(LogicalOr, "||", 1)     \
  X(LogicalAnd, "&&", 2)    \
  X(Equal, "==", 3)         \
  X(NotEqual, "!=", 3)      \
  X(Less, "<", 3)           \
  X(LessEqual, "<=", 3)     \
  X(Greater, ">", 3)        \
  X(GreaterEqual, ">=", 3)  \
  X(Add, "+", 4)            \
  X(Subtract, "-", 4)       \
  X(Or, "|", 4)             \
  X(Xor, "^", 4)            \
  X(Multiply, "*", 5)       \
  X(Divide, "/", 5)         \
  X(Remainder, "%", 5)      \
  X(And, "&", 5)            \
  X(AndNot, "&^", 5)        \
  X(ShiftLeft, "<<", 5)     \
  X(ShiftRight, ">>", 5)    \
  X(Plus, "+", 0)           \
  X(Negate, "-", 0)         \
  X(Not, "!", 0)            \
  X(Complement, "^", 0)     \
  X(Dereference, "*", 0)    \
  X(Address, "&", 0)        \
  X(Receive, "<-", 0)       \
  X(Tilde, "~", 0)

#define MINIGO_OPERATOR_AS_ENUM(name, spelling, precedence) name,
enum class Operator : uint8_t { MINIGO_OPERATORS(MINIGO_OPERATOR_AS_ENUM) };
#undef MINIGO_OPERATOR_AS_ENUM

std::string_view spelling(Operator operation);
int precedence(Operator operation);

// One parameter, result, type parameter, struct field or interface element. `a, b int` makes two
// fields that share one `type`. An interface's method has a name and a FunctionType.
struct Field {
  Position position;
  ExpressionId name{};  // None if unnamed or embedded.
  ExpressionId type{};
  ExpressionId tag{};  // A string Literal, or None.
};

using ExpressionList = List<ExpressionId>;
using StatementList = List<StatementId>;
using DeclarationList = List<DeclarationId>;
using FieldList = List<Field>;

// Expressions.

struct Identifier {
  Text name;
};

enum class LiteralKind : uint8_t { Integer, Float, Imaginary, Rune, String };

// The spelling is well formed. A number's may hold `_` and a base prefix.
struct Literal {
  LiteralKind kind{};
  Text spelling;
  Text value;         // The bytes that a String stands for.
  char32_t rune = 0;  // The value of a Rune.
};

// At its `{`.
struct CompositeLiteral {
  ExpressionId type{};  // None if elided inside another composite literal.
  ExpressionList elements;
  Position right_brace;
};

// An element of a composite literal, at its `:`.
struct KeyValue {
  ExpressionId key{}, value{};
};

struct FunctionLiteral {
  ExpressionId type{};  // A FunctionType.
  StatementId body{};   // A Block.
};

struct Parenthesized {
  ExpressionId inner{};
};

// At its `.`.
struct Selector {
  ExpressionId operand{};
  ExpressionId name{};  // An Identifier.
};

// An element or an instantiation, at its `[`. There is at least one index.
struct Index {
  ExpressionId operand{};
  ExpressionList indices;
};

// At its `[`. Omitted bounds are None; with a `max` there is always a `high`.
struct SliceExpression {
  ExpressionId operand{}, low{}, high{}, max{};
};

// At its `.`. `x.(type)` is never one of these: it is part of a TypeSwitch.
struct TypeAssertion {
  ExpressionId operand{}, type{};
};

// A call or a conversion, at its `(`.
struct Call {
  ExpressionId function{};
  ExpressionList arguments;
  bool has_ellipsis = false;
};

// Also the pointer type `*T` (Dereference) and the type term `~T` (Tilde).
struct Unary {
  Operator operation{};
  ExpressionId operand{};
};

// At its operator. Also the union of type terms `A | B` (Or).
struct Binary {
  Operator operation{};
  ExpressionId left{}, right{};
};

struct ArrayType {
  ExpressionId length{};  // None for `[...]T`.
  ExpressionId element{};
};

struct SliceType {
  ExpressionId element{};
};

// `...T` as a parameter's type. The checker sees to it that it is the last parameter.
struct VariadicType {
  ExpressionId element{};
};

struct StructType {
  FieldList fields;
};

struct InterfaceType {
  FieldList elements;
};

struct FunctionType {
  FieldList parameters, results;
};

struct MapType {
  ExpressionId key{}, element{};
};

enum class ChannelDirection : uint8_t { Both, Send, Receive };

struct ChannelType {
  ChannelDirection direction{};
  ExpressionId element{};
};

struct Expression {
  Position position;
  std::variant<Identifier, Literal, CompositeLiteral, KeyValue, FunctionLiteral, Parenthesized,
               Selector, Index, SliceExpression, TypeAssertion, Call, Unary, Binary, ArrayType,
               SliceType, VariadicType, StructType, InterfaceType, FunctionType, MapType,
               ChannelType>
      node;
};

// Statements.

// Occurs only as the target of a label: statement lists leave empty statements out.
struct EmptyStatement {};

// At its expression's position.
struct ExpressionStatement {
  ExpressionId expression{};
};

// At its `<-`.
struct Send {
  ExpressionId channel{}, value{};
};

// At its `++` (Add) or `--` (Subtract).
struct IncDec {
  Operator operation{};
  ExpressionId operand{};
};

// At its `=` (None) or `op=`. The latter has one expression on each side.
struct Assignment {
  Operator operation{};
  ExpressionList left, right;
};

// At its `:=`. The checker rejects what is not a name on the left.
struct ShortVariableDeclaration {
  ExpressionList left, right;
};

// One declaration, or all those of a parenthesised group.
struct DeclarationStatement {
  DeclarationList declarations;
};

// At its `:`.
struct Labeled {
  ExpressionId label{};
  StatementId statement{};
};

struct Block {
  StatementList statements;
  Position right_brace;
};

struct If {
  StatementId init{};
  ExpressionId condition{};
  StatementId then{};       // A Block.
  StatementId otherwise{};  // A Block, an If or None.
};

struct For {
  StatementId init{};
  ExpressionId condition{};
  StatementId post{};
  StatementId body{};
};

struct ForRange {
  ExpressionList variables;  // The checker rejects more than two.
  bool defines = false;      // `:=` rather than `=`.
  ExpressionId range{};
  StatementId body{};
};

struct Switch {
  StatementId init{};
  ExpressionId tag{};
  StatementList clauses;  // CaseClauses.
  Position right_brace;
};

// `switch init; name := operand.(type) { clauses }`
struct TypeSwitch {
  StatementId init{};
  ExpressionId name{};  // An Identifier, or None.
  ExpressionId operand{};
  StatementList clauses;  // CaseClauses.
  Position right_brace;
};

struct CaseClause {
  ExpressionList values;  // Empty for `default`.
  Position colon;
  StatementList body;
};

struct Select {
  StatementList clauses;  // CommClauses.
  Position right_brace;
};

struct CommClause {
  StatementId communication{};  // Any simple statement, for the checker to judge; None: `default`.
  Position colon;
  StatementList body;
};

struct Return {
  ExpressionList results;
};

enum class BranchKind : uint8_t { Break, Continue, Goto, Fallthrough };

// The checker resolves labels and rejects misplaced branches.
struct Branch {
  BranchKind kind{};
  ExpressionId label{};
};

// In Go and Defer, `call` has no parentheses around it. The checker rejects what is not a Call.
struct Go {
  ExpressionId call{};
};

struct Defer {
  ExpressionId call{};
};

struct Statement {
  Position position;
  std::variant<EmptyStatement, ExpressionStatement, Send, IncDec, Assignment,
               ShortVariableDeclaration, DeclarationStatement, Labeled, Block, If, For, ForRange,
               Switch, TypeSwitch, CaseClause, Select, CommClause, Return, Branch, Go, Defer>
      node;
};

// Declarations. Each specification of a parenthesised group is a declaration of its own, at its
// first token.

struct ImportDeclaration {
  ExpressionId name{};  // An Identifier, which may be `.` or `_`, or None.
  ExpressionId path{};  // A string Literal.
};

struct ConstantDeclaration {
  ExpressionList names;
  ExpressionId type{};
  ExpressionList values;
  uint32_t iota = 0;
  // With neither type nor values: the nearest earlier one of the group that has either, or None.
  DeclarationId repeats{};
};

struct VariableDeclaration {
  ExpressionList names;
  ExpressionId type{};
  ExpressionList values;
};

struct TypeDeclaration {
  ExpressionId name{};
  FieldList type_parameters;
  bool is_alias = false;
  ExpressionId type{};
};

// At the token after `func`.
struct FunctionDeclaration {
  FieldList receiver;  // One field for a method, else empty.
  ExpressionId name{};
  FieldList type_parameters;
  ExpressionId type{};  // A FunctionType.
  StatementId body{};   // A Block, or None.
};

// A comment such as `//go:embed a.txt b.txt`, alone on its line. Ours begin with `//minigo:`.
struct Directive {
  Position position;
  Text name;       // go:embed. Empty for a //go: comment after code, which is an error.
  Text arguments;  // a.txt b.txt
};

struct Declaration {
  Position position;
  std::variant<ImportDeclaration, ConstantDeclaration, VariableDeclaration, TypeDeclaration,
               FunctionDeclaration>
      node;
  Text source;  // From the keyword to the end; the whole group for a member of one.
  Text doc;     // The comments right above `source`, with their markers.
  // At the top level: those right before it. What stands before a group belongs to no member.
  List<Directive> directives;
};

// One import, declaration or statement typed at the REPL. Imports and functions come wrapped in a
// DeclarationStatement, as other declarations do.
struct FragmentItem {
  StatementId statement{};
  Text source;
};

}  // namespace minigo::syntax
