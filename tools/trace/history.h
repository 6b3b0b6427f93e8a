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

#include "tools/trace/ending.h"
#include "tools/trace/recording.h"
#include "tools/trace/replay.h"
#include "tools/trace/sentences.h"

namespace minigo::tools::trace {

struct Event {
  int64_t time = 0;   // Nanoseconds, never less than the event's before.
  int64_t value = 0;  // For a change of the collector's phase, the Phase that follows.
  // Indices into the history's tables. Zero is none.
  uint32_t g = 0, other = 0;
  uint32_t object = 0, site = 0;
  uint32_t payload = 0, taken = 0;  // What a sender gave up, and what left a buffer.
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

struct GoroutineName {
  uint64_t id = 0;
  std::string_view function;
  bool is_own = false;  // And not the library's.
};

struct ObjectName {
  std::string name;
  bool is_own = false;
};

struct History {
  // The last tells how the program ended.
  std::vector<Event> events;
  // If events were dropped, this many at the front are one act, which sets up the machine.
  size_t opening_size = 0;

  std::vector<Site> sites = {{}};
  std::vector<GoroutineName> goroutines;   // In the order of their ids.
  std::vector<ObjectName> objects = {{}};  // Channels, locks and timers. The names all differ.
  std::vector<std::string> payloads = {std::string(kUnknownPayload)};
  bool is_seeded = false;
  std::string dropped;  // Says what was left out, if anything was.
  Ending ending;
};

// The program must outlive the history.
History make_history(Recording recording, Ending ending);

}  // namespace minigo::tools::trace
