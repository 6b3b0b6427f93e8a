#include "vm/machine/machine_options.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/text/splitting.h"
#include "runtime/heap/pacer.h"

namespace minigo::vm {
namespace {

int64_t soft_limit_from_environment() {
  const char* text = std::getenv("GOMEMLIMIT");
  if (const auto limit = runtime::parse_soft_limit(text == nullptr ? "" : text)) return *limit;
  std::fprintf(stderr,
               "GOMEMLIMIT=%s\nfatal error: malformed GOMEMLIMIT; see `go doc "
               "runtime/debug.SetMemoryLimit`\n",
               text);
  std::_Exit(2);
}

// For a setting that came with Go 1.25.
bool is_enabled(std::string_view name, const BuildFacts& build) {
  constexpr int kFirstVersion = 25;
  const char* environment = std::getenv("GODEBUG");
  const std::string value = build.setting(name, environment != nullptr ? environment : "");
  return value.empty() ? build.go_version >= kFirstVersion : value != "0";
}

}  // namespace

std::string BuildFacts::setting(std::string_view name, std::string_view environment) const {
  std::string_view value;
  for (const std::string_view settings : {std::string_view(godebug), environment}) {
    for (const std::string_view item : base::split(settings, ',')) {
      if (base::cut(item, "=").first == name) value = base::cut(item, "=").second;
    }
  }
  return std::string(value);
}

TracebackLevel parse_traceback_level(std::string_view text) {
  if (text == "none" || text == "0") return TracebackLevel::None;
  if (text.empty() || text == "single") return TracebackLevel::Single;
  return text == "crash" ? TracebackLevel::Abort : TracebackLevel::All;
}

MachineOptions MachineOptions::for_process(std::vector<std::string> arguments, BuildFacts build) {
  MachineOptions options;
  options.arguments = std::move(arguments);
  std::error_code ignored;
  options.source_folder = std::filesystem::current_path(ignored);
  options.scheduler = runtime::options_from_environment(
      {.heeds_control_group = is_enabled("containermaxprocs", build),
       .follows_changes = is_enabled("updatemaxprocs", build)});
  options.build = std::move(build);
  options.heap.gc_percent = runtime::parse_gc_percent(std::getenv("GOGC"));
  options.heap.soft_limit = soft_limit_from_environment();
  options.heap.seed = options.scheduler.seed;
  options.owns_process = true;
  if (const char* level = std::getenv("GOTRACEBACK")) {
    options.traceback = parse_traceback_level(level);
  }
  return options;
}

}  // namespace minigo::vm
