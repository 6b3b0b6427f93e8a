// minigo test: runs each package's tests in a process of its own, and reports as `go test` does.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>

#include "cli/child_process.h"
#include "cli/commands.h"
#include "cli/front_end.h"
#include "cli/print.h"
#include "cli/test_report.h"
#include "cli/test_seeded.h"
#include "vm/machine.h"

namespace minigo::cli {
namespace {

// Otherwise a package's output is shown only if it fails.
bool shows_all_output(const TestOptions& options) {
  return options.targets.empty() || std::ranges::any_of(options.flags, [](const std::string& flag) {
           return flag == "-test.v" || flag.starts_with("-test.bench=") ||
                  flag.starts_with("-test.list=");
         });
}

int run_tests(FrontEnd& front_end, const packages::Loader::Tests& tests, const Target& target,
              const TestOptions& options) {
  std::vector<std::string> arguments{tests.import_path + ".test", "-test.timeout=10m"};
  arguments.insert(arguments.end(), options.flags.begin(), options.flags.end());
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  vm::MachineOptions machine = vm::MachineOptions::for_process(std::move(arguments));
  machine.scheduler.find_leaks = options.seeding.leaks;
  enter_folder_of(target);
  return vm::run_program(*front_end.compiler_for(tests.main, options.codegen), std::move(machine));
}

bool test_package(const Target& target, const TestOptions& options) {
  FrontEnd front_end;
  const packages::Loader::Tests tests = front_end.load_tests(target);
  if (tests.main == nullptr) {
    print_now(verdict_without_run(tests));
    return !tests.exist;
  }

  const bool live = shows_all_output(options);
  std::string output;
  const auto start = std::chrono::steady_clock::now();
  const ChildStatus status =
      run_in_child([&] { return run_tests(front_end, tests, target, options); },
                   [&](std::string_view text) {
                     output += text;
                     if (live) print_now(text);
                   });

  const bool passed = status.succeeded();
  if (!live && !passed) print_now(output);
  if ((live || !passed) && !output.empty() && !output.ends_with('\n')) print_now("\n");
  if (!passed && (options.targets.empty() || output.empty() || status.signal != 0)) {
    print_now(status.text() + '\n');
  }
  const bool idle = passed && !options.targets.empty() &&
                    output.find("testing: warning: no tests to run\n") != std::string::npos;
  print_now(verdict_after_run(tests, passed, start, idle ? kNoTestsToRun : ""));
  return passed;
}

}  // namespace

int test(const TestOptions& options) {
  const std::vector<Target> targets =
      options.targets.empty() ? std::vector<Target>{{"."}} : expand_targets(options.targets);
  if (targets.empty()) return kExitRefused;
  if (options.explore || options.seeding.is_seeded()) return test_with_seeds(targets, options);
  bool passed = true;
  for (const Target& target : targets) passed &= test_package(target, options);
  if (!passed && !options.targets.empty()) print_now("FAIL\n");
  return passed ? 0 : kExitTestsFailed;
}

}  // namespace minigo::cli
