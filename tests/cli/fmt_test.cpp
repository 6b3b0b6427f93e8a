#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

constexpr const char* kUntidy = "package a\nimport (\"os\";\"fmt\")\nvar  X=0XFF\n";
constexpr const char* kTidy = "package a\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nvar X = 0xFF\n";

class FmtTest : public CliTest {};

TEST_F(FmtTest, APatternRewritesAndNamesWhatGoFmtWould) {
  write("go.mod", "module example.com/a\ngo 1.26\n");
  for (const char* name :
       {"a.go", "a_test.go", "a_windows.go", "_b.go", "sub/é.go", "testdata/c.go"}) {
    write(name, kUntidy);
  }
  write("tidy.go", kTidy);
  const Result result = shell("minigo fmt ./...");
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_EQ(result.out, "a.go\na_test.go\na_windows.go\nsub/é.go\n");
  EXPECT_EQ(read("sub/é.go"), kTidy);
  EXPECT_EQ(read("testdata/c.go"), kUntidy);

  write("sub/é.go", kUntidy);
  EXPECT_EQ(shell("minigo fmt").out, "");
  EXPECT_EQ(shell("minigo fmt example.com/a/sub").out, "sub/é.go\n");
}

TEST_F(FmtTest, CheckingChangesNothingAndFailsIfAFileWouldChange) {
  write("a.go", kUntidy);
  write("b.go", kTidy);
  const Result checked = shell("minigo fmt --check"), compared = shell("minigo fmt -diff a.go");
  EXPECT_EQ(checked.code, 1);
  EXPECT_EQ(checked.out, "a.go\n");
  EXPECT_EQ(compared.code, 1);
  EXPECT_THAT(compared.out, HasSubstr("\n+var X = 0xFF\n"));
  EXPECT_EQ(read("a.go"), kUntidy);
  EXPECT_EQ(shell("minigo fmt --check b.go").code, 0);
}

TEST_F(FmtTest, ABrokenFileIsLeftAloneAndTheOthersAreFormatted) {
  write("a.go", "package a\nfunc {\n");
  write("b.go", kUntidy);
  const Result result = shell("minigo fmt . ./none");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("a.go:2:6: "));
  EXPECT_THAT(result.err, HasSubstr("directory not found"));
  EXPECT_EQ(read("a.go"), "package a\nfunc {\n");
  EXPECT_EQ(read("b.go"), kTidy);
  expect_refusal("minigo fmt none.go", "none.go: no such file");
}

TEST_F(FmtTest, StandardInputGoesToStandardOutputAndMayBeAPart) {
  EXPECT_EQ(shell("echo 'x:=1' | minigo fmt -").out, "x := 1\n");
}

TEST_F(FmtTest, AScriptKeepsItsFirstLineModeAndLinks) {
  write("a.go", "#!/usr/bin/env minigo\r\npackage main\r\nfunc main(){}");
  write("b.go", "\xEF\xBB\xBFpackage   main\n\n\n\n");
  EXPECT_EQ(
      shell("chmod 750 a.go; ln -s a.go link.go; minigo fmt link.go b.go; stat -c %a a.go").out,
      "b.go\nlink.go\n750\n");
  EXPECT_EQ(read("a.go"), "#!/usr/bin/env minigo\npackage main\n\nfunc main() {}\n");
  EXPECT_EQ(read("b.go"), "package main\n");
}

TEST_F(FmtTest, AFileThatCannotGrowKeepsItsText) {
  std::string source = "package a\n";
  while (source.size() < 500) source += "var _=1\n";
  write("a.go", source);
  const Result result = shell("ulimit -f 1; minigo fmt");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("file too large"));
  EXPECT_EQ(read("a.go"), source);
}

}  // namespace
}  // namespace minigo::cli
