#include "cli/test_command.h"

#include "base/text/splitting.h"
#include "cli/compiler_flags.h"
#include "cli/flag_values.h"
#include "cli/seed_flags.h"
#include "tools/test/test.h"

namespace minigo::cli {
namespace {

constexpr const char* kTestFooter =
    R"(Flags are spelt as for `go test`, and GOFLAGS applies. The default target is this folder.
Flags that minigo does not know, and every word after -args, are for the tests.

Examples:
  minigo test ./...
  minigo test -v -run 'TestParse/empty' ./parser
  minigo test --explore ./...
  minigo test -coverprofile cover.out ./...
  minigo test -fuzz Parse -fuzztime 30s ./parser
  minigo test -bench . -benchmem)";

void add_cover_flags(CLI::App& parser, packages::BuildOptions& options) {
  parser.add_flag_callback(
      "--cover", [] {}, "Measure how many statements the tests run");
  parser.add_option("--covermode", options.cover_mode, "Note that they ran, or count them too")
      ->check(CLI::IsMember({"", "set", "count", "atomic"}).description(""))
      ->type_name("set|count|atomic");
  const auto set_patterns = [&options](const std::string& list) {
    for (const auto pattern : base::fields(list, ",")) options.cover_patterns.emplace_back(pattern);
  };
  parser
      .add_option_function<std::string>("--coverpkg", set_patterns,
                                        "Measure these packages, not just the tested one")
      ->type_name("PATTERN,...");
}

// What follows from several flags of `test` together.
void combine_test_flags(const CLI::App& parser, tools::TestOptions& options) {
  packages::BuildOptions& build = options.build.packages;
  const bool covers =
      !parser["--cover"]->empty() || !build.cover_patterns.empty() || options.has("coverprofile");
  if (covers && build.cover_mode.empty())
    build.cover_mode = options.seeding.race ? "atomic" : "set";
  if (options.flags.contains("timeout")) {
    options.timeout =
        std::chrono::nanoseconds(parse_duration("-timeout", options.value("timeout")));
  }
}

}  // namespace

void add_test(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "test", "Run a package's tests, examples and benchmarks", tools::test);
  parser.footer(kTestFooter);
  parser.add_flag("--json", options.json, "Print events as JSON; with --explore, one object");
  parser
      .add_option("-p", options.packages_at_once,
                  "Test N packages at once (default one for each core)")
      ->check(CLI::Range(1, 1 << 16).description(""))
      ->type_name("N");
  add_cover_flags(parser, options.build.packages);
  add_seed_flags(parser, options.seeding);
  parser.get_option("--race")->description("Fail the tests that have a data race");
  CLI::Option* explore =
      parser.add_flag("--explore", options.explore, "Search for a schedule that breaks each test")
          ->excludes("--seed", "--schedule");
  for (CLI::Option* flag : add_search_flags(parser, options.search)) flag->needs(explore);
  add_compiler_flags(parser, options.build.compiler_options);
  add_machine_code_flags(parser, options.build.compiler_options);
  take_go_style(action, parser, WordOrder::Test, options.build, options.targets,
                "[TARGET...] [-args ARGUMENTS...]", nullptr);
  action.go_style->destinations.testing = &options.flags;
  action.go_style->take_operands = [&options = options](CommandWords& words) {
    options.targets = std::move(words.operands);
    options.arguments = std::move(words.passed_on);
  };
  action.go_style->settle = [&parser = parser, &options = options] {
    combine_test_flags(parser, options);
  };
}

}  // namespace minigo::cli
