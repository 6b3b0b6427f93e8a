// Generates the code of one function, in one walk over its checked syntax.
//
// Variables live in registers, unless their address may outlive the frame: then they are boxed on
// the heap. An expression is evaluated towards a Target and says where its value ended up, so a
// variable is used where it lies and a result is written straight to where it is wanted.
//
// A generic function is compiled once for each list of type arguments. `type_of` substitutes them,
// so nothing else here knows of generics.
//
// Each group of members below is defined in the file that heads it.
#pragma once

#include <span>
#include <string_view>

#include "frontend/codegen/assembler.h"
#include "frontend/codegen/body.h"
#include "frontend/codegen/operand.h"
#include "frontend/codegen/unit.h"

namespace minigo::codegen {

using syntax::Operator;

class Generator {
 public:
  Generator(Unit& unit, Routine& routine);

  // The recipes for a Routine's code. One is called, and then `finish`.
  void declared_function();                                                       // functions.cpp
  void method_wrapper(const MethodPath& method, OperandSource source);            // wrappers.cpp
  void call_adapter(const Type* signature);                                       // wrappers.cpp
  void callback_adapter(const Type* signature);                                   // wrappers.cpp
  void type_function(std::string_view name);                                      // wrappers.cpp
  void entry();                                                                   // start_up.cpp
  void lazy_initializer(const types::Initializer& from, const std::byte* state);  // start_up.cpp
  void input(const Input& input);                                                 // input.cpp
  void forwarder(types::Function* declaration,
                 const types::TypeList& type_arguments);  // redefinitions.cpp
  void finish();

 private:
  using Expressions = std::span<const ExpressionId>;
  using OperandSpan = std::span<const Operand>;
  // Past this size a value is kept out of the frame where possible.
  static constexpr int64_t kLargeValueBytes = 64 * 1024;

  // generator.cpp
  const types::FileInfo& info() const { return *body_->info; }
  const syntax::File& file() const { return body_->info->file; }
  const types::Type* substituted(const types::Type* type);
  const Type* descriptor(const types::Type* type);
  const Type* type_of(ExpressionId id);  // Of its first value, if it has several.
  const Type* basic(Kind kind) const { return unit_.types.basic(kind); }
  void at(syntax::Position position);
  void at(ExpressionId id);
  void enter(const types::FileInfo* info, types::TypeMap type_map);
  // The syntax of an expression that is still to be evaluated, if it is a `Node`.
  template <typename Node>
  const Node* pending(const Operand& operand) const {
    const bool is_pending = operand.form == Operand::Form::Expression &&
                            !body_->hoisted.contains(operand.id) &&
                            info().mode_of(operand.id) != types::Mode::Constant;
    return is_pending ? file().get_if<Node>(operand.id) : nullptr;
  }

  // functions.cpp
  void function_body(const types::Signature* signature, StatementId block,
                     const Environment* environment);
  void forward_to_definition(const types::Signature* signature);
  Operands receive_arguments(const Type* signature, const Type* receiver = nullptr);
  std::vector<StatementId> closure_ranges(StatementId statement);
  void share_with_range_bodies(const std::vector<StatementId>& loops);
  void begin_deferring(const std::vector<StatementId>& range_loops);
  void finish_deferring();
  void run_deferred_calls();
  void declare_results();
  Operands result_variables();
  void return_statement(OperandSpan values);
  void return_values(OperandSpan values, std::span<const Type* const> types);
  void return_registers(Register first, int64_t bytes);

  // variables.cpp
  bool needs_box(const types::Variable* variable);
  void declare(const types::Variable* variable, const Operand* value);
  void adopt(const types::Variable* variable, Register reg);
  Place variable_place(types::Variable* variable);
  Place global_place(types::Variable* variable);
  const types::Variable* local_variable(const Operand& operand) const;

  // closures.cpp
  Register function_literal(ExpressionId id, const syntax::FunctionLiteral& literal, Target target);
  Environment capture(const std::vector<types::Variable*>& variables,
                      std::span<const void* const> hidden = {});
  Register make_closure(const Routine& code, Register captures, int32_t bytes, Target target);
  Routine& nested_routine(std::string_view suffix, std::function<void(Generator&)> recipe);
  void unpack(const Environment& environment);

  // places.cpp
  Place place_of(ExpressionId id);
  Place place_of(const Operand& operand);
  Place dereference(const Place& pointer);
  Place follow(Place place, std::span<const int> fields);
  Place element_place(ExpressionId id, const syntax::Index& index, bool writing);
  Place map_element_in_place(const Place& element);
  Place array_element(Place array, const Operand& index);
  Place slice_element(Register slice, const Type* element, const Operand& index);
  Place settle(Place place);
  Place settle_element(const Place& place, Register pointer);
  Place settle_subscripts(Place place);
  Register address_of(const Place& place, Target target);
  void at_bounds_check(ExpressionId source, uint8_t unsigned_bounds);

  // access.cpp
  Register destination(Register mark, Target target, const Type* type);
  void move(Register to, Register from, int64_t bytes);
  Register extend(Register from, const Type* type, Register mark, Target target);
  Register load(const Place& place, Target target = {});
  Register load_settled(const Place& place, Register mark, Target target);
  void store(const Place& place, Register value);
  void store_settled(const Place& place, Register value);
  void copy(const Place& to, const Place& from);

  // subjects.cpp
  const runtime::String* source_text(ExpressionId id);
  void about(ExpressionId subject);
  void christen(const Operand& value, ExpressionId name);

  // races.cpp
  bool watches() const;
  bool watches(const Place& place) const;
  const runtime::String* race_name(ExpressionId source);
  void watch(const Place& settled, bool writing);
  void watch_map(Register map, bool writing, ExpressionId source);
  void watch_elements(Register slice, const Type* element, bool writing, ExpressionId source);
  void watch_range(Register slice, Register from, Register to, const Type* element, bool writing,
                   ExpressionId source);
  void watch_growth(Register result, Register before, const Type* element, ExpressionId source);
  void watch_appended(Register result, Register before, const Type* element, ExpressionId source);
  void watch_copy(Register to, Register from, const Type* from_type, ExpressionId source);

  // schedule_points.cpp
  void schedule_point(std::optional<Register> object = {});
  void before_native(std::string_view name, Register first_argument);

  // constants.cpp
  const types::ConstantValue* constant_of(const Operand& operand) const;
  std::optional<int64_t> integer_constant(const Operand& operand) const;
  bool is_nil(const Operand& operand) const;
  Register constant(const types::ConstantValue& value, const Type* type, Target target);
  Register integer(int64_t value, Target target = {});
  Register zero(const Type* type, Target target);
  Register load_constant(Instruction load, int32_t bytes, Target target);
  void encode(const types::ConstantValue& value, const Type* type, std::byte* memory);

  // ordering.cpp
  void hoist_calls(Expressions first, Expressions second = {});
  void hoist_calls(ExpressionId id) { hoist_calls({&id, 1}); }

  // expressions.cpp
  ExpressionId bare(ExpressionId id) const;
  Operand operand(ExpressionId id);
  Operands operands(Expressions ids);  // Evaluates one that has several values.
  Register evaluate(const Operand& operand, Target target = {});
  Register evaluate(ExpressionId id, Target target = {});
  Register evaluate_as(const Operand& operand, const Type* type, Target target = {});
  void evaluate_into(const Operand& operand, const Type* type, Target target);
  Register push(const Operand& operand, const Type* type);  // Into new registers at the top.
  Operand evaluated(const Operand& operand);
  void evaluate_for_effects(const Operand& array);
  Register named_value(ExpressionId id, Target target);
  Register index_expression(ExpressionId id, const syntax::Index& index, Target target);
  Register unary(ExpressionId id, const syntax::Unary& unary, Target target);
  Register slice_expression(ExpressionId id, const syntax::SliceExpression& slice, Target target);
  Register slice_of_array(const Place& array);
  bool has_second_value(ExpressionId id) const;

  // arithmetic.cpp
  Register arithmetic(Operator operation, const Operand& left, const Operand& right,
                      ExpressionId source, Target target);
  Register integer_arithmetic(Operator operation, const Operand& left, const Operand& right,
                              ExpressionId source, Target target);
  Register shift(Operator operation, const Operand& left, const Operand& count, ExpressionId source,
                 Target target);
  Register float_arithmetic(Operator operation, const Operand& left, const Operand& right,
                            Target target);
  Register complex_arithmetic(Operator operation, const Operand& left, const Operand& right,
                              Target target);
  Register concatenate(const Operand& left, const Operand& right, Target target);
  Register negate(const Operand& operand, Target target);
  Register complement(const Operand& operand, Target target);

  // conditions.cpp
  struct Test;
  void branch(ExpressionId condition, bool when, Label label);
  void branch_on_comparison(Operator operation, const Operand& left, const Operand& right,
                            ExpressionId source, bool when, Label label);
  bool branch_on_bits(const Operand& tested, bool when_zero, Label label);
  Test prepare_test(Operator operation, Operand left, Operand right);
  Register test_value(const Test& test, Register mark, Target target);
  Register comparison(Operator operation, const Operand& left, const Operand& right,
                      ExpressionId source, Target target);
  Register logical(ExpressionId id, Target target);

  // conversions.cpp
  Register convert(const Operand& operand, const Type* type, Target target);
  Register convert_integer(const Operand& operand, const Type* type, Target target);
  Register convert_float(const Operand& operand, const Type* type, Target target);
  Register convert_complex(const Operand& operand, const Type* type);
  Register convert_slice(const Operand& slice, const Type* type, Target target);
  Register apply(Opcode opcode, const Operand& operand, const Type* result, Target target);
  Operand borrowed_string(const Operand& operand);

  // interfaces.cpp
  Register box(const Operand& operand, const Type* interface, Target target);
  Register convert_interface(const Operand& operand, const Type* interface, Target target);
  Place dynamic_value(Register interface, const Type* type);
  void branch_on_type(Register interface, const Type* type, bool when, Label label);
  Register type_assertion(ExpressionId id, const syntax::TypeAssertion& assertion, Target target);
  void type_switch(StatementId id, const syntax::TypeSwitch& statement);

  // composites.cpp
  Register composite_literal(ExpressionId id, Target target);
  Register composite_value(ExpressionId id, const Type* type, Target target);
  Register new_composite(ExpressionId id, const Type* type, Target target);
  std::vector<Part> parts_of(ExpressionId literal, const Type* type);
  Register build_in_frame(const Type* type, std::span<const Part> parts, Target target);
  Register build_on_heap(const Type* type, std::span<const Part> parts, Target target);
  Register build_slice(const Type* element, int64_t length, std::span<const Part> parts,
                       Target target);
  Register slice_of(const Type* type, OperandSpan elements, Target target);
  Register map_literal(ExpressionId id, const Type* type);
  std::optional<Place> static_image(const Type* type, std::span<const Part> parts);
  bool write_image(std::span<const Part> parts, std::byte* image);

  // calls.cpp
  Register call_expression(ExpressionId id, const syntax::Call& call, Target target);
  void hoist_calls_in(const syntax::Call& call);
  Routine* known_function(ExpressionId id);
  Callee callee_of(const syntax::Call& call);
  Operands arguments_of(const syntax::Call& call, const Type* signature);
  Register call(const Callee& callee, OperandSpan arguments, ExpressionId source, Target target);
  Register call_runtime(std::string_view name, OperandSpan arguments, Target target = {});
  Register begin_call(const Callee& callee, OperandSpan arguments, Register area);
  void postponed_call(ExpressionId id, bool deferred, syntax::Position position);
  Callee builtin_thunk(ExpressionId id, const syntax::Call& call, Operands& arguments);

  // methods.cpp
  MethodPath method_path(ExpressionId selector);
  Callee method_callee(const Operand& operand, const MethodPath& method);
  Register method_value(ExpressionId id, const syntax::Selector& selector, Target target);

  // wrappers.cpp
  Place adapter_value(Register values, size_t index, const Type* type);

  // inlining.cpp
  bool should_inline(const Callee& callee);
  Register inline_call(const Callee& callee, OperandSpan arguments, ExpressionId source,
                       Target target);
  bool inline_branch(ExpressionId id, const syntax::Call& call, bool when, Label label);
  void inline_body(const Callee& callee, OperandSpan arguments, ExpressionId source,
                   const std::function<void(StatementId block)>& generate);

  // inlined_iterators.cpp
  std::optional<SimpleIterator> simple_iterator(const syntax::ForRange& loop);
  void inline_iterator(StatementId id, const syntax::ForRange& loop,
                       const SimpleIterator& iterator);
  void inline_yield(ExpressionId id, const syntax::Call& call);

  // intrinsics.cpp
  std::optional<Register> intrinsic(const Callee& callee, OperandSpan arguments, Target target);
  bool mutex_operation(const Callee& callee, ExpressionId source);

  // builtins.cpp
  std::optional<types::BuiltinKind> builtin_of(const syntax::Call& call) const;
  Register builtin(types::BuiltinKind kind, ExpressionId id, OperandSpan arguments, Target target);
  Register length(const Operand& operand, bool capacity, Target target);
  Register append(ExpressionId id, OperandSpan arguments, Target target);
  Register make(ExpressionId id, OperandSpan sizes, Target target);
  Register extremum(bool largest, OperandSpan arguments, const Type* type, Target target);
  void remove(ExpressionId id, OperandSpan arguments);
  Register unsafe_builtin(types::BuiltinKind kind, ExpressionId id, OperandSpan arguments,
                          Target target);

  // statements.cpp
  void statement(StatementId id);
  void statements(syntax::StatementList list);
  void if_statement(const syntax::If& statement);
  void branch_statement(Exit exit);
  Label label_of(Exit exit);
  BranchTargets& targets_of(StatementId id);

  // assignments.cpp
  const types::Variable* declared_by(ExpressionId id) const;
  void assignment(Expressions left, Expressions right);
  void assign_all(Expressions left, OperandSpan right);
  void assign_together(std::vector<Place> places, OperandSpan values);
  void assign(const Place& place, const Operand& value);
  Place assignable_place(ExpressionId id);
  Operand one(const Type* type);
  void update(ExpressionId left, Operator operation, const Operand& right);
  bool update_in_memory(const Place& place, Operator operation, const Operand& right,
                        Register mark);
  void variable_declaration(const syntax::VariableDeclaration& declaration);

  // loops.cpp
  void for_statement(StatementId id, const syntax::For& loop);
  std::vector<const types::Variable*> declare_loop_variables(const syntax::For& loop);
  void range_statement(StatementId id, const syntax::ForRange& loop);
  void range_by_index(StatementId id, const syntax::ForRange& loop, const Operand& count,
                      const std::function<Place(const Operand& index)>& element);
  void range_over_array(StatementId id, const syntax::ForRange& loop, const Operand& range);
  void range_over_string(StatementId id, const syntax::ForRange& loop, const Operand& range);
  void range_over_map(StatementId id, const syntax::ForRange& loop, const Operand& range);
  void range_over_channel(StatementId id, const syntax::ForRange& loop, const Operand& range);
  void range_body(StatementId id, const syntax::ForRange& loop, Operands values);
  bool clear_in_place_of(const syntax::ForRange& loop, const Operand& range);
  bool declares_once(const syntax::ForRange& loop);
  bool wants(const syntax::ForRange& loop, size_t variable) const;
  Register unchanging(const Operand& operand, StatementId loop);

  // range_over_function.cpp
  void range_over_function(StatementId id, const syntax::ForRange& loop, const Operand& range);
  void yield_function(StatementId id, const Type* signature, const Environment& environment,
                      const types::Tuple* results);
  void leave_yield_function(Exit exit);
  Place range_control(Register control, int word);

  // switches.cpp
  struct IntegerCase {
    int64_t value;
    Label label;
  };
  struct ClauseLabels {
    std::vector<Label> labels;
    Label fallback;  // Where to go if no case matches.
  };
  ClauseLabels label_clauses(std::span<const StatementId> clauses, Label done);
  void switch_statement(StatementId id, const syntax::Switch& statement);
  void branch_on_case(const std::optional<Operand>& tag, ExpressionId value, Label label);
  bool dispatch_on_integer(const Operand& tag, std::span<const StatementId> clauses,
                           const std::vector<Label>& labels, Label fallback);
  void search_cases(Register tag, std::span<const IntegerCase> cases, Label fallback);

  // channels.cpp
  Register receive(Register channel, const Type* element, bool with_ok, Target target);
  void send_statement(StatementId id, const syntax::Send& send);
  void select_statement(StatementId id, const syntax::Select& select);
  Instruction select_case(StatementId communication);
  void assign_received(StatementId communication, Register value, Register ok);

  // start_up.cpp
  void initialize_imports(std::span<const std::string_view> other_roots = {});
  void initialize_library_package(const PackageOutline& outline, bool is_tested);
  void initialize_package(const types::Package* package);
  void run_routine(Routine& routine);
  void run_initializer(const types::Initializer& initializer);

  // input.cpp
  void present(ExpressionId id, types::Function* presenter);

  Unit& unit_;
  Routine& routine_;
  const Options options_;
  Assembler code_;
  Body own_body_;
  Body* body_ = &own_body_;
  std::optional<Label> recovery_;
  std::optional<Register> defer_list_;
  const types::Initializer* initializing_ = nullptr;  // In a lazy initialiser.
  int inlined_nodes_ = 0;
};

}  // namespace minigo::codegen
