#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class LimitsTest : public CliTest {
 protected:
  static Result run(const std::string& flags, const std::string& declarations) {
    write("a.go", "package main\n" + declarations + "\n");
    return shell("minigo run " + flags + " a.go");
  }
};

TEST_F(LimitsTest, TheTimeoutEndsBusyAndSleepingProgramsAndShowsWhereTheyWere) {
  for (const char* program : {"func main() {\n\tfor n := 0; ; n++ {}\n}",
                              "var n int; func main() { n = 1\n\tfor { n++ }\n}",
                              "import \"time\"\nfunc main() { time.Sleep(time.Hour) }"}) {
    const Result result = run("--timeout 300ms", program);
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.err, StartsWith("runtime: program exceeds the 0.3s limit of --timeout\n"));
    EXPECT_THAT(result.err, HasSubstr("a.go:3"));
  }
  EXPECT_EQ(run("--timeout 1h2m0.5s", "func main() {}").code, 0);
}

TEST_F(LimitsTest, TheMemoryLimitCoversObjectsMapsChannelsStacksAndGoroutines) {
  for (const char* program : {"func main() { var s []int; for { s = append(s, 1) } }",
                              "func main() { m := map[int]int{}; for i := 0; ; i++ { m[i] = i } }",
                              "func main() { c := make(chan int, 1<<24); c <- 1 }",
                              "func f(n int) int { return f(n+1) + 1 }; func main() { f(0) }",
                              "func main() { for { go func() { select {} }() } }"}) {
    const Result result = run("--max-memory 8MB", program);
    EXPECT_EQ(result.code, 2) << program;
    EXPECT_THAT(result.err, StartsWith("runtime: program exceeds the 8MB limit of --max-memory\n"
                                       "fatal error: runtime: out of memory\n"));
    EXPECT_THAT(result.err, HasSubstr("a.go:2")) << program;
  }
  EXPECT_THAT(run("--max-memory 1KB", "var s []int; func main() { s = make([]int, 1<<20) }").err,
              HasSubstr("the 1KB limit"));
}

TEST_F(LimitsTest, TheMemoryLimitCoversTimersAndWhatNativesHold) {
  for (const char* program :
       {"import \"time\"; func main() { for { time.AfterFunc(time.Hour, main) } }",
        "import \"time\"; func main() { for { time.AfterFunc(0, func() { select {} }) } }",
        "import (\"regexp\"; \"strings\"); var kept []any; func main() { for { kept = append(kept, "
        "regexp.MustCompile(strings.Repeat(`[a-z]{100}`, 9))) } }"}) {
    const Result result = run("--max-memory 8MB", program);
    EXPECT_EQ(result.code, 2) << program;
    EXPECT_THAT(result.err, StartsWith("runtime: program exceeds the 8MB limit")) << program;
  }
}

TEST_F(LimitsTest, GarbageDoesNotCountAgainstTheMemoryLimit) {
  const Result result = run("--max-memory 16mb", R"(var kept [1000][]byte
func main() { for i := range 100000 { kept[i%1000] = make([]byte, 10000) } })");
  EXPECT_EQ(result.code, 0) << result.err;
}

TEST_F(LimitsTest, ALimitNeedsAUnitAndAPositiveNumber) {
  for (const char* flags : {"--timeout 5", "--timeout -1s", "--timeout 1m30", "--timeout 0",
                            "--timeout nans", "--max-memory 256", "--max-memory 0MB"}) {
    EXPECT_EQ(run(flags, "func main() {}").code, 1) << flags;
  }
}

TEST_F(LimitsTest, MemoryThatTheSystemCannotGiveIsGosFatalError) {
  const Result result = run("", "var s []byte\nfunc main() { s = make([]byte, 1<<46) }");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, StartsWith("fatal error: runtime: out of memory\n"));
}

TEST_F(LimitsTest, RaisingTheLimitOnAddressesNeverLeavesLessRoom) {
  write("a.go",
        "package main\nfunc main() { c := make(chan int); go func() { c <- 7 }(); print(<-c) }");
  for (int megabytes = 600; megabytes <= 1000; megabytes += 10) {
    EXPECT_EQ(shell(fmt::format("ulimit -v {}; GOMAXPROCS=2 minigo run a.go", megabytes << 10)).err,
              "7")
        << megabytes << " MB";
  }
}

TEST_F(LimitsTest, TimeInTheCompilerDoesNotUseUpATimeSlice) {
  std::string program = "package main\nimport \"runtime\"\nfunc slow(n int) int {\n";
  for (int i = 0; i < 20'000; ++i) program += fmt::format("n = n*n + {}\n", i);
  write("a.go", program + R"(last(); return n }
    var last = func() { print("first ") }
    var f = slow
    func main() {
      runtime.Gosched() // In its very first slice, a preempted goroutine would be picked again.
      done := make(chan int)
      go func() { print("second "); done <- 0 }()
      f(1)
      <-done
    })");
  // A busy machine can still take a slice away, so one run of several is enough.
  std::string order;
  for (int run = 0; run < 10 && order != "first second "; ++run)
    order = shell("GOMAXPROCS=1 minigo run a.go").err;
  EXPECT_EQ(order, "first second ");
}

TEST_F(LimitsTest, StressGcCollectsAtEveryFewAllocations) {
  const std::string program = R"(import "runtime"
var sink *int
func main() {
	for range 1250 { sink = new(int) }
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	println(stats.NumGC / 100)
})";
  EXPECT_EQ(run("", program).err, "0\n");
  EXPECT_EQ(run("--stress-gc 5", program).err, "2\n");
}

TEST_F(LimitsTest, StressPreemptSwitchesGoroutinesInsideAShortLoop) {
  write("a.go", R"(package main
func main() {
	done := make(chan bool)
	for _, name := range []string{"a", "b"} {
		go func() { for range 50 { print(name) }; done <- true }()
	}
	<-done
	<-done
})");
  EXPECT_THAT(shell("GOMAXPROCS=1 MINIGO_STRESS_PREEMPT=1 minigo run a.go").err,
              HasSubstr("ababab"));
}

}  // namespace
}  // namespace minigo::cli
