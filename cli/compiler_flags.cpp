#include "cli/compiler_flags.h"

#include <cstdlib>

namespace minigo::cli {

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

}  // namespace minigo::cli
