#include "vm/machine/error_output.h"

#include <unistd.h>

#include "base/os/write_all.h"

namespace minigo::vm {

void ErrorOutput::write(std::string_view text) const {
  if (options_.error_output) return options_.error_output(text);
  base::write_all(STDERR_FILENO, text);
}

void ErrorOutput::report(std::string_view text) const {
  if (options_.report_output) return options_.report_output(text);
  write(text);
  if (crash_file_ >= 0) base::write_all(crash_file_, text);
}

}  // namespace minigo::vm
