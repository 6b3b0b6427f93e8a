// Each thread dispatches through its own copy of the table of handlers, so that a signal can catch
// the interpreter at its very next instruction by pointing every entry at one trap. That is how
// the CPU profile learns a position that lives in machine registers, at no cost while it is off.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>

namespace minigo::vm {

class DispatchTable {
 public:
  static DispatchTable& of_this_thread() {
    static thread_local DispatchTable table;
    return table;
  }

  // Returns the table to dispatch through. The arguments are the same in every call.
  const void* const* load(std::span<const void* const> handlers, const void* trap) {
    if (entries_ == nullptr) {
      entries_ = std::make_unique_for_overwrite<const void*[]>(handlers.size());
      handlers_ = handlers;
      restore();
      trap_.store(trap);
    }
    return entries_.get();
  }

  // Safe in a signal handler on the table's own thread.
  void divert() {
    if (const void* trap = trap_.load()) std::fill_n(entries_.get(), handlers_.size(), trap);
  }
  void restore() { std::ranges::copy(handlers_, entries_.get()); }

 private:
  std::unique_ptr<const void*[]> entries_;
  std::span<const void* const> handlers_;
  std::atomic<const void*> trap_ = nullptr;  // Null until the rest is ready.
};

}  // namespace minigo::vm
