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
  Loader make_loader() {
    return Loader([this](std::string_view path) {
      std::vector<syntax::File> files;
      syntax::Diagnostics none;
      if (const auto found = library.find(std::string(path)); found != library.end()) {
        opened.emplace_back(path);
        files.push_back(*syntax::parse_file(found->first + "/a.go", found->second, none));
      }
      return files;
    });
  }

  // Returns the errors.
  std::string load(const std::vector<std::string>& target = {"."}) {
    Loader loader = make_loader();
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

TEST_F(LoaderTest, PackagesComeFromTheModuleAndItsReplacements) {
  write("app/go.mod",
        "\xEF\xBB\xBFmodule \"a.test/app\" // The name.\r\ngo 1.26\r\n"
        "require (\n\tc.test/r v1.0.0 // indirect\n)\n"
        "replace (\n\tc.test/r v1.0.0 => ../elsewhere\n)\n");
  write("app/cmd/main.go", "package main\nimport \"a.test/app/own\"\nfunc main() { p.F() }\n");
  write_package("app/own", "import _ \"c.test/r/sub\"");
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
  write("go.mod", "module m\ngo 1.26\nrequire r.test/r v1.0.0\nreplace s.test/s => ./gone\n");
  write("tool/main.go", "package main\nfunc main() {}\n");
  for (const auto& [path, advice] : {std::pair{"x.test/y", "go get"},
                                     {"r.test/r/sub", "module cache not found"},
                                     {"s.test/s", "replacement directory ./gone does not exist"},
                                     {"m/absent", "there is no folder"},
                                     {"m/tool", "is a program, not an importable package"},
                                     {"m/../m", "non-canonical"},
                                     {"net/http", "net/http is not in std"},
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
  syntax::Diagnostics faults;
  EXPECT_THAT(expand_pattern("./...", {}, faults), ElementsAre(".", "a", "a/b", "c/d"));
  EXPECT_THAT(expand_pattern("./.../d", {}, faults), ElementsAre("c/d"));
  EXPECT_THAT(expand_pattern("./a...", {}, faults), ElementsAre("a", "a/b"));
  EXPECT_EQ(faults.render(), "");
}

TEST_F(LoaderTest, AFilesLaterSyntaxErrorsAreReportedAndNoFalseOnes) {
  write("a.go",
        "package a\nfunc f() {\n\tx := 1 2\n\tok()\n\ty := 3 4\n}\n"
        "func g() {\n\tif x {\n}\nfunc h() {}\nvar s = `\nfunc (\n`\ntype T struct{ a b c }\n");
  const std::string errors = load();
  for (const char* place : {"a.go:3:9:", "a.go:5:9:", "a.go:10:6:", "a.go:14:20:"}) {
    EXPECT_THAT(errors, HasSubstr(place));
  }
  EXPECT_EQ(std::ranges::count(errors, '\n'), 4) << errors;
}

TEST_F(LoaderTest, AssemblyGivesWayToTheFileForOtherArchitectures) {
  write("sum_amd64.go", "package a\nfunc Sum() int\n");
  write("sum_amd64.s", "TEXT ·Sum(SB),NOSPLIT,$0-8\n\tMOVQ $1, ret+0(FP)\n\tRET\n");
  EXPECT_EQ(load(), "sum_amd64.go:2:6: Sum is written only in assembly, which minigo cannot run\n");
  write("sum_other.go", "//go:build !amd64\n\npackage a\nfunc Sum() int { return 1 }\n");
  EXPECT_EQ(load(), "");
}

TEST_F(LoaderTest, InGosOwnSourceTestsJoinTheLibrarysPackage) {
  library["vendor/x.test/v"] = "package v\n";
  write("go.mod", "module std\ngo 1.26\n");
  write("big/big.go", "package big\nnot what is shipped\n");
  write("big/big_test.go", "package big\nimport _ \"internal/helper\"\nvar _ int = F\n");
  write_package("internal/helper", "import (_ \"internal/part\"; _ \"x.test/v\")");
  Loader loader = make_loader();
  EXPECT_EQ(loader.load_tests({"big"}).import_path, "big");
  EXPECT_THAT(loader.diagnostics().render(),
              testing::StartsWith("big/big_test.go:3:13: cannot use F (value of type func())"));
}

}  // namespace
}  // namespace minigo::packages
