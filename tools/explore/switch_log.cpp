#include "tools/explore/switch_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "frontend/packages/test_main.h"
#include "tools/seeded/site.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools {
namespace {

using runtime::EventKind;

constexpr size_t kMostUnforced = 10;

}  // namespace

std::string duration_text(int64_t nanoseconds) {
  const auto count = static_cast<double>(nanoseconds);
  if (nanoseconds >= runtime::kSecond) return fmt::format("{:g}s", count / runtime::kSecond);
  return fmt::format("{:g}ms", count / runtime::kMillisecond);
}

void SwitchLog::record(const runtime::Event& event) {
  const SeededPolicy& policy = run_->policy();
  if (const int64_t total = policy.counts().stalled_for; total != stalled_for_) {
    entries_.push_back({0, "the clock jumps ahead " + duration_text(total - stalled_for_), true});
    stalled_for_ = total;
  }
  if (event.kind == EventKind::Preempt && policy.is_preempting()) {
    add(*event.g, "is preempted", true);
  }
  if (run_->found_race()) return;
  if (event.kind == EventKind::Preempt && policy.waits_in_spin(*event.g)) add(*event.g, "spins");
  if (event.kind == EventKind::Yield) add(*event.g, "yields");
  if (event.kind == EventKind::End) add(*event.g, "ends");
  if (event.kind == EventKind::Park) note_park(*event.g);
}

// A goroutine parks with WaitReason::None when it has ended the program, or when main has returned.
void SwitchLog::note_park(const runtime::G& g) {
  const SeededPolicy& policy = run_->policy();
  if (g.wait_reason != runtime::WaitReason::None) {
    add(g, fmt::format("waits [{}]", g.describe_state()));
  } else if (g.id == 1 && policy.is_draining()) {
    add(g, "returns from main");
  } else if (g.id == 1 ? !policy.main_has_returned() : !policy.is_after_main()) {
    add(g, "ends the program");
  }
}

void SwitchLog::add(const runtime::G& g, std::string what, bool is_forced) {
  Entry entry{g.id, std::move(what), is_forced};
  const auto call = vm::own_call(program_, static_cast<const vm::Goroutine&>(g));
  if (call && call->file != packages::kTestMainFile) {
    entry.file = call->file;
    entry.line = call->line;
  }
  // A loop that goes round for ever would otherwise push out all that led to it.
  if (!is_forced && !entries_.empty()) {
    Entry& last = entries_.back();
    if (last.goroutine == g.id && last.what == entry.what && last.line == entry.line) {
      ++last.times;
      return;
    }
  }
  entries_.push_back(std::move(entry));
  if (!is_forced) unforced_.push_back(std::prev(entries_.end()));
  if (unforced_.size() <= kMostUnforced) return;
  entries_.erase(unforced_.front())->follows_gap = true;
  unforced_.pop_front();
}

std::string SwitchLog::text() const {
  std::vector<std::string> sentences;
  size_t width = 0;
  for (const Entry& entry : entries_) {
    std::string& sentence = sentences.emplace_back(entry.what);
    if (entry.goroutine != 0) sentence = fmt::format("goroutine {} {}", entry.goroutine, sentence);
    sentence.insert(0, entry.is_forced ? "* " : "  ");
    if (entry.times > 1) sentence += fmt::format(" {} times", entry.times);
    if (entry.file.empty()) continue;
    const std::string file = std::filesystem::path(entry.file).filename();
    sentence += fmt::format(" at {}:{}", file, entry.line);
    width = std::max(width, sentence.size());
  }

  std::string text = entries_.empty() ? "  there were no switches\n" : "";
  SourceLines lines;
  auto sentence = sentences.begin();
  for (const Entry& entry : entries_) {
    if (entry.follows_gap) text += "  ...\n";
    const std::string_view source = lines.at(source_folder_ / entry.file, entry.line);
    text +=
        source.empty() ? *sentence + '\n' : fmt::format("{:{}}   {}\n", *sentence, width, source);
    ++sentence;
  }
  if (stalled_for_ == 0) return text;
  return text + fmt::format(
                    "\nIn this run the clock moved on by {} while goroutines could have run, as on "
                    "a stalled machine.\nIf a timeout that only guards against a hang fired, set "
                    "--max-stall below it.\n",
                    duration_text(stalled_for_));
}

}  // namespace minigo::tools
