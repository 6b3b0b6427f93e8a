// Gives a program an executable file, so that it can start itself again as a compiled one can.
//
// The file is a script whose interpreter is minigo, and whose text says what to load and how. It
// needs nothing from the environment or the working directory. It lies in the user's cache, under a
// name made from its text, since a child may outlive the process that started it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "tools/program/build.h"
#include "tools/program/targets.h"

namespace minigo::tools {

// What the script has after the path of minigo.
inline constexpr std::string_view kLaunchArgument = "--launch";

struct Launch {
  Target target;  // From the working directory.
  bool is_test = false;
};

// The path of the script, which ends in `name`. Empty if no folder can be written.
std::string make_launcher(const Launch& launch, const Build& build, const std::string& name);

// All that a script says.
struct LaunchScript {
  std::filesystem::path folder;  // The working directory when it was made.
  Launch launch;
  Build build;
};

// Empty unless make_launcher wrote the file.
std::optional<LaunchScript> read_launcher(const std::filesystem::path& path);

}  // namespace minigo::tools
