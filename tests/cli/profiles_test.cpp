// Where profiles and traces cannot be conformance programs, because Go's answer is another.
#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

using ProfilesTest = CliTest;

TEST_F(ProfilesTest, GosTracersPointToOurOwn) {
  write("main.go", R"(package main
import ("fmt"; "io"; "runtime/trace")
func main() {
  fmt.Println(trace.Start(io.Discard))
  fmt.Println(trace.NewFlightRecorder(trace.FlightRecorderConfig{}).Start(), trace.IsEnabled())
})");
  const std::string refusal =
      "minigo cannot write Go's execution traces; use `minigo run --trace FILE` to trace its "
      "scheduler";
  EXPECT_EQ(shell("minigo run main.go").out, refusal + "\n" + refusal + " false\n");
}

TEST_F(ProfilesTest, TheHeapIsSampledFromTheStartInAProgramThatReadsTheSamples) {
  write("main.go", R"(package main
import "runtime"
var early = make([]byte, 64<<20)
func main() {
  runtime.GC()
  runtime.GC()
  records := make([]runtime.MemProfileRecord, 100)
  count, _ := runtime.MemProfile(records, false)
  for _, record := range records[:count] {
    if record.InUseBytes() == int64(len(early)) { println("sampled") }
  }
})");
  EXPECT_EQ(shell("minigo run main.go").err, "sampled\n");
}

}  // namespace
}  // namespace minigo::cli
