#include "base/os/standard_output.h"
#include "cli/command_line.h"
#include "cli/process_setup.h"
#include "tools/mod/download.h"
#include "tools/program/launcher.h"
#include "tools/program/module_fetcher.h"
#include "tools/program/prepared_library.h"
#include "tools/program/refusal.h"
#include "tools/run/relaunch.h"

int main(int argc, char** argv) {
  using namespace minigo;
  cli::set_up_process();
  return tools::run_reporting_errors([&] {
    if (argc > 2 && argv[1] == tools::kLaunchArgument)
      return tools::run_launcher({argv + 2, argv + argc});
    if (argc > 2 && argv[1] == tools::kFetchArgument)
      return tools::run_fetcher({argv + 1, argv + argc});
    if (argc == 4 && argv[1] == tools::kPrepareArgument)
      return tools::prepare_library(argv[2], argv[3]);
    const int code = cli::execute({argv + 1, argv + argc});
    base::flush_output();
    return code;
  });
}
