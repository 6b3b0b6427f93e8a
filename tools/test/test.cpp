#include "tools/test/test.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "base/os/standard_output.h"
#include "frontend/modules/error.h"
#include "runtime/sched/scheduler.h"
#include "tools/seeded/schedule.h"
#include "tools/seeded/seeded.h"
#include "tools/test/explore_tests.h"
#include "tools/test/parallel.h"
#include "tools/test/test_program.h"

namespace minigo::tools {
namespace {

constexpr const char* kProfileFlags[] = {"cpuprofile", "memprofile", "blockprofile",
                                         "mutexprofile"};

// Empty if the flags can be obeyed together, for so many packages.
std::string find_conflict(const TestOptions& options, size_t package_count) {
  const std::string& cover_mode = options.build.packages.cover_mode;
  // Package testing would only warn, and a package that passes shows no output.
  if (options.has("trace")) return "-trace is not supported: minigo writes no Go execution traces";
  for (const char* name : kProfileFlags) {
    if (!options.has(name)) continue;
    if (package_count > 1) return fmt::format("cannot use -{} flag with multiple packages", name);
    if (options.has("fuzz")) return fmt::format("cannot use -{} flag with -fuzz flag", name);
  }
  if (options.has("fuzz")) {
    if (package_count > 1) return "cannot use -fuzz flag with multiple packages";
    if (options.has("coverprofile")) return "cannot use -coverprofile flag with -fuzz flag";
    if (options.seeding.is_seeded() || options.explore) {
      return "-fuzz needs real time, so it cannot be combined with -race, --seed or --explore";
    }
  }
  if (options.seeding.schedule != nullptr && package_count > 1) {
    return "cannot use --schedule with multiple packages";
  }
  if (options.explore && (options.has("bench") || options.has("list") || !cover_mode.empty())) {
    return "-bench, -list and -cover cannot be combined with --explore";
  }
  if (options.seeding.race && !cover_mode.empty() && cover_mode != "atomic") {
    return fmt::format("-covermode must be \"atomic\", not \"{}\", when -race is enabled",
                       cover_mode);
  }
  return "";
}

// Those that cannot be found are reported when they are loaded.
std::vector<modules::PackageSite> locate_all(const std::vector<Target>& targets,
                                             const packages::BuildOptions& options) {
  std::vector<modules::PackageSite> sites;
  for (const Target& target : targets) {
    try {
      const packages::LocatedPackage located = packages::locate_package(target, options);
      sites.push_back({located.import_path(), located.site.folder});
    } catch (const modules::Error&) {
      continue;
    }
  }
  return sites;
}

void choose_covered_packages(const std::vector<Target>& tested, Build& build) {
  packages::BuildOptions& options = build.packages;
  if (options.cover_patterns.empty()) return;
  const packages::BuildOptions loading = build.loader_options();
  std::vector<std::string> patterns = options.cover_patterns;
  std::erase(patterns, "all");
  if (!patterns.empty()) {
    for (const auto& site : locate_all(expand_targets(patterns, loading).found, loading)) {
      options.covered_packages.push_back(site.import_path);
    }
  }
  for (const modules::PackageSite& site : locate_all(tested, loading)) {
    if (options.covers(site.import_path)) options.counted_packages.push_back(site);
  }
}

int test_package(const Target& target, const TestOptions& options, const CoverProfile& profile) {
  TestProgram program(target, options);
  PackageReport report(program.import_path(), options);
  if (!program.can_run()) return program.report_without_run(report, profile);
  std::optional<UnnamedFile> part, childrens_counts;
  TestProgram::Flags flags;
  if (options.has("coverprofile")) flags.emplace("coverprofile", part.emplace().path());
  if (!options.build.packages.cover_mode.empty()) {
    // See children.go in package internal/minigo/cover.
    flags.emplace("gocoverdir", childrens_counts.emplace().path());
    setenv("MINIGO_COVER_FILE", childrens_counts->path().c_str(), 1);
  }
  report.start();
  const base::ChildStatus status =
      program.run(flags, options.seeding, [&](std::string_view text) { report.take_output(text); });
  if (part) profile.add_profile(*part);
  report.finish(status);
  if (status.succeeded()) return 0;
  if (options.seeding.is_seeded() && status.code == kExitInconclusive) return kExitInconclusive;
  const bool has_leaked = options.seeding.leaks && status.code == kExitFinding;
  return has_leaked ? kExitFinding : kExitTestsFailed;
}

int test_packages(const std::vector<Target>& targets, TestOptions& options) {
  options.seeding.is_seed_picked = !options.seeding.seed;
  options.seeding.runs_benchmarks = options.has("bench");
  if (options.seeding.is_seeded()) options.seeding.seed = choose_seed(options.seeding);
  choose_covered_packages(targets, options.build);
  const CoverProfile profile(options);
  const int wanted =
      options.packages_at_once > 0 ? options.packages_at_once : runtime::default_procs();
  return run_in_parallel({
      .count = targets.size(),
      .at_once = options.has("bench") ? size_t{1} : wanted,  // Benchmarks need a quiet machine.
      .stops_at_failure = options.has("failfast"),
      .task = [&](size_t index) { return test_package(targets[index], options, profile); },
  });
}

}  // namespace

int test(const TestOptions& given) {
  TestOptions options = given;
  options.build.packages.race = options.seeding.race || options.explore;
  if (options.seeding.schedule != nullptr && !options.seeding.schedule->test.empty()) {
    options.flags.emplace("run", options.seeding.schedule->test);
  }
  options.build.packages.fuzz = options.has("fuzz");
  // The tests run in another folder than the one that the user's paths start from.
  if (options.has("outputdir") || options.has("artifacts") ||
      std::ranges::any_of(kProfileFlags, [&](const char* name) { return options.has(name); })) {
    options.flags["outputdir"] = modules::resolved("." / modules::Path(options.value("outputdir")));
  }
  const Targets targets = expand_targets(options.targets.empty() ? Target{"."} : options.targets,
                                         options.build.loader_options());
  if (targets.found.empty() && targets.faults.empty()) return refuse("no packages to test");
  if (const std::string conflict = find_conflict(options, targets.found.size());
      !conflict.empty()) {
    return refuse(conflict);
  }
  for (const auto& [word, message] : targets.faults) {
    PackageReport(word, options).cannot_build(message, "");
  }
  const int code = std::max(targets.faults.empty() ? 0 : kExitTestsFailed,
                            options.explore ? explore_tests(targets.found, options)
                                            : test_packages(targets.found, options));
  if (code != 0 && !options.targets.empty() && !options.json && !options.explore)
    base::print_now("FAIL\n");
  return code;
}

}  // namespace minigo::tools
