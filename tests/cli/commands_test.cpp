#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using CommandsTest = CliTest;

TEST_F(CommandsTest, HelpGivesExamplesAndVersionNamesTheLanguage) {
  for (const char* command : {"minigo --help", "minigo run --help", "minigo test --help"}) {
    const Result help = shell(command);
    EXPECT_EQ(help.code, 0) << command;
    EXPECT_THAT(help.out, HasSubstr("Examples:")) << command;
  }
  EXPECT_THAT(shell("minigo --version").out, HasSubstr("(Go 1.26)"));
}

TEST_F(CommandsTest, HelpAndVersionAreAlsoCommands) {
  EXPECT_EQ(shell("minigo help").out, shell("minigo --help").out);
  EXPECT_THAT(shell("minigo help test").out, HasSubstr("Usage: minigo test "));
  EXPECT_THAT(shell("minigo help mod download").out, HasSubstr("Usage: minigo mod "));
  const Result unknown = shell("minigo help a.go");
  EXPECT_EQ(unknown.code, 1);
  EXPECT_THAT(unknown.err, HasSubstr("there is no command \"a.go\""));
  const std::string go = shell("minigo -e 'fmt.Print(runtime.Version())'").out;
  EXPECT_THAT(shell("minigo version").out,
              testing::MatchesRegex("minigo version [0-9.]+ " + go + " linux/amd64\n"));
}

TEST_F(CommandsTest, AWrongCommandLineIsNamedAndRefused) {
  for (const auto& [command, culprit] : {std::pair{"minigo runn x.go", "runn"},
                                         {"minigo run --fast x.go", "--fast"},
                                         {"minigo run", "a file or folder"},
                                         {"minigo disasm", "TARGET"}}) {
    const Result result = shell(command);
    EXPECT_EQ(result.code, 1) << command;
    EXPECT_THAT(result.err, HasSubstr(culprit));
  }
}

TEST_F(CommandsTest, CheckReportsEveryErrorOfEveryPackageAndRunsNothing) {
  write("main.go", "package main\nfunc main() { println(\"ran\") }\n");
  EXPECT_EQ(shell("minigo check ./...").code, 0);
  write("a/a.go", "package a\nimport \"os\"\nvar _ int = x\n");
  write("b/b.go", "package b\nfunc f() int {}\n");
  const Result result = shell("minigo check ./...");
  EXPECT_EQ(result.code, 1);
  EXPECT_EQ(result.err,
            "a/a.go:2:8: \"os\" imported and not used\n"
            "a/a.go:3:13: undefined: x\n"
            "b/b.go:2:15: missing return\n");
}

TEST_F(CommandsTest, ATerminalGetsTheSourceLineInColourUnlessNoColorIsSet) {
  write("a.go", "package a\nvar _ = missing\n");
  const std::string on_terminal = " TERM=xterm script -qc 'minigo check a.go' /dev/null";
  EXPECT_THAT(shell("NO_COLOR=" + on_terminal).out, HasSubstr("\x1b["));
  const std::string plain = shell("NO_COLOR=1" + on_terminal).out;
  EXPECT_THAT(plain, HasSubstr("var _ = missing"));
  EXPECT_THAT(plain, HasSubstr("        ^"));
  EXPECT_THAT(plain, Not(HasSubstr("\x1b[")));
}

TEST_F(CommandsTest, DisasmListsEachFunctionAndRunsNothing) {
  write("a.go",
        "package main\nfunc twice(n int) int { return 2 * n }\nfunc main() { println(1) }\n");
  const Result result = shell("minigo disasm a.go");
  EXPECT_THAT(result.out, HasSubstr("main.twice"));
  EXPECT_THAT(result.out, HasSubstr("main.main"));
  EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace minigo::cli
