// A copy of this process that works beside it and sends back bytes. It ends with this object.
//
// A job's standard output and error go nowhere. Its input is minigo's own if that is a file, since
// each run can then have all of it, and is otherwise empty.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/os/child_process.h"

namespace minigo::tools {

class Job {
 public:
  // Throws std::system_error if the system refuses. This process must have started no thread.
  explicit Job(const std::function<void()>& body);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // Waits a moment for more bytes to add to `received`. Returns false if there will be none.
  bool receive();

  // For the body.
  static void send(std::string_view bytes);
  // Closes the files that a run has left open, rewinds the input and returns to the first folder.
  static void restore_process_state();

  std::string received;

 private:
  base::Child child_;
};

}  // namespace minigo::tools
