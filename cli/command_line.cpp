// The flags of every command. CLI11 is slow to compile, so no other file includes it.
//
// CLI11 checks values and writes the help. But a command that loads packages must take its words as
// the go command does, so flag_routing.h splits those, and CLI11 is handed each flag's value.
#include "cli/command_line.h"

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <functional>
#include <memory>

#include "base/os/standard_output.h"
#include "base/text/splitting.h"
#include "cli/flag_routing.h"
#include "cli/flag_tables.h"
#include "cli/flag_values.h"
#include "cli/notices/notices.h"
#include "tools/check/check.h"
#include "tools/debug/debug.h"
#include "tools/disasm/disasm.h"
#include "tools/doc/doc.h"
#include "tools/explore/explore.h"
#include "tools/fmt/fmt.h"
#include "tools/mod/download.h"
#include "tools/program/refusal.h"
#include "tools/repl/repl.h"
#include "tools/run/run.h"
#include "tools/test/test.h"
#include "tools/trace/tracing.h"

namespace minigo::cli {
namespace {

// A command that takes its words as the go command does.
struct GoStyle {
  CLI::App* parser = nullptr;
  FlagDestinations destinations;
  std::function<void(CommandWords&)> take_operands;
  std::function<void()> settle = [] {};  // Runs once every flag has its value.
};

// The command that was chosen, ready to run once parsing is over.
struct Action {
  std::optional<GoStyle> go_style;
  std::function<int()> run;
};

constexpr const char* kExamples = R"(Examples:
  minigo run hello.go             Run a program; `minigo hello.go` does the same
  minigo run ./cmd/tool -n 3      Run a folder's package, with arguments for it
  minigo                          Open a prompt
  minigo -e 'math.Sqrt(2)'        Run one snippet
  minigo run - < hello.go         Run source from standard input
  minigo explore bank.go          Search for a schedule that deadlocks, races or panics
  minigo debug --seed 3 bank.go   Step through that schedule, forwards and backwards
  minigo check ./...              Report every error in every package below here
  minigo test -v ./...            Run the tests of every package below here
  minigo fmt ./...                Format every package below here
  minigo mod download             Fetch the modules that go.mod requires
  minigo disasm hello.go          Show a program's bytecode
  minigo doc strings.Builder      Describe a part of the standard library

`minigo help COMMAND` describes a command's options.)";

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

// Adds a command that sets `action` if it is chosen, and returns it with its options.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*command)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& parser = *app.add_subcommand(name, summary)->group("Commands")->footer("");
  parser.final_callback(
      [&action, command, options] { action.run = [=] { return command(*options); }; });
  return {parser, *options};
}

// These are only for the help: `feed_flags` does not pass them through CLI11.
void list_flags(CLI::App& parser, std::span<const GoFlag> flags, const char* group) {
  for (const GoFlag& flag : flags) {
    const std::string name = (flag.name[1] == '\0' ? "-" : "--") + std::string(flag.name);
    if (flag.help == nullptr) continue;
    const std::string help = flag.help;
    (flag.value == nullptr
         ? parser.add_flag(name, help)
         : parser.add_option(name, CLI::callback_t(), help)->type_name(flag.value))
        ->group(group);
  }
}

// Operands are no option of CLI11's, so that it leaves them exactly as they are.
struct UsageFormatter : CLI::Formatter {
  explicit UsageFormatter(const char* words) : operands(words) {}
  std::string make_usage(const CLI::App*, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] " + operands + '\n';
  }
  std::string operands;
};

// `needed` says what is missing if there are no operands, and is null if there need be none.
void take_go_style(Action& action, CLI::App& parser, WordOrder order, tools::Build& build,
                   std::vector<std::string>& operands, const char* usage, const char* needed) {
  parser.formatter(std::make_shared<UsageFormatter>(usage));
  action.go_style = {&parser, {order, &build}, [&operands, needed](CommandWords& words) {
                       if (!words.operands.empty()) operands = std::move(words.operands);
                       if (operands.empty() && needed != nullptr) throw CLI::RequiredError(needed);
                     }};
}

void add_compiler_flags(CLI::App& parser, compiler::Options& options) {
  parser.add_flag_callback(
      "--no-optimize", [&options] { options.optimize = false; },
      "Turn off inlining and escape analysis");
  parser.add_flag("--verify", options.verify, "Check the compiler's work after every pass")
      ->envname("MINIGO_VERIFY");
  parser.add_flag("--log-compiling", options.logs_compiling,
                  "Name each function as it is compiled");
}

void add_machine_code_flags(CLI::App& parser, compiler::Options& options) {
  using enum compiler::MachineCode;
  // The environment is read here, and not by CLI11, so that any of the flags overrides it.
  const auto add_mode = [&](const char* name, const char* variable, compiler::MachineCode mode,
                            const char* help) {
    const char* value = std::getenv(variable);
    if (value != nullptr && value == std::string_view("1")) options.machine_code = mode;
    parser.add_flag_callback(
        name, [&options, mode] { options.machine_code = mode; }, help);
  };
  add_mode("--stress-jit", "MINIGO_STRESS_JIT", AtFirstCall,
           "Compile every function to machine code at its first call");
  add_mode("--stress-loops", "MINIGO_STRESS_LOOPS", AtFirstIteration,
           "Move to machine code at every loop's first turn");
  add_mode("--no-jit", "MINIGO_NO_JIT", Never, "Run only bytecode");
  parser.add_flag("--perf-map", options.writes_perf_map, "Name machine code for Linux's perf")
      ->envname("MINIGO_PERF_MAP");
}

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

// These apply to each run of a search too.
void add_run_limit_flags(CLI::App& parser, tools::SeedOptions& options) {
  const auto set_stall = [&options](const std::string& text) {
    options.longest_stall = parse_duration("--max-stall", text);
  };
  const auto set_steps = [&options](const std::string& text) {
    options.steps = parse_count("--steps", text);
  };
  parser
      .add_option_function<std::string>(
          "--max-stall", set_stall, "Under a seed, how far the clock may jump ahead (default 2s)")
      ->type_name("TIME");
  parser
      .add_option_function<std::string>(
          "--steps", set_steps,
          "Cut a seeded run off after N steps (500000 in a search; 0 is never)")
      ->type_name("N");
}

void add_fault_flag(CLI::App& parser, tools::Faults& faults) {
  const auto set = [&faults](const std::string& text) {
    const std::optional<tools::Faults> parsed = tools::Faults::parse(text);
    if (!parsed) {
      throw CLI::ValidationError("--faults", text + " is not a list of short, delay, reset or all");
    }
    faults = *parsed;
  };
  parser
      .add_option_function<std::string>(
          "--faults", set, "Let the seed disturb connections: short, delay, reset or all")
      ->type_name("LIST");
}

void add_seed_flags(CLI::App& parser, tools::SeedOptions& options) {
  const auto set_seed = [&options](const std::string& text) {
    options.seed = parse_count("--seed", text);
  };
  parser
      .add_option_function<std::string>("--seed", set_seed,
                                        "Let N decide the schedule, the clock and all randomness")
      ->type_name("N");
  parser.add_flag("--race", options.race, "Report data races, and exit 66 if there are any");
  parser.add_flag("--leaks", options.leaks, "Report goroutines that can never wake, and exit 3");
  add_run_limit_flags(parser, options);
  add_fault_flag(parser, options.faults);
  const auto set_schedule = [&options](const std::string& file) {
    try {
      options.load_schedule(file);
    } catch (const std::runtime_error& error) {
      throw CLI::ValidationError("--schedule", error.what());
    }
  };
  parser
      .add_option_function<std::string>("--schedule", set_schedule,
                                        "Follow a schedule that a search has saved")
      ->excludes("--seed", "--max-stall", "--steps", "--faults")
      ->type_name("FILE");
}

CLI::Option* add_exhaustive_flags(CLI::App& parser, tools::SearchOptions& options) {
  const auto set_preemptions = [&options](const std::string& text) {
    options.most_preemptions = parse_count("--preemptions", text);
  };
  CLI::Option* exhaustive = parser
                                .add_flag("--exhaustive", options.is_exhaustive,
                                          "Try every schedule that can make a difference")
                                ->excludes("--seeds");
  parser
      .add_option_function<std::string>("--preemptions", set_preemptions,
                                        "Of those, only the ones with at most N preemptions")
      ->needs(exhaustive)
      ->type_name("N");
  parser
      .add_flag_callback(
          "--no-reduction", [&options] { options.reduces = false; },
          "Also those that cannot, to test the search")
      ->needs(exhaustive);
  return exhaustive;
}

std::vector<CLI::Option*> add_search_flags(CLI::App& parser, tools::SearchOptions& options) {
  const auto set_seeds = [&options](const std::string& text) {
    const size_t dots = text.find("..");
    options.first_seed = dots == text.npos ? 1 : parse_count("--seeds", text.substr(0, dots));
    options.last_seed = parse_count("--seeds", dots == text.npos ? text : text.substr(dots + 2));
    if (options.first_seed > *options.last_seed)
      throw CLI::ValidationError("--seeds", text + " holds no seed");
  };
  const auto set_time = [&options](const std::string& text) {
    options.time = std::chrono::nanoseconds(parse_duration("--for", text));
    if (options.time->count() == 0) throw CLI::ValidationError("--for", text + " is too short");
  };
  constexpr int kMostJobs = 512;
  return {
      parser
          .add_option_function<std::string>("--seeds", set_seeds,
                                            "Try seeds 1 to N, or A to B (default 1000)")
          ->type_name("N|A..B"),
      parser.add_option("--jobs", options.jobs, "Run N seeds at once (default one for each core)")
          ->check(CLI::Range(1, kMostJobs).description(""))
          ->type_name("N"),
      parser.add_option_function<std::string>("--for", set_time, "Search for a time such as 30s")
          ->type_name("TIME"),
      add_exhaustive_flags(parser, options),
      parser.add_option("--save", options.save_path, "Write a finding's schedule, for --schedule")
          ->type_name("FILE"),
      parser.add_flag("--ignore-leaks", options.ignores_leaks, "Count no leak as a finding"),
      parser.add_flag("--outputs", options.outputs,
                      "Try every seed, and list each distinct output")};
}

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

void add_check(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "check", "Report every compile error, and run nothing", tools::check);
  parser.add_flag("--race", options.build.packages.race, "Set the build tag race");
  parser.footer(
      "The targets are the files of one package, - for standard input, or folders, import paths "
      "and\n"
      "patterns such as ./... with their tests. The default is this folder.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.targets, "[TARGET...]",
                nullptr);
}

void add_disasm(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "disasm", "Print the code of package main", tools::disasm);
  CLI::Option* ir = parser.add_flag_callback(
      "--ir", [&form = options.form] { form = compiler::Form::Ir; },
      "Print the IR in place of the bytecode");
  parser
      .add_flag_callback(
          "--machine", [&form = options.form] { form = compiler::Form::MachineCode; },
          "Print the machine code that each function would get")
      ->excludes(ir);
  add_compiler_flags(parser, options.build.compiler_options);
  parser.footer("The target is the program's files, its folder or - for standard input.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.target, "TARGET...",
                "TARGET");
}

void add_doc(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "doc", "Describe the standard library", tools::doc);
  parser.add_option("SUBJECT", options.subject,
                    "PKG, PKG.NAME or PKG.TYPE.METHOD; none lists the packages");
  const auto add_name = [&subject = options.subject](const std::string& name) {
    subject += '.' + name;
  };
  parser.add_option_function<std::string>("NAME", add_name,
                                          "The part after PKG, as a word of its own");
}

void add_mod(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(
      app, action, "mod", "Download modules into the module cache", tools::download_modules);
  parser.footer(
      "With no module named, it downloads all that go.mod requires. Each comes from GOPROXY, and "
      "must\n"
      "match go.sum. The other commands download what they find missing by themselves.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.modules,
                "download [MODULE[@VERSION]...]", nullptr);
  action.go_style->take_operands = [&modules = options.modules](CommandWords& words) {
    if (words.operands.empty() || words.operands.front() != "download") {
      throw CLI::ValidationError("the only mod command is `minigo mod download`");
    }
    modules.assign(words.operands.begin() + 1, words.operands.end());
  };
}

void add_fmt(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "fmt", "Format Go files as gofmt does", tools::format_files);
  parser.add_flag("--check", options.checks, "Change nothing, and exit 1 if a file would change");
  parser.add_flag("--diff", options.shows_diff, "The same, and show the changes");
  parser.footer(
      "The targets are files, folders, import paths and patterns such as ./... The default is "
      "this\nfolder. It names the files that it changes. - formats standard input to standard "
      "output.");
  take_go_style(action, parser, WordOrder::Mixed, options.build, options.targets, "[TARGET...]",
                nullptr);
}

// For a command that has no options.
void add_report(CLI::App& app, Action& action, const char* name, const char* summary,
                std::string_view text) {
  app.add_subcommand(name, summary)->group("Commands")->footer("")->final_callback([&action, text] {
    action.run = [text] {
      base::print_now(text);
      return 0;
    };
  });
}

void add_version(CLI::App& app, Action& action) {
  add_report(app, action, "version", "Print the versions of minigo and of its Go",
             "minigo version " MINIGO_VERSION " " MINIGO_GO_VERSION " linux/amd64\n");
}

void add_licenses(CLI::App& app, Action& action) {
  add_report(app, action, "licenses", "Print the notices of the software that minigo holds",
             kNotices);
}

bool is_command(const std::string& word);

void add_help(CLI::App& app, Action& action) {
  const auto show = +[](const std::string& command) {
    return command.empty() ? execute({"--help"}) : execute({command, "--help"});
  };
  const auto [parser, command] =
      add_command(app, action, "help", "Describe minigo, or one of its commands", show);
  const auto check = [](const std::string& word) {
    return is_command(word) ? "" : "there is no command \"" + word + '"';
  };
  parser.add_option("COMMAND", command, "The command to describe")->check(check, "");
}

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

void list_go_flags(const GoStyle& command) {
  CLI::App& parser = *command.parser;
  if (command.destinations.testing != nullptr) list_flags(parser, testing_flags(), "Test flags");
  list_flags(parser, build_flags(), "Build flags");
}

void feed_flags(const GoStyle& command, const std::vector<std::string>& arguments) {
  CLI::App& parser = *command.parser;
  const auto option_for = [&](const std::string& name) {
    return parser.get_option_no_throw((name.size() == 1 ? "-" : "--") + name);
  };
  const auto kind_of = [&](const std::string& name) {
    const CLI::Option* option = option_for(name);
    if (option == nullptr) return FlagKind::Unknown;
    return option->get_expected_max() == 0 ? FlagKind::Switch : FlagKind::Valued;
  };
  CommandWords words = route_flags(arguments, command.destinations, kind_of);
  for (const auto& [name, value] : words.flags) {
    if (kind_of(name) == FlagKind::Valued || value != "false") option_for(name)->add_result(value);
  }
  if (parser.get_help_ptr()->empty()) return command.take_operands(words);
  list_go_flags(command);
}

constexpr std::pair<std::string_view, void (*)(CLI::App&, Action&)> kCommands[] = {
    {"run", add_run},
    {"repl", add_repl},
    {"explore", add_explore},
    {"debug", add_debug},
    {"dap", add_dap},
    {"check", add_check},
    {"test", add_test},
    {"fmt", add_fmt},
    {"mod", add_mod},
    {"disasm", add_disasm},
    {"doc", add_doc},
    // These three describe minigo itself.
    {"help", add_help},
    {"version", add_version},
    {"licenses", add_licenses}};

bool is_command(const std::string& word) {
  return std::ranges::any_of(kCommands, [&](const auto& command) { return command.first == word; });
}

// For the shells' completion: the words that may follow `minigo COMMAND`, or `minigo` if that is
// empty. Each line holds a word, a tab and its description.
std::string list_words(CLI::App& app, const std::string& command) {
  if (!command.empty() && !is_command(command)) return "";
  const bool lists_commands = command.empty() || command == "help";
  Action action;
  for (const auto& [name, add] : kCommands) {
    if (lists_commands || name == command) add(app, action);
  }
  if (!lists_commands && action.go_style) list_go_flags(*action.go_style);
  std::string lines;
  const auto add_line = [&](const std::string& word, const std::string& description) {
    lines.append(word).append("\t").append(description) += '\n';
  };
  for (const CLI::App* each : app.get_subcommands({})) {
    if (lists_commands) add_line(each->get_name(), each->get_description());
  }
  for (const CLI::Option* flag :
       (command.empty() ? &app : app.get_subcommand(command))->get_options()) {
    if (flag->get_group().empty()) continue;  // It is hidden.
    for (const std::string& name : flag->get_snames())
      add_line('-' + name, flag->get_description());
    for (const std::string& name : flag->get_lnames())
      add_line("--" + name, flag->get_description());
  }
  return lines;
}

// `minigo file.go` and a script's `#!/usr/bin/env minigo` mean `minigo run`. With no arguments, or
// with -e, it means `minigo repl`.
void supply_command(std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments[0] == "-e" || arguments[0] == "--eval") {
    arguments.insert(arguments.begin(), "repl");
  }
  const std::string& first = arguments.front();
  if (first.starts_with('-') || is_command(first)) return;
  if (!first.ends_with(".go") && access(first.c_str(), F_OK) != 0) {
    throw CLI::ValidationError("\"" + first + "\" is neither a command nor a file");
  }
  arguments.insert(arguments.begin(), "run");
}

void parse(CLI::App& app, Action& action, std::vector<std::string> arguments) {
  supply_command(arguments);
  // Declaring the flags of the other commands would slow a small program down.
  const bool names_command = is_command(arguments.front());
  for (const auto& [name, add] : kCommands) {
    if (!names_command || name == arguments.front()) add(app, action);
  }
  app.require_subcommand(1)->footer(kExamples);
  const bool is_go_style = names_command && action.go_style;
  if (is_go_style) {
    feed_flags(*action.go_style, {arguments.begin() + 1, arguments.end()});
    arguments.resize(1);
  }
  std::ranges::reverse(arguments);  // CLI11 takes them from the back.
  app.parse(arguments);
  if (is_go_style) action.go_style->settle();
}

}  // namespace

int execute(std::vector<std::string> arguments) {
  CLI::App app("minigo runs Go programs on a real G/M/P runtime.", "minigo");
  app.set_version_flag("--version", "minigo " MINIGO_VERSION " (Go 1.26)");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("minigo: ") + error.what() + "\nRun `minigo --help` for usage.\n";
  });
  if (!arguments.empty() && arguments.front() == "--list-words") {
    base::print_now(list_words(app, arguments.size() > 1 ? arguments[1] : ""));
    return 0;
  }
  Action action;
  // A script can then tell a wrong flag from a failed test, as it can under Go.
  const bool is_test = !arguments.empty() && arguments.front() == "test";
  const int usage_code = is_test ? tools::kExitTestUsage : tools::kExitRefused;
  try {
    parse(app, action, std::move(arguments));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_code;
  }
  return action.run();
}

}  // namespace minigo::cli
