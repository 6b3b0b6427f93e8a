#include <gtest/gtest.h>

#include "compiler/symbols/linker.h"
#include "compiler/symbols/marks.h"
#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"
#include "stdlib/native/registry.h"

namespace minigo::stdlib {
namespace {

// Definitions are looked up on first use, so a missing one would otherwise show only when called.
TEST(DefinitionsTest, EveryFunctionWithoutABodyHasOne) {
  packages::Loader loader(open_package);
  const compiler::CheckedProgram program{
      loader.context(),
      loader.checker(),
      loader.diagnostics(),
      loader.library("errors"),
      [&](std::string_view path) { return loader.library(path); },
      library_index()};
  compiler::Linker linker(program, find_native);
  compiler::Marks marks(program);
  int bodiless = 0;
  std::string missing;
  for (const EmbeddedPackage& package : embedded_packages()) {
    for (types::Object* object : loader.checker().info(loader.library(package.path)).objects) {
      const auto* function = object->as<types::Function>();
      if (function == nullptr || compiler::has_body(function)) continue;
      if (marks.of(function).is_intrinsic()) continue;
      const compiler::Linker::Definition definition = linker.definition_of(function);
      if (definition.native == nullptr && definition.function == nullptr) {
        missing += definition.symbol + ' ';
      }
      ++bodiless;
    }
  }
  EXPECT_GT(bodiless, 0);
  EXPECT_EQ(missing, "");
}

TEST(DefinitionsTest, ANativeIsFoundOnlyInItsOwnPackage) {
  EXPECT_NE(find_native("math", "archExp"), nullptr);
  EXPECT_EQ(find_native("strings", "archExp"), nullptr);
  EXPECT_EQ(find_native("no/such/package", "archExp"), nullptr);
}

}  // namespace
}  // namespace minigo::stdlib
