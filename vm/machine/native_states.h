// What natives would otherwise keep in C++ globals, so that each run of a program has its own.
// Natives reach it through NativeCall::state.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace minigo::vm {

class NativeStates {
 public:
  using Maker = std::shared_ptr<void> (*)();

  // The address `maker` identifies the state. The function there makes it, on first use.
  void* find_or_make(const Maker* maker) {
    const std::lock_guard lock(mutex_);
    for (const auto& [known, state] : states_) {
      if (known == maker) return state.get();
    }
    return states_.emplace_back(maker, (*maker)()).second.get();
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<const Maker*, std::shared_ptr<void>>> states_;
};

}  // namespace minigo::vm
