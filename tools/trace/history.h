// A recording prepared for output: each event has its sentence, and everything has a name.
//
// Events that are one act, such as a steal of three goroutines, are brought together. The first
// tells of them all, and the others are silent. Nothing here holds an address, so under a seed the
// history is the same in every run.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/recorder.h"
#include "tools/trace/replay.h"
#include "tools/trace/sentences.h"

namespace minigo::tools::trace {

struct Event {
  int64_t time = 0;  // Nanoseconds, never less than the event's before.
  int64_t value = 0;
  const std::string* payload = nullptr;
  uint32_t g = 0, other = 0;
  uint32_t object = 0, site = 0;  // Indices into the history's tables. Zero is none.
  int32_t m = 0;
  int16_t p = 0;
  EventKind kind = {};
  Sentence sentence = Sentence::Silent;
  Place place = Place::NotCreated;  // Where `g` goes. NotCreated if it stays where it is.
};

struct Site {
  std::string_view file;
  uint32_t line = 0;
  std::string label;  // "main.go:12"
};

struct History {
  std::vector<Event> events;
  std::vector<Site> sites = {{}};
  std::vector<std::string> objects = {
      {}};  // The names of channels, locks and timers, all distinct.
  std::vector<std::string_view> functions;  // What each goroutine runs, by its id.
  int64_t end_time = 0;
  bool is_seeded = false;
  std::string dropped;  // Says what was left out, if anything was.
  std::string ending;   // Says how the program ended.
};

// The recorder and the program must outlive the history.
History make_history(const Recording& recording, std::string ending);

}  // namespace minigo::tools::trace
