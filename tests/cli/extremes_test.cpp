// Programs far larger or deeper than people write, with little memory: each works or is refused.
#include "tests/cli/cli_fixture.h"
#include "tests/repeated.h"

namespace minigo::cli {
namespace {

class ExtremesTest : public CliTest {
 protected:
  // The command that runs `declarations` as package main.
  static std::string confined(const std::string& declarations, int megabytes = 2000) {
    write("a.go", "package main\n" + declarations + "\n");
    return fmt::format("ulimit -v {}; ulimit -Ss 1024; timeout 100 minigo run a.go",
                       megabytes << 10);
  }

  static std::string printed_by(const std::string& body, const std::string& declarations = "") {
    return shell(confined(declarations + "\nfunc main() {" + body + "}")).err;
  }

  // As `printed_by`, for a function of x = 1 that is first called, and so compiled, on a thread
  // other than the main one.
  static std::string on_another_thread(const std::string& body, const std::string& declarations) {
    return printed_by(
        "runtime.LockOSThread(); c, f := make(chan int), deep; go func() { c <- f(1) }(); "
        "print(<-c)",
        "import \"runtime\"\n" + declarations + "\nfunc deep(x int) int {" + body + "}");
  }
};

TEST_F(ExtremesTest, NestingAndChainsPastTheLimitsAreRefused) {
  expect_refusal(confined("var x = " + std::string(100000, '(') + "1" + std::string(100000, ')')),
                 "brackets are nested too deeply (the limit is 1000)");
  expect_refusal(confined("var x = 1" + repeated(1000000, "+1")),
                 "nested or chained too deeply (the limit is 5000 levels)");
}

TEST_F(ExtremesTest, AHugeFileIsRefused) {
  expect_refusal("truncate -s 65M huge.go; minigo run huge.go", "64 MB");
}

TEST_F(ExtremesTest, HugeConstantsAreRefused) {
  expect_refusal(confined("const c = 1 << 1e9"), "invalid shift count 1e9");
  expect_refusal(confined("const c = 1 << 500 * (1 << 500)"), "constant multiplication overflow");
  expect_refusal(confined("const c = " + std::string(10001, '9')), "excessively long constant");
}

TEST_F(ExtremesTest, AHugeArrayMayBeMeasuredButNotMade) {
  EXPECT_EQ(printed_by("var p *[1 << 40]int; print(len(p))"), "1099511627776");
  EXPECT_THAT(printed_by("var a [1 << 40]int; print(&a)"),
              StartsWith("fatal error: runtime: out of memory\n"));
  expect_refusal(confined("var a [1 << 40]int\nfunc main() { a[5] = 1 }"),
                 "cannot set aside 8796093022208 bytes for a variable");
}

TEST_F(ExtremesTest, LiteralsMayHaveAHundredThousandElements) {
  EXPECT_EQ(printed_by("x := 1; a := []int{" + repeated(100000, "x + {0},") + "}; print(a[99999])"),
            "100000");
  EXPECT_EQ(printed_by("print(len(map[string]int{" + repeated(100000, "`{0}`: {1},") + "}))"),
            "100000");
}

TEST_F(ExtremesTest, AFunctionMayHaveSeventyThousandLocals) {
  EXPECT_EQ(printed_by("v0 := 0;" + repeated(70000, "v{1} := v{0} + 1;") + "print(v70000)"),
            "70000");
}

TEST_F(ExtremesTest, ASwitchMayHaveTenThousandCases) {
  EXPECT_EQ(printed_by("switch n := 9998; n {" + repeated(10000, "case {0}: print({1});") + "}"),
            "9999");
  EXPECT_EQ(printed_by("switch s := `77`; s {" + repeated(10000, "case `{0}`: print({1});") + "}"),
            "78");
}

TEST_F(ExtremesTest, CodeJustUnderTheLimitsCompilesOnAnyThread) {
  const std::string declarations = R"(
type N int
func (n N) next() N { return n + 1 }
func next(n int) int { return n + 1 }
type Ring struct { next *Ring; value int }
func once(yield func() bool) { yield() })";
  const std::pair<std::string, const char*> cases[] = {
      {"return x" + repeated(4980, "+x"), "4981"},
      {"return " + repeated(4980, "- ") + "x", "1"},
      {"if x > 0" + repeated(4980, "&& x > 0") + "{ x++ }; return x", "2"},
      {"s := `a`; return len(s" + repeated(4980, "+s") + ")", "4981"},
      {"return int(N(x)" + repeated(2480, ".next()") + ")", "2481"},
      {"r := &Ring{value: 7}; r.next = r; return r" + repeated(4980, ".next") + ".value", "7"},
      {"return " + repeated(995, "next(") + "x" + repeated(995, ")"), "996"},
      {"return len(" + repeated(995, "[]any{{") + repeated(995, "}}") + ")", "1"},
      {repeated(2400, "if x == -{0} {{}} else ") + "{ x++ }; return x", "2"},
      {repeated(995, "if x > 0 {{") + "x++" + repeated(995, "}}") + "; return x", "2"},
      {repeated(300, "for range once {{") + "x++" + repeated(300, "}}") + "; return x", "2"},
      {repeated(700, "return func() int {{") + "return x" + repeated(700, "}}()"), "1"},
      {"var p " + repeated(4980, "*") + "int; if any(p) != nil { x++ }; return x", "2"}};
  for (const auto& [body, expected] : cases) {
    EXPECT_EQ(on_another_thread(body, declarations), expected) << body.substr(0, 60);
  }
}

TEST_F(ExtremesTest, AChainOfNamedTypesMayBeAnyLengthButOneTypeMayNotBeAnyDepth) {
  const std::string body = "if any(new(T0)) != nil { x++ }; return x";
  EXPECT_EQ(on_another_thread(
                body, repeated(30000, "type T{0} struct{{ next *T{1} }};") + "type T30000 int"),
            "2");
  EXPECT_THAT(on_another_thread(body, repeated(6000, "type T{0} = *T{1};") + "type T6000 int"),
              HasSubstr("a type is nested too deeply (the limit is 5000 levels)"));
}

TEST_F(ExtremesTest, ATypeThatDoublesAtEveryStepIsRefused) {
  const std::string use = "\nfunc main() { println(any(new(T60))) }";
  const std::string pair = "type P[A, B any] struct{}; func p[A any](A) (r P[A, A]) { return };";
  for (const std::string& program :
       {"type T0 = int;" + repeated(60, "type T{1} = struct{{ a, b T{0} }};") + use,
        "type T0 = int;" + repeated(60, "type T{1} = func(T{0}) T{0};") + use,
        "type T0 interface{};" +
            repeated(60, "type T{1} interface{{ m(a, b interface{{ T{0} }}) }};") + use,
        "type D0[A any] = map[*A]A;" + repeated(60, "type D{1}[A any] = D{0}[D{0}[A]];") +
            "type T60 = D60[int]" + use,
        pair + "type D0[A any] struct{ a *A };" + repeated(60, "type D{1}[A any] D{0}[P[A, A]];") +
            "type T60 D60[int]" + use,
        pair + "type D0[A any] struct{};" +
            repeated(60, "type D{1}[A any] struct{{ d D{0}[P[A, A]] }};") + "type T60 D60[int]" +
            use,
        "type D0[A any] = int;" + repeated(60, "type D{1}[A any] = *D{0}[D{0}[A]];") +
            "type T60 = D60[int]" + use,
        pair + "func main() { v0 := 0;" + repeated(60, "v{1} := p(v{0});") + "println(any(v60)) }",
        pair + "func f0[A any](a A) { println(any(a)) };" +
            repeated(60, "func f{1}[A any](a A) {{ f{0}(p(a)) }};") + "func main() { f60(0) }"}) {
    for (const Result& result :
         {shell(confined(program)), shell("timeout 100 minigo check a.go")}) {
      EXPECT_EQ(result.code, 1) << program.substr(0, 150);
      EXPECT_THAT(result.err, HasSubstr("a type is too long with its parts spelt out"));
    }
  }
}

TEST_F(ExtremesTest, CheckSeesTheLimitsThatOnlyCompilingMeets) {
  write("go.mod", "module m\ngo 1.26\n");
  write("deep/deep.go", "package deep\nfunc Unused() { f[" + std::string(3000, '*') +
                            "int]() }\nfunc f[T any]() any { return new(" + std::string(3000, '*') +
                            "T) }\n");
  expect_refusal("minigo check ./deep",
                 "deep.go:3:6: in m/deep.f[...]: a type is nested too deeply");
  write("huge/huge.go", "package main\nvar a [1 << 46]int\nfunc main() { a[5] = 1 }\n");
  expect_refusal("minigo check huge/huge.go", "huge.go:3:6: in main.main: out of memory");
}

TEST_F(ExtremesTest, CheckSeesIntoMethodsThatOnlyAnInterfaceReaches) {
  write("a.go", R"(package main
type outer[T any] struct{}
func (outer[T]) next() any { return new(inner[[1 << 10]T]) }
type inner[T any] struct{}
func (*inner[T]) open() any { return make(chan T) }
func main() {
	var x any = outer[[64]byte]{}
	x.(interface{ next() any }).next().(interface{ open() any }).open()
})");
  expect_refusal("minigo check a.go",
                 "a.go:5:18: in main.(*inner[...]).open: channel element type too large (>64kB)");
  expect_refusal("minigo run a.go", "channel element type too large (>64kB)");
}

TEST_F(ExtremesTest, TypesThatGrowTooLargeInAnInstanceAreRefused) {
  const auto declare = [&](std::string_view type) {
    write("a.go", "package main\nfunc f[T any]() { println(new(*" + std::string(type) +
                      ")) }\nfunc main() { f[[1 << 49]byte]() }\n");
  };
  declare("[1 << 20]T");
  expect_refusal("minigo check a.go", "larger than address space");
  declare("struct{ a, b T }");
  expect_refusal("minigo check a.go", "too large");
}

TEST_F(ExtremesTest, TooFewAddressesEndInAMessageWhereverTheyRunOut) {
  const std::string program = repeated(5000, "var v{0} = v{1} + 1;") + R"(var v5000 = 0
func main() {
	done := make(chan bool)
	for range 8 { go func() { for range 1000000 {}; done <- true }() }
	for range 8 { <-done }
	print(v0)
})";
  // With less, the kernel cannot even map the executable.
  const int least = std::stoi(shell("du -mL --apparent-size \"$(command -v minigo)\"").out) + 30;
  for (int megabytes = least; megabytes < least + 360; megabytes += 20) {
    const Result result = shell("export GOMAXPROCS=8; " + confined(program, megabytes));
    EXPECT_LE(result.code, 2) << megabytes;
    EXPECT_THAT(result.err, testing::ContainsRegex("^5000$|out of memory|thread exhaustion"));
  }
  EXPECT_EQ(shell("export GOMAXPROCS=8; " + confined(program, least + 560)).err, "5000");
}

}  // namespace
}  // namespace minigo::cli
