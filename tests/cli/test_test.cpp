#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using testing::ContainsRegex;

class TestCommandTest : public CliTest {
 protected:
  // Each time in the output becomes TIME.
  static Result test(const std::string& folder, const std::string& arguments) {
    Result result = shell("cd \"" + folder + "\" && minigo test " + arguments);
    write(".timed", result.out);
    result.out = shell(R"(sed -E 's/[0-9]+\.[0-9]+s/TIME/' .timed)").out;
    return result;
  }
  static void write_tests(const std::string& functions) {
    write("a_test.go", "package a\nimport \"testing\"\n" + functions);
  }
};

TEST_F(TestCommandTest, FailuresArePrintedAsGoPrintsThem) {
  const std::string folder = MINIGO_SOURCE_DIR "/tests/cli/testdata/failing";
  const Result plain = test(folder, "");
  EXPECT_EQ(plain.out, read(folder + "/plain.txt"));
  EXPECT_EQ(plain.code, 1);
  EXPECT_EQ(test(folder, "-v").out, read(folder + "/verbose.txt"));
}

TEST_F(TestCommandTest, AnExecutionTraceIsRefusedAndNotLeftEmpty) {
  write_tests("func TestA(t *testing.T) {}");
  const Result result = test(".", "-trace t.out .");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("-trace is not supported"));
  EXPECT_FALSE(std::filesystem::exists("t.out"));
}

TEST_F(TestCommandTest, APatternGivesALineForEachPackage) {
  const Result result = test("$ROOT/samples/wordcount", "./...");
  EXPECT_EQ(result.out,
            "?   \texample.com/wordcount\t[no test files]\n"
            "ok  \texample.com/wordcount/internal/tally\tTIME\n"
            "ok  \texample.com/wordcount/words\tTIME\n");
  EXPECT_EQ(result.code, 0);
}

TEST_F(TestCommandTest, RunSelectsSubtestsAndCountRepeatsThem) {
  const std::string once =
      "=== RUN   TestIn\n=== RUN   TestIn/empty\n"
      "--- PASS: TestIn (TIME)\n    --- PASS: TestIn/empty (TIME)\n";
  EXPECT_EQ(test("$ROOT/samples/wordcount", "./words -v -run=In/^e -count 2").out,
            once + once + "PASS\nok  \texample.com/wordcount/words\tTIME\n");
  EXPECT_EQ(test("$ROOT/samples/wordcount", "-run Nothing ./words").out,
            "ok  \texample.com/wordcount/words\tTIME [no tests to run]\n");
}

TEST_F(TestCommandTest, ALowerCaseLetterOfAnyScriptMakesANameNoTest) {
  write_tests("func Testé(t *testing.T) { t.Fail() }\nfunc TestÉ(t *testing.T) {}");
  EXPECT_THAT(test(".", "-v").out, StartsWith("=== RUN   TestÉ\n--- PASS: TestÉ (TIME)\nPASS\n"));
}

TEST_F(TestCommandTest, ExitingWithZeroIsNoSuccess) {
  write("a_test.go", R"(package a
    import ("os"; "testing")
    func TestExit(t *testing.T) { os.Exit(0) })");
  const Result result = test(".", "");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.out, HasSubstr("panic: unexpected call to os.Exit(0) during test"));
}

TEST_F(TestCommandTest, MisusedTestsDoNotStopTheOthers) {
  write_tests(R"(var over *testing.T
    func TestParent(t *testing.T) { over = t; t.Run("s", func(*testing.T) { t.Fatal() }); panic(1) }
    func TestNext(t *testing.T) { over.Log("late") })");
  const Result result = test(".", "-v");
  EXPECT_THAT(result.out, HasSubstr("subtest may have called FailNow on a parent test"));
  EXPECT_THAT(result.out, HasSubstr("--- PASS: TestNext"));
}

TEST_F(TestCommandTest, ASubtestCannotStartDuringCleanup) {
  write_tests(
      R"(func TestA(t *testing.T) { t.Cleanup(func() { t.Run("x", func(*testing.T) {}) }) })");
  EXPECT_THAT(test(".", "").out, HasSubstr("panic: testing: t.Run called during t.Cleanup"));
}

TEST_F(TestCommandTest, TemporaryFoldersAreNumberedInOneOfTheTestsOwn) {
  write_tests("func TestA(t *testing.T) { t.Log(t.TempDir(), t.TempDir()) }");
  EXPECT_THAT(test(".", "-v").out, ContainsRegex("/TestA[0-9]+/001 .*/TestA[0-9]+/002"));
}

TEST_F(TestCommandTest, CallerNamesAFileThatCanBeOpenedFromAnyFolder) {
  write("p/p_test.go", R"(package p
import ("os"; "runtime"; "testing")
func TestOpen(t *testing.T) {
	t.Chdir("/")
	_, file, _, _ := runtime.Caller(0)
	if _, err := os.Stat(file); err != nil { t.Error(err) }
})");
  EXPECT_THAT(shell("minigo test ./p").out, StartsWith("ok"));
  EXPECT_THAT(shell("minigo test --seed 1 ./p").out, StartsWith("ok"));
}

TEST_F(TestCommandTest, AnExampleRunsIfTheFirstLevelOfThePatternMatches) {
  write_tests("func TestNone(t *testing.T) {}\nfunc Example() {\n// Output:\n}");
  EXPECT_THAT(shell("minigo test -v -run Example/deeper").out, HasSubstr("--- PASS: Example "));
}

TEST_F(TestCommandTest, BenchmarksRunTheirBudgetAndReportTheirMetrics) {
  write_tests(R"(var sink []byte
func BenchmarkLoop(b *testing.B) { for b.Loop() { sink = make([]byte, 64) } }
func BenchmarkGroup(b *testing.B) {
	b.Run("n", func(b *testing.B) { b.ReportMetric(float64(b.N), "seen") })
})");
  const std::string out = shell("GOMAXPROCS=2 minigo test -bench . -benchtime 500x -benchmem").out;
  EXPECT_THAT(out, ContainsRegex("BenchmarkLoop-2 +\t +500\t.* ns/op\t +64 B/op\t +1 allocs/op\n"));
  EXPECT_THAT(out, ContainsRegex("BenchmarkGroup/n-2 *\t +500\t.*\t +500.0 seen"));
}

// The virtual clock knows nothing of a sleep in the kernel.
TEST_F(TestCommandTest, BenchmarksMeasureRealTimeUnderASeedWhileTestsDoNot) {
  write("a_test.go", R"(package a
    import ("syscall"; "testing"; "time")
    func TestVirtual(*testing.T) { time.Sleep(time.Hour) }
    func BenchmarkReal(b *testing.B) {
      var before, after syscall.Timeval
      for syscall.Gettimeofday(&before); after.Nano()-before.Nano() < 3e7; {
        syscall.Select(0, nil, nil, nil, &syscall.Timeval{Usec: 1e4})
        syscall.Gettimeofday(&after)
      }
      if b.Elapsed() < 2e7 { b.Error("virtual", b.Elapsed()) }
      syscall.Gettimeofday(&before)
      time.Sleep(3e7)
      syscall.Gettimeofday(&after)
      if after.Nano()-before.Nano() < 2e7 { b.Error("skipped") }
    })");
  for (const std::string flags : {"-race", "--seed 1", "--seed 1 --leaks"}) {
    const Result result = shell("minigo test -bench . -benchtime 1x " + flags);
    EXPECT_EQ(result.code, 0) << result.out;
    EXPECT_THAT(result.out, ContainsRegex("BenchmarkReal-4 *\t +1\t +[0-9]{8,} ns/op"));
  }
}

TEST_F(TestCommandTest, FailfastStartsNothingOnceATestHasEndedInFailure) {
  write_tests(R"(func TestA(t *testing.T) { t.Fail(); t.Run("still", func(*testing.T) {}) }
func TestB(t *testing.T) {})");
  const std::string out = test(".", "-v -failfast").out;
  EXPECT_THAT(out, HasSubstr("--- PASS: TestA/still"));
  EXPECT_THAT(out, Not(HasSubstr("TestB")));
}

TEST_F(TestCommandTest, ParallelTestsReallyOverlap) {
  write_tests(R"(var meeting = make(chan int)
func TestSend(t *testing.T) { t.Parallel(); meeting <- 1 }
func TestReceive(t *testing.T) { t.Parallel(); <-meeting })");
  EXPECT_EQ(test(".", "-parallel 2").out, "PASS\nok  \tcommand-line-arguments\tTIME\n");
  EXPECT_THAT(test(".", "-parallel 1 -timeout 200ms").out,
              StartsWith("panic: test timed out after 200ms\n\trunning tests:\n\t\tTest"));
}

TEST_F(TestCommandTest, APanicIsReportedAfterTheTestsNotes) {
  write_tests("func TestPanic(t *testing.T) { t.Log(\"before\"); panic(\"boom\") }");
  const Result result = test(".", "");
  EXPECT_THAT(result.out, StartsWith("--- FAIL: TestPanic (TIME)\n    a_test.go:3: before\n"
                                     "panic: boom [recovered, repanicked]\n"));
  EXPECT_THAT(result.out, HasSubstr("exit status 2\nFAIL\t"));
  EXPECT_EQ(result.code, 1);
}

TEST_F(TestCommandTest, ATestThatDoesNotCompileFailsItsPackage) {
  write_tests("func TestWrong(b *testing.B) {}");
  const Result result = test(".", ".");
  EXPECT_THAT(result.err, HasSubstr("must be: func TestWrong(t *testing.T)"));
  EXPECT_EQ(result.out, "FAIL\tcommand-line-arguments [setup failed]\nFAIL\n");
}

TEST_F(TestCommandTest, ACommandsTestsRunWithoutItsMainAndMayTakeFlags) {
  write("main.go", "package main\nfunc main() { panic(1) }\n");
  write("main_test.go", R"(package main
import ("flag"; "testing")
var name = flag.String("name", "", "")
func TestFlag(t *testing.T) { t.Log(*name) })");
  EXPECT_THAT(test(".", "-v -args -name gopher").out, HasSubstr("main_test.go:4: gopher\n"));
}

}  // namespace
}  // namespace minigo::cli
