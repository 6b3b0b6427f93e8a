#include "vm/machine/finalizer_runner.h"

#include "vm/machine/spawning.h"

namespace minigo::vm {

void FinalizerRunner::start_if_due(runtime::M& m) {
  {
    const std::lock_guard lock(mutex_);
    if (is_running_ || !heap_.has_due_finalizers()) return;
    is_running_ = true;
  }
  start_system_goroutine(m, "runFinalizers");
}

std::optional<runtime::Finalizer> FinalizerRunner::take_next() {
  const std::lock_guard lock(mutex_);
  std::optional<runtime::Finalizer> finalizer = heap_.take_due_finalizer();
  is_running_ = finalizer.has_value();
  return finalizer;
}

bool FinalizerRunner::is_busy() {
  const std::lock_guard lock(mutex_);
  return is_running_ || heap_.has_due_finalizers();
}

}  // namespace minigo::vm
