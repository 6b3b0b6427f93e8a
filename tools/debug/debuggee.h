// The program or the tests that are being debugged, loaded and compiled just as a search would.
#pragma once

#include <memory>
#include <optional>

#include "tools/debug/debug.h"
#include "tools/debug/source_index.h"
#include "tools/test/test_program.h"

namespace minigo::tools::debug {

class Debuggee {
 public:
  // Prints the compiler's errors, and throws Error.
  explicit Debuggee(DebugOptions options);

  compiler::Compiler& program() { return *program_; }
  const types::Package* package() const { return package_; }  // Main, or the one that is tested.
  const SourceIndex& source() const { return *source_; }
  bool seeks_leaks() const { return options_.seeding.leaks; }
  const SeedOptions& seeding() const { return options_.seeding; }

  const vm::MachineOptions& machine_options() const { return machine_; }
  // Runs it as this process.
  int run(vm::MachineOptions machine);

 private:
  void load_program();
  void load_tests();

  DebugOptions options_;
  std::optional<FrontEnd> front_end_;
  std::unique_ptr<compiler::Compiler> own_program_;

  Target target_;
  TestOptions test_options_;
  std::optional<TestProgram> tests_;

  compiler::Compiler* program_ = nullptr;  // From whichever of those two there is.
  const types::Package* package_ = nullptr;
  vm::MachineOptions machine_;
  std::optional<SourceIndex> source_;
};

}  // namespace minigo::tools::debug
