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

TEST_F(DocTest, WhatDoesNotExistIsRefused) {
  expect_refusal("minigo doc net/gopher", "no package \"net/gopher\"");
  expect_refusal("minigo doc strings.Reverse", "package strings has no \"Reverse\"");
  expect_refusal("minigo doc strings.Builder.copyCheck", "has no \"Builder.copyCheck\"");
}

}  // namespace
}  // namespace minigo::cli
