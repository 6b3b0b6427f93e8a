#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;

class TraceCommandTest : public CliTest {
 protected:
  static void write_main(const std::string& imports, const std::string& body) {
    write("main.go", "package main\n" + imports + "\nfunc main() {\n" + body + "\n}\n");
  }
};

TEST_F(TraceCommandTest, TellsEachEventInASentence) {
  write_main("",
             "jobs := make(chan string)\ngo func() { jobs <- \"a\\x1b\" }()\nprintln(len(<-jobs))");
  const Result result = shell("GOMAXPROCS=1 minigo run --trace t.txt main.go && cut -c18- t.txt");
  EXPECT_THAT(result.out, HasSubstr(R"(G1 made jobs, a channel with no buffer  (main.go:4)
G1 started a new goroutine, G2  (main.go:5)
G2 went into P0's runnext, to run there before all others  (main.go:5)
)"));
  EXPECT_THAT(result.out, ContainsRegex(R"((sent|received) "a\\x1b" on jobs, straight)"));
  EXPECT_THAT(read("t.txt"), EndsWith("\nThe program exited with code 0.\n"));
}

TEST_F(TraceCommandTest, TellsOfOverflowBatchTickAndHandOff) {
  const std::string order = shell("minigo run --trace - \"$ROOT/samples/run_order.go\"").err;
  EXPECT_THAT(order, HasSubstr("P0's ring was full, so 129 goroutines moved to the global queue"));
  EXPECT_THAT(order, HasSubstr("P0 had no work and took a batch of"));
  EXPECT_THAT(order, HasSubstr("On its 61st tick"));
  const std::string call = shell("minigo run --trace - \"$ROOT/samples/blocking_call.go\"").err;
  EXPECT_THAT(call, ContainsRegex("M[0-9] took over P0, which M[0-9] lost in G1's system call"));
  EXPECT_THAT(call, HasSubstr("asked to be woken in"));
  EXPECT_THAT(call, HasSubstr("locked fmt's lock"));
}

TEST_F(TraceCommandTest, IsWrittenHoweverTheProgramEnds) {
  const auto expect_ending = [](int code, const std::string& ending) {
    EXPECT_EQ(shell("minigo run --trace t.txt main.go").code, code);
    EXPECT_THAT(read("t.txt"), HasSubstr("G1 was created"));
    EXPECT_THAT(read("t.txt"), EndsWith(ending));
  };
  write_main("", "panic(1)");
  expect_ending(2, "The program crashed with a panic or a fatal error.\n");
  write_main("", "<-make(chan int)");
  expect_ending(2, "The program deadlocked: no goroutine could ever wake.\n");
  write_main("import \"os\"", "os.Exit(7)");
  expect_ending(7, "The program exited with code 7.\n");
}

TEST_F(TraceCommandTest, IsWrittenOnCtrlCUnlessTheProgramCatchesIt) {
  const std::string run = "env --default-signal=INT minigo run --trace t.txt main.go; echo $?";
  write_main("import \"syscall\"", "syscall.Kill(syscall.Getpid(), syscall.SIGINT)\nfor {}");
  EXPECT_EQ(shell(run).out, "130\n");
  EXPECT_THAT(read("t.txt"), EndsWith("The program was stopped by SIGINT.\n"));

  write_main("import (\"os\"; \"os/signal\"; \"syscall\")",
             "c := make(chan os.Signal, 1)\nsignal.Notify(c, os.Interrupt)\n"
             "syscall.Kill(syscall.Getpid(), syscall.SIGINT)\n<-c");
  EXPECT_EQ(shell(run).out, "0\n");
  EXPECT_THAT(read("t.txt"), EndsWith("The program exited with code 0.\n"));
}

TEST_F(TraceCommandTest, IsWrittenWhenTheReaderOfTheOutputHasGone) {
  write_main("import \"fmt\"", "for { fmt.Println(1) }");
  shell("minigo run --trace t.txt main.go | head -1");
  EXPECT_THAT(read("t.txt"), EndsWith("The program exited with code 141.\n"));
}

TEST_F(TraceCommandTest, RefusesABadPathBeforeTheProgramStarts) {
  write_main("import \"fmt\"", "fmt.Println(1)");
  expect_refusal("minigo run --trace missing/t.html main.go",
                 "cannot write the trace to \"missing/t.html\": No such file or directory");
  const Result result = shell("minigo run --trace main.go main.go");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, HasSubstr("must end in .html, .json or .txt"));
  EXPECT_THAT(read("main.go"), StartsWith("package main"));
}

TEST_F(TraceCommandTest, SaysWhenTheDiskIsFull) {
  write_main("", "");
  const Result result = shell("ln -s /dev/full t.txt && minigo run --trace t.txt main.go");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err,
              HasSubstr("cannot write the trace to \"t.txt\": No space left on device"));
}

TEST_F(TraceCommandTest, CountsWhatItDrops) {
  write_main("import \"sync\"", "var mu sync.Mutex\nfor range 1000 { mu.Lock(); mu.Unlock() }");
  const std::string trace = shell("minigo run --trace - --trace-events 101 main.go").err;
  EXPECT_THAT(trace, StartsWith("The trace kept the last 101 events and dropped the 1906 before"));
  EXPECT_THAT(trace, HasSubstr("950 Lock, 950 Unlock)."));
}

TEST_F(TraceCommandTest, KeepsTheLastEventsAfterAPictureOfTheQueues) {
  write_main("import (\"sync\"; \"time\")", R"(var mu sync.RWMutex
full, idle := make(chan int, 2), make(chan int)
go func() { mu.RLock() }()
go func() { for i := range 3 { full <- i + 10 } }()
go func() { <-idle }()
time.Sleep(time.Hour)
for range 30000 { c := make(chan int, 1); c <- 1; <-c }
<-full
panic("late\x1b[2J"))");
  const std::vector<std::string> picture = {"The buffer of full: 10, 11", "The sendq of full: G3",
                                            "The recvq of idle: G4", "Holding mu for reading: G2",
                                            "Running: G1 on M0"};
  const std::string crash = R"(G1 crashed the program: "panic: late\x1b[2J")";
  shell("for form in txt json; do minigo run --seed 1 --trace t.$form main.go; done");

  const std::string text = read("t.txt");
  for (const std::string& line : picture) EXPECT_THAT(text, HasSubstr("  " + line + "\n"));
  EXPECT_THAT(text, HasSubstr("G1 took 10 from the buffer of full, and 12 from G3 filled the gap"));
  EXPECT_THAT(text, HasSubstr(crash + "  (main.go:12)\n"));
  EXPECT_THAT(text, HasSubstr("goroutine 1 [running]:"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));

  const nlohmann::json trace = nlohmann::json::parse(read("t.json"));
  std::map<std::string, nlohmann::json> events;
  for (const nlohmann::json& event : trace.at("traceEvents")) events[event.at("name")] = event;
  const nlohmann::json& opening =
      events["The trace begins here, with the machine as the dropped events left it"];
  EXPECT_THAT(opening.at("args").at("state").get<std::vector<std::string>>(),
              testing::IsSupersetOf(picture));
  EXPECT_EQ(events[crash].at("args").at("line"), "main.go:12");
  EXPECT_EQ(trace.at("otherData").at("version"), 2);
}

TEST_F(TraceCommandTest, ExplainsADeadlockAsTheTerminalDoes) {
  const std::string program = " \"$ROOT/tests/tools/trace/testdata/deadlock.go\"";
  const std::string report = shell("minigo run --seed 1 --trace t.txt" + program).err;
  EXPECT_THAT(report, HasSubstr("The cycle: "));
  EXPECT_THAT(read("t.txt"), HasSubstr(report));
  shell("minigo run --seed 1 --trace t.json" + program);
  const nlohmann::json trace = nlohmann::json::parse(read("t.json"));
  EXPECT_EQ(trace.at("traceEvents").back().at("args").at("report"), report);
}

TEST_F(TraceCommandTest, TellsThatStoppingATimerEmptiesItsChannel) {
  write_main("import \"time\"", R"(ready := make(chan int)
close(ready)
for range 40 {
	timer := time.NewTimer(0)
	select { case <-timer.C: case <-ready: timer.Stop() }
})");
  EXPECT_THAT(shell("minigo run --seed 1 --trace - main.go").err,
              ContainsRegex("G1 stopped or reset the timer of .*, which emptied its buffer"));
}

TEST_F(TraceCommandTest, ChromeTimesIncreaseUnderASeed) {
  shell("minigo run --seed 1 --trace t.json \"$ROOT/samples/ping_pong.go\"");
  const nlohmann::json trace = nlohmann::json::parse(read("t.json"));
  std::vector<double> times;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    if (event.at("ph") == "i") times.push_back(event.at("ts"));
    EXPECT_GT(event.value("dur", 1.0), 0);
  }
  EXPECT_GT(times.size(), 50);
  EXPECT_EQ(std::ranges::adjacent_find(times, std::greater_equal()), times.end());
}

TEST_F(TraceCommandTest, RepeatsUnderASeedAndLeavesTheScheduleAlone) {
  write_main("import (\"fmt\"; \"sync\"; \"time\")", R"(
var all sync.WaitGroup
c := make(chan int, 2)
for i := range 8 {
	all.Go(func() { time.Sleep(time.Duration(i % 2)); c <- i; fmt.Println(i, <-c) })
}
all.Wait())");
  std::set<std::string> schedules;
  for (const std::string flags : {"--seed 1", "--seed 2", "--seed 3", "--seed 4 --race"}) {
    const Result traced = shell("minigo run --trace - " + flags + " main.go");
    EXPECT_THAT(traced.err, HasSubstr("The seed chose G9"));
    EXPECT_EQ(traced.err, shell("minigo run --trace - " + flags + " main.go").err);
    EXPECT_EQ(traced.out, shell("minigo run " + flags + " main.go").out);
    schedules.insert(traced.out);
  }
  EXPECT_GT(schedules.size(), 1);
}

TEST_F(TraceCommandTest, ChromeEventsHaveSlicesThatDoNotOverlapAndFlowsThatBegin) {
  shell("minigo run --trace t.json \"$ROOT/samples/ping_pong.go\"");
  const nlohmann::json trace = nlohmann::json::parse(read("t.json"));
  std::map<int, double> ends;
  std::set<int> flows;
  std::set<std::string> names;
  int finished_flows = 0;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    const std::string phase = event.at("ph");
    const double time = event.at("ts");
    names.insert(phase + " " + event.at("name").get<std::string>());
    if (phase == "s") flows.insert(event.at("id").get<int>());
    if (phase == "f") finished_flows += static_cast<int>(flows.erase(event.at("id").get<int>()));
    if (phase != "X") continue;
    double& end = ends[event.at("tid")];
    EXPECT_GE(time + 1e-4, end);
    end = time + event.at("dur").get<double>();
  }
  EXPECT_GT(finished_flows, 0);
  EXPECT_THAT(names, testing::IsSupersetOf({"X G1 main.main", "X system call", "M thread_name",
                                            "i G1 started a new goroutine, G2"}));
}

}  // namespace
}  // namespace minigo::cli
