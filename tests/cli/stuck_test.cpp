// What minigo says of a program that is stuck, in whole or in part.
#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class StuckTest : public CliTest {
 protected:
  // The declarations start on line 4.
  static Result run(const std::string& declarations, const std::string& flags = "") {
    write("p.go",
          "package main\nimport (\"runtime\"; \"sync\"; \"time\")\n"
          "var _, _, _ = runtime.GC, sync.NewCond, time.Now\n" +
              declarations);
    return shell("GOMAXPROCS=1 timeout 60 minigo run " + flags + " p.go");
  }

  static std::string explanation(const std::string& declarations, const std::string& flags = "") {
    const Result result = run(declarations, flags);
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.err, StartsWith("fatal error: all goroutines are asleep - deadlock!\n"));
    const std::string heading = "\nWho waits for what:\n\n";
    return result.err.substr(result.err.find(heading) + heading.size());
  }
};

TEST_F(StuckTest, AChannelIsNamedWithTheLineThatMadeIt) {
  EXPECT_EQ(explanation(R"(func fill(out chan int) { for { out <- 1 } }
func main() {
	jobs := make(chan int, 2)
	fill(jobs)
})"),
            "  goroutine 1 waits at p.go:4 in main.fill, to send on out (made as jobs at p.go:6, "
            "buffer 2 of 2)\n");
}

TEST_F(StuckTest, ALockIsNamedByItsDeclarationAndNotByAParameter) {
  const std::string rest = R"(
func both(first, second *sync.Mutex) { first.Lock(); time.Sleep(time.Millisecond); second.Lock() }
func pay(from, to *account) { both(&from.mu, &to.mu) }
type account struct { n int; mu sync.Mutex }
func open() *account { a := &account{}; return a })";
  const std::pair<std::string, std::string> ways[] = {
      {"var ledger, audit sync.Mutex; func main() { go both(&ledger, &audit); both(&audit, "
       "&ledger) }",
       ""},
      {"func main() { ledger, audit := new(sync.Mutex), &sync.Mutex{}; go both(ledger, audit); "
       "both(audit, ledger) }",
       ""},
      {"func main() { var ledger, audit account; go pay(&ledger, &audit); pay(&audit, &ledger) }",
       ".mu"},
      {"var ledger, audit = open(), open(); func main() { go pay(ledger, audit); pay(audit, "
       "ledger) }",
       ".mu"}};
  for (const auto& [main, field] : ways) {
    const std::string text = explanation(main + rest, "--seed 1");
    for (const std::string name : {"ledger", "audit"}) {
      EXPECT_THAT(text, HasSubstr("to lock " + name + field +
                                  " (declared at p.go:4, and here called second)"));
    }
  }
}

TEST_F(StuckTest, GoroutinesThatWaitAlikeAreGrouped) {
  EXPECT_EQ(
      explanation(R"(func main() {
	var wg sync.WaitGroup
	c := make(chan int)
	for range 100 { wg.Add(1); go func() { <-c }() }
	wg.Wait()
})"),
      "  goroutine 1 waits at p.go:8 in main.main, for the counter of wg (declared at p.go:5) "
      "to fall from 100 to 0\n"
      "  100 goroutines (2, 3, 4, 5, 6, ...) wait at p.go:7 in main.main.func1, to receive "
      "from c (made at p.go:6, unbuffered)\n"
      "      started at p.go:7\n");
}

TEST_F(StuckTest, ASelectListsItsCases) {
  EXPECT_THAT(explanation(R"(func main() {
	var none chan int
	s := struct{ quit chan bool }{quit: make(chan bool)}
	select { case none <- 1: case <-s.quit: }
})"),
              HasSubstr("for any of:\n      send on none (which is nil)\n"
                        "      receive from s.quit (made as quit at p.go:6, unbuffered)\n"));
}

TEST_F(StuckTest, LocksShowTheirHoldersAndTheCycle) {
  const std::string text = explanation(R"(var a, b sync.Mutex
func main() {
	a.Lock()
	go func() {
		b.Lock()
		a.Lock()
	}()
	time.Sleep(time.Millisecond)
	b.Lock()
})");
  EXPECT_THAT(text, HasSubstr("at p.go:12 in main.main, to lock b (declared at p.go:4)\n"
                              "      held by goroutine 2, which took it at p.go:8\n"));
  EXPECT_THAT(text, HasSubstr("The cycle: goroutine 1 waits for goroutine 2, which waits for "
                              "goroutine 1.\n"));
}

TEST_F(StuckTest, AHolderThatHasEndedIsRemembered) {
  EXPECT_THAT(explanation(R"(func main() {
	var mu sync.Mutex
	go func() { mu.Lock() }()
	time.Sleep(time.Millisecond)
	mu.Lock()
})"),
              HasSubstr("held by goroutine 2, which took it at p.go:6 and has ended\n"));
}

TEST_F(StuckTest, AnUnlockByAnotherGoroutineClearsTheFirstHolder) {
  const std::string text = explanation(R"(func main() {
	var mu sync.Mutex
	mu.Lock()
	go func() { mu.Unlock(); mu.Lock() }()
	time.Sleep(time.Millisecond)
	mu.Lock()
})");
  EXPECT_THAT(text, HasSubstr("held by goroutine 2"));
  EXPECT_THAT(text, Not(HasSubstr("held by goroutine 1")));
}

TEST_F(StuckTest, AReaderQueuesBehindAWriter) {
  const std::string text = explanation(R"(func main() {
	var rw sync.RWMutex
	rw.RLock()
	go rw.Lock()
	time.Sleep(time.Millisecond)
	rw.RLock()
})");
  EXPECT_THAT(text, HasSubstr("held for reading by goroutine 1 itself, which took it at p.go:6"));
  EXPECT_THAT(text, HasSubstr("new readers queue behind goroutine 2"));
  EXPECT_THAT(text, HasSubstr("The cycle: goroutine 1 waits for goroutine 2"));
}

TEST_F(StuckTest, AConditionIsNamedThroughTheLibrary) {
  EXPECT_THAT(explanation("func main() { ready := sync.NewCond(new(sync.Mutex)); ready.L.Lock()\n"
                          "ready.Wait() }"),
              HasSubstr("at p.go:5 in main.main, for a signal on ready (declared at p.go:4)"));
}

TEST_F(StuckTest, ControlCharactersInANameAreNotPrinted) {
  EXPECT_THAT(explanation("func main() { var m map[string]chan int; <-m[\"\x1b[2J\"] }"),
              HasSubstr("m[\"?[2J\"] (which is nil)"));
}

TEST_F(StuckTest, ADeadlockIsStillADeadlockWhenLeaksAreSought) {
  EXPECT_THAT(explanation("func main() { c := make(chan int); <-c }", "--leaks"),
              HasSubstr("to receive from c"));
}

constexpr char kLeak[] = R"(func leak() {
	reply := make(chan int)
	go func() { reply <- 1 }()
}
)";

TEST_F(StuckTest, ALeakIsReportedAtExit) {
  const std::string program =
      kLeak +
      std::string("func main() { leak(); time.Sleep(time.Millisecond); print(\"end\\n\") }");
  const Result result = run(program, "--leaks");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("end\n"));
  EXPECT_THAT(result.err, HasSubstr("at p.go:6 in main.leak.func1, to send on reply"));
  EXPECT_EQ(run(program).code, 0);
}

TEST_F(StuckTest, ALeakIsReportedOnceAtTheFirstCollectionThatSeesIt) {
  const Result result = run(kLeak + std::string(R"(func main() {
	leak()
	time.Sleep(time.Millisecond)
	runtime.GC()
	print("later\n")
	runtime.GC()
})"),
                            "--leaks");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, StartsWith("goroutine leak: "));
  EXPECT_THAT(result.err, testing::EndsWith("later\n"));
}

TEST_F(StuckTest, AMainThatCanNeverWakeEndsTheProgramThoughOthersSleep) {
  const Result result =
      run("func main() { go time.Sleep(time.Hour); c := make(chan int); <-c }", "--leaks");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("goroutine 1 waits at p.go:4"));
}

TEST_F(StuckTest, WhatASleeperOrATimerCanWakeIsNoLeak) {
  const Result result = run(R"(func relay(in, out chan int) { out <- <-in }
func start() {
	first, timed := make(chan int), make(chan int)
	go func() { time.Sleep(time.Hour); first <- 1 }()
	for in, i := first, 0; i < 1000; i++ { out := make(chan int); go relay(in, out); in = out }
	time.AfterFunc(time.Hour, func() { close(timed) })
	go func() { <-timed }()
	go func() { <-time.After(time.Hour) }()
}
func main() { start(); time.Sleep(10 * time.Millisecond); runtime.GC() })",
                            "--leaks");
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.err, "");
}

TEST_F(StuckTest, WaitingOnAGlobalIsANote) {
  const Result result =
      run("var jobs = make(chan int)\nfunc main() { go func() { <-jobs }(); runtime.Gosched() }",
          "--leaks");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.err, StartsWith("note: "));
  EXPECT_THAT(result.err, HasSubstr("to receive from jobs (made at p.go:4, unbuffered)"));
}

TEST_F(StuckTest, QuitDumpsEveryGoroutine) {
  write("p.go", R"(package main
import ("os"; "syscall"; "time")
func idle() { select {} }
func main() { go idle(); time.Sleep(time.Millisecond); syscall.Kill(os.Getpid(), syscall.SIGQUIT); time.Sleep(time.Hour) }
)");
  const Result result = shell("timeout 60 minigo run p.go");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, StartsWith("SIGQUIT: quit\n"));
  EXPECT_THAT(result.err, HasSubstr("[select (no cases)]:\nmain.idle()"));
}

}  // namespace
}  // namespace minigo::cli
