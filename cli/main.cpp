#include "cli/commands.h"
#include "cli/process_setup.h"
#include "cli/refusal.h"

int main(int argc, char** argv) {
  using namespace minigo::cli;
  set_up_process();
  return run_reporting_errors([&] { return execute({argv + 1, argv + argc}); });
}
