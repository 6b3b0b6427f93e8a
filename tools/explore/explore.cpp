#include "tools/explore/explore.h"

#include <cctype>
#include <cstdio>

#include "tools/explore/search_report.h"
#include "tools/program/front_end.h"
#include "tools/seeded/seeded.h"

namespace minigo::tools {

int explore(const ExploreOptions& options) {
  const Invocation invocation = split_invocation(options.words);
  Build build = options.build;
  build.packages.race = true;
  FrontEnd front_end(build);
  types::Package* main = front_end.load_command(invocation.target);
  if (main == nullptr) return kExitRefused;
  const auto program = compile_for_seeds(front_end, main, options.build.compiler_options);

  const SearchOptions& wanted = options.search;
  const vm::MachineOptions machine = front_end.command_options(invocation, main, build);
  SearchReport report{search({*program,
                              machine.arguments,
                              wanted.steps,
                              options.longest_stall,
                              wanted.outputs,
                              machine.source_folder,
                              machine.build,
                              {},
                              options.faults},
                             wanted)};
  report.replay = replay_command("run", report.result.seed, build, options.longest_stall,
                                 options.faults, options.words);

  std::string text;
  if (options.json) {
    text = to_json({&report, 1}, wanted);
  } else {
    std::string verdict = summary(report);
    verdict[0] = static_cast<char>(std::toupper(verdict[0]));
    const bool found = report.result.finding != Finding::None;
    text = details(report) + verdict + (found ? ".\n" : ". Other schedules may still fail.\n");
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
  return exit_code({&report, 1});
}

}  // namespace minigo::tools
