// One package with its tests, loaded and ready to run any number of times.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/os/child_process.h"
#include "tools/program/front_end.h"
#include "tools/test/cover_profile.h"
#include "tools/test/report.h"
#include "tools/test/test.h"
#include "vm/machine/machine.h"

namespace minigo::tools {

class TestProgram {
 public:
  using Flags = std::map<std::string, std::string>;

  TestProgram(const Target& target, const TestOptions& options);

  const std::string& import_path() const { return tests_.import_path; }
  const std::filesystem::path& folder() const { return tests_.folder; }
  FrontEnd& front_end() { return front_end_; }
  const types::Package* main() const { return tests_.main; }
  bool can_run() const { return tests_.main != nullptr; }
  // For one that cannot run: says why, and returns the exit code.
  int report_without_run(PackageReport& report, const CoverProfile& profile);

  // With the command's flags for package testing, and `more` in place of any of the same names.
  vm::MachineOptions machine_options(const Flags& more) const;

  // Compiled for seeded runs, the first time that it is asked for.
  compiler::Compiler& seeded_program();

  // Runs the tests in a process of their own, in the package's folder.
  base::ChildStatus run(const Flags& more, const SeedOptions& seeding,
                        const base::OutputSink& output);

 private:
  base::ChildLimits limits() const;

  const Target& target_;
  const TestOptions& options_;
  FrontEnd front_end_;
  packages::Loader::Tests tests_;
  std::string executable_;
  std::unique_ptr<compiler::Compiler> seeded_program_;
};

}  // namespace minigo::tools
