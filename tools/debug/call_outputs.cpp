#include "tools/debug/call_outputs.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <csignal>

namespace minigo::tools::debug {
namespace {

CallOutputs::Buffer buffer_at(uint64_t address, uint64_t bytes, size_t unit) {
  return {{reinterpret_cast<std::byte*>(address), address == 0 ? 0 : bytes}, unit};
}

CallOutputs scattered(const iovec* pieces, size_t count) {
  CallOutputs outputs;
  for (const iovec& piece : std::span(pieces, pieces == nullptr ? 0 : count)) {
    outputs.buffers.push_back({{static_cast<std::byte*>(piece.iov_base), piece.iov_len}, 1});
  }
  return outputs;
}

CallOutputs received(const msghdr& message) {
  CallOutputs outputs = scattered(message.msg_iov, message.msg_iovlen);
  outputs.buffers.push_back({{static_cast<std::byte*>(message.msg_name), message.msg_namelen}});
  outputs.buffers.push_back(
      {{static_cast<std::byte*>(message.msg_control), message.msg_controllen}});
  return outputs;
}

}  // namespace

CallOutputs outputs_of(const base::SystemCall& call) {
  const auto& arguments = call.arguments;
  // For a buffer whose capacity is the argument after it.
  const auto counted = [&](size_t index, size_t unit = 1) {
    return CallOutputs{{buffer_at(arguments[index], arguments[index + 1] * unit, unit)}, true};
  };
  const auto whole = [&](size_t index, size_t bytes) {
    return CallOutputs{{buffer_at(arguments[index], bytes, 0)}, true};
  };
  // For a buffer whose capacity is behind the argument after it, where the call leaves the size.
  const auto sized = [&](size_t index) {
    const auto* size = reinterpret_cast<const socklen_t*>(arguments[index + 1]);
    return CallOutputs{{buffer_at(arguments[index], size != nullptr ? *size : 0, 0),
                        buffer_at(arguments[index + 1], sizeof *size, 0)},
                       true};
  };
  switch (call.number) {
    case SYS_accept4:
    case SYS_getpeername:
    case SYS_getsockname:
      return sized(1);
    case SYS_getsockopt:
      return sized(3);
    case SYS_pipe2:
      return whole(0, 2 * sizeof(int));
    case SYS_socketpair:
      return whole(3, 2 * sizeof(int));
    case SYS_getrandom:
    case SYS_getcwd:
      return counted(0);
    case SYS_read:
    case SYS_pread64:
    case SYS_getdents64:
    case SYS_readlink:
    case SYS_listxattr:
    case SYS_llistxattr:
    case SYS_flistxattr:
      return counted(1);
    case SYS_readlinkat:
    case SYS_getxattr:
    case SYS_lgetxattr:
    case SYS_fgetxattr:
      return counted(2);
    case SYS_recvfrom:
      return {counted(1).buffers};
    case SYS_readv:
    case SYS_preadv:
    case SYS_preadv2:
      return scattered(reinterpret_cast<const iovec*>(arguments[1]), arguments[2]);
    case SYS_recvmsg:
      return arguments[1] == 0 ? CallOutputs{}
                               : received(*reinterpret_cast<const msghdr*>(arguments[1]));
    case SYS_epoll_wait:
    case SYS_epoll_pwait:
      return counted(1, sizeof(epoll_event));
    case SYS_poll:
    case SYS_ppoll:
      return whole(0, arguments[1] * sizeof(pollfd));
    case SYS_waitid:
      return {whole(2, sizeof(siginfo_t)).buffers, arguments[4] == 0};
    case SYS_clone:
      return whole(2, sizeof(int));
    case SYS_write:
    case SYS_pwrite64:
    case SYS_openat:
    case SYS_epoll_ctl:
    case SYS_bind:
    case SYS_connect:
    case SYS_sendto:
    case SYS_setsockopt:
      return {{}, true};
    default:
      return {};
  }
}

}  // namespace minigo::tools::debug
