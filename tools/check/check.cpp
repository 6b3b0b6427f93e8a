#include "tools/check/check.h"

#include <cstdio>
#include <set>

#include "tools/program/front_end.h"

namespace minigo::tools {
namespace {

// Some limits are met only by compiling, which a run does as each function is first called.
std::string errors_in_compiling(FrontEnd& front_end, types::Package* main,
                                std::span<const types::Package* const> packages) {
  try {
    front_end.compiler_for(main, {.machine_code = compiler::MachineCode::Never})
        ->try_compiling(packages);
    return "";
  } catch (const bytecode::CompileFailure& failure) {
    return failure.message + '\n';
  }
}

std::string errors_in_linking(FrontEnd& front_end,
                              std::span<const types::Package* const> packages) {
  for (const types::Package* package : packages) {
    if (package->name == "main") front_end.loader().checker().require_main(package);
  }
  return front_end.take_errors();
}

std::string errors_in(const Target& target, const Build& build) {
  const bool is_whole_package =
      target.size() == 1 && !modules::is_file(target[0]) && target[0] != packages::kStandardInput;
  if (is_whole_package) {
    FrontEnd with_tests(build);
    const packages::Loader::Tests tests = with_tests.load_tests(target);
    std::string errors = with_tests.take_errors();
    if (errors.empty()) errors = errors_in_compiling(with_tests, tests.main, tests.packages);
    // A package that compiles with its test files may wrongly use what they declare, so it is also
    // checked without them.
    if (!errors.empty() || tests.are_alone) return errors;
    if (tests.main == nullptr) return errors_in_linking(with_tests, tests.packages);
  }
  FrontEnd front_end(build);
  types::Package* package = front_end.loader().load(target);
  if (package == nullptr) return front_end.take_errors();
  if (is_whole_package) return errors_in_linking(front_end, {&package, 1});
  // Files that are named outright may be only a part of a program, so they need no function main.
  return errors_in_compiling(front_end, package, {&package, 1});
}

}  // namespace

int check(const CheckOptions& options) {
  const Targets targets = expand_targets(options.targets, options.build.loader_options());
  std::set<std::string> reports;  // A broken package gives the same one for each that imports it.
  const auto report = [&](const std::string& errors) {
    if (!errors.empty() && reports.insert(errors).second) std::fputs(errors.c_str(), stderr);
  };
  for (const Targets::Fault& fault : targets.faults) report(fault.message);
  for (const Target& target : targets.found) report(errors_in(target, options.build));
  return reports.empty() && !targets.found.empty() ? 0 : kExitRefused;
}

}  // namespace minigo::tools
