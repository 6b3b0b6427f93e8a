// queue_witness PROGRAM PAGE LIMIT
//
// Runs a program on one P and writes its page, with the last LIMIT events. At each event it also
// reads the runtime's own run queues and channels of int. It prints as JSON how those stood after
// each of the page's steps, for page/queues.js to compare.
#include <algorithm>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"
#include "runtime/chan/channel.h"
#include "stdlib/image/embedded.h"
#include "stdlib/native/registry.h"
#include "tools/trace/forms.h"
#include "tools/trace/recorder.h"
#include "vm/interpreter/interpreter.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

using nlohmann::json;
using Members = std::vector<std::string>;

std::string name_of(const runtime::G& g) { return "G" + std::to_string(g.id); }

// A select that has been won through another channel is no longer waiting, though it may be linked.
Members waiters_of(const runtime::WaitQueue& queue) {
  Members names;
  for (const runtime::Waiter* each = queue.first(); each != nullptr; each = queue.after(*each)) {
    const std::string name = name_of(*each->g);
    if (each->g->select_winner == runtime::G::kUndecided && !std::ranges::count(names, name)) {
      names.push_back(name);
    }
  }
  return names;
}

Members buffer_of(const runtime::Channel& channel) {
  Members values;
  for (uint64_t i = 0; i < channel.length; ++i) {
    values.push_back(std::to_string(channel.buffer[(channel.oldest + i) % channel.capacity]));
  }
  return values;
}

json run_queues_of(runtime::Scheduler& scheduler) {
  Members global;
  Members ring;
  Members runnext;
  const runtime::SchedulerLock not_held;  // The thread that reports an event may have it.
  for (auto* g = scheduler.queues().global(not_held).front(); g != nullptr; g = g->link) {
    global.push_back(name_of(*g));
  }
  for (const runtime::G* g : scheduler.p(0).run_queue.ring()) ring.push_back(name_of(*g));
  if (const runtime::G* g = scheduler.p(0).run_queue.runnext()) runnext.push_back(name_of(*g));
  return {{"Global", global}, {"Ring 0", ring}, {"Runnext 0", runnext}};
}

class Witness final : public runtime::EventSink {
 public:
  explicit Witness(Recorder& recorder) : recorder_(recorder) {}

  void record(const runtime::Event& event) override {
    const std::lock_guard guard(mutex_);
    if (!sights_.empty() && sights_.back().kind == EventKind::ProgramEnd) return;
    recorder_.record(event);
    const auto* made = static_cast<const runtime::Channel*>(event.object);
    if (event.kind == EventKind::ChannelMake && made->element->kind == runtime::Kind::Int) {
      channels_.push_back(made);
    }
    Sight& sight = sights_.emplace_back();
    sight.kind = event.kind;
    if (event.g != nullptr) sight.g = name_of(*event.g);
    if (vm::Machine* machine = recorder_.machine()) {
      sight.queues = run_queues_of(machine->scheduler());
    }
    for (size_t i = 0; i < channels_.size(); ++i) {
      const runtime::Channel& channel = *channels_[i];
      const bool is_closing = event.kind == EventKind::ChannelClose && event.object == &channel;
      const char* note = channel.closed || is_closing ? " closed" : "";
      sight.channels["c" + std::to_string(i) + note] =
          json::array({waiters_of(channel.sendq), buffer_of(channel), waiters_of(channel.recvq)});
    }
  }

  json after_each_step(const History& history) const {
    json steps = json::array();
    const size_t count = history.events.size();
    for (size_t next = 1; next <= count; ++next) {
      if (next < count && history.events[next].sentence == Sentence::Silent) continue;
      const size_t last = sights_.size() - (count - next) - 1;
      json& step = steps.emplace_back(queues_after(last));
      step["channels"] = channels_after(last);
    }
    return steps;
  }

 private:
  struct Sight {
    EventKind kind = {};
    std::string g;
    json queues = json::object(), channels = json::object();
  };

  // A close is reported before it empties the queues, which it has done by the first wake-up.
  const json& channels_after(size_t index) const {
    const EventKind kind = sights_[index].kind;
    size_t next = index + 1;
    if (kind == EventKind::ChannelClose || kind == EventKind::ChannelReceiveClosed) {
      while (sights_[next].kind == EventKind::ChannelReceiveClosed) ++next;
      if (sights_[next].kind == EventKind::Ready) return sights_[next].channels;
    }
    return sights_[index].channels;
  }

  // A goroutine is reported just before it joins a run queue, so the next event shows the result.
  // By then the thread may have taken out those that it is about to run or to move.
  json queues_after(size_t index) const {
    const auto is_queueing = [&](size_t at) {
      return sights_[at].kind >= EventKind::QueueRunnext &&
             sights_[at].kind <= EventKind::QueueGlobal;
    };
    const auto is_taking = [&](size_t at) {
      return sights_[at].kind == EventKind::Batch || sights_[at].kind == EventKind::Run;
    };
    if (!is_queueing(index) && sights_[index].kind != EventKind::Batch) {
      return {{"queues", sights_[index].queues}, {"inHand", Members()}};
    }
    const size_t next = index + 1;
    if (is_queueing(next)) return {{"queues", json::object()}, {"inHand", Members()}};  // Mid-act.
    Members in_hand;
    for (size_t at = next; is_taking(next); ++at) {
      in_hand.push_back(sights_[at].g);
      if (sights_[at].kind == EventKind::Run) break;
    }
    return {{"queues", sights_[next].queues}, {"inHand", in_hand}};
  }

  Recorder& recorder_;
  std::mutex mutex_;
  std::vector<const runtime::Channel*> channels_;
  std::vector<Sight> sights_;
};

int witness_run(const char* program, const char* page, uint32_t limit) {
  packages::Loader loader(stdlib::open_package);
  types::Package* main = loader.load({program});
  if (main == nullptr) return 1;
  compiler::Compiler compiler({loader.context(), loader.checker(), loader.diagnostics(), main,
                               [&](std::string_view path) { return loader.library(path); }},
                              {stdlib::find_native});
  Recorder recorder(limit);
  Witness witness(recorder);
  vm::MachineOptions options{.arguments = {program}};
  options.scheduler.procs = 1;
  options.scheduler.events = &witness;
  options.at_exit = [&](int code) {
    const History history =
        make_history(recorder.stop(), Ending::of_exit(recorder.machine(), code));
    Output out(std::fopen(page, "w"));
    write_page(history, {.title = program, .files = {{program, ""}}}, out);
    std::cout << witness.after_each_step(history) << '\n';
    return out.flush();
  };
  return vm::run_program(compiler, std::move(options));
}

}  // namespace
}  // namespace minigo::tools::trace

int main(int count, char** words) {
  if (count != 4) return 2;
  return minigo::tools::trace::witness_run(words[1], words[2], std::stoul(words[3]));
}
