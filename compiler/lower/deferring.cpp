#include "compiler/lower/deferring.h"

#include "compiler/lower/builtins.h"
#include "compiler/lower/calls.h"
#include "compiler/lower/closures.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/places.h"

namespace minigo::lower {
namespace {

// A call whose operands have been evaluated.
struct PostponedCall {
  Callee callee;
  Operands arguments;
};

Routine& new_caller(Body& body, compiler::RoutineSource source) {
  Routine& routine =
      body.unit.routines.new_wrapper(body.routine.name + ".deferwrap", std::move(source));
  routine.marks.is_unwatched = !body.is_watched;
  return routine;
}

std::vector<const Type*> types_of(const Operands& values) {
  std::vector<const Type*> types;
  for (const Operand& value : values) types.push_back(value.type);
  return types;
}

PostponedCall evaluate_call(Body& body, StatementId statement, ExpressionId id) {
  const auto& node = body.file().get<syntax::Call>(id);
  hoist_calls(body, node);
  PostponedCall call;
  if (body.source.builtin_of(node)) {
    call.arguments = builtin_arguments(body, node);
    const Type* signature = body.unit.types.function_of(types_of(call.arguments), {}, false);
    call.callee = {signature, &new_caller(body, compiler::BuiltinCaller{body.source.context(), id,
                                                                        signature})};
  } else {
    call.callee = callee_of(body, node);
    call.arguments = arguments_of(body, node, call.callee.signature);
  }
  body.origins.at(body.file()[statement].position);
  return call;
}

// What to call, as a func value. Only the code of a closure looks at that.
Value function_value(Body& body, const Callee& callee) {
  if (callee.routine != nullptr) return body.code.function_value(*callee.routine);
  return callee.is_interface_method() ? method_code(body, callee) : callee.function;
}

// A func() that makes the call.
Value as_closure(Body& body, PostponedCall call) {
  const Callee& callee = call.callee;
  Operands& values = call.arguments;
  if (callee.receiver) values.insert(values.begin(), *callee.receiver);
  if (values.empty() && callee.signature->results.empty()) return function_value(body, callee);
  const Routine& caller =
      new_caller(body, compiler::DeferredCaller{callee.routine, !callee.is_interface_method(),
                                                types_of(values), callee.signature});
  if (callee.routine == nullptr) {
    values.push_back({body.basic(Kind::UnsafePointer), {function_value(body, callee)}});
  }
  return make_closure(body, caller, values);
}

Place list_place(Body& body) { return bound_place(body, body.variables.at(&kDeferList)); }

}  // namespace

void go_statement(Body& body, StatementId id, ExpressionId call_id) {
  const PostponedCall call = evaluate_call(body, id, call_id);
  Operands results;
  ir::Values words = argument_words(body, call.callee, call.arguments, results);
  const Value function = function_value(body, call.callee);
  words.insert(words.begin(), {function, body.code.integer(std::ssize(words))});
  body.code.runtime(Operation::Go, std::move(words));
}

void defer_statement(Body& body, StatementId id, ExpressionId call_id) {
  ir::Builder& code = body.code;
  const Value closure = as_closure(body, evaluate_call(body, id, call_id));
  const Place list = list_place(body);
  const Value record = code.allocate(list.type, 2);
  code.store(load(body, list).only(), Width::Word, {record});
  code.store(closure, Width::Word, {.base = record, .offset = kWord});
  store(body, list, {list.type, {record}});
}

void begin_deferring(Body& body, bool is_shared) {
  const Type* pointer = body.basic(Kind::UnsafePointer);
  body.function.shares_defer_list = is_shared;
  body.function.add_edge(BlockId::Entry, body.function.add_block(true));
  body.results.sets_variables = true;
  if (is_shared) {
    return body.variables.bind_address(&kDeferList, pointer, body.code.allocate(pointer), false,
                                       true);
  }
  body.variables.bind(&kDeferList,
                      {pointer, false, false, {new_cell(body.code, ir::Type::Pointer, true)}});
}

void run_deferred_calls(Body& body) {
  ir::Builder& code = body.code;
  const BlockId next = body.function.add_block(), done = body.function.add_block();
  code.continue_in(next);
  const Place list = list_place(body);
  const Value record = load(body, list).only();
  require(body, !code.is_zero(record), done);
  store(body, list, {list.type, {code.load(ir::Type::Pointer, Width::Word, {record})}});
  const Value closure =
      code.load(ir::Type::Pointer, Width::Word, {.base = record, .offset = kWord});
  call(body, {.signature = body.unit.types.function_of({}, {}, false), .function = closure}, {});
  code.jump(next);
  code.set_block(done);
}

void lower_builtin_caller(Body& body, const compiler::BuiltinCaller& source) {
  body.source.enter(source.source);
  apply_builtin(body, source.call,
                receive_arguments(body.code, source.signature->parameters, {}).values);
  body.code.finish(Op::Return);
}

void lower_deferred_caller(Body& body, const compiler::DeferredCaller& source) {
  CapturedValues captured(body.code, receive_arguments(body.code, {}, {}, true).closure);
  Operands arguments;
  for (const Type* type : source.arguments) arguments.push_back(captured.next(type));
  Callee callee{source.signature, source.callee};
  if (source.callee == nullptr)
    callee.function = captured.next(body.basic(Kind::UnsafePointer)).only();
  call(body, callee, arguments, !source.passes_callee);
  body.code.finish(Op::Return);
}

}  // namespace minigo::lower
