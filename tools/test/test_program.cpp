#include "tools/test/test_program.h"

#include <algorithm>

#include "frontend/modules/go_environment.h"
#include "tools/program/launcher.h"
#include "tools/seeded/seeded.h"

namespace minigo::tools {

TestProgram::TestProgram(const Target& target, const TestOptions& options)
    : target_(target),
      options_(options),
      front_end_(options.build),
      tests_(front_end_.load_tests(target)) {
  if (!can_run()) return;
  const std::string name = packages::executable_name(import_path(), target) + ".test";
  executable_ = make_launcher({target, true}, options.build, name);
}

int TestProgram::report_without_run(PackageReport& report, const CoverProfile& profile) {
  if (!tests_.exist) {
    const std::string lines = front_end_.loader().instrumenter().idle_profile(import_path());
    profile.add(lines);
    report.has_no_tests(!lines.empty());
    return 0;
  }
  // Counters move the columns of what follows them, so the errors are taken from the plain source.
  Build plain = options_.build;
  plain.packages.cover_mode.clear();
  plain.packages.fuzz = false;
  std::optional<FrontEnd> again;
  const bool has_counters =
      options_.build.packages.fuzz || !options_.build.packages.cover_mode.empty();
  if (has_counters) again.emplace(plain).load_tests(target_);
  FrontEnd& failed = again && !again->loader().diagnostics().empty() ? *again : front_end_;
  report.cannot_build(failed.take_errors(!options_.json), failed.loader().uncompilable_package());
  return kExitTestsFailed;
}

vm::MachineOptions TestProgram::machine_options(const Flags& more) const {
  Flags flags = more;
  flags.emplace("paniconexit0", "true");
  if (options_.prints_events()) flags.emplace("v", "test2json");
  flags.insert(options_.flags.begin(), options_.flags.end());
  // A seeded run's clock is virtual, and would leap to the alarm whenever all else waits.
  if (!options_.explore && !options_.seeding.is_seeded()) flags.emplace("timeout", "10m0s");
  if (options_.has("fuzz")) {
    const std::filesystem::path cache = modules::user_cache_folder();
    flags.emplace("fuzzcachedir", (cache.empty() ? std::filesystem::temp_directory_path() : cache) /
                                      "minigo/fuzz" / import_path());
  }
  std::vector<std::string> words{executable_.empty() ? import_path() + ".test" : executable_};
  for (const auto& [name, value] : flags) words.push_back("-test." + name + '=' + value);
  words.insert(words.end(), options_.arguments.begin(), options_.arguments.end());
  return front_end_.machine_options(std::move(words), executable_);
}

compiler::Compiler& TestProgram::seeded_program() {
  if (seeded_program_ == nullptr) {
    seeded_program_ = compile_for_seeds(front_end_, tests_.main, options_.build.compiler_options);
  }
  return *seeded_program_;
}

// Package testing's own alarm covers only m.Run. As under Go, TestMain gets a minute more, or a
// tenth of a long timeout, and benchmarks and fuzzing have no limit.
base::ChildLimits TestProgram::limits() const {
  if (options_.has("fuzz")) return {.handles_interrupt = true};
  if (options_.has("bench") || options_.timeout.count() == 0) return {};
  const std::chrono::nanoseconds minute = std::chrono::minutes(1);
  return {options_.timeout + std::max(minute, options_.timeout / 10)};
}

base::ChildStatus TestProgram::run(const Flags& more, const SeedOptions& seeding,
                                   const base::OutputSink& output) {
  const auto body = [&] {
    vm::MachineOptions machine = machine_options(more);
    enter_folder(folder());
    if (seeding.seed)
      return run_seeded(seeded_program(), std::move(machine), *seeding.seed, seeding);
    machine.scheduler.find_leaks = seeding.leaks;
    return vm::run_program(*front_end_.compiler_for(tests_.main, options_.build.compiler_options),
                           std::move(machine));
  };
  return base::run_in_child([&] { return run_reporting_errors(body); }, output, limits());
}

}  // namespace minigo::tools
