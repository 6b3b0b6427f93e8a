#include "tools/network/address_book.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "runtime/sched/random.h"

namespace minigo::tools::network {
namespace {

// Linux gives out the clients' range, so the ports above it are seldom in use.
constexpr uint32_t kFirstClientPort = 32768, kFirstServerPort = 61000;
constexpr uint32_t kClientPorts = kFirstServerPort - kFirstClientPort;
constexpr uint32_t kServerPorts = 65536 - kFirstServerPort;

}  // namespace

AddressBook::AddressBook(uint64_t seed, bool is_sealed)
    : server_ports_(runtime::Random(seed).below(kServerPorts)),
      client_ports_(runtime::Random(seed).below(kClientPorts)),
      is_sealed_(is_sealed) {}

uint16_t AddressBook::next_client_port() {
  return static_cast<uint16_t>(kFirstClientPort + client_ports_++ % kClientPorts);
}

int AddressBook::bind(runtime::M& m, Socket& socket, const Address& wanted) {
  if (socket.is_bound) return -EINVAL;
  if (wanted.is_unix() || wanted.port() != 0) return bind_exactly(m, socket, wanted);
  socket.has_automatic_port = true;
  int result = -EADDRINUSE;
  for (uint32_t tries = 0; tries < kServerPorts && result == -EADDRINUSE; ++tries) {
    const auto port = static_cast<uint16_t>(kFirstServerPort + server_ports_++ % kServerPorts);
    result = bind_exactly(m, socket, wanted.with_port(port));
  }
  if (result == 0) picked_ports_.insert(socket.local.port());
  return result;
}

int AddressBook::bind_exactly(runtime::M& m, Socket& socket, const Address& address) {
  const Address unbound = std::exchange(socket.local, address);
  socket.is_bound = true;
  int result = 0;
  if (address.is_unix() && !address.path().starts_with('\0')) {
    result = socket.bind_in_kernel();  // The file is real, as all files are.
    if (result == 0) socket.file = file_at(address.path());
  } else if (is_taken(socket)) {
    result = -EADDRINUSE;
  } else if (!is_sealed_) {
    result = socket.expose(m);
    if (result == -EADDRNOTAVAIL) result = 0;  // The program has ::1 even if the computer does not.
  }
  if (result == 0) {
    bound_.push_back(&socket);
  } else {
    socket.local = unbound;
    socket.is_bound = false;
  }
  return result;
}

bool AddressBook::is_taken(const Socket& socket) const {
  return std::ranges::any_of(bound_, [&](const Socket* other) {
    return other != &socket && other->type == socket.type && other->takes_input() &&
           (other->answers_at(socket.local) || socket.answers_at(other->local));
  });
}

int AddressBook::listen(runtime::M& m, Socket& socket) {
  if (is_taken(socket)) return -EADDRINUSE;
  socket.is_listening = true;
  return !is_sealed_ && socket.is_bound_in_kernel ? socket.expose(m) : 0;
}

void AddressBook::remove(const Socket& socket) { std::erase(bound_, &socket); }

Socket* AddressBook::find(int type, const Address& destination) const {
  const auto found = std::ranges::find_if(bound_, [&](const Socket* socket) {
    return socket->type == type && socket->takes_input() && socket->answers_at(destination);
  });
  return found != bound_.end() ? *found : nullptr;
}

bool AddressBook::is_private(const Address& destination) const {
  return is_sealed_ && !destination.is_unix() && destination.is_loopback() &&
         picked_ports_.contains(destination.port());
}

void AddressBook::unseal(runtime::M& m) {
  if (!std::exchange(is_sealed_, false)) return;
  for (Socket* socket : bound_) expose(m, *socket);
}

// The program has been told that it has the port. Another job of the same search may hold it, but
// only until the end of one run.
void AddressBook::expose(runtime::M& m, Socket& socket) {
  constexpr int kMostTries = 2000;
  constexpr useconds_t kPauseMicroseconds = 1000;
  if (socket.is_watched()) return;
  int result = socket.expose(m);
  for (int tries = 0; result == -EADDRINUSE && tries < kMostTries; ++tries) {
    usleep(kPauseMicroseconds);
    result = socket.expose(m);
  }
  if (result != 0 && result != -EADDRNOTAVAIL) give_up(m, "bind " + socket.local.text(), -result);
}

bool AddressBook::expects_outsiders() const {
  return std::ranges::any_of(bound_, [](const Socket* socket) {
    return socket->is_watched() && !(socket->has_automatic_port && socket->has_heard_from_program);
  });
}

}  // namespace minigo::tools::network
