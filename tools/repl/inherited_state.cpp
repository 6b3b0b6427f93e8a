#include "tools/repl/inherited_state.h"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <string>

namespace minigo::tools::repl {
namespace {

std::vector<int> descriptors_that_outlast_exec() {
  std::vector<int> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    const int descriptor = std::stoi(entry.path().filename());
    if (fcntl(descriptor, F_GETFD) == 0) found.push_back(descriptor);
  }
  return found;
}

bool is_signal_ignored(int number) {
  struct sigaction present = {};
  sigaction(number, nullptr, &present);
  return present.sa_handler == SIG_IGN;
}

}  // namespace

InheritedState::InheritedState() : descriptors_(descriptors_that_outlast_exec()) {
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
    getrlimit(resource, &limits_[resource]);
  }
  for (int number = 1; number < NSIG; ++number) ignores_signal_[number] = is_signal_ignored(number);
}

void InheritedState::restore_for_exec() const {
  for (const int descriptor : descriptors_that_outlast_exec()) {
    if (std::ranges::count(descriptors_, descriptor) == 0) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
    setrlimit(resource, &limits_[resource]);
  }
  for (int number = 1; number < NSIG; ++number) {
    if (is_signal_ignored(number) == ignores_signal_[number]) continue;
    std::signal(number, ignores_signal_[number] ? SIG_IGN : SIG_DFL);
  }
}

}  // namespace minigo::tools::repl
