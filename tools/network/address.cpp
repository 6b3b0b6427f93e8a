#include "tools/network/address.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace minigo::tools::network {
namespace {

constexpr socklen_t kPathOffset = offsetof(sockaddr_un, sun_path);

socklen_t least_size(int family) {
  if (family == AF_UNIX) return kPathOffset;
  return family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
}

}  // namespace

Address::Address(int family, socklen_t size) : size_(size) {
  storage_.local.sun_family = static_cast<sa_family_t>(family);
}

std::optional<Address> Address::read(int family, const void* data, size_t size) {
  if (data == nullptr || size < least_size(family) || size > sizeof storage_) return std::nullopt;
  Address address(family, static_cast<socklen_t>(size));
  std::memcpy(&address.storage_, data, size);
  return address.family() == family ? std::optional(address) : std::nullopt;
}

Address Address::wildcard(int family) { return {family, least_size(family)}; }

Address Address::loopback(int family) {
  Address address = wildcard(family);
  if (family == AF_INET) address.storage_.ipv4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (family == AF_INET6) address.storage_.ipv6.sin6_addr = in6addr_loopback;
  return address;
}

void Address::write(void* data, socklen_t* size) const {
  if (data == nullptr || size == nullptr) return;
  std::memcpy(data, &storage_, std::min(*size, size_));
  *size = size_;
}

std::string_view Address::path() const {
  const std::string_view whole(storage_.local.sun_path, size_ - kPathOffset);
  return whole.starts_with('\0') ? whole : whole.substr(0, whole.find('\0'));
}

std::string Address::text() const {
  if (is_unix()) return fmt::format("{:?}", path());
  char host[INET6_ADDRSTRLEN] = "";
  if (is_ipv4()) {
    const Address plain = as_seen_by(AF_INET);
    inet_ntop(AF_INET, &plain.storage_.ipv4.sin_addr, host, sizeof host);
    return fmt::format("{}:{}", host, port());
  }
  inet_ntop(AF_INET6, &storage_.ipv6.sin6_addr, host, sizeof host);
  return fmt::format("[{}]:{}", host, port());
}

Address Address::with_port(uint16_t port) const {
  Address address = *this;
  address.storage_.ipv4.sin_port = htons(port);  // IPv6 has it in the same place.
  return address;
}

Address Address::as_seen_by(int wanted) const {
  if (wanted == family()) return *this;
  Address address = wildcard(wanted).with_port(port());
  if (wanted == AF_INET) {
    address.storage_.ipv4.sin_addr.s_addr = storage_.ipv6.sin6_addr.s6_addr32[3];
  } else {
    address.storage_.ipv6.sin6_addr.s6_addr32[2] = htonl(0xffff);
    address.storage_.ipv6.sin6_addr.s6_addr32[3] = storage_.ipv4.sin_addr.s_addr;
  }
  return address;
}

bool Address::is_ipv4() const {
  return family() == AF_INET || IN6_IS_ADDR_V4MAPPED(&storage_.ipv6.sin6_addr);
}

bool Address::is_wildcard() const {
  return has_same_host(wildcard(is_ipv4() ? AF_INET : AF_INET6));
}

bool Address::is_loopback() const {
  if (!is_ipv4()) return has_same_host(loopback(AF_INET6));
  return ntohl(as_seen_by(AF_INET).storage_.ipv4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

bool Address::has_same_host(const Address& other) const {
  const in6_addr left = as_seen_by(AF_INET6).storage_.ipv6.sin6_addr;
  const in6_addr right = other.as_seen_by(AF_INET6).storage_.ipv6.sin6_addr;
  return std::memcmp(&left, &right, sizeof left) == 0;
}

Address Address::as_destination() const {
  if (is_unix() || !is_wildcard()) return *this;
  return loopback(is_ipv4() ? AF_INET : AF_INET6).with_port(port()).as_seen_by(family());
}

}  // namespace minigo::tools::network
