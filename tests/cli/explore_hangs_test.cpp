// Runs that never end, and long ones that must not be taken for such.
#include "tests/cli/explore_fixture.h"

namespace minigo::cli {
namespace {

using HangTest = ExploreTest;

constexpr const char* kTicker = "go func() { for range time.Tick(time.Second) { beats++ } }()\n";

TEST_F(HangTest, ALoopThatGetsNowhereIsALivelockAndItsReplayEnds) {
  for (const char* body :
       {"for {}", "for !done.Load() { runtime.Gosched() }",
        "for !done.Load() { time.Sleep(time.Millisecond) }",
        "for !done.Load() { <- time.After(time.Millisecond) }",
        "c := make(chan int); close(c); for { select { case <-c: case <-never: return } }"}) {
    write_main(body, "var done atomic.Bool; var never = make(chan int)");
    const Result search = shell("minigo explore --steps 5000 main.go");
    EXPECT_THAT(search.out, HasSubstr("Found a livelock at seed 1")) << body;
    const Result again = replay(search);
    EXPECT_EQ(again.code, 2) << body;
    EXPECT_THAT(again.err, StartsWith("fatal error: goroutines keep running and make no progress"));
  }
}

TEST_F(HangTest, LongWorkIsNoLivelockWhereverItKeepsItsCount) {
  for (const char* body :
       {"for i := range 400_000 { _ = i; mu.Lock(); mu.Unlock() }",
        "for count < 400_000 { count++ }", "for m := map[int]int{}; m[0] < 400_000; { m[0]++ }",
        "var a [3]int; for i := count; a[i] < 400_000; { a[i]++ }",
        "for start := time.Now(); time.Since(start) < 50 * time.Millisecond; {}",
        "c := make(chan int, 1); c <- 0; for v := range c { if v == 200_000 { break }; c <- v+1 }",
        "go func() { time.Sleep(time.Hour); done.Store(true) }(); for !done.Load() {}"}) {
    write_main(body, "var mu sync.Mutex; var count int; var done atomic.Bool");
    const Result search = shell("minigo explore --seeds 1 --steps 50000 main.go");
    EXPECT_EQ(search.code, 0) << body << search.out;
  }
}

TEST_F(HangTest, ARunThatSpendsItsBudgetIsInconclusive) {
  write_main("for i := 0; i >= 0; i++ { time.Sleep(time.Second) }");
  const Result search = shell("minigo explore --seeds 2 --steps 1000 main.go");
  EXPECT_EQ(search.code, 4);
  EXPECT_THAT(search.out, HasSubstr("main.main()"));
  EXPECT_THAT(search.out, HasSubstr("Inconclusive: 2 of 2 runs never reached the end"));
  EXPECT_EQ(replay(search).code, 4);
  EXPECT_THAT(shell("minigo explore --seeds 1 --steps 1000 --json main.go").out,
              HasSubstr(R"("inconclusive":true)"));
}

TEST_F(HangTest, ATickerHidesNoCycleOfWaiters) {
  for (const std::string body :
       {"go func() { <-a; b <- 1 }(); <-b; a <- 1",
        "go func() { mu.Lock(); a <- 1; mu.Unlock() }(); time.Sleep(time.Hour); mu.Lock(); <-a",
        "mu.Lock(); mu.Lock()"}) {
    write_main(kTicker + body,
               "var a, b = make(chan int), make(chan int); var mu sync.Mutex\n"
               "var beats int");
    EXPECT_THAT(shell("minigo explore --steps 20000 main.go").out,
                HasSubstr("Found a deadlock at seed 1"))
        << body;
  }
}

TEST_F(HangTest, ACycleOfGlobalLocksIsFoundAfterMainReturns) {
  write_main(R"(
    go func() { <-jobs }()
    go func() { a.Lock(); b.Lock(); b.Unlock(); a.Unlock() }()
    go func() { b.Lock(); a.Lock(); a.Unlock(); b.Unlock() }())",
             "var a, b sync.Mutex; var jobs = make(chan int)");
  const Result search = shell("minigo explore main.go");
  EXPECT_THAT(search.out, HasSubstr("The cycle: "));
  EXPECT_EQ(replay(search).code, 2);
}

TEST_F(HangTest, AGuardDoesNotFireWhileAChildProcessWorks) {
  write_main(R"(
    time.AfterFunc(10 * time.Second, func() { panic("guard") })
    child, _ := os.StartProcess("/bin/sleep", []string{"sleep", "0.2"}, & os.ProcAttr{})
    child.Wait())");
  EXPECT_EQ(shell("minigo explore --seeds 12..13 main.go").code, 0);
}

TEST_F(HangTest, LeaksCanBeIgnored) {
  write_main("c := make(chan int); go func() { c <- 1 }()");
  EXPECT_EQ(shell("minigo explore --seeds 9 --ignore-leaks main.go").code, 0);
}

}  // namespace
}  // namespace minigo::cli
