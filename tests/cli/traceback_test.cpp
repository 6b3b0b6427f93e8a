// The arguments that tracebacks show.
#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using testing::ContainsRegex;

class TracebackTest : public CliTest {
 protected:
  static std::string report_of(const std::string& declarations, const std::string& flags = "") {
    write("a.go", R"(package main
import ("errors"; "os"; "runtime"; "runtime/debug"; "strings")
var _ = []any{errors.New, os.Exit, runtime.GC, debug.Stack, strings.Repeat}
)" + declarations);
    return shell("minigo run " + flags + " a.go").err;
  }

  // The line for a call of f, which panics and is not inlined.
  static std::string line_of(const std::string& parameters, const std::string& arguments) {
    const std::string report = report_of(
        "type point struct { x int8; y uint16; on bool; tag string }\n//go:noinline\nfunc f(" +
        parameters + ") { panic(0) }\nfunc main() { f(" + arguments + ") }");
    const size_t start = report.find("\nmain.f(") + 1;
    return report.substr(start, report.find("\n\ta.go:", start) - start);
  }
};

TEST_F(TracebackTest, NumbersAreShownByTheirTypes) {
  EXPECT_EQ(line_of("a int8, b uint64, c float32, d complex64, _ bool, e uintptr",
                    "-3, 1<<64 - 1, 0.1, 1-2.5i, true, 255"),
            "main.f(a=-3, b=18446744073709551615, c=0.1, d=1-2.5i, true, e=0xff)");
}

TEST_F(TracebackTest, AStringIsQuotedAndCutShortAndHasNoParentheses) {
  EXPECT_EQ(line_of("a, b, c string", R"go("é(\n)\x1b", "", strings.Repeat("世", 99))go"),
            R"go(main.f(a="é\x28\n\x29\x1b", b="", c="世世世世世世世世世世世世世"...))go");
}

TEST_F(TracebackTest, CompositeValuesShowTheirFirstParts) {
  EXPECT_EQ(line_of("p point, a [2]int16, big [9]int, none struct{}",
                    R"(point{-1, 2, true, "t"}, [2]int16{3, -4}, [9]int{}, struct{}{})"),
            R"(main.f(p={x:-1 y:2 on:true tag:"t"}, a=[3 -4], big={...}, none={}))");
  EXPECT_EQ(line_of("a, b []int, c []byte, d []string, m map[int]int",
                    R"([]int{1, 2}, nil, make([]byte, 99), []string{"s"}, nil)"),
            "main.f(a=[1 2], b=nil, c=[0 0 0 0 0 0 0 0 ... len 99], d=<len 1>, m=nil)");
}

TEST_F(TracebackTest, AnInterfaceShowsItsDynamicType) {
  EXPECT_THAT(line_of("a, b, c any, err error", R"(1000, nil, func(int) {}, errors.New("e"))"),
              ContainsRegex(R"(^main.f\(a=int 1000, b=nil, c=func\.\.\. 0x[0-9a-f]+, )"
                            R"(err=\*errors.errorString 0x[0-9a-f]+\)$)"));
}

TEST_F(TracebackTest, AParameterThatIsAssignedToShowsWhatWasPassed) {
  EXPECT_THAT(report_of(R"(
    type counter int
    //go:noinline
    func (c counter) down(n int) { for ; ; n-- { c += counter(100 / n) } }
    func main() { counter(7).down(3) })"),
              HasSubstr("\nmain.counter.down(c=7, n=3)\n\ta.go:"));
}

TEST_F(TracebackTest, AnInlinedCallShowsWhatCanStillBeFound) {
  EXPECT_THAT(report_of(R"(
    func at(xs []int, i, unused int, note string) int { return xs[i] }
    //go:noinline
    func outer(xs []int) int { return at(xs, len(xs)+2, len(xs)*3, "n") }
    func main() { outer([]int{4, 5}) })"),
              HasSubstr("\nmain.at(xs=[4 5], i=4, unused=?, note=\"n\")\n\ta.go:"));
}

TEST_F(TracebackTest, WhatTheCollectorMayHaveFreedIsNotReadAndIsNotKept) {
  const std::string report = report_of(R"(
    //go:noinline
    func f(dead, live, constant string, object *[64]byte, freed chan bool) {
      runtime.GC()
      <-freed
      if len(os.Args) > 0 { panic(0) }
      println(live)
    }
    func main() {
      object, freed := new([64]byte), make(chan bool)
      runtime.SetFinalizer(object, func(*[64]byte) { close(freed) })
      f(strings.Repeat("d", 3), strings.Repeat("l", 3), "c", object, freed)
    })");
  EXPECT_THAT(report, StartsWith("panic: 0"));
  EXPECT_THAT(report, HasSubstr("\nmain.f(dead=<len 3>, live=<len 3>, constant=\"c\", object=0x"));
  EXPECT_THAT(report_of(R"(
    //go:noinline
    func f(live string, n int) { runtime.GC(); println(1 / n, live) }
    func main() { f(strings.Repeat("l", 3), 0) })"),
              HasSubstr("\nmain.f(live=\"lll\", n=0)\n"));
}

TEST_F(TracebackTest, MachineCodeShowsTheArgumentsThatItStillNeeds) {
  const std::string program = R"(
    //go:noinline
    func fail(n int) { panic(n) }
    //go:noinline
    func f(gone int, s string, x float64, n int) {
      for i := range gone { if i == 2 { fail(i) } }
      println(s, x, n)
    }
    func main() { f(5, "s", 1.5, -1) })";
  for (const char* flag : {"--stress-jit", "--stress-loops"}) {
    EXPECT_THAT(report_of(program, flag),
                ContainsRegex("\nmain.f\\(gone=[5?], s=\"s\", x=1.5, n=-1\\)\n"));
  }
  EXPECT_THAT(report_of(program, "--stress-jit"), HasSubstr("\nmain.fail(n=?)\n"));
}

TEST_F(TracebackTest, BadPointersInArgumentsDoNotStopTheReport) {
  write("a.go", R"(package main
    import "unsafe"
    //go:noinline
    func f(s string, v any) { panic(0) }
    func main() {
      words := [2]uintptr{1 << 45, 5}
      f(*(*string)(unsafe.Pointer(&words)), *(*any)(unsafe.Pointer(&words)))
    })");
  EXPECT_THAT(shell("minigo run a.go").err, HasSubstr("\nmain.f(s=<len 5>, v=?)\n"));
}

TEST_F(TracebackTest, AStackThatTheProgramTakesHasNothingFromBehindAPointer) {
  EXPECT_THAT(report_of(R"(
    //go:noinline
    func f(id int, password string, key []byte, token any) { debug.PrintStack() }
    func main() { f(7, "secret", []byte{1}, "secret") })"),
              HasSubstr("\nmain.f(id=7, password=<len 6>, key=<len 1>, token=string ...)\n"));
}

TEST_F(TracebackTest, ADeadlockShowsTheArgumentsOfEveryGoroutine) {
  EXPECT_THAT(report_of(R"(
    func worker(id int, jobs chan int) { <-jobs }
    func main() { go worker(42, nil); select {} })"),
              HasSubstr("\nmain.worker(id=42, jobs=nil)\n"));
}

}  // namespace
}  // namespace minigo::cli
