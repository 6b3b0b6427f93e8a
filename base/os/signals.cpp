#include "base/os/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace minigo::base {
namespace {

void unblock_in_this_thread(int number) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, number);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
}

}  // namespace

void die_of_signal(int number) {
  std::signal(number, SIG_DFL);
  unblock_in_this_thread(number);
  std::raise(number);
  _exit(2);  // The first process of a container cannot die of a signal.
}

void ensure_deliverable(int number) {
  static std::array<std::atomic<bool>, NSIG> has_thread;
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  if (sigismember(&blocked, number) != 1 || has_thread[number].exchange(true)) return;
  const auto take_signal = [](void* argument) -> void* {
    unblock_in_this_thread(static_cast<int>(reinterpret_cast<intptr_t>(argument)));
    for (;;) pause();
  };
  pthread_t thread;
  if (pthread_create(&thread, nullptr, take_signal, reinterpret_cast<void*>(intptr_t{number})) == 0)
    pthread_detach(thread);
}

}  // namespace minigo::base
