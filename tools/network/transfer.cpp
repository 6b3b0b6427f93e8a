#include "tools/network/transfer.h"

#include <sys/syscall.h>

#include <algorithm>
#include <cstring>

namespace minigo::tools::network {

std::optional<Transfer> Transfer::of(const vm::SystemCall& call) {
  using enum runtime::PollMode;
  const iovec whole{call.pointer(1), call.arguments[2]};
  switch (call.number) {
    case SYS_read:
    case SYS_write:
      return Transfer{call.number == SYS_read ? Read : Write, {whole}};
    case SYS_readv:
    case SYS_writev: {
      const iovec* first = call.pointer<iovec>(1);
      if (first == nullptr || call.arguments[2] > UIO_MAXIOV) return std::nullopt;
      return Transfer{call.number == SYS_readv ? Read : Write, {first, first + call.arguments[2]}};
    }
    case SYS_recvfrom:
      return Transfer{Read, {whole}, call.flags(3), call.pointer(4), 0, call.pointer<socklen_t>(5)};
    case SYS_sendto:
      return Transfer{Write,
                      {whole},
                      call.flags(3),
                      call.pointer(4),
                      static_cast<socklen_t>(call.arguments[5])};
    case SYS_recvmsg:
    case SYS_sendmsg: {
      auto* header = call.pointer<msghdr>(1);
      if (header == nullptr || header->msg_iovlen > UIO_MAXIOV) return std::nullopt;
      return Transfer{call.number == SYS_recvmsg ? Read : Write,
                      {header->msg_iov, header->msg_iov + header->msg_iovlen},
                      call.flags(2),
                      header->msg_name,
                      header->msg_namelen,
                      &header->msg_namelen,
                      header};
    }
    default:
      return std::nullopt;
  }
}

bool Transfer::needs_kernel() const {
  constexpr int kSimulated = MSG_DONTWAIT | MSG_NOSIGNAL | MSG_PEEK | MSG_CMSG_CLOEXEC | MSG_MORE;
  const auto is_nil = [](const iovec& piece) { return !piece.iov_base && piece.iov_len != 0; };
  return (flags & ~kSimulated) != 0 || passes_control_data() || std::ranges::any_of(pieces, is_nil);
}

size_t Transfer::size() const {
  size_t total = 0;
  for (const iovec& piece : pieces) total += piece.iov_len;
  return total;
}

void Transfer::skip(size_t count) {
  for (iovec& piece : pieces) {
    const size_t skipped = std::min(count, piece.iov_len);
    piece = {static_cast<char*>(piece.iov_base) + skipped, piece.iov_len - skipped};
    count -= skipped;
  }
}

void Transfer::append_to(std::string& bytes, size_t count) const {
  for (const iovec& piece : pieces) {
    const size_t taken = std::min(count, piece.iov_len);
    bytes.append(static_cast<const char*>(piece.iov_base), taken);
    count -= taken;
  }
}

size_t Transfer::fill_from(std::string_view bytes) const {
  size_t filled = 0;
  for (const iovec& piece : pieces) {
    filled += bytes.copy(static_cast<char*>(piece.iov_base), piece.iov_len, filled);
  }
  return filled;
}

}  // namespace minigo::tools::network
