#include "tools/network/handover.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

namespace minigo::tools::network {
namespace {

using Pair = std::array<int, 2>;

int dial(const Address& address) {
  const int client = socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connect(client, address.data(), address.size()) == 0) return client;
  close(client);
  return -1;
}

Pair tcp_pair() {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const Address any_port = Address::loopback(AF_INET);
  sockaddr_in bound = {};
  socklen_t size = sizeof bound;
  Pair pair{-1, -1};
  if (bind(listener, any_port.data(), any_port.size()) == 0 && listen(listener, 1) == 0 &&
      getsockname(listener, reinterpret_cast<sockaddr*>(&bound), &size) == 0) {
    pair[0] = dial(any_port.with_port(ntohs(bound.sin_port)));
    if (pair[0] >= 0) pair[1] = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
  }
  close(listener);
  const int on = 1;  // As package net sets it.
  for (const int fd : pair) setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return pair;
}

// The first stands for `end`.
Pair real_pair(const StreamEnd& end) {
  Pair pair{-1, -1};
  if (end.kind() == StreamKind::Tcp) return tcp_pair();
  if (end.kind() == StreamKind::Unix) {
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair.data());
  } else if (pipe2(pair.data(), O_CLOEXEC) == 0 && !end.is_pipe_reader()) {
    std::swap(pair[0], pair[1]);
  }
  return pair;
}

// Sends through `fd` what `receiver` has not read.
void send_again(runtime::M& m, int fd, const StreamEnd* receiver) {
  if (receiver == nullptr) return;
  fcntl(fd, F_SETFL, O_NONBLOCK);
  for (std::string_view rest = receiver->unread(); !rest.empty();) {
    const ssize_t count = write(fd, rest.data(), rest.size());
    if (count <= 0) return give_up(m, "pass on the unread bytes of a connection", errno);
    rest.remove_prefix(static_cast<size_t>(count));
  }
}

// Puts `fd` in the place of each descriptor of `end`, which is null if it has been closed.
void replace(runtime::M& m, StreamEnd* end, int fd) {
  if (end != nullptr) {
    if (end->has_stopped_sending()) shutdown(fd, SHUT_WR);
    if (end->descriptors.empty()) {
      end->kernel_socket = fd;
      return;
    }
    fcntl(fd, F_SETFL, fcntl(end->fd(), F_GETFL));
    for (const Endpoint::Descriptor& each : end->descriptors) {
      dup3(fd, each.fd, (fcntl(each.fd, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0);
    }
    end->watch(m);
  }
  close(fd);
}

}  // namespace

void hand_to_kernel(runtime::M& m, StreamEnd& end) {
  const std::shared_ptr<StreamEnd> other = end.other();
  const Pair pair = real_pair(end);
  if (pair[1] < 0) return give_up(m, "make a connection", errno);
  send_again(m, pair[0], other.get());
  send_again(m, pair[1], &end);
  if (end.has_been_reset()) {
    const linger at_once{1, 0};
    setsockopt(pair[1], SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  }
  replace(m, other.get(), pair[1]);
  replace(m, &end, pair[0]);
}

void hand_to_kernel(runtime::M& m, Socket& socket) {
  const Address address = socket.local.as_destination();
  for (const auto& unaccepted : std::exchange(socket.backlog, {})) {
    const int client = unaccepted->kernel_socket < 0 ? dial(address) : -1;
    if (client < 0) return give_up(m, "pass on a connection to " + address.text(), ENOTSUP);
    send_again(m, client, unaccepted.get());
    replace(m, unaccepted->other().get(), client);
  }
  for (const Socket::Datagram& datagram : std::exchange(socket.datagrams, {})) {
    const int sender = ::socket(address.family(), SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sendto(sender, datagram.bytes.data(), datagram.bytes.size(), 0, address.data(), address.size());
    close(sender);
  }
  socket.watch(m);
}

}  // namespace minigo::tools::network
