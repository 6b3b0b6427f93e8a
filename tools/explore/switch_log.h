// Remembers every preemption and stall of a seeded run, and where the last few goroutines stopped.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <list>
#include <string>
#include <string_view>

#include "runtime/events/event.h"
#include "tools/seeded/seeded_run.h"

namespace minigo::tools {

// Such as "250ms".
std::string duration_text(int64_t nanoseconds);

class SwitchLog final : public runtime::EventSink {
 public:
  // Relative names of source files start from `source_folder`.
  SwitchLog(bytecode::Program& program, std::filesystem::path source_folder)
      : program_(program), source_folder_(std::move(source_folder)) {}

  // After the run's first race, if there is one, it notes only preemptions and stalls.
  void follow(const SeededRun& run) { run_ = &run; }

  void record(const runtime::Event& event) override;

  // One line for each switch, oldest first, and a note if the clock was stalled.
  std::string text() const;

 private:
  struct Entry {
    uint64_t goroutine = 0;  // Zero for the clock.
    std::string what;
    bool is_forced = false;  // By the schedule.
    bool follows_gap = false;
    std::string_view file;  // Empty if there is no line of the program's own to show.
    uint32_t line = 0;
    uint64_t times = 1;  // In a row.
  };

  void add(const runtime::G& g, std::string what, bool is_forced = false);
  void note_park(const runtime::G& g);

  bytecode::Program& program_;
  const std::filesystem::path source_folder_;
  const SeededRun* run_ = nullptr;
  std::list<Entry> entries_;
  std::deque<std::list<Entry>::iterator> unforced_;
  int64_t stalled_for_ = 0;
};

}  // namespace minigo::tools
