// What the runtime knows of a channel, a lock or a wait group, which means more than its fields.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/debug/value.h"
#include "vm/machine/machine.h"

namespace minigo::tools::debug {

struct ChannelState {
  struct Waiter {
    uint64_t goroutine;
    std::optional<Value> sent;
  };

  int64_t length = 0, capacity = 0;
  bool is_closed = false;
  std::vector<Value> buffer;  // The oldest first.
  std::vector<Waiter> sendq, recvq;
};

// `channel` is not nil. Each list is cut off after `most`.
ChannelState state_of_channel(const Value& channel, size_t most);

// Such as "locked by goroutine 2 at main.go:9". Nothing unless it is a lock or a wait group.
std::optional<std::string> describe_sync_object(vm::Machine& machine, const Value& value);

}  // namespace minigo::tools::debug
