// Keeps GOMAXPROCS in step with the CPUs and the control group's limit, until the program sets it.
//
// Sysmon looks once a second. It has no P and so cannot stop the world, and leaves the change to
// the next M that looks for work.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace minigo::runtime {

struct M;
class Scheduler;

class ProcsUpdater {
 public:
  explicit ProcsUpdater(Scheduler& scheduler) : scheduler_(scheduler) {}

  // For sysmon.
  void look_if_due(int64_t now);

  // For an M that has a P and no G. It may have no P afterwards.
  bool has_update() const { return wanted_.load(std::memory_order_relaxed) != 0; }
  void apply(M& m);

  // For runtime.GOMAXPROCS and runtime.SetDefaultGOMAXPROCS.
  void suspend() { last_request_ = Request::Suspend; }
  void resume(M& m);

 private:
  enum class Request : uint8_t { None, Suspend, Resume };

  bool is_active() const;

  Scheduler& scheduler_;
  std::atomic<Request> last_request_ = Request::None;
  std::atomic<int> wanted_ = 0;
  std::optional<int64_t> last_look_;
};

}  // namespace minigo::runtime
