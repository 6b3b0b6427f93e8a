// minigo check: reports every error in some packages, and runs nothing.
#include "cli/commands.h"
#include "cli/front_end.h"

namespace minigo::cli {

int check(const CheckOptions& options) {
  const std::vector<Target> targets = expand_targets(options.targets);
  bool sound = !targets.empty();
  for (const Target& target : targets) sound &= FrontEnd().load(target) != nullptr;
  return sound ? 0 : kExitRefused;
}

}  // namespace minigo::cli
