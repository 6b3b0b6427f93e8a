// Runs finalizers and cleanups one at a time, in a goroutine that exists only while some are due.
#pragma once

#include <mutex>
#include <optional>

#include "runtime/heap/heap.h"
#include "runtime/sched/m.h"

namespace minigo::vm {

class FinalizerRunner {
 public:
  explicit FinalizerRunner(runtime::Heap& heap) : heap_(heap) {}

  // After a collection: starts runtime.runFinalizers, if it is needed and not running already.
  void start_if_due(runtime::M& m);

  // The next one for that goroutine to call. When there is none, the goroutine must end.
  std::optional<runtime::Finalizer> take_next();

  // Whether one is due or being called.
  bool is_busy();

 private:
  runtime::Heap& heap_;
  std::mutex mutex_;
  bool is_running_ = false;
};

}  // namespace minigo::vm
