// A socket that is not one end of a stream: a new one, a listener, or one for UDP.
//
// One that has an address can be exposed: its descriptor is then bound in the kernel too, so that
// it hears from other processes as well as from this one.
#pragma once

#include <sys/types.h>

#include <deque>
#include <memory>
#include <string>

#include "tools/network/stream.h"

namespace minigo::tools::network {

class Socket final : public Endpoint {
 public:
  Socket(int family, int type) : Endpoint(family), type(type) {}

  int family() const { return local.family(); }
  bool is_datagram() const { return type == SOCK_DGRAM; }
  bool takes_input() const { return is_listening || (is_datagram() && is_bound); }
  bool answers_at(const Address& destination) const;

  // Each returns zero or the negative of an error.
  int bind_in_kernel();
  int expose(runtime::M& m);
  bool kernel_has_input() const;

  void push_datagram(runtime::M& m, const Address& sender, const Transfer& transfer);
  int64_t pop_datagram(const Transfer& transfer);

  void close(runtime::M& m) override;
  std::string describe_wait(const runtime::G& g) const override;

  struct Datagram {
    Address sender;
    std::string bytes;
  };

  const int type;
  bool is_bound = false;
  bool is_bound_in_kernel = false;
  bool is_listening = false;
  bool is_connected = false;  // Of one for UDP.
  bool is_ipv6_only = false;
  bool has_automatic_port = false;
  bool has_heard_from_program = false;
  std::pair<dev_t, ino_t> file = {};  // What a Unix socket's path named when it was bound.
  std::deque<std::shared_ptr<StreamEnd>> backlog;
  std::deque<Datagram> datagrams;
};

// What a path names, or zeros.
std::pair<dev_t, ino_t> file_at(std::string_view path);

}  // namespace minigo::tools::network
