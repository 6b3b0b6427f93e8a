#include "runtime/sched/scheduler_options.h"

#include <sched.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "runtime/sched/p_table.h"

namespace minigo::runtime {
namespace {

// Zero unless all of `text` is a positive number.
int parse_positive(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::max(value, 0) : 0;
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// The last value given to `key` in $GODEBUG, which is a list such as "a=1,b=2".
std::string_view debug_setting(std::string_view key) {
  std::string_view value;
  for (std::string_view rest = environment_variable("GODEBUG"); !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    if (item.starts_with(key) && item.substr(key.size()).starts_with('=')) {
      value = item.substr(key.size() + 1);
    }
  }
  return value;
}

// The CPUs' worth of time that the container may use, rounded up. Zero for no limit.
int control_group_limit() {
  std::FILE* file = std::fopen("/sys/fs/cgroup/cpu.max", "re");
  if (file == nullptr) return 0;
  long quota = 0;
  long period = 0;
  const bool limited = std::fscanf(file, "%ld %ld", &quota, &period) == 2 && period > 0;
  std::fclose(file);
  return limited ? static_cast<int>((quota + period - 1) / period) : 0;
}

}  // namespace

int usable_cpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

int default_procs() {
  if (const int asked = parse_positive(environment_variable("GOMAXPROCS"))) {
    return std::min(asked, PTable::kMaxProcs);
  }
  constexpr int kLeastLimit = 2;
  const int cpus = usable_cpus();
  const int limit = cpus > kLeastLimit ? control_group_limit() : 0;
  return limit == 0 ? cpus : std::clamp(limit, kLeastLimit, cpus);
}

SchedulerOptions options_from_environment() {
  return {.procs = default_procs(),
          .seed = static_cast<uint64_t>(Clock().unix_now()),
          .trace_interval = parse_positive(debug_setting("schedtrace")) * kMillisecond,
          .traces_collections = parse_positive(debug_setting("gctrace")) != 0,
          .checks_marking = parse_positive(debug_setting("gccheckmark")) != 0};
}

}  // namespace minigo::runtime
