// The flags of every command. CLI11 is slow to compile, so no other file includes it.
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <functional>
#include <memory>

#include "cli/commands.h"
#include "cli/flag_values.h"
#include "cli/trace/tracing.h"

namespace minigo::cli {
namespace {

using Action = std::function<int()>;

constexpr const char* kExamples = R"(Examples:
  minigo run hello.go             Run a program; `minigo hello.go` does the same
  minigo run ./cmd/tool -n 3      Run a folder's package, with arguments for it
  minigo                          Open a prompt
  minigo -e 'math.Sqrt(2)'        Run one snippet
  minigo run - < hello.go         Run source from standard input
  minigo explore bank.go          Search for a schedule that deadlocks, races or panics
  minigo check ./...              Report every error in every package below here
  minigo test -v ./...            Run the tests of every package below here
  minigo disasm hello.go          Show a program's bytecode
  minigo doc strings.Builder      Describe a part of the standard library

`minigo COMMAND --help` describes a command's options.)";

constexpr const char* kRunFooter =
    R"(The program follows the options: one or more .go files, a folder, or - for standard input.
Every word after it is the program's own.

Examples:
  minigo run main.go util.go
  minigo run . -verbose input.txt
  minigo run --timeout 5s --max-memory 256MB homework.go
  minigo run --seed 42 --race bank.go
  minigo run --trace steal.html samples/work_stealing.go
  GOMAXPROCS=1 GODEBUG=schedtrace=100 minigo run server.go

GOMAXPROCS, GOGC and GOTRACEBACK work as they do in Go. Of GODEBUG, only schedtrace does.
The limits guard against mistakes, not malice: minigo is not a security sandbox.)";

constexpr const char* kExploreFooter =
    R"(It stops at the lowest seed with a deadlock, leak, panic, race or non-zero exit, explains it, and
prints the command that replays it. The exit code is 3 for a finding and 0 for none.

Examples:
  minigo explore bank.go
  minigo explore --seeds 5001..10000 --json bank.go
  minigo explore --outputs greeting.go
  minigo explore server.go -- -workers 3      Words after -- are the program's own)";

constexpr const char* kTestFooter =
    R"(As with `go test`, one dash is enough for any flag, and the default target is this folder.

Examples:
  minigo test ./...
  minigo test -v -run 'TestParse/empty' ./parser
  minigo test --explore ./...
  minigo test -bench . -benchmem)";

// The flags that package testing reads.
struct TestFlag {
  const char* name;
  const char* value;  // Null if it takes none.
  const char* help;
};
constexpr TestFlag kTestFlags[] = {
    {"v", nullptr, "Print each test and its notes as it runs"},
    {"run", "REGEXP", "Run only the tests and examples that match"},
    {"skip", "REGEXP", "Leave out those that match"},
    {"list", "REGEXP", "Only list the names that match"},
    {"count", "N", "Run each test and benchmark N times"},
    {"short", nullptr, "Ask long tests to do less"},
    {"failfast", nullptr, "Start no test after a failure"},
    {"parallel", "N", "Run up to N parallel tests at once (default GOMAXPROCS)"},
    {"timeout", "DURATION", "Panic if a package's tests take longer (default 10m; 0 is never)"},
    {"bench", "REGEXP", "Run the benchmarks that match"},
    {"benchtime", "DURATION", "Run each benchmark this long, or as in 100x that many times"},
    {"benchmem", nullptr, "Show what benchmarks allocate"}};

// Adds a command that sets `action` if it is chosen, and returns it with its options.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*command)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& parser = *app.add_subcommand(name, summary)->group("Commands")->footer("");
  parser.final_callback(
      [&action, command, options] { action = [=] { return command(*options); }; });
  return {parser, *options};
}

void add_codegen_flags(CLI::App& parser, codegen::Options& options) {
  parser.add_flag_callback(
      "--no-optimize", [&options] { options.optimize = false; },
      "Turn off inlining and the other optimisations");
}

// Each of these flags needs a unit, since a bare number could be meant in several.
void add_limits(CLI::App& parser, RunOptions& options) {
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

void add_stress_flags(CLI::App& parser, RunOptions& options) {
  parser.add_option("--stress-gc", options.stress_gc_interval, "Collect after every N allocations")
      ->type_name("N")
      ->envname("MINIGO_STRESS_GC");
  parser.add_flag("--stress-preempt", options.stress_preempt, "Preempt at every call and loop")
      ->envname("MINIGO_STRESS_PREEMPT");
}

void add_trace_flags(CLI::App& parser, RunOptions& options) {
  const auto check_form = [](const std::string& path) {
    return trace::names_a_form(path) ? "" : "the name must end in .html, .json or .txt, or be -";
  };
  CLI::Option* trace = parser
                           .add_option("--trace", options.trace_path,
                                       "Record what the scheduler does: .html, .json, .txt or -")
                           ->check(check_form, "")
                           ->type_name("FILE");
  constexpr int kMostEvents = 5'000'000;  // A browser cannot read a page with many more.
  parser.add_option("--trace-events", options.trace_events, "Keep the first N (default 50000)")
      ->check(CLI::Range(1, kMostEvents).description(""))
      ->needs(trace)
      ->type_name("N");
}

void add_stall_flag(CLI::App& parser, std::optional<int64_t>& longest_stall) {
  const auto set = [&longest_stall](const std::string& text) {
    longest_stall = parse_duration("--max-stall", text);
  };
  parser
      .add_option_function<std::string>(
          "--max-stall", set, "Under a seed, how far the clock may jump ahead (default 1m)")
      ->type_name("TIME");
}

void add_seed_flags(CLI::App& parser, SeedOptions& options) {
  const auto set_seed = [&options](const std::string& text) {
    options.seed = parse_count("--seed", text);
  };
  parser
      .add_option_function<std::string>("--seed", set_seed,
                                        "Let N decide the schedule, the clock and all randomness")
      ->type_name("N");
  parser.add_flag("--race", options.race, "Report data races, and exit 66 if there are any");
  parser.add_flag("--leaks", options.leaks, "Report goroutines that can never wake, and exit 3");
  add_stall_flag(parser, options.longest_stall);
}

std::vector<CLI::Option*> add_search_flags(CLI::App& parser, SearchOptions& options) {
  const auto set_seeds = [&options](const std::string& text) {
    const size_t dots = text.find("..");
    options.first_seed = dots == text.npos ? 1 : parse_count("--seeds", text.substr(0, dots));
    options.last_seed = parse_count("--seeds", dots == text.npos ? text : text.substr(dots + 2));
    if (options.first_seed > options.last_seed)
      throw CLI::ValidationError("--seeds", text + " holds no seed");
  };
  const auto set_steps = [&options](const std::string& text) {
    options.steps = parse_count("--steps", text);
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
      parser
          .add_option_function<std::string>(
              "--steps", set_steps, "Cut a run off after N steps (default 500000; 0 is never)")
          ->type_name("N"),
      parser.add_flag("--outputs", options.outputs,
                      "Try every seed, and list each distinct output"),
      parser.add_flag("--json", options.json, "Print the result as one JSON object")};
}

// The program and its arguments are no option, so that CLI11 leaves them exactly as they are.
struct RunFormatter : CLI::Formatter {
  std::string make_usage(const CLI::App*, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] PROGRAM [ARGUMENTS...]\n";
  }
};

void add_run(CLI::App& app, Action& action) {
  const auto [parser, options] = add_command(app, action, "run", "Compile and run a program", run);
  add_codegen_flags(parser, options.codegen);
  add_seed_flags(parser, options.seeding);
  add_trace_flags(parser, options);
  add_limits(parser, options);
  add_stress_flags(parser, options);
  parser.prefix_command()->footer(kRunFooter)->formatter(std::make_shared<RunFormatter>());
  parser.parse_complete_callback([&parser = parser, &words = options.words] {
    words = parser.remaining();
    if (words.empty()) throw CLI::RequiredError("a file or folder to run");
    if (words[0].size() > 1 && words[0][0] == '-') throw CLI::ExtrasError({words[0]});
  });
}

void add_explore(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "explore", "Search for a schedule that breaks a program", explore);
  parser.footer(kExploreFooter);
  add_search_flags(parser, options.search);
  add_stall_flag(parser, options.longest_stall);
  add_codegen_flags(parser, options.codegen);
  // CLI11 leaves a command at -- unless a positional option of it still expects a word.
  parser.add_option("PROGRAM", options.words, "Its files or folder, then its own arguments")
      ->required();
  parser.add_option("WORDS", options.words)->group("");
}

void add_repl(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "repl", "Open a prompt at which goroutines stay alive", run_repl);
  parser
      .add_option_function<std::string>(
          "-e,--eval", [&code = options.code](const std::string& text) { code = text; },
          "Run one input and leave")
      ->type_name("CODE");
  parser.add_option("--after-reset", options.after_reset)->group("");
  parser.footer(
      "At the prompt, :help lists the commands. Piped input gets no prompts, and exit code 1\nif "
      "any of it fails.");
}

void add_check(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "check", "Report every compile error, and run nothing", check);
  parser.add_option("TARGET", options.targets,
                    "The files of a package, folders, DIR/... or - (default this folder)");
}

void add_disasm(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "disasm", "Print the bytecode of package main", disasm);
  add_codegen_flags(parser, options.codegen);
  parser.add_option("TARGET", options.target, "The program's files, its folder or -")->required();
}

void add_doc(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "doc", "Describe the standard library", doc);
  parser.add_option("SUBJECT", options.subject,
                    "PKG, PKG.NAME or PKG.TYPE.METHOD; none lists the packages");
  const auto add_name = [&subject = options.subject](const std::string& name) {
    subject += '.' + name;
  };
  parser.add_option_function<std::string>("NAME", add_name,
                                          "The part after PKG, as a word of its own");
}

void add_test(CLI::App& app, Action& action) {
  const auto [parser, options] =
      add_command(app, action, "test", "Run a package's tests, examples and benchmarks", test);
  parser.footer(kTestFooter);
  parser.add_option("TARGET", options.targets, "Folders, DIR/... or the files of a package");
  std::vector<std::string>& flags = options.flags;
  for (const TestFlag& flag : kTestFlags) {
    const std::string passed = std::string("-test.") + flag.name;
    const std::string name = (flag.name[1] == '\0' ? "-" : "--") + std::string(flag.name);
    if (flag.value == nullptr) {
      parser.add_flag_callback(
          name, [&flags, passed] { flags.push_back(passed); }, flag.help);
    } else {
      const auto pass = [&flags, passed](const std::string& value) {
        flags.push_back(passed + '=' + value);
      };
      parser.add_option_function<std::string>(name, pass, flag.help)->type_name(flag.value);
    }
  }
  parser.add_option("--args", options.arguments, "Words for the tests' own flags; put it last");
  add_seed_flags(parser, options.seeding);
  CLI::Option* explore =
      parser.add_flag("--explore", options.explore, "Search for a schedule that breaks each test")
          ->excludes("--seed");
  for (CLI::Option* flag : add_search_flags(parser, options.search)) flag->needs(explore);
  add_codegen_flags(parser, options.codegen);
}

// `go test` spells long flags with one dash, and gives the tests every word after -args.
void respell_test_flags(std::vector<std::string>& arguments) {
  if (arguments.front() != "test") return;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (word->size() > 2 && (*word)[0] == '-' && std::isalpha((*word)[1]) != 0)
      word->insert(0, "-");
    if (*word != "--args") continue;
    for (auto rest = word + 1; rest != arguments.end(); ++rest) rest->insert(0, "--args=");
    arguments.erase(word);
    return;
  }
}

bool is_command(const CLI::App& app, const std::string& word) {
  const auto is_named = [&](const CLI::App* command) { return command->check_name(word); };
  return !app.get_subcommands(is_named).empty();
}

// `minigo file.go` and a script's `#!/usr/bin/env minigo` mean `minigo run`. With no arguments, or
// with -e, it means `minigo repl`.
void supply_command(const CLI::App& app, std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments[0] == "-e" || arguments[0] == "--eval") {
    arguments.insert(arguments.begin(), "repl");
  }
  const std::string& first = arguments.front();
  if (first.starts_with('-') || is_command(app, first)) return;
  if (!first.ends_with(".go") && access(first.c_str(), F_OK) != 0) {
    throw CLI::ValidationError("\"" + first + "\" is neither a command nor a file");
  }
  arguments.insert(arguments.begin(), "run");
}

}  // namespace

int execute(std::vector<std::string> arguments) {
  CLI::App app("minigo runs Go programs on a real G/M/P runtime.", "minigo");
  app.set_version_flag("--version", "minigo " MINIGO_VERSION " (Go 1.26)");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("minigo: ") + error.what() + "\nRun `minigo --help` for usage.\n";
  });
  Action action;
  for (const auto add :
       {add_run, add_repl, add_explore, add_check, add_test, add_disasm, add_doc}) {
    add(app, action);
    // Declaring the flags of the other commands would slow a small program down.
    if (!arguments.empty() && is_command(app, arguments.front())) break;
  }
  app.require_subcommand(1)->footer(kExamples);
  try {
    supply_command(app, arguments);
    respell_test_flags(arguments);
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitRefused;
  }
  return action();
}

}  // namespace minigo::cli
