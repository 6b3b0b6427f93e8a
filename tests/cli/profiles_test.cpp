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

TEST_F(ProfilesTest, TheHeapIsSampledOnlyIfTheProgramCanReadTheSamples) {
  const auto samples_heap = [](const std::string& import, const std::string& statement) {
    write("main.go", "package main\nimport " + import + "\nfunc main() { " + statement + " }\n");
    const Result result = shell("minigo disasm main.go");
    EXPECT_EQ(result.code, 0) << result.err;
    return result.out.find("startHeapProfile") != std::string::npos;
  };
  EXPECT_FALSE(samples_heap("\"runtime\"", "runtime.MemProfileRate = 1"));
  EXPECT_TRUE(samples_heap("\"runtime\"", "runtime.MemProfile(nil, true)"));
  EXPECT_TRUE(samples_heap("_ \"runtime/pprof\"", ""));
}

}  // namespace
}  // namespace minigo::cli
