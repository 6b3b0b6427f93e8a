#include "stdlib/image/library.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "frontend/packages/build_constraints.h"
#include "frontend/syntax/parser.h"
#include "stdlib/image/overlay.h"

namespace minigo::stdlib::image {
namespace {

namespace fs = std::filesystem;

bool imports_c(const syntax::File& file) {
  const std::vector<std::string> imports = imports_of({file});
  return std::ranges::count(imports, "C") != 0;
}

// The files that a build would take from root/path, and those `chosen` besides. Their names begin
// with `path`.
Files read_package(const Path& root, const std::string& path, const std::set<std::string>& chosen,
                   syntax::Diagnostics& diagnostics) {
  std::set<std::string> names = chosen;
  std::error_code no_such_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / path, no_such_folder)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && packages::name_is_included(name) &&
        !name.ends_with("_test.go")) {
      names.insert(name);
    }
  }
  const packages::BuildTags tags = packages::BuildTags().avoiding_assembly();
  Files files;
  for (const std::string& name : names) {
    const std::string source = read_file(root / path / name);
    const std::string_view constraint = syntax::find_build_constraint(source);
    const bool holds =
        constraint.empty() || packages::evaluate_constraint(constraint, tags) == true;
    if (!holds && !chosen.contains(name)) continue;
    const std::optional<syntax::File> file = parse_file(path + '/' + name, source, diagnostics);
    if (file && !imports_c(*file)) files.push_back(*file);
  }
  return files;
}

// The folders below `root`, as paths from there, short of those whose names are `left_out`.
std::vector<std::string> folders_below(const Path& root, const std::set<std::string>& left_out) {
  std::vector<std::string> paths;
  for (fs::recursive_directory_iterator entry(root); entry != end(entry); ++entry) {
    const std::string name = entry->path().filename();
    if (left_out.contains(name) || name.starts_with('_')) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory()) {
      paths.push_back(entry->path().lexically_relative(root));
    }
  }
  return paths;
}

}  // namespace

std::string read_file(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string resolve_import(std::string_view path) {
  return (path.starts_with("golang.org/") ? "vendor/" : "") + std::string(path);
}

std::vector<std::string> imports_of(const Files& files) {
  std::set<std::string> paths;
  for (const syntax::File& file : files) {
    for (const syntax::DeclarationId id : file.imports()) {
      const syntax::ExpressionId path = file.get<syntax::ImportDeclaration>(id).path;
      paths.insert(resolve_import(file[file.get<syntax::Literal>(path).value]));
    }
  }
  paths.erase("unsafe");
  return {paths.begin(), paths.end()};
}

Library read_library(const Path& go_source, const Path& overlay, syntax::Diagnostics& diagnostics) {
  // The first two only describe what the language has built in, and the next three need cgo.
  std::vector<std::string> wanted =
      folders_below(go_source, {"builtin", "unsafe", "cgo", "race", "asan", "msan", "cmd",
                                "internal", "testdata", "vendor"});
  std::ranges::copy(folders_below(overlay, {}), std::back_inserter(wanted));
  wanted.emplace_back("testing/internal/testdeps");  // The main package of a test imports it.

  Library library;
  for (std::set<std::string> seen; !wanted.empty();) {
    const std::string path = std::move(wanted.back());
    wanted.pop_back();
    if (!seen.insert(path).second) continue;
    const Files ours = read_package(overlay, path, {}, diagnostics);
    Files files = apply_overlay(read_package(go_source, path, chosen_files(ours), diagnostics),
                                ours, diagnostics);
    if (files.empty() || files[0].name_of(files[0].package_name()) == "main") continue;
    std::ranges::copy(imports_of(files), std::back_inserter(wanted));
    library.emplace(path, std::move(files));
  }
  return library;
}

}  // namespace minigo::stdlib::image
