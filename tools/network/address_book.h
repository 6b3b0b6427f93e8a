// Which simulated socket is at which address, and whether other processes can reach them.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "tools/network/socket.h"

namespace minigo::tools::network {

class AddressBook {
 public:
  AddressBook(uint64_t seed, bool is_sealed);

  // Picks a port if `wanted` has none. Returns zero or the negative of an error.
  int bind(runtime::M& m, Socket& socket, const Address& wanted);
  int listen(runtime::M& m, Socket& socket);
  void remove(const Socket& socket);

  Socket* find(int type, const Address& destination) const;
  uint16_t next_client_port();
  // Whether only this program can know of the port, so that no other process is meant by it.
  bool is_private(const Address& destination) const;

  // From now on other processes can reach every socket.
  void unseal(runtime::M& m);
  void expose(runtime::M& m, Socket& socket);
  // Whether a socket looks as if it is there for other processes.
  bool expects_outsiders() const;

 private:
  int bind_exactly(runtime::M& m, Socket& socket, const Address& address);
  bool is_taken(const Socket& socket) const;

  std::vector<Socket*> bound_;
  std::set<uint16_t> picked_ports_;
  uint32_t server_ports_, client_ports_;  // How far each range has been used.
  bool is_sealed_;
};

}  // namespace minigo::tools::network
