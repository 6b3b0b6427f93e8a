#include "cli/flag_tables.h"

#include <fmt/core.h>

#include <CLI/Error.hpp>
#include <algorithm>

#include "base/text/splitting.h"
#include "tools/program/targets.h"

namespace minigo::cli {
namespace {

constexpr GoFlag kBuildFlags[] = {
    {"C", "FOLDER", "Start in this folder"},
    {"tags", "A,B", "Set these build tags"},
    {"mod", "MODE", "Take dependencies from the module cache (readonly, mod) or from vendor"},
    {"modfile", "FILE", "Read this file in place of go.mod"},
    {"modcacherw", nullptr, "Leave the folders of downloaded modules writable"},
    {"ldflags", "FLAGS", "With -X importpath.name=value, set a string variable"},
    {"gcflags", "FLAGS", "With -N or -l, the same as --no-optimize"},
    // These control parts of Go's toolchain that an interpreter does not have, so they are ignored.
    {"a"},
    {"v"},
    {"x"},
    {"work"},
    {"trimpath"},
    {"buildvcs"},
    {"p", "N"},
    {"asmflags", "FLAGS"},
    {"gccgoflags", "FLAGS"},
    {"installsuffix", "SUFFIX"},
    {"pgo", "FILE"},
    {"pkgdir", "FOLDER"},
    {"buildmode", "MODE"},
    {"compiler", "NAME"},
    {"vet", "LIST"},
    // Ignoring these would silently do something other than what was asked, so they are refused.
    {"c"},
    {"n"},
    {"asan"},
    {"msan"},
    {"linkshared"},
    {"o", "FILE"},
    {"exec", "PROGRAM"},
    {"overlay", "FILE"},
    {"toolexec", "PROGRAM"}};

constexpr std::string_view kRefusedFlags[] = {"c", "n",    "asan",    "msan",    "linkshared",
                                              "o", "exec", "overlay", "toolexec"};

constexpr GoFlag kTestingFlags[] = {
    {"v", nullptr, "Print each test and its notes as it runs"},
    {"run", "REGEXP", "Run only the tests and examples that match"},
    {"skip", "REGEXP", "Leave out those that match"},
    {"list", "REGEXP", "Only list the names that match"},
    {"count", "N", "Run each test and benchmark N times"},
    {"short", nullptr, "Ask long tests to do less"},
    {"failfast", nullptr, "Start no test after a failure"},
    {"fullpath", nullptr, "Show whole file names in notes"},
    {"shuffle", "on|N", "Run tests in a random order, or in that of seed N"},
    {"cpu", "1,2,4", "Run each test with each of these values of GOMAXPROCS"},
    {"parallel", "N", "Run up to N parallel tests at once (default GOMAXPROCS)"},
    {"timeout", "TIME", "Fail a package whose tests take longer (default 10m; 0 is never)"},
    {"bench", "REGEXP", "Run the benchmarks that match"},
    {"benchtime", "TIME", "Run each benchmark this long, or as in 100x that many times"},
    {"benchmem", nullptr, "Show what benchmarks allocate"},
    {"fuzz", "REGEXP", "Search for inputs that fail the fuzz test that matches"},
    {"fuzztime", "TIME", "Fuzz this long, or as in 1000x that many times (default for ever)"},
    {"fuzzminimizetime", "TIME", "Spend this long on shrinking an input (default 1m)"},
    {"coverprofile", "FILE", "Write a profile for `go tool cover`"},
    {"cpuprofile", "FILE", "Write a CPU profile"},
    {"memprofile", "FILE", "Write a heap profile"},
    {"memprofilerate", "N", "Sample one allocation in N bytes"},
    {"blockprofile", "FILE", "Write a profile of blocking"},
    {"blockprofilerate", "N", "Sample one event in N nanoseconds of blocking"},
    {"mutexprofile", "FILE", "Write a profile of contention"},
    {"mutexprofilefraction", "N", "Sample one contended lock in N"},
    {"trace", "FILE"},
    {"outputdir", "FOLDER", "Put profiles and artifacts here"},
    {"artifacts", nullptr, "Keep what tests put in their ArtifactDir"}};

// The value may start with "pattern=", which says what packages it is for.
std::vector<std::string> tool_arguments(const Flag& flag) {
  const std::string_view value = flag.value;
  return split_quoted('-' + flag.name,
                      value.starts_with('-') ? value : base::cut(value, "=").second);
}

std::vector<std::string> string_values_in(const Flag& flag) {
  const std::vector<std::string> words = tool_arguments(flag);
  std::vector<std::string> values;
  for (size_t i = 0; i < words.size(); ++i) {
    const auto [name, joined] = base::cut(words[i], "=");
    if (name != "-X" && name != "--X") continue;
    const std::string& value = values.emplace_back(
        joined.empty() && i + 1 < words.size() ? std::string_view(words[++i]) : joined);
    if (value.find('=') == value.npos || value.find('.') > value.find('=')) {
      throw CLI::ValidationError("-X flag requires argument of the form importpath.name=value");
    }
  }
  return values;
}

void require_one_of(const Flag& flag, const std::vector<std::string_view>& choices) {
  if (flag.value.empty() || std::ranges::count(choices, flag.value) != 0) return;
  throw CLI::ValidationError(fmt::format("-{}={} is not supported; it can be {}", flag.name,
                                         flag.value, base::join(choices, " or ")));
}

}  // namespace

std::span<const GoFlag> build_flags() { return kBuildFlags; }
std::span<const GoFlag> testing_flags() { return kTestingFlags; }

const GoFlag* find_flag(std::span<const GoFlag> table, std::string_view name) {
  const auto found =
      std::ranges::find_if(table, [&](const GoFlag& flag) { return flag.name == name; });
  return found == table.end() ? nullptr : &*found;
}

void apply_build_flag(const Flag& flag, tools::Build& build) {
  const auto& [name, value] = flag;
  packages::BuildOptions& options = build.packages;
  if (name == "C") {
    tools::enter_folder(value);
  } else if (name == "tags") {
    const std::vector<std::string_view> tags = base::fields(value, ", '\"");
    options.tags.assign(tags.begin(), tags.end());
  } else if (name == "mod") {
    require_one_of(flag, {"readonly", "vendor", "mod"});
    options.modules.mode = value;
  } else if (name == "modfile") {
    options.modules.mod_file = value;
  } else if (name == "modcacherw") {
    build.leaves_cache_writable = value == "true";
  } else if (name == "ldflags") {
    options.string_values = string_values_in(flag);
  } else if (name == "gcflags") {
    for (const std::string& word : tool_arguments(flag)) {
      if (word == "-N" || word == "-l") build.compiler_options.optimize = false;
    }
  } else if (name == "buildmode") {
    require_one_of(flag, {"default", "exe", "pie"});
  } else if (name == "compiler") {
    require_one_of(flag, {"gc"});
  } else if (name == "vet") {
    require_one_of(flag, {"off"});
  } else if (std::ranges::count(kRefusedFlags, name) != 0 && !value.empty() && value != "false") {
    throw CLI::ValidationError(fmt::format("-{} is not supported", name));
  }
  if (find_flag(kBuildFlags, name)->help != nullptr)
    build.words.push_back('-' + name + '=' + value);
}

}  // namespace minigo::cli
