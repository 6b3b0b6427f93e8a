#include "tools/network/socket.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace minigo::tools::network {

std::pair<dev_t, ino_t> file_at(std::string_view path) {
  struct stat status = {};
  stat(std::string(path).c_str(), &status);
  return {status.st_dev, status.st_ino};
}

bool Socket::answers_at(const Address& destination) const {
  if (local.is_unix() != destination.is_unix()) return false;
  if (local.is_unix()) {
    const std::string_view path = destination.path();
    return file.second == 0 ? path == local.path() : file_at(path) == file;
  }
  if (local.port() != destination.port()) return false;
  if (!local.is_wildcard()) return local.has_same_host(destination);
  const bool is_dual_stack = !local.is_ipv4() && !is_ipv6_only;
  return (destination.is_loopback() || destination.is_wildcard()) &&
         (is_dual_stack || local.is_ipv4() == destination.is_ipv4());
}

int Socket::bind_in_kernel() {
  if (!is_bound || is_bound_in_kernel) return 0;
  if (::bind(fd(), local.data(), local.size()) != 0) return -errno;
  is_bound_in_kernel = true;
  return 0;
}

int Socket::expose(runtime::M& m) {
  if (const int error = bind_in_kernel()) return error;
  if (is_listening && ::listen(fd(), SOMAXCONN) != 0) return -errno;
  if (is_connected && ::connect(fd(), peer.data(), peer.size()) != 0) return -errno;
  if (takes_input()) watch(m);
  return 0;
}

bool Socket::kernel_has_input() const {
  pollfd wanted{fd(), POLLIN, 0};
  return is_watched() && poll(&wanted, 1, 0) > 0;
}

void Socket::push_datagram(runtime::M& m, const Address& sender, const Transfer& transfer) {
  constexpr size_t kMostQueued = 1024;  // UDP drops what has no room.
  const bool is_stranger =
      is_connected && !(peer.has_same_host(sender) && peer.port() == sender.port());
  if (is_stranger || datagrams.size() == kMostQueued) return;
  has_heard_from_program = true;
  datagrams.push_back({sender.as_seen_by(family()), {}});
  transfer.append_to(datagrams.back().bytes, transfer.size());
  wake(m, runtime::PollMode::Read);
}

int64_t Socket::pop_datagram(const Transfer& transfer) {
  if (datagrams.empty()) return -EAGAIN;
  const Datagram& first = datagrams.front();
  const size_t count = transfer.fill_from(first.bytes);
  first.sender.write(transfer.address, transfer.sender_size);
  if (transfer.header != nullptr) {
    transfer.header->msg_controllen = 0;
    transfer.header->msg_flags = count < first.bytes.size() ? MSG_TRUNC : 0;
  }
  if ((transfer.flags & MSG_PEEK) == 0) datagrams.pop_front();
  return static_cast<int64_t>(count);
}

void Socket::close(runtime::M& m) {
  for (const auto& unaccepted : std::exchange(backlog, {})) {
    if (unaccepted->kernel_socket >= 0) ::close(unaccepted->kernel_socket);
    unaccepted->abort(m);
  }
  wake(m, runtime::PollMode::Read);
}

std::string Socket::describe_wait(const runtime::G&) const {
  return fmt::format("{} {}{}", is_datagram() ? "for a datagram at" : "to accept a connection at",
                     local.text(),
                     has_heard_from_program || is_watched()
                         ? ""
                         : "\n      nothing in this program has used that address, and a search "
                           "lets no other process in");
}

}  // namespace minigo::tools::network
