#include "tools/seeded/seed_options.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tools/seeded/schedule.h"

namespace minigo::tools {

void SeedOptions::load_schedule(const std::string& file) {
  const std::ifstream stream(file);
  if (!stream || std::filesystem::is_directory(file)) {
    throw std::runtime_error(fmt::format("cannot read {}", file));
  }
  std::ostringstream text;
  text << stream.rdbuf();
  try {
    schedule = std::make_shared<const Schedule>(parse_schedule(text.str()));
  } catch (const ScheduleError& error) {
    throw std::runtime_error(fmt::format("{}:{}", file, error.what()));
  }
  schedule_file = file;
  seed = schedule->seed;
  race = true;
  leaks = schedule->finds_leaks;
  longest_stall = schedule->longest_stall;
  steps = schedule->steps;
  faults = schedule->faults;
}

}  // namespace minigo::tools
