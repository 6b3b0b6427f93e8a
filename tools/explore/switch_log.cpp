#include "tools/explore/switch_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "frontend/packages/test_main.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools {
namespace {

using runtime::EventKind;

constexpr size_t kKeptEntries = 12;

// Without its indentation. Empty if the file cannot be read.
std::string source_line(const std::filesystem::path& file, uint32_t line) {
  std::ifstream stream(file);
  std::string text;
  for (uint32_t i = 0; i < line; ++i) {
    if (!std::getline(stream, text)) return "";
  }
  return text.erase(0, text.find_first_not_of(" \t"));
}

std::string duration_text(int64_t nanoseconds) {
  const auto count = static_cast<double>(nanoseconds);
  if (nanoseconds >= runtime::kSecond) return fmt::format("{:g}s", count / runtime::kSecond);
  return fmt::format("{:g}ms", count / runtime::kMillisecond);
}

}  // namespace

void SwitchLog::record(const runtime::Event& event) {
  if (run_->found_race()) return;
  if (const int64_t total = run_->policy().stalled_for(); total != stalled_for_) {
    entries_.push_back({0, "the clock jumps ahead " + duration_text(total - stalled_for_)});
    stalled_for_ = total;
  }
  if (event.kind == EventKind::Preempt) add(*event.g, "is paused");
  if (event.kind == EventKind::Yield) add(*event.g, "yields");
  if (event.kind == EventKind::End) add(*event.g, "ends");
  if (event.kind == EventKind::Park) note_park(*event.g);
}

// A goroutine parks with WaitReason::None when it has ended the program, or when main has returned.
void SwitchLog::note_park(const runtime::G& g) {
  if (g.wait_reason != runtime::WaitReason::None) {
    add(g, fmt::format("waits [{}]", g.describe_state()));
  } else if (g.id == 1 || !run_->policy().is_after_main()) {
    add(g, g.id == 1 && run_->policy().is_draining() ? "returns from main" : "ends the program");
    if (g.id == 1 && entries_.back().file.empty() && !run_->policy().is_draining()) {
      entries_.pop_back();
    }
  }
}

void SwitchLog::add(const runtime::G& g, std::string what) {
  Entry entry{g.id, std::move(what)};
  const auto call = vm::own_call(program_, static_cast<const vm::Goroutine&>(g));
  if (call && call->file != packages::kTestMainFile) {
    entry.file = call->file;
    entry.line = call->line;
  }
  // A goroutine that was paused and then went on at once made no switch.
  if (!entries_.empty() && entries_.back().goroutine == g.id &&
      entries_.back().what == "is paused") {
    entries_.pop_back();
  }
  entries_.push_back(std::move(entry));
  while (entries_.size() > kKeptEntries) entries_.pop_front();
}

std::string SwitchLog::text() const {
  std::vector<std::string> sentences;
  size_t width = 0;
  for (const Entry& entry : entries_) {
    std::string& sentence = sentences.emplace_back(entry.what);
    if (entry.goroutine != 0) sentence = fmt::format("goroutine {} {}", entry.goroutine, sentence);
    if (entry.file.empty()) continue;
    const std::string file = std::filesystem::path(entry.file).filename();
    sentence += fmt::format(" at {}:{}", file, entry.line);
    width = std::max(width, sentence.size());
  }

  std::string text = entries_.empty() ? "  there were none\n" : "";
  for (size_t i = 0; i < entries_.size(); ++i) {
    const std::string source = source_line(source_folder_ / entries_[i].file, entries_[i].line);
    text += source.empty() ? fmt::format("  {}\n", sentences[i])
                           : fmt::format("  {:{}}   {}\n", sentences[i], width, source);
  }
  if (stalled_for_ == 0) return text;
  return text + fmt::format(
                    "\nIn this run the clock moved on by {} while goroutines could have run, as on "
                    "a stalled machine.\nIf a timeout that only guards against a hang fired, set "
                    "--max-stall below it.\n",
                    duration_text(stalled_for_));
}

}  // namespace minigo::tools
