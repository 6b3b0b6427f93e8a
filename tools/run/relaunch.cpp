#include "tools/run/relaunch.h"

#include <fcntl.h>
#include <unistd.h>

#include "tools/program/front_end.h"
#include "tools/program/launcher.h"
#include "tools/seeded/seeded.h"

namespace minigo::tools {

int run_launcher(std::vector<std::string> arguments) {
  const std::filesystem::path path = std::filesystem::absolute(arguments.front());
  const std::optional<LaunchScript> found = read_launcher(path);
  if (!found) return refuse(path.native() + " is not a program that this minigo has made");
  const LaunchScript& script = *found;
  // The working directory may have no name any more.
  const int start = open(".", O_PATH | O_CLOEXEC);
  std::filesystem::current_path(script.folder);
  FrontEnd front_end(script.build);
  const Target& target = script.launch.target;
  types::Package* main =
      script.launch.is_test ? front_end.load_tests(target).main : front_end.load_command(target);
  front_end.print_errors();
  if (main == nullptr) return kExitRefused;
  vm::MachineOptions machine = front_end.machine_options(std::move(arguments), path);
  if (fchdir(start) != 0) return refuse("cannot return to the working directory");
  close(start);
  if (!script.build.packages.race) {
    return vm::run_program(*front_end.compiler_for(main, script.build.compiler_options),
                           std::move(machine));
  }
  return run_seeded(*compile_for_seeds(front_end, main, script.build.compiler_options),
                    std::move(machine), pick_seed(), {.race = true});
}

}  // namespace minigo::tools
