// The system calls that make sockets and pipes and join them up. One that turns out to concern
// another process hands its socket to the kernel.
#pragma once

#include <cstdint>

#include "tools/network/descriptor_table.h"
#include "vm/machine/network.h"

namespace minigo::tools::network {

using Answer = vm::Network::Answer;

inline constexpr Answer kAskKernel;
constexpr Answer done(int64_t result) { return {Answer::Kind::Done, result}; }

class SocketCalls {
 public:
  SocketCalls(const NetworkOptions& options, DescriptorTable& table, AddressBook& addresses,
              FaultInjector& faults)
      : options_(options), table_(table), addresses_(addresses), faults_(faults) {}

  Answer make_socket(const vm::SystemCall& call);
  Answer make_socket_pair(runtime::G& g, const vm::SystemCall& call);
  Answer make_pipe(runtime::G& g, int* descriptors, int flags);

  // Any call on a socket that is not one end of a stream. -EAGAIN means that it must wait.
  Answer serve(runtime::G& g, Socket& socket, const vm::SystemCall& call);

  // Whether the program has talked to another process through a socket.
  bool has_talked_to_outside() const { return has_talked_to_outside_; }

 private:
  Answer bind(runtime::M& m, Socket& socket, const vm::SystemCall& call);
  Answer listen(runtime::M& m, Socket& socket);
  Answer connect(runtime::G& g, Socket& socket, const vm::SystemCall& call);
  Answer connect_datagrams(runtime::M& m, Socket& socket, const Address& destination);
  Answer connect_outside(runtime::M& m, Socket& socket, const Address& destination);
  Answer accept(runtime::M& m, Socket& listener, const vm::SystemCall& call);
  Answer send_datagram(runtime::M& m, Socket& socket, const Transfer& transfer);
  Answer await_outside(runtime::M& m, Socket& socket);
  Answer set_option(runtime::M& m, Socket& socket, const vm::SystemCall& call);
  Answer hand_over(runtime::M& m, Socket& socket);
  StreamEnd::Pair make_stream(runtime::G& g, StreamKind kind);
  Answer add_stream(runtime::G& g, StreamKind kind, const int* descriptors);

  const NetworkOptions& options_;
  DescriptorTable& table_;
  AddressBook& addresses_;
  FaultInjector& faults_;
  size_t stream_count_ = 0;
  bool has_talked_to_outside_ = false;
};

}  // namespace minigo::tools::network
