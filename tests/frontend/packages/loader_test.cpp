#include "frontend/packages/loader.h"

#include <gmock/gmock.h>

#include "frontend/syntax/parser.h"
#include "tests/scratch_folder.h"

namespace minigo::packages {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LoaderTest : public ScratchFolderTest {
 protected:
  // Returns the errors.
  std::string load(const std::vector<std::string>& target = {"."}) {
    Loader loader([this](std::string_view path) {
      std::vector<syntax::File> files;
      syntax::Diagnostics none;
      if (const auto found = library.find(std::string(path)); found != library.end()) {
        opened.emplace_back(path);
        files.push_back(*syntax::parse_file(found->first + "/a.go", found->second, none));
      }
      return files;
    });
    const bool loaded = loader.load(target) != nullptr;
    EXPECT_EQ(loaded, loader.diagnostics().empty());
    return loader.diagnostics().render();
  }

  static void write_main(const std::string& imported) {
    write("main.go", "package main\nimport p \"" + imported + "\"\nfunc main() { p.F() }\n");
  }
  static void write_package(const std::string& folder, const std::string& imports = "") {
    write(folder + "/p.go", "package p\n" + imports + "\nfunc F() {}\n");
  }

  std::map<std::string, std::string> library = {
      {"runtime", "package runtime\n"},
      {"big", "package big\nimport \"internal/part\"\nfunc F() { part.F() }\n"},
      {"internal/part", "package part\nfunc F() {}\n"}};
  std::vector<std::string> opened;
};

TEST_F(LoaderTest, ALibraryPackagesOwnImportsWaitUntilTheyAreUsed) {
  write_main("big");
  EXPECT_EQ(load(), "");
  EXPECT_THAT(opened, ElementsAre("runtime", "big"));
}

TEST_F(LoaderTest, AFolderLeavesOutTestsAndFilesForOtherSystemsEvenIfTheyAreInvalid) {
  write("main.go", "//go:build unix\n\npackage main\nfunc main() {}\n");
  for (const char* name : {"a_test.go", "a_windows.go", "_a.go"}) write(name, "nonsense");
  write("tool.go", "//go:build ignore\n\npackage main\nfunc main() {}\n");
  EXPECT_EQ(load(), "");
  EXPECT_EQ(load({"tool.go"}), "");
}

TEST_F(LoaderTest, AFolderWithoutOnePackageSaysWhy) {
  write("a/a_js.go", "package a\n");
  EXPECT_EQ(load({"a"}), "build constraints exclude all Go files in a\n");
  write("b/x.go", "package x\n");
  write("b/y.go", "package y\n");
  EXPECT_EQ(load({"b"}), "found packages x (b/x.go) and y (b/y.go)\n");
}

TEST_F(LoaderTest, PackagesComeFromTheModuleItsVendorFolderAndItsReplacements) {
  write("app/go.mod",
        "module \"a.test/app\" // The name.\r\nrequire (\n\tb.test/v v1.0.0 // indirect\n)\n"
        "replace (\n\tc.test/r v1.0.0 => ../elsewhere\n)\n");
  write("app/cmd/main.go", "package main\nimport \"a.test/app/own\"\nfunc main() { p.F() }\n");
  write_package("app/own", "import (_ \"b.test/v\"; _ \"c.test/r/sub\")");
  write_package("app/vendor/b.test/v");
  write_package("elsewhere/sub");
  EXPECT_EQ(load({"app/cmd"}), "");
}

TEST_F(LoaderTest, AnImportCycleIsSpeltOutOnce) {
  write("go.mod", "module m\n");
  write_main("m/a");
  write_package("a", "import _ \"m/b\"");
  write_package("b", "import _ \"m/a\"");
  EXPECT_EQ(load(),
            "b/p.go:2:10: import cycle not allowed: m/a imports m/b imports m/a\n"
            "\tmove what they share into another package\n");
}

TEST_F(LoaderTest, AnErrorInAnImportedPackageCausesNoneInItsImporter) {
  write("go.mod", "module m\n");
  write_main("m/a");
  write("a/a.go", "package a\nvar _ = missing\n");
  EXPECT_EQ(load(), "a/a.go:2:9: undefined: missing\n");
}

TEST_F(LoaderTest, AnInternalPackageIsOnlyForThoseBelowItsParent) {
  write("go.mod", "module m\n");
  write_package("a", "import _ \"m/a/internal/x\"");
  write_package("a/internal/x");
  write_main("m/a");
  EXPECT_EQ(load(), "");
  EXPECT_EQ(load({"a/p.go"}), "");
  write_main("m/a/internal/x");
  EXPECT_THAT(load(), HasSubstr("use of internal package m/a/internal/x not allowed"));
  write_main("internal/part");
  EXPECT_THAT(load(), HasSubstr("use of internal package internal/part not allowed"));
}

TEST_F(LoaderTest, AnImportThatFailsSaysWhatToDo) {
  write_main("x.test/y");
  EXPECT_THAT(load(), HasSubstr("go mod init"));
  write("go.mod", "module m\nrequire r.test/r v1.0.0\nreplace s.test/s => ./gone\n");
  write("tool/main.go", "package main\nfunc main() {}\n");
  for (const auto& [path, advice] : {std::pair{"x.test/y", "go get"},
                                     {"r.test/r/sub", "replace r.test/r => FOLDER"},
                                     {"s.test/s", "which replaces module s.test/s"},
                                     {"m/absent", "there is no folder"},
                                     {"m/tool", "is a program, not an importable package"},
                                     {"m/../m", "non-canonical"},
                                     {"net/http", "net/http is not in minigo's standard library"},
                                     {"./tool", "relative import paths are not supported"},
                                     {"C", "cgo"}}) {
    write_main(path);
    EXPECT_THAT(load(), HasSubstr(advice)) << path;
  }
}

TEST_F(LoaderTest, AMalformedGoModIsReportedWithItsLine) {
  write_main("big");
  write("go.mod", "module m\n\nreplace a\n");
  EXPECT_THAT(load(), HasSubstr("go.mod:3: usage: replace"));
  write("go.mod", "go 1.26\n");
  EXPECT_THAT(load(), HasSubstr("missing module declaration"));
}

TEST_F(LoaderTest, APatternSkipsDataVendoredCodeAndOtherModules) {
  for (const char* folder : {".", "a", "a/b", "c/d", "testdata", "vendor/v", "_old", "other"}) {
    write_package(folder);
  }
  write("other/go.mod", "module other\n");
  write("tools/generate.go", "//go:build ignore\n\npackage main\n");
  EXPECT_THAT(expand_pattern("./..."), ElementsAre(".", "a", "a/b", "c/d"));
}

}  // namespace
}  // namespace minigo::packages
