// The input is the files of kFiles, with a line of "--" after each. An empty one is left out. They
// are asked what a command would ask, and each question gets an answer or a modules::Error.
#include <cctype>
#include <functional>

#include "base/text/splitting.h"
#include "frontend/modules/error.h"
#include "frontend/modules/workspace.h"
#include "tests/stress/fuzz/target.h"

namespace minigo::fuzz {
namespace {

constexpr const char* kFiles[] = {"go.mod", "go.work", "lib/go.mod", "go.sum",
                                  "vendor/modules.txt"};
constexpr const char* kPackages[] = {"a.go", "sub/a.go", "lib/a.go", "vendor/example.com/lib/a.go"};
constexpr const char* kImports[] = {"example.com/app/sub", "example.com/lib", "example.com/far/x"};

// A path in the input could make minigo read any file, so one that goes up or starts at the root is
// not tried.
bool may_leave_the_folder(std::string_view input) {
  for (size_t at = input.find('/'); at != std::string_view::npos; at = input.find('/', at + 1)) {
    const unsigned char before = at > 0 ? input[at - 1] : ' ';
    const bool is_comment = std::isspace(before) != 0 && input.substr(at).starts_with("// ");
    if (!is_comment && std::isalnum(before) == 0 && before != '.') return true;
    at += is_comment ? 1 : 0;
  }
  return input.find("..") != std::string_view::npos;
}

void ask(const std::function<void()>& question) {
  try {
    question();
  } catch (const modules::Error&) {
  }
}

}  // namespace

void try_input(std::string_view input) {
  if (may_leave_the_folder(input)) return;
  for (const char* file : kPackages) write_file(file, "");
  const modules::Path root = write_file("cache/empty", "").parent_path().parent_path();
  // With no fetcher, nothing is downloaded.
  modules::Options options{.work_file = "off", .cache = root / "cache"};
  for (const std::string_view name : kFiles) {
    const auto [text, rest] = base::cut(input, "--\n");
    input = rest;
    if (text.empty() && name != "go.mod") continue;
    const modules::Path file = write_file(name, text);
    if (name == "go.work") options.work_file = file;
  }
  ask([&] {
    const auto workspace = modules::Workspace::around(root, options);
    for (const char* path : kImports) ask([&] { workspace->find_package(path); });
    for (const char* file : kPackages)
      ask([&] { workspace->package_in((root / file).parent_path()); });
    ask([&] { workspace->dependencies_near("example.com"); });
    workspace->download({});
  });
}

}  // namespace minigo::fuzz
