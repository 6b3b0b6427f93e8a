#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using DocTest = CliTest;

TEST_F(DocTest, AFunctionIsShownWithItsCommentAndWithoutItsBody) {
  const Result result = shell("minigo doc strings.ReplaceAll");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.out, StartsWith("package strings // import \"strings\"\n\n"
                                     "func ReplaceAll(s, old, new string) string\n"
                                     "    ReplaceAll "));
  EXPECT_THAT(result.out, Not(HasSubstr("{")));
}

TEST_F(DocTest, TheNameMayFollowThePackageAsASecondWord) {
  EXPECT_THAT(shell("minigo doc strings Builder.Len").out, HasSubstr("(b *Builder) Len() int\n"));
}

TEST_F(DocTest, APackageListsOnlyItsExportedNames) {
  const std::string text = shell("minigo doc container/list").out;
  EXPECT_THAT(text, HasSubstr("\nPackage list "));
  EXPECT_THAT(text,
              HasSubstr("\nfunc New() *List\ntype Element struct\n    func (e *Element) Next()"));
  EXPECT_THAT(text, Not(HasSubstr("lazyInit")));
}

TEST_F(DocTest, AStructHidesItsUnexportedFieldsAndListsItsMethods) {
  const std::string text = shell("minigo doc container/list.Element").out;
  EXPECT_THAT(text, HasSubstr("type Element struct {\n\t// "));
  EXPECT_THAT(text, HasSubstr("\n\tValue any\n\t// Has unexported fields.\n}\n"));
  EXPECT_THAT(text, HasSubstr("\nfunc (e *Element) Prev() *Element\n"));
  EXPECT_THAT(text, Not(HasSubstr("next, prev")));
}

TEST_F(DocTest, MembersOfGroupsAndMethodsOfGenericTypesAreFound) {
  EXPECT_THAT(shell("minigo doc log.Ltime").out, HasSubstr("1 << iota"));
  EXPECT_THAT(shell("minigo doc unicode.Lu").out, HasSubstr("var Lu = _Lu\n    Lu "));
  EXPECT_THAT(shell("minigo doc sync/atomic.Pointer.Load").out,
              HasSubstr("Pointer[T]) Load() *T\n"));
}

TEST_F(DocTest, MethodsOfAnEmbeddedUnexportedTypeBelongToTheOuterOne) {
  EXPECT_THAT(shell("minigo doc testing.T.Errorf").out, HasSubstr(" *T) Errorf(format string"));
  EXPECT_THAT(shell("minigo doc net.TCPConn").out, HasSubstr(" *TCPConn) Read("));
}

TEST_F(DocTest, AFieldOrAnInterfaceMethodShowsItsType) {
  EXPECT_THAT(shell("minigo doc flag.Flag.DefValue").out, HasSubstr("type Flag struct {"));
  EXPECT_THAT(shell("minigo doc sort.Interface.Less").out, HasSubstr("type Interface interface {"));
}

TEST_F(DocTest, TheEndOfAPathAndLowerCaseAreEnough) {
  EXPECT_EQ(shell("minigo doc csv.reader.readall").out,
            shell("minigo doc encoding/csv.Reader.ReadAll").out);
  EXPECT_THAT(shell("minigo doc rand").out, StartsWith("package rand // import \"math/rand\"\n"));
  EXPECT_THAT(shell("minigo doc template").out, HasSubstr("import \"text/template\"\n"));
  EXPECT_THAT(shell("minigo doc rand/v2.N").out, HasSubstr("func N["));
  EXPECT_THAT(shell("minigo doc rand.IntN").out, HasSubstr("func IntN("));
}

TEST_F(DocTest, WithoutASubjectThePublicPackagesAreListed) {
  const std::string text = shell("minigo doc").out;
  EXPECT_THAT(text, HasSubstr("\ncmp                    Package cmp "));
  EXPECT_THAT(text, HasSubstr("\nfmt                    Package fmt "));
  EXPECT_THAT(text, Not(HasSubstr("vendor/")));
  EXPECT_THAT(text, Not(HasSubstr("internal/")));
  EXPECT_THAT(text, Not(HasSubstr(" .\n"))) << "a package has no comment";
}

class ModuleDocTest : public CliTest {
 protected:
  void SetUp() override {
    CliTest::SetUp();
    write("go.mod",
          "module example.com/app\ngo 1.26\nrequire example.com/yaml.v3 v3.0.0\n"
          "replace example.com/yaml.v3 => ./.elsewhere\n");
    write("app.go", "// Package app is ours.\npackage app\n// Run runs.\nfunc Run() {}");
    write("app_windows.go", "package app\nfunc Elsewhere() {}");
    write("internal/log/log.go", "package log\ntype T int\n// Shout shouts.\nfunc (T) Shout() {}");
    write("broken/a.go", "package broken\nfunc {");
    write(".elsewhere/go.mod", "module example.com/yaml.v3\n");
    write(".elsewhere/a.go", "package yaml\n// Load loads.\nfunc Load() {}");
  }
};

TEST_F(ModuleDocTest, APackageIsNamedByItsFolderItsPathOrTheEndOfThat) {
  for (const std::string subject : {".", "app", "example.com/app"}) {
    EXPECT_EQ(shell("minigo doc " + subject).out,
              "package app // import \"example.com/app\"\n\nPackage app is ours.\n\nfunc Run()\n");
  }
  for (const std::string subject : {"Run", ". Run", "-- app.run"}) {
    EXPECT_THAT(shell("minigo doc " + subject).out, HasSubstr("Run runs.")) << subject;
  }
  for (const std::string subject : {"yaml.Load", "yaml.v3.Load", "example.com/yaml.v3 Load"}) {
    EXPECT_THAT(shell("minigo doc " + subject).out, HasSubstr("Load loads.")) << subject;
  }
  EXPECT_THAT(shell("cd broken; minigo doc .. Run").out, HasSubstr("Run runs."));
}

TEST_F(ModuleDocTest, TheLibraryGoesFirstIfItHasTheName) {
  EXPECT_THAT(shell("minigo doc log").out, StartsWith("package log // import \"log\"\n"));
  for (const std::string subject : {"log.T.Shout", "./internal/log.T.Shout"}) {
    EXPECT_THAT(shell("minigo doc " + subject).out, HasSubstr("Shout shouts.")) << subject;
  }
}

TEST_F(ModuleDocTest, WhatIsMissingOrBrokenIsRefused) {
  expect_refusal("minigo doc Elsewhere", "package example.com/app has no \"Elsewhere\"");
  expect_refusal("minigo doc yaml.v3.Save", "package example.com/yaml.v3 has no \"Save\"");
  EXPECT_THAT(shell("minigo doc example.com/other.Name").err,
              HasSubstr("no required module provides package example.com/other;"));
  expect_refusal("minigo doc ./broken", "a.go:2:6: syntax error");
  expect_refusal("minigo doc strngs", "no package \"strngs\"");
}

TEST_F(DocTest, WhatDoesNotExistIsRefused) {
  expect_refusal("minigo doc net/gopher", "no package \"net/gopher\"");
  expect_refusal("minigo doc strings.Reverse", "package strings has no \"Reverse\"");
  expect_refusal("minigo doc strings.Builder.copyCheck", "has no \"Builder.copyCheck\"");
}

}  // namespace
}  // namespace minigo::cli
