// The way from a routine to its IR for each tier: the lists of passes, in order.
#pragma once

#include <functional>

#include "compiler/passes/escape.h"
#include "compiler/passes/passes.h"
#include "compiler/symbols/unit.h"

namespace minigo::compiler {

// Works on the Unit, so its user holds the compiler's lock.
class BytecodePipeline final : private passes::Program {
 public:
  explicit BytecodePipeline(Unit& unit);

  // The IR that its bytecode is to be made from. May throw bytecode::CompileFailure.
  const ir::Function& finished(Routine& routine);

  // For a compiled routine: does the escape analysis that its callers would otherwise wait for.
  void analyze_arguments(Routine& routine) {
    if (routine.optimized != nullptr) argument_uses_.analyze_arguments(routine, *routine.optimized);
  }

 private:
  ir::Function lowered(Routine& routine);
  ir::Function& optimized(Routine& routine);

  passes::Tier tier() const override { return passes::Tier::Bytecode; }
  const ir::Function* body_to_inline(Routine& callee, int nodes) override;
  const Routine* method(const runtime::Type* type, runtime::Selector selector) override;

  Unit& unit_;
  passes::ArgumentUses argument_uses_;
};

// Reads only what no longer changes, and so needs no lock.
class MachineCodePipeline final : private passes::Program {
 public:
  // `compile` gives a routine its bytecode, or says that it cannot have any.
  MachineCodePipeline(const Options& options, const runtime::Type* pointer_type,
                      std::function<bool(Routine&)> compile)
      : options_(options), pointer_type_(pointer_type), compile_(std::move(compile)) {}

  // With `compiles_callees` it also inlines what has never been called, and waits for the
  // compiler's lock to do so. That is for listings and for stress, and never for a hot function.
  void run(ir::Function& function, bool compiles_callees);

 private:
  passes::Tier tier() const override { return passes::Tier::MachineCode; }
  const ir::Function* body_to_inline(Routine& callee, int nodes) override;
  const Routine* method(const runtime::Type* type, runtime::Selector selector) override;

  const Options& options_;
  const runtime::Type* pointer_type_;
  std::function<bool(Routine&)> compile_;
  bool inlines_ = false, compiles_callees_ = false;  // For the present function.
};

}  // namespace minigo::compiler
