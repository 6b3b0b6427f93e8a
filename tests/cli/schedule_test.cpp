// Schedules that are shrunk, saved and followed, and searches that try them all.
#include "tests/cli/explore_fixture.h"

namespace minigo::cli {
namespace {

class ScheduleTest : public ExploreTest {
 protected:
  Result save(const std::string& bug) {
    return shell("cp " + kBugs + bug + " main.go; minigo explore --save s main.go");
  }
};

TEST_F(ScheduleTest, AFindingIsShrunkToItsFewestPreemptionsAndAllAreShown) {
  const std::string out = save("three_switches_busy_bug.go").out;
  EXPECT_THAT(out, HasSubstr("The schedule has 3 preemptions, shrunk from "));
  EXPECT_THAT(out, testing::ContainsRegex("is preempted.*is preempted.*is preempted"));
  EXPECT_EQ(shell("grep -c '^run' s").out, "3\n");
}

TEST_F(ScheduleTest, ItOutlastsPrintsAndEditsElsewhere) {
  save("three_switches_bug.go");
  const Result result = shell(R"(
    sed -i -e 's/^func .*{$/&\n\tfmt.Println("here")/' -e 's/^.*Store(.*)$/& \/\/ why\nfmt.Println(1)/' \
           -e 's/^\tvar wg .*/&\n\twg.Go(func() { fmt.Println("another") })/' -e '1i // more' main.go
    minigo run --schedule s main.go)");
  EXPECT_THAT(result.out, HasSubstr("here"));
  EXPECT_THAT(result.err, StartsWith("panic: runtime error: invalid memory address"));
  EXPECT_THAT(result.err, Not(HasSubstr("no longer fits")));
}

TEST_F(ScheduleTest, OneThatNoLongerFitsSaysWhereAndIsNoPass) {
  save("lock_order_bug.go");
  const Result result = shell("minigo run --schedule s " + kBugs + "lock_order_fixed.go");
  EXPECT_EQ(result.code, 4);
  EXPECT_THAT(result.err,
              testing::ContainsRegex("^minigo: s:[0-9]+: the schedule no longer fits: goroutine . "
                                     "never came to \"to.mu.Lock\\(\\)\" in \"main.transfer\"\n"));
}

TEST_F(ScheduleTest, ItKeepsTheCaseThatASelectTook) {
  write_main(R"(
    c := make(chan int); close(c)
    select { case <-c: case <-c: case <-c: panic("third") })");
  shell("minigo explore --exhaustive --save s main.go");
  EXPECT_THAT(shell("cat s").out, HasSubstr("select 1 case 3 at "));
  EXPECT_EQ(shell("minigo run --schedule s main.go").code, 2);
}

TEST_F(ScheduleTest, TheFileMayHaveWindowsLineEndsAndAByteOrderMark) {
  save("lock_order_bug.go");
  const std::string lines = shell("sed 's/$/\\r/' s").out;
  write("é", "\xef\xbb\xbf" + lines.substr(0, lines.size() - 2));
  EXPECT_EQ(shell("minigo run --schedule é main.go").code, 2);
}

TEST_F(ScheduleTest, AFileThatIsWrongIsRefusedWithItsLine) {
  write_main("");
  const std::pair<std::string, std::string> files[] = {
      {"", "s:1: this is not a schedule"},
      {"minigo schedule 2\n", "s:1: the schedule has version 2"},
      {"minigo schedule 1\n\nrun 7\n", "s:3: no earlier line declares goroutine 7"},
      {"minigo schedule 1\nrun 1 until \"open\n", "s:2: expected quoted text"},
      {"minigo schedule 1\nseed 99999999999999999999\n", "s:2: expected a number"},
      {"minigo schedule 1\nstall 3\n", "s:2: expected the end of the line"}};
  for (const auto& [text, message] : files) {
    write("s", text);
    const Result result = shell("minigo run --schedule s main.go");
    EXPECT_EQ(result.code, 1);
    EXPECT_THAT(result.err, StartsWith("minigo: --schedule: " + message));
  }
  EXPECT_THAT(shell("minigo run --schedule none main.go").err, HasSubstr("cannot read none"));
}

TEST_F(ScheduleTest, APathThatCannotBeWrittenDoesNotLoseTheFinding) {
  const Result search =
      shell("XDG_CACHE_HOME=$PWD minigo explore --save none/s " + kBugs + "lock_order_bug.go");
  EXPECT_EQ(search.code, 3);
  EXPECT_THAT(search.err, HasSubstr("cannot write none/s"));
  EXPECT_THAT(search.out, HasSubstr("/minigo/schedules/"));
}

TEST_F(ScheduleTest, ABoundOnPreemptionsIsExact) {
  const std::string rest = " --save s " + kBugs + "three_switches_bug.go";
  const Result two = shell("minigo explore --exhaustive --preemptions 2" + rest);
  EXPECT_THAT(two.out, StartsWith("No finding in any schedule with at most 2 preemptions"));
  EXPECT_THAT(two.out, HasSubstr("That assumes:"));
  EXPECT_EQ(shell("minigo explore --exhaustive --preemptions 3" + rest).code, 3);
}

TEST_F(ScheduleTest, AStallIsTriedForASleepThatTheFirstRunBeganAfterMain) {
  write_main(R"(var late atomic.Bool
    go func() { time.Sleep(time.Millisecond); late.Store(true) }()
    if late.Load() { panic("stalled") })");
  EXPECT_THAT(shell("minigo explore --exhaustive --save s main.go").out,
              StartsWith("panic: stalled"));
  EXPECT_EQ(shell("minigo explore --exhaustive --max-stall 0 main.go").code, 0);
}

TEST_F(ScheduleTest, AnExhaustiveFindingIsReplayedFromTheCache) {
  const Result search =
      shell("XDG_CACHE_HOME=$PWD minigo explore --exhaustive " + kBugs + "lock_order_bug.go");
  EXPECT_THAT(search.out, HasSubstr("/minigo/schedules/"));
  EXPECT_EQ(replay(search).code, 2);
}

TEST_F(ScheduleTest, AnExhaustiveSearchThatRunsOutOfTimeIsInconclusive) {
  const Result result = shell("minigo explore --exhaustive --for 100ms --json " + kBugs +
                              "three_switches_busy_fixed.go");
  EXPECT_EQ(result.code, 4);
  EXPECT_THAT(result.out, HasSubstr(R"("inconclusive":true,"complete":false)"));
}

TEST_F(ScheduleTest, ATimeTakesThePlaceOfTheNumberOfSeeds) {
  write_main("");
  EXPECT_THAT(shell("minigo explore --for 1h --seeds 7 main.go").out, HasSubstr(" in 7 runs"));
  EXPECT_THAT(shell("minigo explore --for 1ns main.go").out, StartsWith("Inconclusive: the time"));
}

// The first run is the search's, and the second, which records it, really sleeps past the time.
TEST_F(ScheduleTest, ShrinkingEndsWithTheTimeAndKeepsWhatItHas) {
  write("main.go", R"(package main
    import ("os"; "strconv"; "syscall")
    func main() {
      runs, _ := os.ReadFile("runs")
      os.WriteFile("runs", append(runs, '.'), 0o666)
      seconds, _ := strconv.Atoi(os.Getenv("LIMIT"))
      pause := syscall.Timeval{Sec: int64(seconds), Usec: 5e5}
      if len(runs) == 1 { syscall.Select(0, nil, nil, nil, &pause) }
      c := make(chan int)
      for i := range 5 { go func() { c <- i }() }
      for range 5 { <-c }
      panic("always")
    })");
  Result search{.code = 4};
  // Until the first run is in time.
  for (int seconds = 1; search.code == 4 && seconds < 100; seconds *= 4) {
    search = shell("export LIMIT=" + std::to_string(seconds) +
                   "; : >runs; minigo explore --seeds 1 --for ${LIMIT}s --save s main.go");
  }
  EXPECT_THAT(search.out, HasSubstr("The time was up before shrinking was done"));
  EXPECT_EQ(read("runs"), "....");
  EXPECT_THAT(replay(search).err, StartsWith("panic: always"));
}

}  // namespace
}  // namespace minigo::cli
