// What is left of a run when it has ended.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "tools/trace/identity.h"
#include "tools/trace/record.h"

namespace minigo::tools::trace {

struct Recording {
  // In order. The last is a ProgramEnd.
  std::deque<Record> records;
  // If events were dropped, this many at the front stand for them: see opening.h.
  size_t opening_size = 0;
  // What the dropped events told of the goroutines that those mention.
  std::vector<std::pair<uint64_t, Identity>> identities;
  std::deque<Object> objects;  // What the records point to.
  std::array<uint64_t, kEventKinds> dropped = {};
  bool is_seeded = false;
};

}  // namespace minigo::tools::trace
