// Runs whole programs in this process, and holds the replay of their events against the runtime.
#include "tools/trace/replay.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"
#include "stdlib/native/registry.h"
#include "tools/trace/history.h"
#include "tools/trace/recorder.h"
#include "vm/interpreter/interpreter.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

// Where each live goroutine is, and for those in a P's ring their order.
struct Placement {
  std::map<uint64_t, std::pair<Place, int32_t>> places;
  std::map<int32_t, std::vector<uint64_t>> rings;

  bool operator==(const Placement&) const = default;
};

// A goroutine that the runtime has in two places fails the test.
Placement placement_of(runtime::Scheduler& scheduler) {
  Placement placement;
  const auto count = [&](const runtime::G& g, Place place, int32_t host = kNone) {
    EXPECT_TRUE(placement.places.try_emplace(g.id, place, host).second) << "G" << g.id;
  };
  for (const runtime::G* g : scheduler.snapshot().global_queue) count(*g, Place::Global);
  for (int p = 0; p < scheduler.procs(); ++p) {
    const runtime::RunQueue& queue = scheduler.p(p).run_queue;
    if (const runtime::G* g = queue.runnext()) count(*g, Place::Runnext, p);
    for (const runtime::G* g : queue.ring()) {
      count(*g, Place::Ring, p);
      placement.rings[p].push_back(g->id);
    }
  }
  for (const runtime::G* g : scheduler.gs().live()) {
    if (g->status() == runtime::GStatus::Running) count(*g, Place::Running, g->m->id);
    if (g->status() == runtime::GStatus::Syscall) count(*g, Place::Syscall, g->m->id);
    if (g->status() == runtime::GStatus::Waiting) count(*g, Place::Parked);
    placement.places.try_emplace(g->id, Place::Moving, kNone);
  }
  return placement;
}

Placement placement_of(const Replay& replay) {
  Placement placement;
  for (uint32_t g = 0; g < replay.goroutines().size(); ++g) {
    const GoroutinePlace where = replay.where(g);
    if (where.place == Place::NotCreated || where.place == Place::Ended) continue;
    placement.places.try_emplace(g, where.place, where.host);
    if (where.place == Place::Ring) placement.rings[where.host].push_back(g);
  }
  for (auto& [p, ring] : placement.rings) {
    std::ranges::sort(ring, {}, [&](uint64_t g) { return replay.where(g).since; });
  }
  return placement;
}

// Where a history leaves the goroutines. It brings the events of one act together, and may begin
// with an opening, and neither must make any event impossible.
Placement placement_of(const History& history) {
  Replay replay;
  for (size_t index = 0; index < history.events.size(); ++index) {
    const Event& event = history.events[index];
    const bool is_possible = replay.apply({.value = event.value,
                                           .g = history.goroutines[event.g].id,
                                           .m = event.m,
                                           .p = event.p,
                                           .kind = event.kind});
    EXPECT_TRUE(is_possible || index < history.opening_size) << index << ", " << name(event.kind);
  }
  return placement_of(replay);
}

// A recorder that also knows the main goroutine, whose thread can stop the world. It goes on past
// the program's end, until the world has stopped.
struct Witness : runtime::EventSink {
  void record(const runtime::Event& event) override {
    if (event.kind == EventKind::Create && event.g->id == 1) main = event.g;
    if (event.kind != EventKind::ProgramEnd) recorder.record(event);
  }

  Recorder recorder{10'000'000};
  const runtime::G* main = nullptr;
};

struct Case {
  std::filesystem::path program;
  int procs;
};

void PrintTo(const Case& test, std::ostream* out) { *out << test.procs; }

std::vector<Case> all_cases() {
  const std::filesystem::path root = MINIGO_SOURCE_DIR;
  std::set<std::filesystem::path> programs = {root / "tests/tools/trace/testdata/midway.go"};
  for (const auto& file : std::filesystem::directory_iterator(root / "samples")) {
    if (file.path().extension() == ".go") programs.insert(file.path());
  }
  std::vector<Case> cases;
  for (const auto& program : programs) {
    for (const int procs : {1, 2, 8}) cases.push_back({program, procs});
  }
  return cases;
}

class ReplayOfProgram : public testing::TestWithParam<Case> {};

TEST_P(ReplayOfProgram, EachGoroutineIsInOnePlaceAndEndsWhereTheRuntimeHasIt) {
  packages::Loader loader(stdlib::open_package);
  types::Package* main = loader.load({GetParam().program});
  ASSERT_NE(main, nullptr);
  compiler::Compiler compiler({loader.context(), loader.checker(), loader.diagnostics(), main,
                               [&](std::string_view path) { return loader.library(path); }},
                              {stdlib::find_native});

  std::array<int, 2> input = {};
  ASSERT_EQ(pipe(input.data()), 0);
  ASSERT_EQ(dup2(input[0], STDIN_FILENO), STDIN_FILENO);

  Witness witness;
  Recording recording;
  Placement actual;
  vm::MachineOptions options{.arguments = {"sample"}};
  options.scheduler.procs = GetParam().procs;
  options.scheduler.events = &witness;
  options.output = [](std::string_view) {};
  options.at_exit = [&](int code) {
    runtime::M& m = *witness.main->m;
    m.scheduler.world().stop(m);
    recording = witness.recorder.stop();
    actual = placement_of(m.scheduler);
    m.scheduler.world().start(m);
    for (const int end : input) close(end);
    return code;
  };
  ASSERT_EQ(vm::run_program(compiler, std::move(options)), 0);
  ASSERT_THAT(recording.dropped, testing::Each(0));

  Replay replay;
  for (const Record& record : recording.records) {
    ASSERT_TRUE(replay.apply(record))
        << name(record.kind) << " of G" << record.g << " on P" << record.p;
  }
  const Placement replayed = placement_of(replay);
  EXPECT_EQ(replayed.places, actual.places);
  EXPECT_EQ(replayed.rings, actual.rings);

  const auto count = static_cast<uint32_t>(recording.records.size());
  for (const uint32_t limit : {count, count - count / 3, count / 2, count / 7, 1U}) {
    Recorder recorder(limit);
    for (const Record& record : recording.records) recorder.keep(record);
    EXPECT_EQ(placement_of(make_history(recorder.stop(), {})), actual) << "the last " << limit;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, ReplayOfProgram, testing::ValuesIn(all_cases()),
                         [](const testing::TestParamInfo<Case>& test) {
                           return test.param.program.stem().string() + "_on_" +
                                  std::to_string(test.param.procs);
                         });

// G1 runs on P0 with G2 in its ring, and M1 has P1.
class ReplayTest : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(on(0, EventKind::Acquire) && on(1, EventKind::Acquire) &&
                on(0, EventKind::Create, 1) && on(0, EventKind::QueueRunnext, 1) &&
                on(0, EventKind::Run, 1) && on(0, EventKind::Create, 2) &&
                on(0, EventKind::QueueLocal, 2));
  }

  bool on(int16_t p, EventKind kind, uint32_t g = 0, int64_t value = 0) {
    return replay_.apply({.value = value, .g = g, .m = p, .p = p, .kind = kind});
  }

 private:
  Replay replay_;
};

TEST_F(ReplayTest, AStolenGoroutineMayRunOnTheThief) {
  EXPECT_TRUE(on(1, EventKind::Steal, 2, 0));
  EXPECT_TRUE(on(1, EventKind::Run, 2));
}

TEST_F(ReplayTest, RefusesARunFromAnotherRing) { EXPECT_FALSE(on(1, EventKind::Run, 2)); }
TEST_F(ReplayTest, RefusesAGoroutineOnTwoThreads) { EXPECT_FALSE(on(1, EventKind::Run, 1)); }
TEST_F(ReplayTest, RefusesTwoGoroutinesOnAThread) { EXPECT_FALSE(on(0, EventKind::Run, 2)); }
TEST_F(ReplayTest, RefusesAGoroutineInTwoRings) { EXPECT_FALSE(on(1, EventKind::QueueLocal, 2)); }
TEST_F(ReplayTest, RefusesToWakeWhatIsNotParked) { EXPECT_FALSE(on(0, EventKind::Ready, 2)); }
TEST_F(ReplayTest, RefusesAPWithTwoOwners) { EXPECT_FALSE(on(1, EventKind::Acquire)); }

}  // namespace
}  // namespace minigo::tools::trace
