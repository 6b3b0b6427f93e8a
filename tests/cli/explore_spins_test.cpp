// Exhaustive searches of programs that spin while they wait.
#include "tests/cli/explore_fixture.h"

namespace minigo::cli {
namespace {

class SpinTest : public ExploreTest {
 protected:
  void write_spinner(const std::string& body) {
    write_main(body, R"(var ready, other atomic.Bool; var count atomic.Int32
                        var mu sync.Mutex; var rw sync.RWMutex; var all sync.WaitGroup
                        var data int; var c = make(chan int, 1); var done = make(chan int))");
  }
  static Result search(const std::string& flags = "") {
    return shell("minigo explore --exhaustive --for 10m --save s " + flags + " main.go");
  }
};

TEST_F(SpinTest, EachWayToSpinIsCovered) {
  for (const std::string body : {
           "go func() { data = 1; ready.Store(true) }(); for !ready.Load() {}; data++",
           "go ready.Store(true); for !ready.Load() { runtime.Gosched() }",
           "go ready.Store(true); go other.Store(true); for !ready.Load() || !other.Load() {}",
           "for range 3 { all.Go(func() { for !ready.CompareAndSwap(false, true) {}\n"
           "data++; ready.Store(false) }) }; all.Wait()",
           "for range 2 { all.Go(func() { for ready.Swap(true) {}; data++; ready.Store(false) }) }",
           "for range 2 { all.Go(func() { for !mu.TryLock() {}; data++; mu.Unlock() }) }",
           "rw.Lock(); go rw.Unlock(); for !rw.TryRLock() { runtime.Gosched() }",
           "go func() { c <- 1 }(); for data == 0 { select { case data = <-c: default: } }",
           "go close(done); for { select { case <-done: return; case <-c: default: } }",
           "go func() { <-done }(); for { select { case done <- 1: return; default: } }",
           "go func() { c <- 1 }(); for len(c) == 0 {}",
           "go func() { time.Sleep(time.Hour); ready.Store(true) }(); for !ready.Load() {}",
           "go func() { for { runtime.Gosched() } }()",
       }) {
    write_spinner(body);
    EXPECT_THAT(search().out, StartsWith("No finding in any schedule: all were covered")) << body;
  }
}

TEST_F(SpinTest, ABugBehindASpinIsFoundAndReplayed) {
  write_spinner(R"(for range 2 { all.Go(func() {
      for ready.Load() {}
      ready.Store(true)
      if count.Add(1) != 1 { panic("both are in") }
      count.Add(-1)
      ready.Store(false)
    }) }
    all.Wait())");
  for (const std::string flags : {"", "--preemptions 2"}) {
    EXPECT_THAT(replay(search(flags)).err, StartsWith("panic: both are in")) << flags;
  }
}

TEST_F(SpinTest, AScheduleKeepsTheTimeThatPassedDuringASpin) {
  write_spinner(R"(go func() { time.Sleep(time.Hour); ready.Store(true); count.Store(1) }()
    for !ready.Load() {}
    if count.Load() == 0 { panic("too soon") })");
  const Result again = replay(search());
  EXPECT_THAT(again.err, StartsWith("panic: too soon"));
  EXPECT_THAT(again.err, Not(HasSubstr("no longer fits")));
}

TEST_F(SpinTest, ASpinThatMissesItsMomentIsALivelock) {
  write_spinner("go func() { ready.Store(true); ready.Store(false) }(); for !ready.Load() {}");
  const Result result = search();
  EXPECT_THAT(result.out, HasSubstr("Found a livelock"));
  EXPECT_THAT(replay(result).err, HasSubstr("livelock!"));
}

TEST_F(SpinTest, TheClockDoesNotJumpPastASpinThatCouldEnd) {
  write_spinner(R"(guard := time.AfterFunc(time.Minute, func() { panic("timeout") })
    go ready.Store(true)
    for !ready.Load() {}
    guard.Stop())");
  EXPECT_EQ(search().code, 0);
}

// Each gives up after some turns, and the program then panics if the flag is set just afterwards.
TEST_F(SpinTest, ALoopThatCountsItsTurnsIsNoSpinWhereverItKeepsTheCount) {
  for (const std::string loop : {
           "for i := 0; i < 5; i++ { if ready.Load() { return } }",
           "for ; data < 5; data++ { if ready.Load() { return } }",
           "for count.Add(1) < 5 { if ready.Load() { return } }",
           "var a [3]int; for ; a[data] < 5; a[data]++ { if ready.Load() { return } }",
           "var a [1 << 15]int; for ; a[data] < 5; a[data]++ { if ready.Load() { return } }",
           "f := func(a [3]int) bool { for ; a[data] < 5; a[data]++ { if ready.Load() {\n"
           "return true } }; return false }; if []func([3]int) bool{f}[data]([3]int{}) { return }",
           "for m := map[int]int{}; m[0] < 5; m[0]++ { if ready.Load() { return } }",
           "for rand.Intn(8) != 0 || !other.Swap(true) { if ready.Load() { return } }",
           "var p sync.Pool; for range 5 { p.Put(1) }; for p.Get() != nil {\n"
           "if ready.Load() { return } }",
       }) {
    write_spinner("go ready.Store(true)\n" + loop + "\nif ready.Load() { panic(\"late\") }");
    EXPECT_THAT(search().out, HasSubstr("panic: late")) << loop;
  }
}

}  // namespace
}  // namespace minigo::cli
