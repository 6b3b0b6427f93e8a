#include <regex>
#include <set>
#include <sstream>

#include "tests/cli/cli_fixture.h"

namespace minigo::cli {
namespace {

class TraceNamesTest : public CliTest {
 protected:
  std::string trace_of(const std::string& words) {
    shell("minigo run --trace t.txt " + words);
    return read("t.txt");
  }

  std::string trace_of_reuse(const std::string& flags) {
    return trace_of(flags + " \"$ROOT/tests/tools/trace/testdata/reuse.go\"");
  }
};

// Returns how many sentences tell of a round of reuse.go. Each must name an object of its own
// function that no such sentence has named before.
size_t count_uses(const std::string& trace) {
  constexpr int kFirstLineOfOdd = 25;
  static const std::regex kUse(R"(ms  G1 (?!made).*((even|odd)\w+#\d+).*\(reuse\.go:(\d+)\))",
                               std::regex::optimize);
  std::set<std::string> names;
  std::istringstream lines(trace);
  std::smatch use;
  for (std::string line; std::getline(lines, line);) {
    if (!std::regex_search(line, use, kUse)) continue;
    EXPECT_EQ(use[2], std::stoi(use[3]) < kFirstLineOfOdd ? "even" : "odd") << line;
    EXPECT_TRUE(names.insert(use[1]).second) << line;
  }
  return names.size();
}

TEST_F(TraceNamesTest, WhatTakesThePlaceOfGarbageHasANameOfItsOwn) {
  EXPECT_EQ(count_uses(trace_of_reuse("--seed 1")), 1000);
  EXPECT_EQ(count_uses(trace_of_reuse("")), 1000);
}

TEST_F(TraceNamesTest, TheOpeningHasWhatIsAliveAndNotWhatWasFreed) {
  const std::string trace = trace_of_reuse("--seed 1 --trace-events 300");
  EXPECT_GT(count_uses(trace), 100);
  EXPECT_THAT(trace, HasSubstr("  Holding lasting: G1\n"));
  EXPECT_THAT(trace, HasSubstr("  The buffer of kept: 7\n"));
  EXPECT_THAT(trace, HasSubstr("G1 unlocked lasting "));
  // At most those of the round in which the trace opens.
  const std::regex held("  (Holding|The buffer of) (even|odd)");
  EXPECT_LE(std::distance(std::sregex_iterator(trace.begin(), trace.end(), held), {}), 3);
}

TEST_F(TraceNamesTest, ALockIsCalledWhatADeadlockReportCallsIt) {
  write("main.go", R"(package main
import "sync"
type account struct{ mu sync.Mutex }
func take(to *account) { to.mu.Lock() }
func main() {
	farm := &account{}
	var audit sync.RWMutex
	func(second *sync.RWMutex) { second.RLock() }(&audit)
	take(farm)
	take(farm)
})");
  for (const std::string flags : {"", "--seed 1"}) {
    const std::string trace = trace_of(flags + " main.go");
    EXPECT_THAT(trace, HasSubstr("to lock farm.mu (declared at main.go:6, and here called to.mu)"));
    EXPECT_THAT(trace, HasSubstr("G1 locked farm.mu  (main.go:4)"));
    EXPECT_THAT(trace, HasSubstr("G1 locked audit for reading  (main.go:8)"));
  }
  EXPECT_THAT(trace_of("--seed 1 --trace-events 1 main.go"), HasSubstr("  Holding farm.mu: G1\n"));
}

TEST_F(TraceNamesTest, AChannelThatOnlyASelectNamesHasTheNameInItsOwnCase) {
  write("main.go", R"(package main
import "time"
func main() {
	never := make(chan int)
	select {
	case <-never:
	case <-time.After(time.Second):
	}
})");
  EXPECT_THAT(trace_of("--seed 1 main.go"),
              HasSubstr("joined the recvq of time.After(time.Second)  (main.go:"));
}

}  // namespace
}  // namespace minigo::cli
