#include "tools/test/parallel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "base/os/child_process.h"
#include "base/os/standard_output.h"
#include "tools/program/refusal.h"

namespace minigo::tools {
namespace {

class WorkerPool {
 public:
  explicit WorkerPool(const ParallelWork& work) : work_(work) {}

  int run() {
    for (size_t next = 0;;) {
      while (next < work_.count && running_ < work_.at_once &&
             (code_ == 0 || !work_.stops_at_failure)) {
        start(next++);
      }
      if (running_ == 0) return code_;
      receive();
      print_in_turn();
    }
  }

 private:
  struct Worker {
    base::Child child;  // Its pipe is -1 once it has ended.
    std::string unprinted;
  };

  void start(size_t index) {
    workers_.push_back({base::start_child([&](int pipe) {
      dup2(pipe, STDOUT_FILENO);
      close(pipe);
      for (const Worker& other : workers_) close(other.child.pipe);
      return run_reporting_errors([&] { return work_.task(index); });
    })});
    ++running_;
  }

  void receive() {
    std::vector<pollfd> pipes;
    for (const Worker& worker : workers_) pipes.push_back({worker.child.pipe, POLLIN, 0});
    poll(pipes.data(), pipes.size(), -1);
    for (size_t i = 0; i < pipes.size(); ++i) {
      Worker& worker = workers_[i];
      const auto keep = [&](std::string_view text) { worker.unprinted += text; };
      if (pipes[i].revents == 0 || base::read_some(worker.child.pipe, keep)) continue;
      close(std::exchange(worker.child.pipe, -1));
      const base::ChildStatus status = base::wait_for(worker.child.process);
      code_ =
          std::max(code_, status.signal == 0 ? status.code
                                             : refuse("a package was lost to " + status.text()));
      --running_;
    }
  }

  void print_in_turn() {
    for (; !workers_.empty(); workers_.pop_front()) {
      base::print_now(std::exchange(workers_.front().unprinted, {}));
      if (workers_.front().child.pipe >= 0) return;
    }
  }

  const ParallelWork& work_;
  std::deque<Worker> workers_;  // From the first whose output is not all printed.
  size_t running_ = 0;
  int code_ = 0;
};

}  // namespace

int run_in_parallel(const ParallelWork& work) {
  return work.count == 1 ? work.task(0) : WorkerPool(work).run();
}

}  // namespace minigo::tools
