#include "runtime/sched/scheduler_options.h"

#include <algorithm>
#include <charconv>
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

int asked_procs() { return parse_positive(environment_variable("GOMAXPROCS")); }

}  // namespace

int default_procs(ProcsRule rule) {
  return asked_procs() != 0 ? std::min(asked_procs(), PTable::kMaxProcs) : rule.procs();
}

SchedulerOptions options_from_environment(ProcsRule rule) {
  return {.procs = default_procs(rule),
          .seed = static_cast<uint64_t>(Clock().unix_now()),
          .trace_interval = parse_positive(debug_setting("schedtrace")) * kMillisecond,
          .traces_collections = parse_positive(debug_setting("gctrace")) != 0,
          .checks_marking = parse_positive(debug_setting("gccheckmark")) != 0,
          .procs_rule = rule,
          .procs_are_chosen = asked_procs() != 0};
}

}  // namespace minigo::runtime
