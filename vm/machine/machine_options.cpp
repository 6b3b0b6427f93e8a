#include "vm/machine/machine_options.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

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

}  // namespace

TracebackLevel parse_traceback_level(std::string_view text) {
  if (text == "none" || text == "0") return TracebackLevel::None;
  if (text.empty() || text == "single") return TracebackLevel::Single;
  return TracebackLevel::All;
}

MachineOptions MachineOptions::for_process(std::vector<std::string> arguments) {
  MachineOptions options;
  options.arguments = std::move(arguments);
  std::error_code ignored;
  options.source_folder = std::filesystem::current_path(ignored);
  options.scheduler = runtime::options_from_environment();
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
