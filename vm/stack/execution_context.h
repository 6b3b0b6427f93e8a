// What running code needs of the machine that it runs on: the program, and the limits and counts
// that all of its stacks share. Machine (vm/machine/) derives from it.
#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

#include "runtime/sched/scheduler.h"
#include "vm/bytecode/program.h"
#include "vm/stack/compile_activity.h"
#include "vm/stack/failure.h"

namespace minigo::vm {

class ExecutionContext : public runtime::Executor {
 public:
  // The context of a goroutine that is running.
  static ExecutionContext& of(const runtime::G& g) {
    return static_cast<ExecutionContext&>(g.m->scheduler.executor());
  }

  bytecode::Program& program() const { return program_; }
  const bytecode::CodeSpace& code() const { return code_; }
  runtime::TypeTable& types() const { return types_; }
  const bytecode::MachineEntryPoints& machine_entry_points() const { return entry_points_; }

  // The type of package runtime that a panic of this kind has, by its name.
  const runtime::Type* error_type(Failure::Kind kind, std::string_view name) {
    std::atomic<const runtime::Type*>& known = error_types_[static_cast<size_t>(kind)];
    if (known.load() == nullptr) known = program_.library_type("runtime", name);
    return known;
  }

  void compile(const bytecode::Function& function) const;  // Throws a Failure if the compiler does.
  // Calls `work`, in which the running `g` waits for the compiler. Under Go that takes no time, so
  // it must not use up a time slice, or others would overtake `g` at its first calls.
  template <typename Work>
  void wait_for_compiler(runtime::G& g, Work work) {
    const CompileActivity::Wait wait(compile_activity_, g.parent_id);
    work();
    g.m->p->restart_time_slice();
  }
  CompileActivity& compile_activity() { return compile_activity_; }
  const bytecode::Function& runtime_function(std::string_view name) const {
    return program_.library_function("runtime", name);
  }

  size_t max_stack_bytes() const { return max_stack_bytes_.load(std::memory_order_relaxed); }
  size_t set_max_stack_bytes(size_t bytes);  // Returns the old limit.

  // Of the panics under way in all goroutines.
  void count_panics(int change) { panics_.fetch_add(change, std::memory_order_relaxed); }
  bool is_any_panicking() const { return panics_ != 0; }

 protected:
  explicit ExecutionContext(bytecode::Program& program)
      : program_(program),
        code_(program.code_space()),
        types_(program.types()),
        entry_points_(program.machine_entry_points()) {}

 private:
  bytecode::Program& program_;
  const bytecode::CodeSpace& code_;
  runtime::TypeTable& types_;
  const bytecode::MachineEntryPoints& entry_points_;
  std::atomic<const runtime::Type*> error_types_[static_cast<size_t>(Failure::Kind::StringPanic)] =
      {};
  CompileActivity compile_activity_;
  std::atomic<size_t> max_stack_bytes_ = 1'000'000'000;
  alignas(runtime::kCacheLine) std::atomic<int> panics_ = 0;
};

}  // namespace minigo::vm
