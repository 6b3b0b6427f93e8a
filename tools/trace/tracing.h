// `minigo run --trace`: records a run that is the whole process, and writes the trace however the
// run ends.
#pragma once

#include <cstdint>
#include <cstdio>
#include <mutex>
#include <string>
#include <thread>

#include "tools/trace/forms.h"
#include "tools/trace/recorder.h"

namespace minigo::vm {
struct MachineOptions;
}

namespace minigo::tools::trace {

// Whether `path` is "-", or has the extension of one of the forms.
bool names_a_form(const std::string& path);

class Tracing {
 public:
  // Opens `path`, which must name a form, or throws std::system_error. Changes `options` to use
  // this object, which must last until the process ends.
  Tracing(std::string path, uint32_t event_limit, Subject subject, vm::MachineOptions& options);

  // From any thread. Only the first call writes, and the others wait for it. Returns whether the
  // whole trace reached its file.
  bool finish(Ending ending);

 private:
  const std::string path_;
  const Subject subject_;
  std::FILE* const file_;
  Recorder recorder_;
  std::once_flag written_;
  int write_error_ = 0;
  std::jthread thread_;  // Last, since it uses the rest.
};

}  // namespace minigo::tools::trace
