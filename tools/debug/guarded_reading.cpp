#include "tools/debug/guarded_reading.h"

#include <csetjmp>
#include <csignal>
#include <utility>

namespace minigo::tools::debug {
namespace {

// Takes faults over from the VM for as long as it lives.
class FaultLanding {
 public:
  FaultLanding() : outer_(std::exchange(innermost_, this)) {
    struct sigaction action = {};
    action.sa_handler = [](int) { siglongjmp(innermost_->place, 1); };
    action.sa_flags = SA_NODEFER;
    sigaction(SIGSEGV, &action, &before_);
  }
  ~FaultLanding() {
    sigaction(SIGSEGV, &before_, nullptr);
    innermost_ = outer_;
  }
  FaultLanding(const FaultLanding&) = delete;
  FaultLanding& operator=(const FaultLanding&) = delete;

  sigjmp_buf place;

 private:
  static inline FaultLanding* innermost_ = nullptr;

  FaultLanding* const outer_;
  struct sigaction before_ = {};
};

}  // namespace

bool try_reading(const std::function<void()>& read) {
  FaultLanding landing;
  if (sigsetjmp(landing.place, 0) != 0) return false;
  read();
  return true;
}

}  // namespace minigo::tools::debug
