#include "tools/debug/debuggee.h"

#include <fcntl.h>

#include "base/text/splitting.h"
#include "tools/debug/error.h"
#include "tools/seeded/seeded.h"

namespace minigo::tools {

std::string pattern_for_test(const std::string& name) {
  if (name.starts_with('^')) return name;
  const auto [top, below] = base::cut(name, "/");
  return fmt::format("^{}${}{}", top, below.empty() ? "" : "/", below);
}

namespace debug {
namespace {

Invocation invocation_of(const DebugOptions& options) {
  const std::vector<std::string>& words = options.words;
  if (options.target.empty() && !words.empty() && !words.front().starts_with('-'))
    return split_invocation(words);
  Invocation invocation{options.target.empty() ? Target{"."} : options.target, words};
  invocation.arguments.insert(invocation.arguments.begin(), invocation.target.front());
  return invocation;
}

// The way that the flags are spelt changes the steps that parsing them takes, and so the schedule.
// These are therefore passed as `minigo test` passes them.
void take_test_flags(TestOptions& options) {
  std::vector<std::string> rest;
  for (size_t i = 0; i < options.arguments.size(); ++i) {
    const std::string& word = options.arguments[i];
    const auto [name, value] = base::cut(word, "=");
    if (word == "-test.run" && i + 1 < options.arguments.size()) {
      options.flags["run"] = options.arguments[++i];
    } else if (word == "-test.v") {
      options.flags["v"] = "true";
    } else if (name.starts_with("-test.") && !value.empty()) {
      options.flags[std::string(base::cut(name, ".").second)] = value;
    } else {
      rest.push_back(word);
    }
  }
  options.arguments = std::move(rest);
}

}  // namespace

Debuggee::Debuggee(DebugOptions options) : options_(std::move(options)) {
  options_.build.packages.race = true;
  options_.build.compiler_options.debug = true;
  if (!options_.input_path.empty() && access(options_.input_path.c_str(), R_OK) != 0)
    fail("cannot read {}: {}", options_.input_path, std::generic_category().message(errno));
  if (!options_.folder.empty() && !std::filesystem::is_directory(options_.folder))
    fail("{} is not a folder", options_.folder);
  try {
    options_.is_test ? load_tests() : load_program();
  } catch (const bytecode::CompileFailure& failure) {
    fail("{}", failure.message);
  }
  options_.seeding.seed = choose_seed(options_.seeding);
}

void Debuggee::load_program() {
  const Invocation invocation = invocation_of(options_);
  FrontEnd& front_end = front_end_.emplace(options_.build);
  types::Package* main = front_end.load_command(invocation.target);
  if (main == nullptr) fail("cannot compile {}", invocation.target.front());
  own_program_ = compile_for_seeds(front_end, main, options_.build.compiler_options);
  program_ = own_program_.get();
  package_ = main;
  machine_ = front_end.command_options(invocation, main, options_.build);
  source_.emplace(front_end.own_files(main), machine_.source_folder);
}

void Debuggee::load_tests() {
  const Invocation invocation = invocation_of(options_);
  target_ = invocation.target;
  test_options_.arguments.assign(invocation.arguments.begin() + 1, invocation.arguments.end());
  test_options_.build = options_.build;
  test_options_.seeding.race = true;
  if (!options_.test_pattern.empty()) test_options_.flags["run"] = options_.test_pattern;
  take_test_flags(test_options_);

  TestProgram& tests = tests_.emplace(target_, test_options_);
  if (!tests.can_run()) {
    const bool has_errors = !tests.front_end().loader().diagnostics().empty();
    tests.front_end().print_errors();
    fail("{} {}", has_errors ? "cannot compile the tests of" : "there are no tests in",
         target_.front());
  }
  program_ = &tests.seeded_program();
  package_ = tests.main();
  for (const types::Package* imported : tests.main()->imports) {
    if (imported->path == tests.import_path()) package_ = imported;
  }
  machine_ = tests.machine_options({});
  source_.emplace(tests.front_end().own_files(tests.main()), machine_.source_folder);
  if (options_.folder.empty()) options_.folder = tests.folder();

  const std::string pattern = test_options_.value("run");
  const std::string_view name = base::cut(base::cut(pattern, "^").second, "$").first;
  if (!name.empty() && name.find_first_of(".*+?|([\\") == name.npos && !source_->has_function(name))
    fail("there is no test {} in {}", name, tests.import_path());
}

// The race detector and the time after main are always on, as they are in a search, since a finding
// may lie there. Neither changes the schedule.
int Debuggee::run(vm::MachineOptions machine) {
  if (!options_.input_path.empty()) {
    const int input = open(options_.input_path.c_str(), O_RDONLY);
    dup2(input, STDIN_FILENO);
    close(input);
  }
  if (!options_.folder.empty()) enter_folder(options_.folder);
  SeedOptions seeding = options_.seeding;
  if (seeding.schedule == nullptr) seeding.race = seeding.leaks = true;
  return run_seeded(*program_, std::move(machine), *seeding.seed, seeding);
}

}  // namespace debug
}  // namespace minigo::tools
