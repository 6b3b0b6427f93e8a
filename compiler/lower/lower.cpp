#include "compiler/lower/lower.h"

#include "compiler/lower/deferring.h"
#include "compiler/lower/functions.h"
#include "compiler/lower/prompt.h"
#include "compiler/lower/range_over_function.h"
#include "compiler/lower/start_up.h"
#include "compiler/lower/wrappers.h"

namespace minigo::lower {
namespace {

// Has a member for each thing that a routine may be made from.
struct RoutineLowering {
  void operator()(const compiler::Declared& source) const { lower_declared(body, source); }
  void operator()(const compiler::Literal& source) const { lower_literal(body, source); }
  void operator()(const compiler::RangeBody& source) const { lower_range_body(body, source); }
  void operator()(const compiler::MethodWrapper& source) const {
    lower_method_wrapper(body, source);
  }
  void operator()(const compiler::BuiltinCaller& source) const {
    lower_builtin_caller(body, source);
  }
  void operator()(const compiler::DeferredCaller& source) const {
    lower_deferred_caller(body, source);
  }
  void operator()(const compiler::CallAdapter& source) const { lower_call_adapter(body, source); }
  void operator()(const compiler::CallbackAdapter& source) const {
    lower_callback_adapter(body, source);
  }
  void operator()(const compiler::TypeFunction& source) const { lower_type_function(body, source); }
  void operator()(const compiler::Forwarder& source) const { lower_forwarder(body, source); }
  void operator()(const compiler::ProgramEntry&) const { lower_program_entry(body); }
  void operator()(const compiler::PackageInitializer& source) const {
    lower_package_initializer(body, source);
  }
  void operator()(const compiler::LazyInitializer& source) const {
    lower_lazy_initializer(body, source);
  }
  void operator()(const compiler::PromptInput& source) const {
    lower_prompt_input(body, *source.input);
  }

  Body& body;
};

constexpr int kMostCountedNodes = 1000;

int count_source_nodes(const compiler::Routine& routine) {
  if (const compiler::Declared* declared = routine.declared()) {
    const types::Declaration& declaration = *declared->function->declaration;
    const StatementId block = declaration.function().body;
    if (block == StatementId::None) return 0;
    return count_nodes(declaration.info->file, block, kMostCountedNodes);
  }
  if (const auto* literal = std::get_if<compiler::Literal>(&routine.source)) {
    const syntax::File& file = literal->environment.source.info->file;
    return count_nodes(file, file.get<syntax::FunctionLiteral>(literal->id).body,
                       kMostCountedNodes);
  }
  const auto* range = std::get_if<compiler::RangeBody>(&routine.source);
  if (range == nullptr) return 0;
  return count_nodes(range->environment.source.info->file, range->loop, kMostCountedNodes);
}

}  // namespace

ir::Function lower(compiler::Unit& unit, compiler::Routine& routine) {
  ir::Function function(&routine);
  Body body(unit, routine, function);
  std::visit(RoutineLowering{body}, routine.source);
  return function;
}

// The count is kept so that a call into the library need not unpack its callee's syntax tree.
bool is_source_within(const compiler::Routine& routine, int nodes) {
  if (routine.source_nodes < 0) routine.source_nodes = count_source_nodes(routine);
  return routine.source_nodes <= std::min(nodes, kMostCountedNodes);
}

}  // namespace minigo::lower
