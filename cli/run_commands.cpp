#include "cli/run_commands.h"

#include "cli/compiler_flags.h"
#include "cli/flag_values.h"
#include "cli/seed_flags.h"
#include "tools/debug/debug.h"
#include "tools/explore/explore.h"
#include "tools/repl/repl.h"
#include "tools/run/run.h"
#include "tools/trace/tracing.h"

namespace minigo::cli {
namespace {

constexpr const char* kRunFooter =
    R"(The program follows the options: one or more .go files, a folder, an import path, or - for
standard input. Every word after it is the program's own. Any flag may have one dash, as in Go.

Examples:
  minigo run main.go util.go
  minigo run . -verbose input.txt
  minigo run --timeout 5s --max-memory 256MB homework.go
  minigo run --seed 42 --race bank.go
  minigo run --trace steal.html samples/work_stealing.go
  GOMAXPROCS=1 GODEBUG=schedtrace=100 minigo run server.go

GOMAXPROCS, GOGC and GOTRACEBACK work as they do in Go.
The limits guard against mistakes, not malice: minigo is not a security sandbox.)";

constexpr const char* kExploreFooter =
    R"(It stops at the lowest seed with a deadlock, livelock, leak, panic, race or non-zero exit, shrinks
its schedule, and prints the command that replays it. The exit code is 3 for a finding, 4 if the
search is inconclusive, and otherwise 0.

Examples:
  minigo explore bank.go
  minigo explore --seeds 5001..10000 --json bank.go
  minigo explore --for 30s --save bug.schedule bank.go
  minigo explore --exhaustive bank.go
  minigo explore --outputs greeting.go
  minigo explore server.go -- -workers 3      Words after -- are the program's own)";

// Each of these flags needs a unit, since a bare number could be meant in several.
void add_limits(CLI::App& parser, tools::RunOptions& options) {
  using Units = CLI::AsNumberWithUnit;
  const auto set_timeout = [&options](const std::string& text) {
    options.timeout = parse_duration("--timeout", text);
    if (options.timeout == 0) throw CLI::ValidationError("--timeout", text + " is too short");
  };
  parser
      .add_option_function<std::string>("--timeout", set_timeout,
                                        "End the program after a time such as 5s")
      ->type_name("TIME");
  const std::map<std::string, double> bytes{{"kb", 0x1p10}, {"mb", 0x1p20}, {"gb", 0x1p30}};
  parser
      .add_option("--max-memory", options.max_memory_bytes,
                  "End it if its heap and stacks need more than a size such as 256MB")
      ->transform(Units(bytes, Units::Options(Units::UNIT_REQUIRED | Units::CASE_INSENSITIVE))
                      .description(""))
      ->check(CLI::Range(1.0, 0x1p48).description(""))
      ->type_name("SIZE");
}

void add_stress_flags(CLI::App& parser, tools::RunOptions& options) {
  parser.add_option("--stress-gc", options.stress_gc_interval, "Collect after every N allocations")
      ->type_name("N")
      ->envname("MINIGO_STRESS_GC");
  parser.add_flag("--stress-preempt", options.stress_preempt, "Preempt at every call and loop")
      ->envname("MINIGO_STRESS_PREEMPT");
}

void add_trace_flags(CLI::App& parser, tools::RunOptions& options) {
  const auto check_form = [](const std::string& path) {
    return tools::trace::names_a_form(path) ? ""
                                            : "the name must end in .html, .json or .txt, or be -";
  };
  CLI::Option* trace = parser
                           .add_option("--trace", options.trace_path,
                                       "Record what the scheduler does: .html, .json, .txt or -")
                           ->check(check_form, "")
                           ->type_name("FILE");
  constexpr int kMostEvents = 5'000'000;  // A browser cannot read a page with many more.
  parser.add_option("--trace-events", options.trace_events, "Keep the last N (default 50000)")
      ->check(CLI::Range(1, kMostEvents).description(""))
      ->needs(trace)
      ->type_name("N");
}

}  // namespace

void add_run(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "run", "Compile and run a program", tools::run);
  add_compiler_flags(parser, options.build.compiler_options);
  add_machine_code_flags(parser, options.build.compiler_options);
  add_seed_flags(parser, options.seeding);
  add_trace_flags(parser, options);
  add_limits(parser, options);
  add_stress_flags(parser, options);
  parser.footer(kRunFooter);
  take_go_style(action, parser, WordOrder::FlagsFirst, options.build, options.words,
                "PROGRAM [ARGUMENTS...]", "a file or folder to run");
}

void add_explore(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "explore", "Search for a schedule that breaks a program", tools::explore);
  parser.footer(kExploreFooter);
  add_search_flags(parser, options.search);
  add_run_limit_flags(parser, options.seeding);
  add_fault_flag(parser, options.seeding.faults);
  add_compiler_flags(parser, options.build.compiler_options);
  parser.add_flag("--json", options.json, "Print the result as one JSON object");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.words,
                "PROGRAM [-- ARGUMENTS...]", "PROGRAM");
}

void add_debug(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "debug", "Step through a seeded run, forwards and backwards",
                  tools::run_debugger);
  const auto set_test = [&options = options](const std::string& name) {
    options.is_test = true;
    options.test_pattern = tools::pattern_for_test(name);
  };
  parser.add_option_function<std::string>("--test", set_test, "Debug this test of the package")
      ->type_name("NAME");
  add_seed_flags(parser, options.seeding);
  parser.get_option("--race")->description("Has no effect: it always stops at a data race");
  parser.get_option("--leaks")->description("Also stop at the end if goroutines have leaked");
  parser.add_option("--stdin", options.input_path, "The program's standard input")
      ->type_name("FILE");
  add_compiler_flags(parser, options.build.compiler_options);
  parser.footer("The default program is this folder. At the prompt, help lists the commands.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.words,
                "[PROGRAM] [-- ARGUMENTS...]", nullptr);
}

void add_dap(CLI::App& app, Action& action) {
  add_command(app, action, "dap", "Be an editor's debugger, on standard input and output",
              tools::serve_dap);
}

void add_repl(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "repl", "Open a prompt at which goroutines stay alive", tools::run_repl);
  parser
      .add_option_function<std::string>(
          "-e,--eval", [&code = options.code](const std::string& text) { code = text; },
          "Run one input and leave")
      ->type_name("CODE");
  add_machine_code_flags(parser, options.compiler_options);
  parser.add_option("--after-reset", options.after_reset)->group("");
  parser.footer(
      "At the prompt, :help lists the commands. Piped input gets no prompts, and exit code 1\nif "
      "any of it fails.");
}

}  // namespace minigo::cli
