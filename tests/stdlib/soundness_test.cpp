// A program has only the library's declarations that it uses checked. Here every one is.
#include <gtest/gtest.h>

#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"

namespace minigo::stdlib {
namespace {

TEST(LibraryTest, EveryPackageIsSound) {
  ASSERT_NE(find_embedded_package("fmt"), nullptr);
  packages::Loader loader(open_package);
  for (const EmbeddedPackage& package : embedded_packages())
    EXPECT_TRUE(loader.checker().check_all(loader.library(package.path))) << package.path;
  EXPECT_EQ(loader.diagnostics().render(), "");
}

// This is how the code generator asks: for one thing at a time, with nothing else resolved.
TEST(LibraryTest, EveryBodyAndInitialiserCanBeCheckedOnItsOwn) {
  for (const EmbeddedPackage& package : embedded_packages()) {
    packages::Loader loader(open_package);
    types::Checker& checker = loader.checker();
    const std::vector<types::Object*> objects = checker.info(loader.library(package.path)).objects;
    for (auto each = objects.rbegin(); each != objects.rend(); ++each) {
      if (auto* function = (*each)->as<types::Function>()) checker.check_body(function);
      if (auto* variable = (*each)->as<types::Variable>()) checker.check_initializer(variable);
    }
    EXPECT_EQ(loader.diagnostics().render(), "") << package.path;
  }
}

}  // namespace
}  // namespace minigo::stdlib
