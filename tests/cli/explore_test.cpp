#include "tests/cli/explore_fixture.h"

namespace minigo::cli {
namespace {

using testing::EndsWith;

constexpr const char* kEverythingRandom = R"(
  var group sync.WaitGroup
  ready := make(chan int)
  close(ready)
  for i := range 5 {
    group.Go(func() {
      select {
      case <-ready: fmt.Println(i, "first", new(int))
      case <-ready: fmt.Println(i, "second", rand.Int())
      }
    })
  }
  group.Wait()
  for key := range map[string]int{"a": 1, "b": 2, "c": 3, "d": 4} { fmt.Print(key) }
  fmt.Printf("%p %p %p %v %d\n", &global, main, ready, time.Now().UTC(), runtime.NumCPU()))";

TEST_F(ExploreTest, ASeedFixesScheduleChoicesRandomNumbersClockAndAddresses) {
  write_main(kEverythingRandom, "var global int");
  const Result first = shell("minigo run --seed 5 main.go");
  EXPECT_THAT(first.out, EndsWith(" 2000-01-01 00:00:00 +0000 UTC 4\n")) << first.err;
  EXPECT_EQ(shell("GOMAXPROCS=7 GOGC=1 minigo run --seed 5 main.go").out, first.out);
  EXPECT_EQ(shell("minigo run --seed 5 --race --leaks main.go").out, first.out);
  EXPECT_NE(shell("minigo run --seed 6 main.go").out, first.out);
}

TEST_F(ExploreTest, ASeedMeansTheSameInASearchAsInAReplay) {
  write_main(kEverythingRandom, "var global int");
  const std::string listed = shell("minigo explore --outputs --jobs 1 --seeds 30 main.go").out;
  for (const std::string seed : {"1", "17", "30"}) {
    const std::string output = shell("minigo run --seed " + seed + " main.go").out;
    EXPECT_THAT(listed, HasSubstr("such as seed " + seed + "\n" + output));
  }
}

TEST_F(ExploreTest, TimeIsVirtualAndInputStillWorks) {
  write_main(R"(
    var hours time.Duration
    fmt.Scan(&hours)
    start := time.Now()
    time.Sleep(hours * time.Hour)
    fmt.Println(time.Since(start)))");
  EXPECT_EQ(shell("echo 900 | minigo run --seed 1 main.go").out, "900h0m0s\n");
  EXPECT_THAT(shell("echo 2 >in; minigo explore --outputs --seeds 9 main.go <in").out,
              StartsWith("1 distinct output:\n\n--- 9 runs, such as seed 1\n2h0m0s\n"));
}

TEST_F(ExploreTest, WaitingForAChildProcessLetsOthersFeedIt) {
  write_main(R"(
    reader, writer, _ := os.Pipe()
    child, _ := os.StartProcess("/bin/cat", []string{"cat"}, &os.ProcAttr{Files: []*os.File{reader, os.Stdout}})
    go func() { time.Sleep(time.Millisecond); writer.WriteString("fed"); writer.Close() }()
    child.Wait())");
  EXPECT_EQ(shell("minigo run --seed 1 main.go").out, "fed");
}

TEST_F(ExploreTest, LeaksLetsTheOthersFinishAfterMain) {
  write_main(R"( go func() { time.Sleep(time.Hour); fmt.Println("late") }())");
  EXPECT_EQ(shell("minigo run --seed 1 main.go").out, "");
  EXPECT_EQ(shell("minigo run --seed 1 --leaks main.go").out, "late\n");
}

TEST_F(ExploreTest, AFindingComesWithItsSwitchesAndAWorkingReplay) {
  const Result result =
      shell("cp " + kBugs + "lock_order_bug.go 'a b.go'; minigo explore 'a b.go'");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.out, HasSubstr("all goroutines are asleep"));
  EXPECT_THAT(result.out, testing::ContainsRegex("waits .* at a b.go:19 +to.mu.Lock\\(\\)"));
  const Result again = replay(result);
  EXPECT_EQ(again.code, 2);
  EXPECT_THAT(again.err, HasSubstr("all goroutines are asleep"));
}

TEST_F(ExploreTest, TheLowestSeedIsReportedHoweverManyJobsThereAre) {
  const std::string rest = " --json " + kBugs + "three_switches_bug.go";
  const std::string alone = shell("minigo explore --jobs 1" + rest).out;
  EXPECT_THAT(alone, StartsWith(R"({"finding":"panic","seed":)"));
  EXPECT_EQ(shell("minigo explore --jobs 7" + rest).out, alone);
}

TEST_F(ExploreTest, AFindingThatNeededAStalledClockSaysSo) {
  EXPECT_THAT(shell("minigo explore " + kBugs + "send_under_lock_bug.go").out,
              HasSubstr("as on a stalled machine"));
  EXPECT_THAT(shell("minigo explore " + kBugs + "lock_order_bug.go").out,
              Not(HasSubstr("stalled")));
}

TEST_F(ExploreTest, EachRunStartsCleanAndIsSilent) {
  write_main(R"(
    if runs++; runs > 1 || os.Getenv("SEEN") != "" { panic("stale") }
    os.Setenv("SEEN", "yes")
    if _, err := os.Open("main.go"); err != nil { panic(err) }
    os.Chdir("/")
    fmt.Println("noise"); println("noise"))",
             "var runs int");
  const Result result = shell("ulimit -n 64; minigo explore --json --seeds 101..400 main.go");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.out, StartsWith(R"({"finding":null,"seed":null,"runs":300,"out_of_steps":0)"));
  EXPECT_EQ(result.err, "");
}

TEST_F(ExploreTest, EachEndingHasItsFinding) {
  const std::pair<std::string, std::string> endings[] = {
      {" os.Exit(3)", "exit"},
      {" os.Exit(2)", "exit"},
      {"var m sync.Mutex; m.Unlock()", "panic"},
      {"select {}", "deadlock"},
      {"c := make(chan int); go func() { c <- 1 }()", "leak"}};
  for (const auto& [body, finding] : endings) {
    write_main(body);
    const Result result = shell("minigo explore --json --seeds 7..9 main.go");
    EXPECT_EQ(result.code, 3) << body;
    EXPECT_THAT(result.out, StartsWith(R"({"finding":")" + finding + R"(","seed":7,"runs":1,)"));
  }
}

TEST_F(ExploreTest, AWorkerThatWaitsOnAGlobalIsNoLeak) {
  write_main("go func() { <-jobs }()", "var jobs = make(chan int)");
  EXPECT_EQ(shell("minigo explore --seeds 20 main.go").code, 0);
}

TEST_F(ExploreTest, OutputsListsEveryOrder) {
  write_main(R"(
    var group sync.WaitGroup
    for _, word := range []string{"a", "b", "c"} { group.Go(func() { fmt.Print(word) }) }
    group.Wait())");
  EXPECT_THAT(shell("minigo explore --outputs main.go").out, StartsWith("6 distinct outputs:"));
}

TEST_F(ExploreTest, CtrlCPrintsTheResultSoFar) {
  write_main(R"( fmt.Sscan(os.Args[1], &searcher)
    if process, _ := os.FindProcess(searcher); true { process.Signal(os.Interrupt) })",
             "var searcher int");
  const Result result = shell("sh -c 'exec minigo explore --seeds 1000000000 main.go $$'");
  EXPECT_EQ(result.code, 130);
  EXPECT_THAT(result.out, HasSubstr(" before Ctrl-C"));
}

TEST_F(ExploreTest, ALeakIsFoundAndReplayedWhileATickerKeepsTheRunGoing) {
  write("main.go", R"(package main
    import "time"
    func main() {
      go func() { for range time.Tick(time.Second) {} }()
      <-make(chan int)
    })");
  for (const char* flags : {"", "--steps 1000"}) {
    EXPECT_THAT(shell(std::string("minigo explore main.go ") + flags).out,
                HasSubstr("Found a goroutine leak at seed 1"));
  }
  EXPECT_EQ(shell("minigo run --seed 1 --leaks main.go").code, 3);
}

TEST_F(ExploreTest, WhatOnlyHappensLongAfterMainReturnsIsNoFinding) {
  write("main.go", R"(package main
    import ("os"; "time")
    func main() {
      time.AfterFunc(time.Hour, func() { os.Exit(1) })
      go func() { time.Sleep(2 * time.Hour); panic("late") }()
    })");
  EXPECT_EQ(shell("minigo explore --seeds 30 main.go").code, 0);
}

TEST_F(ExploreTest, APanicThatIsStuckInADeferredCallDoesNotHoldUpTheEnd) {
  write("main.go", R"(package main
    var never chan int = make(chan int)
    func main() { go func() { defer func() { <-never }(); panic("boom") }() })");
  EXPECT_THAT(shell("minigo explore --seeds 12 main.go").out, StartsWith("No finding in 12 runs"));
}

TEST_F(ExploreTest, TheLongestStallCanBeSetAndIsPartOfTheReplay) {
  write("main.go", R"(package main
    import "time"
    func main() {
      done := make(chan int, 1)
      go func() { done <- 1 }()
      select { case <-done: case <-time.After(5 * time.Second): panic("hung") }
    })");
  EXPECT_EQ(shell("minigo explore --max-stall 4s main.go").code, 0);
  EXPECT_THAT(shell("minigo explore --max-stall 6s main.go").out,
              HasSubstr("--leaks --max-stall 6000000000ns main.go\n"));
}

TEST_F(ExploreTest, EachRunGetsTheWordsAfterTwoDashesAndTheFirstUmask) {
  write("main.go", R"(package main
    import ("fmt"; "os"; "syscall")
    func main() { fmt.Println(os.Args[1:], syscall.Umask(0)) })");
  EXPECT_THAT(shell("umask 7; minigo explore --outputs --seeds 9 main.go -- -n 3").out,
              StartsWith("1 distinct output:\n\n--- 9 runs, such as seed 1\n[-n 3] 7\n"));
}

TEST_F(ExploreTest, BadSeedsAndWrongProgramsAreRefused) {
  write_main("x := 1");
  expect_refusal("minigo explore main.go", "declared and not used: x");
  for (const std::string words :
       {"explore --seeds 0", "explore --seeds 9..3", "explore --seeds 1..x", "explore --jobs 0",
        "explore --for 0", "explore --preemptions 1", "explore --exhaustive --seeds 5",
        "run --seed -1", "run --seed 1e3"}) {
    const Result result = shell("minigo " + words + " main.go");
    EXPECT_EQ(result.code, 1) << words;
    EXPECT_THAT(result.err, StartsWith("minigo: --")) << words;
  }
}

class ExploreTestsTest : public CliTest {
 protected:
  void SetUp() override {
    CliTest::SetUp();
    write("go.mod", "module shop\n\ngo 1.26\n");
    write("shop_test.go", R"(package shop
      import ("sync"; "testing"; "time")
      func TestSound(t *testing.T) {
        done := make(chan bool)
        go func() { time.Sleep(time.Hour); close(done) }()
        <-done
      }
      func TestOrder(t *testing.T) {
        names := make(chan string, 2)
        go func() { names <- "first" }()
        go func() { names <- "second" }()
        if name := <-names; name != "first" { t.Errorf("%s came first", name) }
      }
      func TestRace(t *testing.T) {
        var group sync.WaitGroup
        total := 0
        for range 2 { group.Go(func() { total++ }) }
        group.Wait()
      }
      func TestLeak(t *testing.T) {
        reply := make(chan int)
        go func() { reply <- 1 }()
      })");
  }
};

TEST_F(ExploreTestsTest, EachTestIsSearchedByItself) {
  const Result result = shell("minigo test --explore --seeds 50");
  EXPECT_EQ(result.code, 3);
  for (const char* line :
       {"TestSound: no finding in 50 runs", "TestOrder: found a failure", "second came first",
        "   if name := <-names;", "--- FAIL: TestRace (0.00s)", "TestRace: found a data race",
        "TestLeak: found a goroutine leak", "FAIL\tshop\t"}) {
    EXPECT_THAT(result.out, HasSubstr(line));
  }
  for (const char* text : {"PASS", "_testmain.go"}) EXPECT_THAT(result.out, Not(HasSubstr(text)));
  const size_t start = result.out.find("minigo test --seed");
  const Result replay = shell(result.out.substr(start, result.out.find('\n', start) - start));
  EXPECT_EQ(replay.code, 1);
  EXPECT_THAT(replay.out, HasSubstr("second came first"));
}

TEST_F(ExploreTestsTest, ATestThatDoesNotEndIsNoPass) {
  write("shop_test.go", R"(package shop
    import ("sync/atomic"; "testing"; "time")
    var ready atomic.Bool
    func TestLong(t *testing.T) { for i := 0; i >= 0; i++ { time.Sleep(time.Second) } }
    func TestPolls(t *testing.T) { for !ready.Load() { time.Sleep(time.Millisecond) } })");
  const Result long_test = shell("minigo test --explore --seeds 1 --steps 1000 -run Long");
  EXPECT_EQ(long_test.code, 4);
  EXPECT_THAT(long_test.out, testing::ContainsRegex("FAIL\tshop\t.* \\[1 inconclusive\\]\n"));
  EXPECT_EQ(shell("minigo test --seed 1 --steps 1000 -run Long").code, 4);
  const Result polls = shell("minigo test --explore -run Polls");
  EXPECT_EQ(polls.code, 3);
  EXPECT_THAT(polls.out, HasSubstr("TestPolls: found a livelock"));
}

TEST_F(ExploreTestsTest, AGoroutineThatRetriesForEverAfterItsTestIsALeak) {
  write("shop_test.go", R"(package shop
    import ("testing"; "time")
    func retry(times int) { for ; times != 0; times-- { <-time.After(time.Second) } }
    func init() { go retry(-1) }
    func TestGivesUp(*testing.T) { go retry(20) }
    func TestNever(*testing.T) { go retry(-1) })");
  const Result result = shell("minigo test --explore --seeds 2");
  EXPECT_THAT(result.out, HasSubstr("TestGivesUp: no finding"));
  EXPECT_THAT(result.out, HasSubstr("TestNever: found a goroutine leak"));
  EXPECT_THAT(result.out, HasSubstr("created by shop.TestNever"));
  EXPECT_EQ(shell("minigo test --explore --seeds 2 --ignore-leaks").code, 0);
}

TEST_F(ExploreTestsTest, SoIsAnyChainOfTimersOrGoroutinesThatNeverEnds) {
  write("shop_test.go", R"(package shop
    import ("context"; "sync"; "testing"; "time")
    func chain(n int) { if n != 0 { time.AfterFunc(time.Second, func() { chain(n - 1) }) } }
    func relay(n int) { time.Sleep(time.Second); if n != 0 { go relay(n - 1) } }
    func spawn(n int) { if n != 0 { go spawn(n - 1) } }
    func init() { chain(-1); go relay(-1) }
    func TestAfterFunc(*testing.T) { chain(-1) }
    func TestReset(*testing.T) {
      var timer *time.Timer
      timer = time.AfterFunc(time.Hour, func() { timer.Reset(time.Second) })
      timer.Reset(time.Second)
    }
    func TestRelay(*testing.T) { go relay(-1) }
    func TestSpawn(*testing.T) { go spawn(-1) }
    func TestGroup(*testing.T) {
      var group sync.WaitGroup
      var next func()
      next = func() { time.Sleep(time.Second); group.Go(next) }
      group.Go(next)
    }
    func TestContext(*testing.T) {
      go func() { for { c, _ := context.WithTimeout(context.TODO(), time.Second); <-c.Done() } }()
    }
    func TestSlow(*testing.T) { go func() { for { time.Sleep(time.Minute) } }() }
    func TestMany(*testing.T) {
      for i := range time.Duration(40) { time.AfterFunc(i*time.Millisecond, func() { chain(-1) }) }
    }
    func TestEnds(*testing.T) { chain(150); go relay(150); go spawn(150) }
    func TestOneShots(*testing.T) {
      for i := range time.Duration(1500) { time.AfterFunc(i*time.Second, func() {}) }
    })");
  const Result result = shell("minigo test --explore --seeds 1 -skip Spawn");
  for (const std::string test :
       {"AfterFunc", "Reset", "Relay", "Group", "Context", "Slow", "Many"}) {
    EXPECT_THAT(result.out, HasSubstr("Test" + test + ": found a goroutine leak"));
  }
  EXPECT_THAT(result.out, HasSubstr("TestEnds: no finding"));
  EXPECT_THAT(result.out, HasSubstr("TestOneShots: no finding"));
  const Result replay = shell("minigo test --seed 1 --leaks -run Reset");
  EXPECT_EQ(replay.code, 3);
  EXPECT_THAT(replay.out, HasSubstr("shop_test.go:10"));
  // It has so many goroutines that to shrink its schedule would take long.
  EXPECT_EQ(shell("minigo test --seed 1 --leaks -run Spawn").code, 3);
}

TEST_F(ExploreTestsTest, SoIsAGoroutineThatSpinsWithNothingLeftToStopIt) {
  write("shop_test.go", R"(package shop
    import ("runtime"; "sync/atomic"; "testing"; "time")
    func await(flag *atomic.Bool) { for !flag.Load() { runtime.Gosched() } }
    func sum(count int) (n int) { for i := range count { n += i }; return n }
    func TestPolls(*testing.T) { go await(new(atomic.Bool)) }
    func TestEmptyLoop(*testing.T) { go func() { sum(30000); for {} }() }
    func TestClosedChannel(*testing.T) { c := make(chan int); close(c); go func() { for { <-c } }() }
    func TestTimerStopsIt(*testing.T) {
      var flag atomic.Bool
      time.AfterFunc(time.Minute, func() { flag.Store(true) })
      go await(&flag)
    }
    func TestWorkerStopsIt(*testing.T) {
      var flag atomic.Bool
      go func() { flag.Store(sum(1 << 30) > 0) }()
      go await(&flag)
    })");
  const Result result = shell("minigo test --explore --seeds 1");
  for (const std::string test : {"Polls", "EmptyLoop", "ClosedChannel"})
    EXPECT_THAT(result.out, HasSubstr("Test" + test + ": found a goroutine leak"));
  EXPECT_THAT(result.out, HasSubstr("TestTimerStopsIt: no finding"));
  EXPECT_THAT(result.out, HasSubstr("TestWorkerStopsIt: no finding"));
  EXPECT_THAT(shell("minigo test --explore --exhaustive -run Polls").out,
              HasSubstr("spin for ever after the test has ended"));
  EXPECT_EQ(shell("minigo test --explore --seeds 1 --ignore-leaks -run Polls").code, 0);
}

TEST_F(ExploreTestsTest, ASavedScheduleKnowsItsTest) {
  EXPECT_THAT(shell("minigo test --explore --seeds 50 --save order.schedule").out,
              HasSubstr("minigo test --schedule order.schedule"));
  const Result replay = shell("minigo test -v --schedule order.schedule");
  EXPECT_EQ(replay.code, 1);
  EXPECT_THAT(replay.out, HasSubstr("second came first"));
  EXPECT_THAT(replay.out, Not(HasSubstr("TestRace")));
  EXPECT_THAT(replay.out, Not(HasSubstr("no longer fits")));
}

TEST_F(ExploreTestsTest, ATestCanBeSearchedExhaustively) {
  const Result result = shell("minigo test --explore --exhaustive --json -run Sound");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.out, HasSubstr(R"("complete":true)"));
}

TEST_F(ExploreTestsTest, JsonNamesTheTest) {
  const Result result = shell("minigo test --explore --json --seeds 5 -run 'Sound|Race'");
  EXPECT_THAT(result.out, StartsWith(R"({"finding":"race","seed":1,"runs":6,)"));
  EXPECT_THAT(result.out, HasSubstr(R"("test":"TestRace")"));
}

TEST_F(ExploreTestsTest, ARaceFailsItsPackageAndALeakIsAFinding) {
  EXPECT_EQ(shell("minigo test --seed 1 -run 'Sound|Race|Leak'").code, 0);
  EXPECT_EQ(shell("minigo test --seed 1 --leaks -run Leak").code, 3);
  const Result raced = shell("minigo test -race -run 'Sound|Race'");
  EXPECT_EQ(raced.code, 1);
  EXPECT_THAT(raced.out, HasSubstr("Variable: total"));
  EXPECT_THAT(raced.out, HasSubstr("--- FAIL: TestRace (0.00s)"));
  EXPECT_THAT(shell("minigo test -v -race -run Race").out, Not(HasSubstr("PASS")));
}

TEST_F(ExploreTestsTest, SwitchesShowSourceLinesOfAPackageInAnotherFolder) {
  const Result result = shell("mkdir a; mv shop_test.go a; minigo test --explore -run Order ./a");
  EXPECT_THAT(result.out, HasSubstr("   if name := <-names;"));
}

}  // namespace
}  // namespace minigo::cli
