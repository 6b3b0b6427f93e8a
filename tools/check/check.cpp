#include "tools/check/check.h"

#include <cstdio>
#include <set>

#include "tools/program/front_end.h"

namespace minigo::tools {
namespace {

std::string errors_in(const Target& target, const Build& build) {
  if (target.size() == 1 && !modules::is_file(target[0]) && target[0] != packages::kStandardInput) {
    FrontEnd with_tests(build);
    const packages::Loader::Tests tests = with_tests.load_tests(target);
    // A package that compiles with its test files may wrongly use what they declare, so it is also
    // checked without them.
    if (tests.main == nullptr || tests.are_alone) return with_tests.take_errors();
  }
  FrontEnd front_end(build);
  front_end.loader().load(target);
  return front_end.take_errors();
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
