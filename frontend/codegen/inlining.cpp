// Inlining: a small function's body is generated in the place of a call to it.
//
// A parameter that the body never changes is not copied. It names the argument's own register, or
// its constant. Each inlined instruction records the call that it stands in, so a traceback shows
// the same frames as if the call had been made.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

// Sizes, in syntax nodes.
constexpr int kSmallBody = 40;        // Inlined wherever it is called.
constexpr int kLargestBody = 160;     // Inlined in a loop, or in the program's own code.
constexpr int kLargestGrowth = 2000;  // Of one function, by all that is inlined into it.
constexpr int kDeepestNesting = 4;

}  // namespace

bool Generator::should_inline(const Callee& callee) {
  if (!options_.optimize || !callee.may_inline || callee.routine == nullptr) return false;
  types::Function* function = callee.routine->declaration;
  // Package runtime counts frames.
  if (function == nullptr || function->package->path == "runtime") return false;
  const types::Declaration& declaration = *function->declaration;
  const syntax::File& source = declaration.info->file;
  const StatementId block = declaration.function().body;
  if (block == StatementId::None || forbids_inlining(function)) return false;

  int depth = 0;
  for (const Body* body = body_; body->caller != nullptr; body = body->caller, ++depth) {
    if (body->routine == callee.routine) return false;
  }
  const bool is_hot = code_.in_loop() || !routine_.is_library;
  const bool recurses = callee.routine == &routine_;
  const InlineCost cost = inline_cost(
      source, block, is_hot && !(recurses && code_.in_loop()) ? kLargestBody : kSmallBody);
  // `recover` sees through a wrapper, so nothing must seem to be called by one that is not.
  if (!cost.possible || depth >= kDeepestNesting || (routine_.is_wrapper && cost.calls) ||
      inlined_nodes_ + cost.nodes > kLargestGrowth) {
    return false;
  }
  unit_.check_body(function);
  if (!function_ranges(*declaration.info, block).empty()) return false;
  inlined_nodes_ += cost.nodes;
  return true;
}

void Generator::inline_body(const Callee& callee, OperandSpan arguments, ExpressionId source,
                            const std::function<void(StatementId block)>& generate) {
  types::Function* function = callee.routine->declaration;
  const types::Signature* signature = function->signature();
  Body body{.info = function->declaration->info,
            .type_map = callee.routine->type_map,
            .results = signature->results,
            .caller = body_,
            .routine = callee.routine};

  std::vector<std::pair<const types::Variable*, Register>> copies;
  const auto pass = [&](const types::Variable* parameter, const Operand& argument,
                        const Type* type) {
    const std::optional<int64_t> constant =
        is_interface(type) ? std::nullopt : integer_constant(argument);
    if (parameter->reassigned || parameter->address_taken) {
      copies.emplace_back(parameter, push(argument, type));
    } else if (constant) {
      body.bindings[parameter] = {.constant = constant};
    } else {
      body.bindings[parameter] = {evaluate_as(argument, type)};
    }
  };
  size_t first = 0;
  if (callee.receiver) {
    pass(signature->receiver, *callee.receiver, callee.receiver->type);
  } else if (signature->receiver != nullptr) {
    pass(signature->receiver, arguments[first++], callee.signature->parameters[0]);
  }
  for (size_t i = first; i < arguments.size(); ++i) {
    pass(signature->parameters->variables[i - first], arguments[i],
         callee.signature->parameters[i]);
  }

  at(source);
  about(callee.subject);
  const Site call_site = code_.site();
  code_.set_site({.function = callee.routine, .caller = code_.current_origin()});
  body_ = &body;
  at(file()[function->declaration->id].position);
  for (const auto& [parameter, reg] : copies) adopt(parameter, reg);
  generate(function->declaration->function().body);
  body_ = body.caller;
  code_.set_site(call_site);
}

Register Generator::inline_call(const Callee& callee, OperandSpan arguments, ExpressionId source,
                                Target target) {
  if (target.anywhere() || callee.signature->results.size() != 1) {
    target = {code_.allocate(result_bytes(callee.signature)), true};
  }
  const Register mark = code_.top();
  inline_body(callee, arguments, source, [&](StatementId block) {
    body_->result = target;
    body_->exit = code_.new_label();
    declare_results();
    statement(block);
    code_.bind(*body_->exit);
  });
  code_.release(mark);
  return target.reg;
}

// Where the function is one `return`, its expression becomes the condition.
bool Generator::inline_branch(ExpressionId id, const syntax::Call& call, bool when, Label label) {
  const types::Mode mode = info().mode_of(call.function);
  if (mode == types::Mode::Type || mode == types::Mode::Builtin) return false;
  if (id == body_->yield.iterator.yield_call) {
    inline_yield(id, call);
    if (when) code_.jump(label);
    return true;
  }
  hoist_calls_in(call);
  Callee callee = callee_of(call);
  const Operands arguments = arguments_of(call, callee.signature);

  ExpressionId condition{};
  if (const types::Function* function = callee.routine ? callee.routine->declaration : nullptr) {
    const syntax::File& source = function->declaration->info->file;
    const auto* block = source.get_if<syntax::Block>(function->declaration->function().body);
    const auto* only = block != nullptr && block->statements.size() == 1
                           ? source.get_if<syntax::Return>(source[block->statements][0])
                           : nullptr;
    if (only != nullptr && only->results.size() == 1) condition = source[only->results][0];
  }
  if (condition != ExpressionId::None && should_inline(callee)) {
    inline_body(callee, arguments, id, [&](StatementId) {
      declare_results();
      branch(condition, when, label);
    });
  } else {
    const Register truth = this->call(callee, arguments, id, {});
    code_.jump(when ? Opcode::JumpIfNotEqualImmediate : Opcode::JumpIfEqualImmediate, truth, 0,
               label);
  }
  return true;
}

}  // namespace minigo::codegen
