// The checker's rules, as they call one another. Each group is the file check_NAME.cpp.
//
// A rule reports what is wrong and returns something invalid: false, the invalid type or an invalid
// Operand. It also records its findings in the file's FileInfo.
#pragma once

#include "frontend/types/environment.h"
#include "frontend/types/type_set.h"

namespace minigo::types {

// package

// Enters the names that the files declare, and gives methods to their types.
void add_files(Checking& checking, PackageState& package, std::vector<syntax::File> files);
// The steps of add_files, which an input at a prompt takes one by one.
Environment add_file(Checking& checking, PackageState& package, syntax::File file);
void add_declarations(const Environment& env, std::span<const syntax::DeclarationId> declarations);
DeclarationState& add_to_package(const Environment& env, Object* object, syntax::DeclarationId id);

// imports

void add_import(const Environment& env, const syntax::ImportDeclaration& declaration);
Package* imported_package(const Environment& env, PackageName* name);
// At a prompt, declares the package that an undefined name stands for. Otherwise returns null.
PackageName* import_implicitly(const Environment& env, std::string_view name);
void report_unused_imports(const Environment& env);
void report_names_taken_by_imports(const Environment& env);

// whole

// How much a package held, and how many errors there were, at some time.
struct Mark {
  size_t errors = 0, objects = 0, files = 0;
};
Mark mark(const Checking& checking, const PackageState& package);
// Checks all that a package has gained since the mark. Returns whether no error has come since.
bool check_rest(Checking& checking, PackageState& package, Mark since);
void check_declared_body(Checking& checking, Function* function);
// Does the checks that were put off when a library's object was first used.
void run_postponed(const Object* object);

// limits

// Reports a type that is too deep or too long to spell out, and returns the invalid type for it.
const Type* limit_spelling(const Environment& env, const Type* type, Position place);
void note_limited(const Environment& env, ExpressionId id);
void check_limits(Checking& checking, const std::vector<LimitedNode>& nodes);

// fragment

std::optional<Fragment> check_fragment(Checking& checking, PackageState& package,
                                       syntax::File file);

// declarations

void check_declaration(Checking& checking, Object* object);
void check_variable_initializer(Checking& checking, Variable* variable);
void check_local_declaration(Environment& env, syntax::DeclarationId id);
// Has the declaration of an object that is being named checked, and reports a cycle through it.
bool resolve_use(Environment& env, Object* object);
// Reports a type whose size depends on a declaration in progress.
bool require_complete(Environment& env, const Type* type);

// cycles

// Each object refers to the next, and the last to the first.
void report_cycle(Checking& checking, const std::vector<const Object*>& cycle,
                  bool of_initialization);
// Reports a type that contains itself.
void check_finite(const Environment& env, const Named* type);

// initialization

// Extends the package's `initialization_order` with its objects from index `first` on.
void order_initialization(Checking& checking, PackageState& package, size_t first);

// signatures

// `T` in `func (r *T[A, B])`.
struct ReceiverSyntax {
  bool is_pointer = false;
  ExpressionId base{};
  Expressions type_parameters;
};
ReceiverSyntax take_receiver_apart(const syntax::File& file, ExpressionId type);
// These three declare names in `env.scope`, which is to be a new one.
void check_type_parameters(Environment& env, syntax::FieldList fields, TypeParameterList& list);
Signature* check_signature(Environment& env, ExpressionId function_type);
void check_function_signature(Environment& env, Function* function);

// types

// Any type but a generic one that lacks its arguments.
const Type* check_type(Environment& env, ExpressionId id);
// The type of a variable, so not an interface that only a constraint may be.
const Type* check_variable_type(Environment& env, ExpressionId id);
void require_variable_type(Environment& env, ExpressionId id, const Type* type);
// A type that may lack its type arguments.
const Type* check_generic_type(Environment& env, ExpressionId id);
bool lacks_type_arguments(const Type* type);
const Type* record_type(const Environment& env, ExpressionId id, const Type* type);

// interfaces

const Type* check_interface(Environment& env, const syntax::InterfaceType& node);
// An element of an interface, or a constraint: a type or a union of terms.
const Type* check_type_element(Environment& env, ExpressionId id);

// generics

// The variable that a generic function is assigned to, which may tell its type arguments.
struct Target {
  const Type* type;
  Word name;
};
const Type* instantiate_type(Environment& env, const Type* generic, const syntax::Index& node,
                             ExpressionId id);
// `f[A]`. If some type arguments are left to infer, the result is still generic.
Operand instantiate_function(Environment& env, const Operand& function, const syntax::Index& node,
                             ExpressionId id);
bool is_generic_function(const Operand& x);
// Infers what `x` lacks, if it is a generic function.
bool infer_function_value(Environment& env, Operand& x, const Target* target);
// Instantiates the callee and the arguments. Returns the callee's signature, or null.
const Signature* infer_arguments(Environment& env, Operand& callee, const Signature* signature,
                                 std::vector<Operand>& arguments, ExpressionId call);

// expressions

// Anything that an expression can be: a type, a built-in, several values or a generic function too.
Operand check_any(Environment& env, ExpressionId id);
// Exactly one value.
Operand check_value(Environment& env, ExpressionId id, const Target* target = nullptr);
// A type, a built-in or exactly one value, and nothing generic.
Operand check_value_or_type(Environment& env, ExpressionId id);
// One operand for each expression, or for each result of a lone call. They may be generic.
std::vector<Operand> check_values(Environment& env, Expressions ids);
bool require_value(Environment& env, Operand& x);
// Checks expressions whose context is wrong, so that the names in them count as used.
void use(Environment& env, Expressions ids);
void use(Environment& env, ExpressionId id);
// With `wants_type`, an object that is not a type is an error, and has its declaration left alone.
Operand check_identifier(Environment& env, ExpressionId id, bool wants_type);
Operand operand_for(Object* object);
Operand record(const Environment& env, ExpressionId id, Operand x);
// The variable that an addressable expression is, or is stored within; null behind a pointer.
Variable* holding_variable(const Environment& env, ExpressionId id);
void note_address_taken(const Environment& env, ExpressionId id);
// For the operand of a "type assertion" or a "type switch".
bool require_interface(Environment& env, const Operand& x, std::string_view construct);

// untyped

enum class Fit : uint8_t { Fits, Mismatch, Truncated, Overflows };
// Rounds `x.value` to a basic type, if it is representable.
Fit fit_constant(Operand& x, const Type* type);
// Gives an untyped operand the type `target`, if it can have it. A typed one always fits.
Fit try_implicit_conversion(Environment& env, Operand& x, const Type* target);
bool convert_implicitly(Environment& env, Operand& x, const Type* target);
bool report_unfit_operand(const Environment& env, const Operand& x, const Type* target, Fit fit);
// Records the final type of an untyped expression, and of its parts.
void set_final_type(Environment& env, ExpressionId id, const Type* type);

// operators

Operand check_unary(Environment& env, ExpressionId id);
Operand check_binary(Environment& env, ExpressionId id);
// `x op= y`, short of the assignment.
Operand check_operation(Environment& env, Operand x, Operator operation, Operand y, ExpressionId id,
                        Position position);
// Gives an untyped operand the type of the other. Reports nothing if the two cannot mix.
bool match_types(Environment& env, Operand& x, Operand& y);
bool check_case_comparison(Environment& env, Operand value, Operand tag);
// The element type of the channel `x`, if it may be used in that direction.
const Type* check_channel(Environment& env, const Operand& x, bool sending, Place place);

// selectors, indexing, literals, calls, conversions, builtins, unsafe

Operand check_selector(Environment& env, ExpressionId id, bool wants_type);

Operand check_index(Environment& env, ExpressionId id);
Operand check_slice(Environment& env, const syntax::SliceExpression& node);
// An index or a size: `limit` bounds a constant one unless it is negative. The result is the
// constant's value, kUnknownIndex for any other integer, and empty after an error.
inline constexpr int64_t kUnknownIndex = -1;
std::optional<int64_t> check_index_value(Environment& env, ExpressionId id, int64_t limit);
bool require_index(Environment& env, Operand& x, std::string_view what, bool may_be_negative);

// `elided` is the type that an enclosing literal gives to one that names none.
Operand check_composite_literal(Environment& env, ExpressionId id, const Type* elided);

Operand check_call(Environment& env, ExpressionId id);
Operand check_conversion(Environment& env, const Type* type, const syntax::Call& node);
Operand check_builtin(Environment& env, BuiltinKind kind, ExpressionId id);
// Whether the call may stand as a statement, with its results dropped.
bool is_statement_builtin(BuiltinKind kind);
Operand check_unsafe_builtin(Environment& env, BuiltinKind kind, std::vector<Operand>& arguments);
Operand check_offsetof(Environment& env, ExpressionId argument);

// assignments

// Names an assignment in a message: "return statement", or "argument to" and a function.
struct Purpose {
  Purpose(const char* text, ExpressionId function = {}) : what(text), callee(function) {}
  const char* what;
  ExpressionId callee;
};
// With no `type`, `x` takes its default type, as for the blank identifier.
bool assign(Environment& env, Operand& x, const Type* type, Purpose purpose);
// Whether `x` may be written to. Notes that it is.
bool require_assignable(const Environment& env, const Operand& x);
// The type of an assignment's left side: null for the blank identifier.
const Type* check_assignee(Environment& env, ExpressionId id);
// A variable whose type is null takes that of its value.
void initialize(Environment& env, Variable* variable, Operand x, Purpose purpose);
void initialize(Environment& env, const std::vector<Variable*>& variables, Expressions values,
                Purpose purpose);
void check_assignment(Environment& env, Expressions left, Expressions right);
void check_short_declaration(Environment& env, StatementId id);
void check_return(Environment& env, StatementId id);

// statements, switches, range, branches, termination

// `env.scope` holds the parameters.
void check_function_body(Environment env, const Signature* signature, StatementId block,
                         uint16_t depth);
void check_statement(Environment& env, StatementId id);
void check_statements(Environment& env, syntax::StatementList list);
Variable* new_local(const Environment& env, ExpressionId name, const Type* type = nullptr);
void declare_local(const Environment& env, Variable* variable);

void check_switch(Environment env, const syntax::Switch& node);
void check_type_switch(Environment env, const syntax::TypeSwitch& node);
void check_select(Environment& env, const syntax::Select& node);

void check_range(Environment env, StatementId id);

// Resolves the labels and branches of one function's body.
void check_branches(const Environment& env, std::span<const StatementId> body);

// For a statement that has been checked, branches and all.
bool is_terminating(const FileInfo& info, StatementId id);

// Finds constants that occur twice among a switch's cases or a map literal's keys.
class ConstantSet {
 public:
  // Returns where an equal constant of an identical type was added before, or None.
  ExpressionId add(const Operand& constant);

 private:
  std::unordered_multimap<std::string, std::pair<const Type*, ExpressionId>> added_;
};

}  // namespace minigo::types
