// One view of the eight system calls that send or receive bytes.
#pragma once

#include <sys/socket.h>
#include <sys/uio.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/poll/poller.h"
#include "vm/machine/network.h"

namespace minigo::tools::network {

struct Transfer {
  // Nothing if the call is of another kind.
  static std::optional<Transfer> of(const vm::SystemCall& call);

  bool is_send() const { return mode == runtime::PollMode::Write; }
  // Whether it asks for more than the simulation has, such as urgent data or passing descriptors.
  bool needs_kernel() const;
  bool passes_control_data() const { return is_send() && header && header->msg_controllen != 0; }

  size_t size() const;
  void skip(size_t count);  // Leaves out that many bytes at the start.
  void append_to(std::string& bytes, size_t count) const;
  size_t fill_from(std::string_view bytes) const;  // Returns how many fit.

  runtime::PollMode mode = runtime::PollMode::Read;
  std::vector<iovec> pieces = {};
  int flags = 0;
  void* address = nullptr;  // Where to send, or the place for who sent.
  socklen_t address_size = 0;
  socklen_t* sender_size = nullptr;
  msghdr* header = nullptr;
};

}  // namespace minigo::tools::network
