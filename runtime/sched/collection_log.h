// The most recent collections, for runtime.MemStats and GODEBUG=gctrace=1.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>

#include "runtime/gc/collection.h"

namespace minigo::runtime {

// Times are in nanoseconds.
struct CollectionRecord {
  int64_t pauses() const { return first_pause + later_pauses; }

  uint64_t number = 0;         // From 1.
  int64_t start = 0, end = 0;  // Since the program began.
  int64_t unix_end = 0;
  int64_t first_pause = 0, later_pauses = 0;
  std::array<int64_t, 3> marking = {};  // Beside the program, by MarkRole.
  CollectionSizes sizes;
  int procs = 1;
  bool is_forced = false;
};

class CollectionLog {
 public:
  static constexpr size_t kCapacity = 256;

  struct Totals {
    uint64_t forced = 0;
    int64_t pauses = 0;
    int64_t processor_time = 0;  // A pause takes that of every P.
  };

  // Gives it its number.
  void add(CollectionRecord& record);
  // The line that Go prints for the record that was added last, without its newline.
  std::string trace_line(const CollectionRecord& record) const;

  uint64_t count() const { return count_.load(); }
  Totals totals() const;
  std::deque<CollectionRecord> recent() const;

 private:
  std::atomic<uint64_t> count_ = 0;
  mutable std::mutex mutex_;  // Guards the fields below.
  Totals totals_;
  std::deque<CollectionRecord> recent_;
};

}  // namespace minigo::runtime
