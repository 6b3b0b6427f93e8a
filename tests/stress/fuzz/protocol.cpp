// The input is what an editor sends to `minigo dap`. Each request that is read gets an answer.
#include <fcntl.h>
#include <unistd.h>

#include "tests/stress/fuzz/target.h"
#include "tools/debug/dap_stream.h"

namespace minigo::fuzz {

void try_input(std::string_view input) {
  // The stream takes over the standard descriptors, and expects to keep its own until the exit.
  const int errors = dup(STDERR_FILENO);
  dup2(open(write_file("input", input).c_str(), O_RDONLY), STDIN_FILENO);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  tools::debug::DapStream stream;
  dup2(errors, STDERR_FILENO);
  while (!stream.has_ended()) stream.wait(-1);
  for (const tools::debug::Json& request : stream.requests()) {
    stream.respond(request, request["arguments"]);
    stream.refuse(request, request["command"]);
  }
  closefrom(errors);
}

}  // namespace minigo::fuzz
