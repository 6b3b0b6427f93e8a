#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using RaceTest = CliTest;

const std::string kKinds = " $ROOT/tests/tools/explore/races/kinds.go ";

TEST_F(RaceTest, EachKindOfRaceIsFoundAndNamed) {
  const std::pair<std::string, std::string> kinds[] = {
      {"global", "global"},       {"local", "local"},      {"field", "p.y"},
      {"element", "items[2]"},    {"range", "items[2]"},   {"append", "items"},
      {"copy", "items[3]"},       {"map", "index"},        {"map-range", "index"},
      {"half-atomic", "counter"}, {"read-lock", "local"},  {"semaphore", "local"},
      {"sleep", "local"},         {"collection", "p.x"},   {"buffer", "buffer"},
      {"builder", "builder"},     {"sort", "items[0]"},    {"print", "items[0]"},
      {"print-map", "index"},     {"grow", "items[3]"},    {"to-string", "text[2]"},
      {"marshal", "exported.N"},  {"unmarshal", "local"},  {"deep-equal", "items[1]"},
      {"generator", "dice"},      {"system-read", "text"}, {"close-send", "slots"},
      {"close-select", "full"},   {"add-wait", "jobs"},    {"copy-lock", "guarded"},
      {"index", "text"},          {"xor", "text"},         {"random", "key"}};
  for (const auto& [kind, name] : kinds) {
    const Result result = shell("minigo run --seed 1 --race" + kKinds + kind);
    EXPECT_EQ(result.code, 66) << kind;
    const size_t line = result.err.find("\nVariable: ");
    ASSERT_NE(line, std::string::npos) << kind << result.err;
    EXPECT_THAT(result.err.substr(line), HasSubstr(name)) << kind;
  }
}

TEST_F(RaceTest, ARaceOnAnArgumentIsNotBlamedOnTheReceiver) {
  for (const std::string seed : {"1", "2", "3"}) {
    EXPECT_THAT(shell("minigo run --race --seed " + seed + kKinds + "pooled").err,
                HasSubstr("\nVariable: text\n"));
  }
}

TEST_F(RaceTest, TheReportHasGosLayout) {
  const std::string stack = "(  main[^\n]*\\(\\)\n      [^\n]*kinds.go:[0-9]+ \\+0x[0-9a-f]+\n)";
  const std::string frames = "(  [^\n]*\n)*";
  EXPECT_THAT(
      shell("minigo run --seed 1 --race" + kKinds + "sleep").err,
      testing::MatchesRegex("=+\nWARNING: DATA RACE\nRead at 0x00c[0-9a-f]+ by goroutine 3:\n" +
                            stack + frames + "\nPrevious write at 0x[0-9a-f]+ by goroutine 2:\n" +
                            stack + frames + "\nGoroutine 3 \\(running\\) created at:\n" + frames +
                            "\nGoroutine 2 \\(finished\\) created at:\n" + frames +
                            "\nVariable: local\n=+\nFound 1 data race\\(s\\)\n"));
}

TEST_F(RaceTest, EveryEdgeOfTheMemoryModelOrdersAccessesUnderEverySchedule) {
  const Result result =
      shell("minigo explore --seeds 200 $ROOT/tests/tools/explore/races/edges_clean.go");
  EXPECT_THAT(result.out, StartsWith("No finding in 200 runs, of which 0 ran out of steps."));
}

TEST_F(RaceTest, TheAnnotationsOfPackageRuntimeWorkAsInGo) {
  const Result result = shell(R"sh(cd $ROOT/tests/tools/explore/races
    cut -d: -f1 annotations.out | while read -r words; do
      echo "$words: $(minigo run --seed 1 --race annotations.go $words 2>&1 | grep ^races)"
    done | diff annotations.out -)sh");
  EXPECT_EQ(result.code, 0) << result.out;
}

TEST_F(RaceTest, ASecondCloseOrASendAfterASeenCloseOnlyPanics) {
  write("main.go", R"(package main
    import "sync"
    func main() {
      c := make(chan int)
      var all sync.WaitGroup
      for range 2 { all.Go(func() { defer func() { recover() }(); close(c) }) }
      all.Go(func() { defer func() { recover() }(); <-c; c <- 1 })
      all.Wait()
    })");
  EXPECT_EQ(shell("minigo explore --seeds 50 main.go").code, 0);
}

TEST_F(RaceTest, SortingWhatIsSortedWritesNothing) {
  write("main.go", R"(package main
    import "slices"
    func main() {
      s, done := []int{1, 2, 3}, make(chan int)
      go func() { done <- s[1] }()
      slices.SortFunc(s, func(a, b int) int { return a - b })
      <-done
    })");
  EXPECT_EQ(shell("minigo run --seed 1 --race main.go").code, 0);
}

TEST_F(RaceTest, WithoutASeedItNamesTheOneThatItPicked) {
  const Result picked = shell("minigo run --race" + kKinds + "local");
  const std::string prefix = "minigo: running with ";
  ASSERT_THAT(picked.err, StartsWith(prefix + "--seed "));
  const size_t end = picked.err.find('\n');
  const std::string flag = picked.err.substr(prefix.size(), end - prefix.size());
  EXPECT_EQ(shell("minigo run --race " + flag + kKinds + "local").err, picked.err.substr(end + 1));
}

TEST_F(RaceTest, ASeedAloneReportsNoRace) {
  const Result result = shell("minigo run --seed 1" + kKinds + "local");
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace minigo::cli
