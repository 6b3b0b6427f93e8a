// The collector as a user of `minigo run` sees it.
#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class CollectorTest : public CliTest {
 protected:
  static Result run(const std::string& environment, const std::string& flags,
                    const std::string& program) {
    write("a.go", "package main\n" + program + "\n");
    return shell(environment + " minigo run " + flags + " a.go");
  }
};

TEST_F(CollectorTest, GctracePrintsGosLineForEachCollection) {
  const Result result = run("GODEBUG=gctrace=1", "",
                            "import \"runtime\"; func main() { runtime.GC(); runtime.GC() }");
  EXPECT_THAT(result.err,
              testing::ContainsRegex(
                  "\ngc 2 @[0-9.]+s [0-9]+%: [0-9.+]+ ms clock, [0-9.+/]+ ms cpu, 0->0->0 MB, "
                  "[0-9]+ MB goal, 0 MB stacks, 0 MB globals, [0-9]+ P \\(forced\\)\n$"));
}

TEST_F(CollectorTest, GomemlimitBoundsTheHeapWithGogcOff) {
  const std::string program = R"(import ("runtime"; "runtime/debug")
var sink []byte
func main() {
	for range 4000 { sink = make([]byte, 100000) }
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	println(debug.SetMemoryLimit(-1), m.HeapSys-m.HeapReleased <= 20<<20)
})";
  EXPECT_EQ(run("GOGC=off GOMEMLIMIT=20MiB", "", program).err, "20971520 true\n");
  const Result malformed = run("GOMEMLIMIT=20MB", "", program);
  EXPECT_EQ(malformed.code, 2);
  EXPECT_THAT(malformed.err, HasSubstr("fatal error: malformed GOMEMLIMIT"));
}

TEST_F(CollectorTest, LargeSlicesOneAfterAnotherFitALimitThatHoldsOnlyOne) {
  for (const std::string engine : {"--no-jit", "--stress-jit"}) {
    const Result result = run("", engine + " --max-memory 64MB", R"(func main() {
	for range 10 {
		b := make([]byte, 40<<20)
		for i := 0; i < len(b); i += 4096 { b[i]++ }
	}
})");
    EXPECT_EQ(result.code, 0) << result.err;
  }
}

// A store of an integer has no write barrier.
TEST_F(CollectorTest, TheCheckingModeFindsAnObjectThatAMissingBarrierHid) {
  const auto swapping_as = [](const std::string& type) {
    return R"(import "unsafe"
var cells = make([]*[4]int, 5000)
var sink *int
func main() {
	for i := range cells { cells[i] = new([4]int) }
	for i := range 50000 {
		a, b := unsafe.Pointer(&cells[i*7%5000]), unsafe.Pointer(&cells[(i*7+2500)%5000])
		type word = )" +
           type + R"(
		*(*word)(a), *(*word)(b) = *(*word)(b), *(*word)(a)
		sink = new(int)
	}
})";
  };
  for (const std::string flags : {"--stress-gc 100 --no-jit", "--stress-gc 100 --stress-jit"}) {
    EXPECT_EQ(run("GODEBUG=gccheckmark=1", flags, swapping_as("unsafe.Pointer")).err, "");
    EXPECT_THAT(run("GODEBUG=gccheckmark=1", flags, swapping_as("uintptr")).err,
                HasSubstr("fatal error: checkmark found unmarked object\n"));
  }
}

}  // namespace
}  // namespace minigo::cli
