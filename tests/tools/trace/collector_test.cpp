// The collector's phases and workers, from made-up events.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "runtime/sched/clock.h"
#include "tools/trace/forms.h"
#include "tools/trace/recorder.h"

namespace minigo::tools::trace {
namespace {

using runtime::CollectorPause;
using runtime::MarkRole;
using testing::Contains;
using testing::ElementsAre;

class CollectorTraceTest : public testing::Test {
 protected:
  CollectorTraceTest() {
    records_.push_back({.value = 2, .kind = EventKind::Resize});
    for (const int16_t m : {0, 1}) {
      records_.push_back({.value = m, .kind = EventKind::ThreadCreate});
      on(m, EventKind::Acquire);
    }
  }

  void on(int16_t m, EventKind kind, int64_t value = 0, uint64_t g = 0) {
    time_ += runtime::kMicrosecond;
    records_.push_back({.time = time_, .value = value, .g = g, .m = m, .p = m, .kind = kind});
  }
  void pause(CollectorPause why, bool goes_on_marking) {
    on(0, EventKind::CollectionStart, static_cast<int64_t>(why));
    on(0, EventKind::CollectionEnd, goes_on_marking ? 1 : 0);
  }
  void turn(int16_t m, MarkRole role, uint64_t g = 0) {
    on(m, EventKind::MarkStart, static_cast<int64_t>(role), g);
    wait(runtime::kMillisecond);
    on(m, EventKind::MarkEnd, 1500, g);
  }
  void wait(int64_t time) { time_ += time; }

  History history(uint32_t limit = 100'000) const {
    Recorder recorder(limit);
    for (const Record& record : records_) recorder.keep(record);
    return make_history(recorder.stop(), {});
  }

  // Without those of the setting up and of the end.
  std::vector<std::string> sentences() const {
    const History told = history();
    std::vector<std::string> all;
    for (size_t i = 5; i + 1 < told.events.size(); ++i)
      append_sentence(told, i, all.emplace_back());
    return all;
  }

  // The names of the slices on one track of the JSON form.
  std::vector<std::string> slices(const std::string& track) const {
    std::FILE* file = std::tmpfile();
    Output out(file);
    write_chrome_json(history(), {}, out);
    out.flush();
    std::rewind(file);
    const nlohmann::json trace = nlohmann::json::parse(file);
    std::fclose(file);
    std::vector<std::string> names;
    nlohmann::json id;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
      if (event.at("name") == "thread_name" && event.at("args").at("name") == track) {
        id = event.at("tid");
      }
      if (event.at("ph") == "X" && event.at("tid") == id) names.push_back(event.at("name"));
    }
    return names;
  }

 private:
  std::vector<Record> records_;
  int64_t time_ = 0;
};

TEST_F(CollectorTraceTest, TellsEachPhase) {
  pause(CollectorPause::Start, true);
  pause(CollectorPause::Finish, true);
  pause(CollectorPause::Finish, false);
  on(kNone, EventKind::SweepEnd);
  pause(CollectorPause::Whole, false);
  EXPECT_THAT(
      sentences(),
      ElementsAre("M0 stopped the world to start a collection",
                  "The world can go on, while the collector marks beside the program",
                  "M0 stopped the world to finish marking",
                  "There was more to mark, so the world can go on, and marking with it",
                  "M0 stopped the world to finish marking",
                  "Marking ended, and the world can go on while the heap is swept",
                  "The last of the heap was swept", "M0 stopped the world to collect garbage",
                  "The collection ended, and the world can go on"));
  EXPECT_THAT(slices("Collector"),
              ElementsAre("pause to start", "marking", "pause to finish", "marking",
                          "pause to finish", "sweeping", "pause to collect", "sweeping"));
}

TEST_F(CollectorTraceTest, ASweepMayEndInTheNextPauseOrNotAtAll) {
  pause(CollectorPause::Start, false);
  on(0, EventKind::CollectionStart, static_cast<int64_t>(CollectorPause::Start));
  on(kNone, EventKind::SweepEnd);
  on(0, EventKind::CollectionEnd);
  EXPECT_THAT(slices("Collector"),
              ElementsAre("pause to start", "sweeping", "pause to start", "sweeping"));
}

TEST_F(CollectorTraceTest, ConsecutiveTurnsAreOne) {
  for (int i = 0; i < 2000; ++i) {
    turn(1, MarkRole::Idle);
    on(0, EventKind::TimerFire);
    on(1, EventKind::ThreadSpin);
  }
  EXPECT_THAT(slices("M1"), ElementsAre("marking while idle", "spinning"));
  EXPECT_THAT(slices("P1"), ElementsAre("marking while idle"));
  EXPECT_THAT(sentences(), Contains("M1 stopped marking, having scanned 3 MB"));
}

TEST_F(CollectorTraceTest, TurnsStayApartAcrossAGapOrAChangeOfRole) {
  turn(0, MarkRole::Assist, 1);
  wait(5 * runtime::kMillisecond);
  turn(0, MarkRole::Assist, 1);
  turn(0, MarkRole::Periodic);
  EXPECT_THAT(slices("M0"),
              ElementsAre("marking to assist", "marking to assist", "marking in its turn"));
  EXPECT_THAT(sentences(), Contains("G1 began to mark on M0, to pay for what it had allocated"));
}

TEST_F(CollectorTraceTest, ATraceMayOpenDuringMarking) {
  pause(CollectorPause::Start, true);
  turn(1, MarkRole::Idle);
  EXPECT_THAT(opening_lines(history(2)),
              ElementsAre("GOMAXPROCS: 2", "Ps that have an M: P0 with M0, P1 with M1",
                          "Marking: M1", "The collector: marking"));
}

}  // namespace
}  // namespace minigo::tools::trace
