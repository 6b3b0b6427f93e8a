// The address of a socket, in the kernel's layout: IPv4, IPv6 or a Unix path.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minigo::tools::network {

class Address {
 public:
  // Nothing if it is not a whole address of that family.
  static std::optional<Address> read(int family, const void* data, size_t size);
  static Address loopback(int family);  // With port zero. For Unix, the address with no name.
  static Address wildcard(int family);

  // As getsockname: `*size` says how much room there is, and then how much is needed.
  void write(void* data, socklen_t* size) const;
  const sockaddr* data() const { return reinterpret_cast<const sockaddr*>(&storage_); }
  socklen_t size() const { return size_; }

  int family() const { return storage_.ipv4.sin_family; }
  bool is_unix() const { return family() == AF_UNIX; }
  std::string_view path() const;  // An abstract one starts with a zero byte.
  std::string text() const;

  // The rest are for IP. An IPv6 socket sees an IPv4 address as ::ffff:a.b.c.d.
  uint16_t port() const { return ntohs(storage_.ipv4.sin_port); }
  Address with_port(uint16_t port) const;
  Address as_seen_by(int family) const;
  bool is_ipv4() const;
  bool is_wildcard() const;
  bool is_loopback() const;
  bool has_same_host(const Address& other) const;
  // Where a dial of this goes, since the wildcard stands for this computer.
  Address as_destination() const;

 private:
  Address(int family, socklen_t size);

  union {
    sockaddr_un local;
    sockaddr_in ipv4;
    sockaddr_in6 ipv6;
  } storage_ = {};
  socklen_t size_ = 0;
};

}  // namespace minigo::tools::network
