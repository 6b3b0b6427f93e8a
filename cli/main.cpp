#include "cli/commands.h"
#include "cli/download.h"
#include "cli/launcher.h"
#include "cli/print.h"
#include "cli/process_setup.h"
#include "cli/refusal.h"

int main(int argc, char** argv) {
  using namespace minigo::cli;
  set_up_process();
  return run_reporting_errors([&] {
    if (argc > 2 && argv[1] == kLaunchArgument) return run_launcher({argv + 2, argv + argc});
    if (argc > 2 && argv[1] == kFetchArgument) return run_fetcher({argv + 1, argv + argc});
    const int code = execute({argv + 1, argv + argc});
    flush_output();
    return code;
  });
}
