#include "tools/network/socket_calls.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "vm/machine/machine.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools::network {
namespace {

constexpr int kTypeFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;
constexpr size_t kLargestDatagram = 65507;

// Streams are known to the scheduler by addresses that are the same in every run. If two share one,
// a search only tries more orders than it needs to.
const void* stream_object(size_t number) {
  static constexpr std::array<uint64_t, 1024> kObjects = {};
  return &kObjects[number % kObjects.size()];
}

bool is_on_this_computer(const Address& address) {
  return address.is_unix() || address.is_loopback() || address.is_wildcard();
}

// The address that `socket` has in the eyes of `destination`.
Address source_of(const Socket& socket, const Address& destination) {
  if (socket.local.is_unix() || !socket.local.is_wildcard()) return socket.local;
  return Address::loopback(destination.is_ipv4() ? AF_INET : AF_INET6)
      .with_port(socket.local.port())
      .as_seen_by(socket.family());
}

// The error with which a connect that is in progress has failed already, if any.
int early_error(int fd) {
  pollfd file{fd, POLLOUT, 0};
  int error = 0;
  socklen_t size = sizeof error;
  if (poll(&file, 1, 0) > 0) getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

}  // namespace

Answer SocketCalls::make_socket(const vm::SystemCall& call) {
  const int family = call.flags(0), type = call.flags(1) & ~kTypeFlags, protocol = call.flags(2);
  const bool is_ip = family == AF_INET || family == AF_INET6;
  // Package net tries this first for a listener, and only some computers have it.
  if (is_ip && protocol == IPPROTO_MPTCP) return done(-EPROTONOSUPPORT);
  const bool is_stream = type == SOCK_STREAM && (is_ip || family == AF_UNIX) &&
                         (protocol == 0 || protocol == IPPROTO_TCP);
  const bool is_udp = type == SOCK_DGRAM && is_ip && (protocol == 0 || protocol == IPPROTO_UDP);
  if (!is_stream && !is_udp) return kAskKernel;
  const int fd = ::socket(family, call.flags(1), protocol);
  if (fd < 0) return done(-errno);
  table_.add(fd, std::make_shared<Socket>(family, type));
  return done(fd);
}

Answer SocketCalls::make_socket_pair(runtime::G& g, const vm::SystemCall& call) {
  if (call.flags(0) != AF_UNIX || (call.flags(1) & ~kTypeFlags) != SOCK_STREAM) return kAskKernel;
  int* descriptors = call.pointer<int>(3);
  if (socketpair(AF_UNIX, call.flags(1), call.flags(2), descriptors) != 0) return done(-errno);
  return add_stream(g, StreamKind::Unix, descriptors);
}

Answer SocketCalls::make_pipe(runtime::G& g, int* descriptors, int flags) {
  if ((flags & ~(O_CLOEXEC | O_NONBLOCK)) != 0) return kAskKernel;
  if (pipe2(descriptors, flags) != 0) return done(-errno);
  return add_stream(g, StreamKind::Pipe, descriptors);
}

StreamEnd::Pair SocketCalls::make_stream(runtime::G& g, StreamKind kind) {
  const std::optional<vm::Call> maker =
      vm::own_call(vm::Machine::of(g).program(), vm::goroutine_of(g));
  return StreamEnd::make_pair(kind, faults_, stream_object(stream_count_++),
                              maker ? fmt::format("{}:{}", maker->file, maker->line) : "");
}

Answer SocketCalls::add_stream(runtime::G& g, StreamKind kind, const int* descriptors) {
  const auto [first, second] = make_stream(g, kind);
  table_.add(descriptors[0], first);
  table_.add(descriptors[1], second);
  return done(0);
}

Answer SocketCalls::serve(runtime::G& g, Socket& socket, const vm::SystemCall& call) {
  runtime::M& m = *g.m;
  switch (call.number) {
    case SYS_bind:
      return bind(m, socket, call);
    case SYS_listen:
      return listen(m, socket);
    case SYS_connect:
      return connect(g, socket, call);
    case SYS_accept:
    case SYS_accept4:
      return accept(m, socket, call);
    case SYS_setsockopt:
      return set_option(m, socket, call);
    case SYS_getsockopt:
      return call.flags(2) == SO_ACCEPTCONN ? hand_over(m, socket) : kAskKernel;
    case SYS_getpeername:
      if (!socket.is_connected) return done(-ENOTCONN);
      socket.peer.write(call.pointer(1), call.pointer<socklen_t>(2));
      return done(0);
    default:
      break;
  }
  const std::optional<Transfer> transfer = Transfer::of(call);
  if (!transfer || transfer->needs_kernel() || !socket.is_datagram()) return hand_over(m, socket);
  if (transfer->is_send()) return send_datagram(m, socket, *transfer);
  return socket.datagrams.empty() ? await_outside(m, socket) : done(socket.pop_datagram(*transfer));
}

Answer SocketCalls::hand_over(runtime::M& m, Socket& socket) {
  table_.hand_over(m, socket.fd());
  return kAskKernel;
}

Answer SocketCalls::bind(runtime::M& m, Socket& socket, const vm::SystemCall& call) {
  const auto address = Address::read(socket.family(), call.pointer(1), call.arguments[2]);
  if (!address || !is_on_this_computer(*address) ||
      (address->is_unix() && address->path().empty())) {
    return hand_over(m, socket);
  }
  return done(addresses_.bind(m, socket, *address));
}

Answer SocketCalls::listen(runtime::M& m, Socket& socket) {
  if (socket.is_datagram() || !socket.is_bound) return hand_over(m, socket);
  if (options_.is_seed_picked && !socket.local.is_unix() && !socket.has_automatic_port) {
    has_talked_to_outside_ = true;
  }
  return done(addresses_.listen(m, socket));
}

Answer SocketCalls::connect(runtime::G& g, Socket& socket, const vm::SystemCall& call) {
  runtime::M& m = *g.m;
  const auto address = Address::read(socket.family(), call.pointer(1), call.arguments[2]);
  if (!address || socket.is_listening) return hand_over(m, socket);
  const Address destination = address->as_destination();
  if (socket.is_datagram()) return connect_datagrams(m, socket, destination);
  Socket* listener = addresses_.find(SOCK_STREAM, destination);
  if (listener == nullptr) return connect_outside(m, socket, destination);

  const bool is_unix = destination.is_unix();
  const auto [client, server] = make_stream(g, is_unix ? StreamKind::Unix : StreamKind::Tcp);
  client->local = source_of(socket, destination);
  if (!is_unix && !socket.is_bound) {
    client->local = client->local.with_port(addresses_.next_client_port());
  }
  client->peer = is_unix ? listener->local : destination;
  server->local = client->peer.as_seen_by(listener->family());
  server->peer = client->local.as_seen_by(listener->family());
  table_.replace(socket, client);
  listener->has_heard_from_program = true;
  listener->backlog.push_back(server);
  listener->wake(m, runtime::PollMode::Read);
  return done(0);
}

Answer SocketCalls::connect_datagrams(runtime::M& m, Socket& socket, const Address& destination) {
  if (!destination.is_loopback()) return hand_over(m, socket);
  if (!socket.is_bound) {
    if (const int error = addresses_.bind(m, socket, source_of(socket, destination))) {
      return done(error);
    }
  }
  socket.peer = destination;
  socket.is_connected = true;
  socket.has_heard_from_program = true;  // It is a client, and so waits for no outsider.
  return done(socket.is_watched() ? socket.expose(m) : 0);
}

// A dial that is refused at once has reached nobody, and leaves the run as repeatable as it was. A
// client that retries until its own server is up makes many of those.
Answer SocketCalls::connect_outside(runtime::M& m, Socket& socket, const Address& destination) {
  if (addresses_.is_private(destination)) return done(-ECONNREFUSED);
  // It may be one of this computer's other addresses, at which a listener of ours should answer.
  if (!is_on_this_computer(destination)) addresses_.unseal(m);
  const int fd = socket.fd();
  table_.hand_over(m, fd);
  const int result = ::connect(fd, destination.data(), destination.size()) == 0 ? 0 : errno;
  const int error = result == EINPROGRESS ? early_error(fd) : result;
  if (error != 0) return done(-error);
  has_talked_to_outside_ = true;
  addresses_.unseal(m);
  return done(-result);
}

Answer SocketCalls::accept(runtime::M& m, Socket& listener, const vm::SystemCall& call) {
  if (!listener.is_listening) return done(-EINVAL);
  if (listener.backlog.empty()) return await_outside(m, listener);
  const std::shared_ptr<StreamEnd> end = listener.backlog.front();
  const int flags = call.number == SYS_accept4 ? call.flags(3) : 0;
  int fd = end->kernel_socket;
  if (fd >= 0) {
    fcntl(fd, F_SETFL, (flags & SOCK_NONBLOCK) != 0 ? O_NONBLOCK : 0);
    fcntl(fd, F_SETFD, (flags & SOCK_CLOEXEC) != 0 ? FD_CLOEXEC : 0);
  } else {
    fd = ::socket(listener.family(), SOCK_STREAM | flags, 0);
    if (fd < 0) return done(-errno);
    table_.add(fd, end);
  }
  listener.backlog.pop_front();
  end->peer.write(call.pointer(1), call.pointer<socklen_t>(2));
  return done(fd);
}

// The program itself has nothing for the socket.
Answer SocketCalls::await_outside(runtime::M& m, Socket& socket) {
  if (socket.kernel_has_input()) {
    has_talked_to_outside_ = true;
    return kAskKernel;
  }
  // Only the poller can wait for the program and the kernel at once.
  return socket.is_watched() && socket.is_blocking() ? hand_over(m, socket) : done(-EAGAIN);
}

Answer SocketCalls::send_datagram(runtime::M& m, Socket& socket, const Transfer& transfer) {
  std::optional<Address> address =
      Address::read(socket.family(), transfer.address, transfer.address_size);
  if (transfer.address == nullptr && socket.is_connected) address = socket.peer;
  if (!address || !socket.is_bound || transfer.size() > kLargestDatagram) {
    return hand_over(m, socket);
  }
  const Address destination = address->as_destination();
  if (Socket* receiver = addresses_.find(SOCK_DGRAM, destination)) {
    socket.has_heard_from_program = true;
    receiver->push_datagram(m, source_of(socket, destination), transfer);
    return done(static_cast<int64_t>(transfer.size()));
  }
  addresses_.expose(m, socket);  // So that the answer can come.
  return kAskKernel;
}

// The kernel keeps the options. Those that change who gets a message are left to it altogether.
Answer SocketCalls::set_option(runtime::M& m, Socket& socket, const vm::SystemCall& call) {
  const int level = call.flags(1), name = call.flags(2);
  if (level == IPPROTO_IPV6 && name == IPV6_V6ONLY) {
    if (const int* value = call.pointer<int>(3)) socket.is_ipv6_only = *value != 0;
    return kAskKernel;
  }
  const bool is_plain = level == SOL_SOCKET ? name != SO_REUSEPORT && name != SO_BINDTODEVICE &&
                                                  name != SO_RCVTIMEO && name != SO_PASSCRED &&
                                                  !(socket.is_datagram() && name == SO_REUSEADDR)
                                            : !socket.is_datagram();
  return is_plain ? kAskKernel : hand_over(m, socket);
}

}  // namespace minigo::tools::network
