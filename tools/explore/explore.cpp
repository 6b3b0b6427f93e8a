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
  const Subject subject{*program, front_end.command_options(invocation, main, build),
                        settings_of_runs(options.seeding, wanted), wanted.outputs};
  SearchReport report{search(subject, wanted)};
  const SearchResult& result = report.result;
  report.replay =
      prepare_replay(result, subject.seeding, wanted.save_path, {"run", build, options.words});

  std::string text;
  if (options.json) {
    text = to_json({&report, 1}, subject.seeding, wanted);
  } else {
    std::string verdict = summary(report, wanted);
    verdict[0] = static_cast<char>(std::toupper(verdict[0]));
    const bool has_passed = result.finding() == Finding::None && !result.is_inconclusive();
    text = details(report) + verdict;
    text += !has_passed            ? ".\n"
            : result.is_complete() ? ". " + assumptions(subject.seeding)
                                   : ". Other schedules may still fail.\n";
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
  return exit_code({&report, 1});
}

}  // namespace minigo::tools
