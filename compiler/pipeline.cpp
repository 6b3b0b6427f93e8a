#include "compiler/pipeline.h"

#include <fmt/core.h>

#include "compiler/ir/printer.h"
#include "compiler/ir/verifier.h"
#include "compiler/lower/lower.h"

namespace minigo::compiler {
namespace {

using namespace passes;

enum class When : uint8_t { Always, Optimizing, Seeded, Debugging };

struct Pass {
  std::string_view name;
  void (*run)(ir::Function& function, Program& program);
  When when = When::Always;
};

template <auto kPass>
void alone(ir::Function& function, Program&) {
  kPass(function);
}

void promote_and_simplify(ir::Function& function, Program& program) {
  if (promote_allocations(function)) simplify(function, program);
}

// After these, a small function is kept for its callers to inline.
constexpr Pass kFirstPasses[] = {
    {"tidy", alone<tidy>},
    {"narrow joins", alone<narrow_joins>},
    {"build SSA form", alone<build_ssa>},
    {"add schedule points", alone<add_schedule_points>, When::Seeded},
    // Before anything can remove an access, and so that no switch comes between one and its check.
    {"add race checks", alone<add_race_checks>, When::Seeded},
    {"add access notes", alone<add_access_notes>, When::Debugging},
    {"simplify", simplify},
    {"promote allocations", promote_and_simplify, When::Optimizing},
};

// Escape analysis comes after these, since inlining shows it more.
constexpr Pass kBytecodePasses[] = {
    {"inline", inline_calls, When::Optimizing},
};

constexpr Pass kMachineCodePasses[] = {
    {"simplify", simplify},
    {"inline", inline_calls, When::Optimizing},
    {"thread jumps", alone<thread_jumps>},
    {"number values", alone<number_values>},
    {"simplify", simplify},
    {"remove proven checks", alone<remove_proven_checks>},
    {"reduce divisions", alone<reduce_divisions>},
    {"convert branches", alone<convert_branches>},
    {"simplify", simplify},
    {"hoist invariants", alone<hoist_invariants>},
    {"number values", alone<number_values>},
    // So late, since the passes above count on every integer being extended.
    {"drop extensions", alone<drop_extensions>},
    {"combine accesses", alone<combine_accesses>},
};

void verify(const ir::Function& function, std::string_view after, const Options& options) {
  const std::optional<std::string> fault = options.verify ? ir::find_fault(function) : std::nullopt;
  if (!fault) return;
  throw bytecode::CompileFailure{fmt::format("internal error: after the pass \"{}\", {}\n{}", after,
                                             *fault, ir::print(function))};
}

void run_passes(std::span<const Pass> passes, ir::Function& function, Program& program,
                const Options& options) {
  for (const Pass& pass : passes) {
    if ((pass.when == When::Optimizing && !options.optimize) ||
        (pass.when == When::Seeded && !options.instrument) ||
        (pass.when == When::Debugging && !options.debug))
      continue;
    pass.run(function, program);
    verify(function, pass.name, options);
  }
}

// The most that any limit of inlining comes to.
constexpr int kLargestInlinedSource = 750;

// What runs once gains nothing from inlining, and tracebacks expect main and init to have frames.
bool runs_once(const Routine& routine) {
  return std::holds_alternative<ProgramEntry>(routine.source) ||
         std::holds_alternative<PackageInitializer>(routine.source) ||
         std::holds_alternative<LazyInitializer>(routine.source) ||
         std::holds_alternative<PromptInput>(routine.source);
}

bool may_be_inlined(const Routine& routine, int nodes) {
  return !runs_once(routine) && routine.cell == nullptr && lower::is_source_within(routine, nodes);
}

// A function that cannot be compiled is an error only if it is called.
template <typename Make>
const ir::Function* unless_it_fails(Make make) {
  try {
    return make();
  } catch (const bytecode::CompileFailure&) {
    return nullptr;
  }
}

}  // namespace

// A seeded run gains little from escape analysis, since what the race detector watches is on the
// heap.
BytecodePipeline::BytecodePipeline(Unit& unit)
    : unit_(unit),
      argument_uses_(!unit.options.optimize || unit.options.instrument
                         ? nullptr
                         : std::function<const ir::Function*(Routine&)>([this](Routine& routine) {
                             if (routine.is_compiled())
                               return static_cast<const ir::Function*>(routine.optimized.get());
                             return unless_it_fails([&] { return &optimized(routine); });
                           })) {}

ir::Function BytecodePipeline::lowered(Routine& routine) {
  if (routine.lowered != nullptr) return *routine.lowered;
  ir::Function function = lower::lower(unit_, routine);
  run_passes(kFirstPasses, function, *this, unit_.options);
  if (!unit_.options.optimize || !may_be_inlined(routine, kLargestInlinedSource)) return function;
  routine.lowered = std::make_unique<ir::Function>(function.compacted());
  return *routine.lowered;
}

ir::Function& BytecodePipeline::optimized(Routine& routine) {
  if (routine.optimized == nullptr) {
    ir::Function function = lowered(routine);
    if (!runs_once(routine)) run_passes(kBytecodePasses, function, *this, unit_.options);
    routine.optimized = std::make_unique<ir::Function>(function.compacted());
  }
  return *routine.optimized;
}

const ir::Function& BytecodePipeline::finished(Routine& routine) {
  ir::Function& function = optimized(routine);
  argument_uses_.place_allocations(function);
  verify(function, "place allocations", unit_.options);
  return function;
}

const ir::Function* BytecodePipeline::body_to_inline(Routine& callee, int nodes) {
  if (!may_be_inlined(callee, std::min(nodes, kLargestInlinedSource))) return nullptr;
  return unless_it_fails([&] {
    if (callee.lowered == nullptr) lowered(callee);
    return callee.lowered.get();
  });
}

// At a prompt, a type can gain and lose methods.
const Routine* BytecodePipeline::method(const runtime::Type* type, runtime::Selector selector) {
  if (!unit_.options.optimize || unit_.options.interactive) return nullptr;
  return unit_.routines.method(type, selector, OperandSource::InterfaceWord);
}

void MachineCodePipeline::run(ir::Function& function, bool compiles_callees) {
  inlines_ = !runs_once(Routine::of(*function.owner));
  compiles_callees_ = compiles_callees;
  run_passes(kMachineCodePasses, function, *this, options_);
  expand_closures(function, pointer_type_);
  verify(function, "expand closures", options_);
}

const ir::Function* MachineCodePipeline::body_to_inline(Routine& callee, int nodes) {
  if (!inlines_ || runs_once(callee) || callee.cell != nullptr) return nullptr;
  const bool has_code =
      callee.is_compiled() ||
      (compiles_callees_ && lower::is_source_within(callee, nodes) && compile_(callee));
  return has_code ? callee.optimized.get() : nullptr;
}

const Routine* MachineCodePipeline::method(const runtime::Type* type, runtime::Selector selector) {
  const auto* code = static_cast<const bytecode::Function*>(type->method_code(selector));
  return code != nullptr && !options_.interactive ? &Routine::of(*code) : nullptr;
}

}  // namespace minigo::compiler
