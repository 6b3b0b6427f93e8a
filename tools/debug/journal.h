// The results of a run's system calls, in order. One process makes each call and records it. Any
// other that passes the same point reads the record in its place, so no effect happens twice.
//
// It is a temporary file that they all share. Each process has its own position in it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/os/system_calls.h"
#include "tools/debug/messages.h"

namespace minigo::tools::debug {

class Journal {
 public:
  using Perform = std::function<int64_t()>;

  Journal();  // Throws std::system_error if there can be no file.

  int descriptor() const { return file_; }
  // False if the run did something that has no record, or if the file could not take it all.
  bool is_complete() const { return is_complete_; }

  int64_t record(Tick now, const base::SystemCall& call, const Perform& perform);
  // Throws Error if the run recorded another call here.
  int64_t replay(Tick now, const base::SystemCall& call, const Perform& perform);

  // Lets the others read all that has been recorded.
  void flush();

 private:
  bool concerns_own_memory(const base::SystemCall& call);
  void note_epoll_data(const base::SystemCall& call);

  void append(std::span<const std::byte> bytes);
  void take(std::span<std::byte> bytes);
  template <typename Plain>
  void append_value(const Plain& value) {
    append(std::as_bytes(std::span(&value, 1)));
  }
  template <typename Plain>
  Plain take_value() {
    Plain value{};
    take(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  int file_;
  uint64_t position_ = 0;  // Just after `unwritten_`, or after `read_ahead_`.
  std::string unwritten_, read_ahead_;
  size_t taken_ = 0;  // Of `read_ahead_`.
  bool is_complete_ = true;

  // What epoll hands back is an address from malloc, which differs between the processes. So it is
  // recorded as its place in the order in which they were first given.
  std::vector<uint64_t> epoll_data_;
  std::unordered_map<uint64_t, uint64_t> epoll_places_;
};

}  // namespace minigo::tools::debug
