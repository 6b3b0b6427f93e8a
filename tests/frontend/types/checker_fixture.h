// Checks Go source given as text, against a library that is given likewise.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <stdexcept>
#include <string>

#include "frontend/syntax/parser.h"
#include "frontend/types/checker.h"
#include "frontend/types/type_string.h"

namespace minigo::types {

class CheckerTest : public testing::Test, private Importer {
 protected:
  syntax::File parse(const std::string& name, const std::string& source) {
    std::optional<syntax::File> file = syntax::parse_file(name, source, diagnostics);
    if (!file) throw std::invalid_argument(diagnostics.render());
    return *file;
  }

  // Checks declarations as the file p.go of package p, on its first line. Returns the errors.
  std::string check(const std::string& declarations) {
    package = checker.check_package("p", {parse("p.go", "package p; " + declarations)});
    return diagnostics.render();
  }

  const FileInfo& info() const { return *checker.info(package).files.front(); }

  // The last expression in p.go that reads `text`.
  syntax::ExpressionId find(std::string_view text) const {
    const syntax::File& file = info().file;
    syntax::ExpressionId last{};
    for (uint32_t index = 1; index < file.expression_count(); ++index) {
      const syntax::ExpressionId id{index};
      if (syntax::to_string(file, id) != text) continue;
      if (last == syntax::ExpressionId::None || file.start_of(last) < file.start_of(id)) last = id;
    }
    if (last == syntax::ExpressionId::None) throw std::invalid_argument(std::string(text));
    return last;
  }

  std::string type_of(std::string_view text) const {
    return type_string(info().type_of(find(text)), package);
  }

  const Variable& variable(std::string_view name) const {
    return *info().object_of(find(name))->as<Variable>();
  }

  Package* import(std::string_view path, const syntax::File& file,
                  syntax::Position position) override {
    Package* imported = import_implicitly(path);
    if (imported == nullptr) diagnostics.report(file, position, "no package {}", path);
    return imported;
  }

  Package* import_implicitly(std::string_view name) override {
    const std::string path(name);
    if (!library.contains(path)) return nullptr;
    if (!opened.contains(path)) {
      opened[path] = checker.add_library(
          path, {parse(path + ".go", "package " + path + "; " + library[path])});
    }
    return opened[path];
  }

  std::map<std::string, std::string> library;  // The declarations of each package.
  std::map<std::string, Package*> opened;
  syntax::Diagnostics diagnostics;
  Context context;
  Checker checker{context, diagnostics, *this};
  Package* package = nullptr;
};

}  // namespace minigo::types
