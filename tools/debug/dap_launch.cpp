#include "tools/debug/dap_launch.h"

#include <charconv>
#include <cstdlib>
#include <filesystem>

#include "tools/debug/error.h"

namespace minigo::tools::debug {
namespace {

namespace fs = std::filesystem;

// An editor may send null, or an empty string, for what the user has left out.
template <typename Wanted>
Wanted setting(const Json& arguments, const char* name) {
  const Json given = arguments.value(name, Json());
  return given.is_null() ? Wanted() : given.get<Wanted>();
}

std::string path_setting(const Json& arguments, const char* name) {
  const auto path = setting<std::string>(arguments, name);
  return path.empty() ? "" : fs::absolute(path).lexically_normal().native();
}

// A string may hold one that is too large for JavaScript's numbers.
std::optional<uint64_t> seed_in(const Json& arguments) {
  const Json given = arguments.value("seed", Json());
  if (given.is_null() || given == "") return std::nullopt;
  const std::string text = given.is_string() ? given.get<std::string>() : given.dump();
  uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size())
    fail("the seed {} is not a whole number", text);
  return seed;
}

}  // namespace

std::unique_ptr<Session> launch_session(const Json& arguments, Timeline::Wait wait) {
  const fs::path program = path_setting(arguments, "program");
  if (program.empty()) fail("the launch request needs a program");
  if (!fs::exists(program)) fail("{} does not exist", program.native());
  const auto mode = setting<std::string>(arguments, "mode");
  if (!mode.empty() && mode != "debug" && mode != "test" && mode != "auto")
    fail("the mode must be debug, test or auto, not {}", mode);

  DebugOptions options;
  options.is_test = mode == "test" || (mode == "auto" && program.native().ends_with("_test.go"));
  const bool is_folder = fs::is_directory(program);
  options.words = setting<std::vector<std::string>>(arguments, "args");
  options.target = {is_folder || options.is_test ? "." : program.filename().native()};
  options.seeding.seed = seed_in(arguments);
  options.seeding.leaks = setting<bool>(arguments, "leaks");
  if (const std::string schedule = path_setting(arguments, "schedule"); !schedule.empty()) {
    if (options.seeding.seed) fail("give a seed or a schedule, but not both");
    options.seeding.load_schedule(schedule);
  }
  options.input_path = path_setting(arguments, "stdinFrom");
  options.folder = path_setting(arguments, "cwd");
  const fs::path home = fs::current_path();
  if (options.folder.empty() && !options.is_test) options.folder = home;
  const Json environment = arguments.value("env", Json());
  for (const auto& [name, value] : environment.items()) {
    value.is_null() ? unsetenv(name.c_str())
                    : setenv(name.c_str(), value.get<std::string>().c_str(), 1);
  }

  // The program's module is found from its own folder.
  enter_folder(is_folder ? program : program.parent_path());
  try {
    return std::make_unique<Session>(std::move(options), std::move(wait));
  } catch (...) {
    enter_folder(home);
    throw;
  }
}

}  // namespace minigo::tools::debug
