// What a conformance program cannot show of bubbles: seeded runs, races and minigo's own reports.
#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class SynctestTest : public CliTest {
 protected:
  // Runs `body` as a test, in which `t` is the *testing.T.
  static Result run(const std::string& flags, const std::string& imports, const std::string& body) {
    write("main.go", "package main\nimport (\"testing\"; \"testing/synctest\"; " + imports + ")\n" +
                         "func test(t *testing.T) {\n" + body + "\n}\n" + R"(func main() {
  all := func(_, _ string) (bool, error) { return true, nil }
  testing.Main(all, []testing.InternalTest{{"Test", test}}, nil, nil)
})");
    return shell("minigo run " + flags + " main.go");
  }
};

TEST_F(SynctestTest, ABubbleBehavesAlikeUnderEverySeed) {
  const std::string program = "$ROOT/tests/conformance/scheduler/bubble_clock";
  for (const std::string seed : {"1", "2", "3", "9"}) {
    const Result result = shell("minigo run --race --seed " + seed + " " + program +
                                ".go | cmp - " + program + ".out");
    EXPECT_EQ(result.code, 0) << seed << result.out;
    EXPECT_EQ(result.err, "") << seed;
  }
}

TEST_F(SynctestTest, WaitOrdersGoroutinesButThePassingOfTimeDoesNot) {
  const auto read_after = [](const std::string& pause) {
    return run("--race --seed 1", "\"time\"", R"(synctest.Test(t, func(*testing.T) {
      shared := time.Second
      go func() { shared++ }()
      )" + pause + R"(
      println(shared)
    }))");
  };
  EXPECT_THAT(read_after("synctest.Wait()").err, Not(HasSubstr("DATA RACE")));
  EXPECT_THAT(read_after("time.Sleep(time.Second)").err, HasSubstr("DATA RACE"));
}

TEST_F(SynctestTest, ADeadlocksReportShowsTheBubblesGoroutinesAndNoOthers) {
  const Result result = run("", "\"time\"", R"(go time.Sleep(time.Hour)
    synctest.Test(t, func(*testing.T) { make(chan int) <- 1 }))");
  EXPECT_THAT(result.err, HasSubstr("[chan send (durable), synctest bubble 1]:\nmain.test.func"));
  EXPECT_THAT(result.err, Not(HasSubstr("[sleep]")));
}

}  // namespace
}  // namespace minigo::cli
