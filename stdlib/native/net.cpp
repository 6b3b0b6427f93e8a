#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>
#include <nss.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

// C would read no further than a zero byte. Text with one becomes "", which names nothing.
std::string c_string(std::string_view text) {
  return text.find('\0') == text.npos ? std::string(text) : std::string();
}

vm::Bytes parse_address(NativeCall& call, std::string_view text) {
  const bool is_v6 = text.find(':') != text.npos;
  const vm::Bytes address = call.make_slice(is_v6 ? sizeof(in6_addr) : sizeof(in_addr));
  const int parsed = inet_pton(is_v6 ? AF_INET6 : AF_INET, c_string(text).c_str(), address.data);
  return parsed == 1 ? address : vm::Bytes{};
}

// Keeps the C library to the sources that it has built in. It would load any other as a plug-in,
// which a statically linked program cannot safely do.
struct BuiltInResolver {
  BuiltInResolver() {
    __nss_configure_lookup("hosts", "files dns");
    __nss_configure_lookup("services", "files");
  }
};

// An unknown name gives no addresses and no failure.
std::tuple<vm::Slice<runtime::String>, std::string, bool> resolve_host(NativeCall& call,
                                                                       std::string_view name) {
  call.state<BuiltInResolver>();
  const std::string host = c_string(name);
  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int status = host.empty() ? EAI_NONAME : call.blocking([&] {
    return getaddrinfo(host.c_str(), nullptr, &hints, &found);
  });
  if (status == EAI_NONAME || status == EAI_NODATA) return {};
  if (status != 0) return {{}, gai_strerror(status), status == EAI_AGAIN};

  std::vector<std::string> texts;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    char text[NI_MAXHOST] = "";
    getnameinfo(each->ai_addr, each->ai_addrlen, text, sizeof text, nullptr, 0, NI_NUMERICHOST);
    if (std::find(texts.begin(), texts.end(), text) == texts.end()) texts.emplace_back(text);
  }
  freeaddrinfo(found);
  const auto addresses = call.make_strings(texts.size());
  for (size_t i = 0; i < texts.size(); ++i) addresses[i] = call.make_string(texts[i]);
  return {addresses, "", false};
}

// Returns -1 for an unknown service.
int64_t resolve_port(std::string_view name, bool datagram) {
  const std::string service = c_string(name);
  const addrinfo hints = {.ai_family = AF_INET, .ai_socktype = datagram ? SOCK_DGRAM : SOCK_STREAM};
  addrinfo* found = nullptr;
  if (service.empty() || getaddrinfo(nullptr, service.c_str(), &hints, &found) != 0) return -1;
  const uint16_t port = ntohs(reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_port);
  freeaddrinfo(found);
  return port;
}

}  // namespace

void bind_net(vm::NativePackage& net) {
  net.bind<&parse_address>("parseAddress");
  net.bind<&resolve_host>("resolveHost");
  net.bind("resolvePort", [](NativeCall& call, std::string_view name, bool datagram) {
    call.state<BuiltInResolver>();
    return call.system_call([&] { return resolve_port(name, datagram); });
  });
  net.bind("interfaceIndex",
           [](std::string_view name) { return if_nametoindex(c_string(name).c_str()); });
  net.bind("interfaceName", [](uint32_t index) {
    char name[IF_NAMESIZE];
    return if_indextoname(index, name) != nullptr ? std::string(name) : std::to_string(index);
  });
}

}  // namespace minigo::stdlib
