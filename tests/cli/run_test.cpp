#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

constexpr const char* kEcho = R"(package main
import ("fmt"; "os")
func main() { fmt.Printf("%q\n", os.Args[1:]); os.Exit(len(os.Args) - 1) }
)";

using RunTest = CliTest;

TEST_F(RunTest, EveryWordAfterTheProgramIsItsOwn) {
  write("echo.go", kEcho);
  const Result result = shell("minigo run echo.go -v --help check -- '[a,b]' '' ++ x.go");
  EXPECT_EQ(result.out, R"(["-v" "--help" "check" "--" "[a,b]" "" "++" "x.go"])"
                        "\n");
  EXPECT_EQ(result.code, 8);
}

TEST_F(RunTest, AProgramMayBeABareFileAScriptStandardInputOrAFolderNamedLikeACommand) {
  write("check/echo.go", kEcho);
  write("script", std::string("#!/usr/bin/env minigo\n") + kEcho);
  for (const char* command : {"minigo check/echo.go a", "chmod +x script && ./script a",
                              "minigo run - a <check/echo.go", "minigo run check a"}) {
    EXPECT_EQ(shell(command).out, "[\"a\"]\n") << command;
  }
}

TEST_F(RunTest, SeveralFilesMakeOnePackage) {
  write("a.go", "package main\nfunc main() { println(answer) }\n");
  write("b.go", "package main\nvar answer = 6 * 7\n");
  EXPECT_EQ(shell("minigo run a.go b.go").err, "42\n");
}

TEST_F(RunTest, TheSampleModuleRunsFromAnyFolder) {
  const std::string expected = read(MINIGO_SOURCE_DIR "/samples/wordcount/expected.txt");
  ASSERT_NE(expected, "");
  for (const char* command : {R"(minigo run "$ROOT/samples/wordcount")",
                              R"(cd "$ROOT/samples/wordcount" && minigo run .)",
                              R"(cd "$ROOT/samples/wordcount/words" && minigo run ../main.go)"}) {
    EXPECT_EQ(shell(command).out, expected) << command;
  }
}

TEST_F(RunTest, PackagesAreInitialisedOnceEachAfterTheirImports) {
  write("go.mod", "module m\n");
  write("main.go", "package main\nimport (_ \"m/z\"; _ \"m/a\"; _ \"m/b\")\nfunc main() {}\n");
  write("a/a.go", "package a\nimport _ \"m/z\"\nfunc init() { print(\"a\") }\n");
  write("b/b.go", "package b\nfunc init() { print(\"b\") }\n");
  write("z/z.go", "package z\nfunc init() { print(\"z\") }\n");
  EXPECT_EQ(shell("minigo run .").err, "bza");
}

// A function that prints what closures and pointers see of each kind of loop's variables.
std::string loops_in(const std::string& package) {
  return "package " + package + R"(
func Loops() {
	var seen []func() int
	for i := 0; i < 2; i++ { seen = append(seen, func() int { return i }) }
	for _, v := range []int{3, 4} { p := &v; seen = append(seen, func() int { return *p }) }
	for i, r := range "\x05\x05" { seen = append(seen, func() int { return i + int(r) }) }
	for _, f := range seen { print(f()) }
	print(" ")
}
)";
}

TEST_F(RunTest, LoopVariablesAreSharedOnlyInCodeOlderThanGo122) {
  write("go.mod", "module m\ngo 1.21.3\nrequire a.test/new v1.0.0\nrequire b.test/old v1.0.0\n");
  write("main.go", R"(package main
import ("m/own"; "m/raised"; "a.test/new"; "a.test/new/lowered"; "b.test/old"; "c.test/late")
func main() { Loops(); own.Loops(); raised.Loops(); new.Loops(); lowered.Loops(); old.Loops(); late.Loops() }
)");
  write("loops.go", loops_in("main"));
  write("own/a.go", "//go:build unix\n\n" + loops_in("own"));
  write("raised/a.go", "//go:build unix && go1.22\n\n" + loops_in("raised"));
  write("vendor/a.test/new/a.go", loops_in("new"));
  write("vendor/a.test/new/lowered/a.go", "//go:build go1.21\n\n" + loops_in("lowered"));
  write("vendor/modules.txt",
        "# a.test/new v1.0.0\n## explicit; go 1.22\na.test/new\na.test/new/lowered\n"
        "# b.test/old v1.0.0\n## explicit; go 1.13\nb.test/old\n"
        "# c.test/late v1.0.0\n## go 1.24\nc.test/late\n");
  write("vendor/b.test/old/a.go", loops_in("old"));
  write("vendor/c.test/late/a.go", loops_in("late"));
  const std::string shared = "224466 ", own = "013456 ";
  const std::string imported = shared + own + own + shared + shared + own;
  EXPECT_EQ(shell("minigo run .").err, shared + imported);
  EXPECT_EQ(shell("minigo run --no-optimize .").err, shared + imported);
  EXPECT_EQ(shell("minigo run main.go loops.go").err, own + imported);
}

TEST_F(RunTest, APackageOfThisModuleMayBeNamedByItsImportPath) {
  write("go.mod", "module a.test/m\n");
  write("cmd/echo/echo.go", kEcho);
  write("wrong/wrong.go", "package wrong\nvar _ = missing\n");
  EXPECT_EQ(shell("minigo run a.test/m/cmd/echo a").out, "[\"a\"]\n");
  EXPECT_EQ(shell("cd wrong && minigo run a.test/m/cmd/echo a").out, "[\"a\"]\n");
  expect_refusal("minigo check a.test/m/...", "wrong/wrong.go:2:9: undefined: missing");
  expect_refusal("cd wrong && minigo check", "wrong.go:2:9: undefined: missing");
}

TEST_F(RunTest, AFolderWithItsOwnGoModIsNoPartOfTheModuleAroundIt) {
  write("go.mod", "module m\n");
  write("main.go", "package main\nimport _ \"m/other/p\"\nfunc main() {}\n");
  write("other/go.mod", "module other\n");
  write("other/p/p.go", "package p\n");
  expect_refusal("minigo run .", "m/other/p is not in module m: another module has");
}

TEST_F(RunTest, BadInputGetsOneLineThatNamesTheCause) {
  write("empty.go", "");
  write("binary.go", std::string("\x7f"
                                 "ELF\0\1",
                                 6));
  write("wide.go", std::string("\xff\xfep\0a\0", 6));
  write("library.go", "package library\n");
  write("headless.go", "package main\n");
  write("folder/notes.txt", "");
  expect_refusal("minigo run missing.go", "open missing.go: no such file or directory");
  expect_refusal("minigo run empty.go", "empty.go:1");
  expect_refusal("minigo run binary.go", "binary.go:1");
  expect_refusal("minigo run wide.go", "UTF-16");
  expect_refusal("minigo run library.go", "only a package main can run");
  expect_refusal("minigo run headless.go", "function main is undeclared in the main package");
  expect_refusal("minigo run folder", "no Go files in folder");
}

TEST_F(RunTest, AFileFromAWindowsEditorWorksAsInGo) {
  write("my programs/größe.go",
        "\xef\xbb\xbfpackage main\r\nfunc main() {\r\n\tgröße := `a\r\nb`\r\n\tprint(größe)\r\n}");
  EXPECT_EQ(shell("minigo run 'my programs/größe.go'").err, "a\nb");
  EXPECT_EQ(shell("minigo run 'my programs'").err, "a\nb");
}

TEST_F(RunTest, AProgramWithAnErrorDoesNotStart) {
  write("wrong.go", "package main\nfunc main() {\n\tprintln(1)\n\tx := 1\n}\n");
  expect_refusal("minigo run wrong.go", "wrong.go:4:2: declared and not used: x");
}

}  // namespace
}  // namespace minigo::cli
