// Where a machine's messages go: standard error, unless its options say otherwise.
#pragma once

#include <atomic>
#include <string_view>

#include "vm/machine/machine_options.h"

namespace minigo::vm {

class ErrorOutput {
 public:
  explicit ErrorOutput(const MachineOptions& options) : options_(options) {}

  // For print and println.
  void write(std::string_view text) const;
  // For panic messages, tracebacks and the runtime's other reports. The crash file gets them too.
  void report(std::string_view text) const;

  // debug.SetCrashOutput. Negative for none. Returns the one before, for the caller to close.
  int set_crash_file(int descriptor) { return crash_file_.exchange(descriptor); }

 private:
  const MachineOptions& options_;
  std::atomic<int> crash_file_ = -1;
};

}  // namespace minigo::vm
