#include "stdlib/image/outline.h"

#include <fmt/core.h>

#include "frontend/syntax/linkname.h"
#include "frontend/types/checker.h"
#include "frontend/types/static_values.h"
#include "stdlib/image/effects.h"

namespace minigo::stdlib::image {
namespace {

class LibraryChecker final : private types::Importer {
 public:
  LibraryChecker(const Library& library, syntax::Diagnostics& diagnostics)
      : library_(library), diagnostics_(diagnostics), checker_(context_, diagnostics, *this) {}

  const types::PackageInfo& check(const std::string& path) {
    types::Package* package = open(path);
    checker_.check_all(package);
    return checker_.info(package);
  }

 private:
  types::Package* open(const std::string& path) {
    const auto files = library_.find(path);
    if (files == library_.end()) return nullptr;
    types::Package*& package = packages_[path];
    if (package == nullptr) package = checker_.add_library(files->first, files->second);
    return package;
  }

  types::Package* import(std::string_view path, const syntax::File& file,
                         syntax::Position position) override {
    types::Package* package = open(resolve_import(path));
    if (package == nullptr) diagnostics_.add(file, position, fmt::format("no package {}", path));
    return package;
  }

  const Library& library_;
  syntax::Diagnostics& diagnostics_;
  types::Context context_;
  types::Checker checker_;
  std::map<std::string, types::Package*> packages_;
};

void find_pushed_functions(const types::PackageInfo& info, Outline& outline) {
  for (const types::FileInfo* file : info.files) {
    for (const syntax::Linkname& linkname : linknames_of(file->file)) {
      const types::Object* local = info.package->scope->find(linkname.local);
      if (linkname.symbol.empty() || local == nullptr || !local->is<types::Function>()) continue;
      if (local->declaration->function().body == syntax::StatementId::None) continue;
      outline.pushed_functions.emplace(linkname.symbol,
                                       fmt::format("{}.{}", info.package->path, local->name));
    }
  }
}

Outline outline_of(const types::PackageInfo& info, Effects& effects) {
  Outline outline{.has_init_functions = !info.init_functions.empty()};
  for (uint32_t i = 0; i < info.objects.size(); ++i) {
    const types::Initializer* initializer = info.objects[i]->declaration->initializer;
    if (initializer == nullptr) continue;
    if (!is_static(*initializer->info, initializer->value)) outline.has_dynamic_values = true;
    if (effects.depends_on_timing(*initializer)) outline.eager_variables.push_back(i);
  }
  find_pushed_functions(info, outline);
  return outline;
}

}  // namespace

std::map<std::string, Outline> outline_library(const Library& library,
                                               syntax::Diagnostics& diagnostics) {
  LibraryChecker checker(library, diagnostics);
  for (const auto& [path, files] : library) checker.check(path);
  if (!diagnostics.empty()) return {};
  std::map<std::string, Outline> outlines;
  Effects effects;
  for (const auto& [path, files] : library) {
    outlines[path] = outline_of(checker.check(path), effects);
  }
  return outlines;
}

}  // namespace minigo::stdlib::image
