// The trace as Chrome trace events, for Perfetto.
//
// Each P is a track of the goroutines that it ran, with every sentence as an instant on it and a
// flow from each waker to the woken. Each M is a track of its system calls, marking and idle
// spells, and the collector has a track of its phases.
#include <algorithm>
#include <utility>

#include "runtime/sched/clock.h"
#include "tools/trace/collector_phases.h"
#include "tools/trace/forms.h"

namespace minigo::tools::trace {
namespace {

// Chrome's processes and threads stand for the two groups of tracks and their members.
struct Track {
  int32_t group = 0;
  int32_t member = 0;
};
constexpr int32_t kPs = 1;
constexpr int32_t kMs = 2;
constexpr Track kRuntime = {3, 0};
constexpr Track kCollector = {3, 1};

class ChromeWriter {
 public:
  ChromeWriter(const History& history, Output& out) : history_(history), out_(out) {
    for (const Site& site : history.sites) sites_.push_back(json_string(site.label));
  }

  void write(const Subject& subject) {
    out_ << R"({"displayTimeUnit":"ns","otherData":{"version":)" << kFormatVersion
         << R"(,"program":)" << json_string(subject.title) << R"(},"traceEvents":[)";
    name("process_name", {kPs}, "Processors");
    name("process_name", {kMs}, "Threads");
    name("process_name", kRuntime, "Runtime");
    name("thread_name", kRuntime, "Runtime");
    name("thread_name", kCollector, "Collector");
    if (!history_.dropped.empty()) {
      advance_to(history_.events.front().time);
      instant(kRuntime, history_.dropped) << '}';
    }
    for (size_t index = 0; index < history_.events.size(); ++index) follow(index);
    advance_to(time_);
    for (size_t m = 0; m < threads_.size(); ++m) {
      end_running(threads_[m]);
      set_spell(static_cast<int32_t>(m), {});
    }
    set_phase({});
    instant(kRuntime, history_.ending.summary)
        << R"(,"args":)" << ending_json(history_.ending) << '}';
    out_ << "\n]}\n";
  }

 private:
  struct Thread {
    int32_t p = kNone;
    uint32_t g = 0;  // Running, and not in a system call.
    int64_t running_since = 0;
    std::string_view spell;
    int64_t spell_since = 0;
    bool is_marking = false;  // Its spell is then its P's too.
  };
  struct Goroutine {
    std::string name;  // As JSON.
    size_t flow = 0;   // The event that woke it, if it has not run since.
  };

  // Perfetto takes events of one time on one track to be nested, and drops those that lie too deep.
  // A seeded run's clock stands still, so there each step is given a microsecond.
  void advance_to(int64_t time) {
    time_ = std::max(time, time_ + (history_.is_seeded ? runtime::kMicrosecond : 1));
  }

  void follow(size_t index) {
    const Event& event = history_.events[index];
    if (event.sentence != Sentence::Silent) advance_to(event.time);
    if (changes_phase(event.kind)) set_phase(kPhaseNames[event.value]);
    for (; event.kind == EventKind::Resize && named_ps_ < event.value; ++named_ps_) {
      name("thread_name", {kPs, named_ps_}, "P" + std::to_string(named_ps_));
    }
    if (event.m != kNone) follow_thread(event, entry(threads_, event.m));
    follow_flow(event, index);
    if (event.sentence == Sentence::Silent) return;
    sentence_.clear();
    append_sentence(history_, index, sentence_);
    instant(track_of(event), sentence_) << R"(,"cat":")" << runtime::name(event.kind) << '"';
    if (event.site != 0) out_ << R"(,"args":{"line":)" << sites_[event.site] << '}';
    if (event.sentence == Sentence::Opening) write_opening();
    out_ << '}';
  }

  void write_opening() {
    std::string_view before = R"(,"args":{"state":[)";
    for (const std::string& line : opening_lines(history_)) {
      out_ << std::exchange(before, ",") << json_string(line);
    }
    out_ << "]}";
  }

  void follow_thread(const Event& event, Thread& thread) {
    if (event.place == Place::Running) {
      thread.g = event.g;
      thread.p = event.p;
      thread.running_since = time_;
      return set_spell(event.m, {});
    }
    if (event.place != Place::NotCreated && event.g == thread.g) {
      end_running(thread);
      thread.g = 0;
    }
    switch (event.kind) {
      case EventKind::ThreadCreate:
        return name("thread_name", {kMs, event.m}, "M" + std::to_string(event.m));
      case EventKind::Acquire:
        thread.p = event.p;
        thread.running_since = time_;
        return set_spell(event.m, {});
      case EventKind::Release:
        end_running(thread);
        thread.p = kNone;
        return set_spell(event.m, {});
      case EventKind::SyscallEnter:
        return set_spell(event.m, "system call");
      case EventKind::ThreadSpin:
        return set_spell(event.m, "spinning");
      case EventKind::ThreadPark:
        return set_spell(event.m, "asleep");
      case EventKind::ThreadPoll:
        return set_spell(event.m, "in the poller");
      case EventKind::CollectionStart:
        return set_spell(event.m, "collecting garbage");
      case EventKind::MarkStart:
        set_spell(event.m, kMarkRoleNames[event.value]);
        thread.is_marking = true;
        return;
      case EventKind::MarkEnd:
      case EventKind::SyscallExit:
      case EventKind::CollectionEnd:
        return set_spell(event.m, {});
      default:
        return;
    }
  }

  void follow_flow(const Event& event, size_t index) {
    if (event.kind == EventKind::Ready && event.other != 0) {
      entry(goroutines_, event.g).flow = index;
      begin('s', track_of(event), time_) << R"("name":"wakes","cat":"wake","id":)" << index << '}';
    } else if (event.kind == EventKind::Run && entry(goroutines_, event.g).flow != 0) {
      begin('f', track_of(event), time_) << R"("name":"wakes","cat":"wake","bp":"e","id":)"
                                         << std::exchange(goroutines_[event.g].flow, 0) << '}';
    }
  }

  void end_running(const Thread& thread) {
    if (thread.g == 0 || thread.p == kNone || thread.running_since == time_) return;
    std::string& label = entry(goroutines_, thread.g).name;
    if (label.empty()) {
      const GoroutineName& g = history_.goroutines[thread.g];
      label = json_string("G" + std::to_string(g.id) + " " + std::string(g.function));
    }
    slice({kPs, thread.p}, thread.running_since) << label << '}';
  }

  void set_spell(int32_t m, std::string_view spell) {
    Thread& thread = threads_[m];
    end_spell({kMs, m}, thread.spell, thread.spell_since);
    if (std::exchange(thread.is_marking, false) && thread.p != kNone) {
      end_spell({kPs, thread.p}, thread.spell, thread.spell_since);
    }
    thread.spell = spell;
    thread.spell_since = time_;
  }

  void set_phase(std::string_view phase) {
    if (phase == phase_) return;
    end_spell(kCollector, std::exchange(phase_, phase), std::exchange(phase_since_, time_));
  }

  void end_spell(Track track, std::string_view spell, int64_t since) {
    if (!spell.empty() && since != time_) slice(track, since) << '"' << spell << "\"}";
  }

  static Track track_of(const Event& event) {
    if (event.p != kNone) return {kPs, event.p};
    return event.m != kNone ? Track{kMs, event.m} : kRuntime;
  }

  // These three leave the object open, for the caller to finish.

  Output& begin(char phase, Track track, int64_t time) {
    out_ << (std::exchange(is_first_, false) ? "\n" : ",\n") << R"({"ph":")" << phase
         << R"(","pid":)" << track.group << R"(,"tid":)" << id_of(track) << R"(,"ts":)";
    return microseconds(time) << ',';
  }

  Output& slice(Track track, int64_t since) {
    begin('X', track, since) << R"("dur":)";
    return microseconds(time_ - since) << R"(,"name":)";
  }

  Output& instant(Track track, std::string_view text) {
    return begin('i', track, time_) << R"("s":"t","name":)" << json_string(text);
  }

  void name(std::string_view what, Track track, std::string_view text) {
    begin('M', track, 0) << R"("name":")" << what << R"(","args":{"name":)" << json_string(text)
                         << "}}";
  }

  // Perfetto takes a thread's id to be unique among all processes, and zero to mean idle.
  static int64_t id_of(Track track) { return (int64_t{track.member} + 1) * 10 + track.group; }

  Output& microseconds(int64_t nanoseconds) {
    const int64_t rest = nanoseconds % runtime::kMicrosecond;
    return out_ << nanoseconds / runtime::kMicrosecond << '.' << rest / 100 << rest / 10 % 10
                << rest % 10;
  }

  const History& history_;
  Output& out_;
  std::vector<std::string> sites_;  // As JSON.
  std::vector<Thread> threads_;
  std::vector<Goroutine> goroutines_;
  std::string sentence_;
  std::string_view phase_;
  int64_t phase_since_ = 0;
  int32_t named_ps_ = 0;
  int64_t time_ = 0;
  bool is_first_ = true;
};

}  // namespace

void write_chrome_json(const History& history, const Subject& subject, Output& out) {
  ChromeWriter(history, out).write(subject);
}

}  // namespace minigo::tools::trace
