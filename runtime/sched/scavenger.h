// What sysmon does for the heap between collections: it sweeps, gives the system the free pages
// that are not needed, and asks for a collection if there has been none for two minutes.
#pragma once

#include <cstdint>

namespace minigo::runtime {

class Scheduler;

class Scavenger {
 public:
  explicit Scavenger(Scheduler& scheduler) : scheduler_(scheduler) {}

  // Works for up to a millisecond. Returns whether there is more to do at once.
  bool work(int64_t now);
  // For sysmon, which is about to sleep because no P is running.
  int64_t time_until_work(int64_t now) const;

 private:
  bool sweep_or_release();
  void request_collection();

  Scheduler& scheduler_;
  uint64_t collections_ = 0;  // That it has noticed.
  int64_t collection_due_ = 0;
  int64_t next_decay_ = 0;  // Zero once the heap's recent peak no longer counts.
  bool is_sweeping_ = false;
  bool has_surplus_ = false;
};

}  // namespace minigo::runtime
