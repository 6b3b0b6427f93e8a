// The trace as Chrome trace events, for Perfetto.
//
// Each P is a track of the goroutines that it ran, with every sentence as an instant on it and a
// flow from each waker to the woken. Each M is a track of its system calls and idle spells.
#include <utility>

#include "runtime/sched/clock.h"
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

class ChromeWriter {
 public:
  ChromeWriter(const History& history, Output& out) : history_(history), out_(out) {
    for (const Site& site : history.sites) sites_.push_back(json_string(site.label));
  }

  void write(const Subject& subject) {
    out_ << R"({"displayTimeUnit":"ns","otherData":{"program":)" << json_string(subject.title)
         << R"(},"traceEvents":[)";
    name("process_name", {kPs}, "Processors");
    name("process_name", {kMs}, "Threads");
    name("process_name", kRuntime, "Runtime");
    name("thread_name", kRuntime, "Runtime");
    for (size_t index = 0; index < history_.events.size(); ++index) follow(index);
    time_ = history_.end_time;
    for (size_t m = 0; m < threads_.size(); ++m) {
      end_running(threads_[m]);
      set_spell(static_cast<int32_t>(m), {});
    }
    if (!history_.dropped.empty()) instant(kRuntime, history_.dropped) << '}';
    instant(kRuntime, history_.ending) << '}';
    out_ << "\n]}\n";
  }

 private:
  struct Thread {
    int32_t p = kNone;
    uint32_t g = 0;  // Running, and not in a system call.
    int64_t running_since = 0;
    std::string_view spell;
    int64_t spell_since = 0;
  };
  struct Goroutine {
    std::string name;  // As JSON.
    size_t flow = 0;   // The event that woke it, if it has not run since.
  };

  void follow(size_t index) {
    const Event& event = history_.events[index];
    time_ = event.time;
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
    out_ << '}';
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
    if (thread.g == 0 || thread.p == kNone) return;
    std::string& label = entry(goroutines_, thread.g).name;
    if (label.empty()) {
      label = json_string("G" + std::to_string(thread.g) + " " +
                          std::string(history_.functions[thread.g]));
    }
    slice({kPs, thread.p}, thread.running_since) << label << '}';
  }

  void set_spell(int32_t m, std::string_view spell) {
    Thread& thread = threads_[m];
    if (!thread.spell.empty()) slice({kMs, m}, thread.spell_since) << '"' << thread.spell << "\"}";
    thread.spell = spell;
    thread.spell_since = time_;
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
  int32_t named_ps_ = 0;
  int64_t time_ = 0;
  bool is_first_ = true;
};

}  // namespace

void write_chrome_json(const History& history, const Subject& subject, Output& out) {
  ChromeWriter(history, out).write(subject);
}

}  // namespace minigo::tools::trace
