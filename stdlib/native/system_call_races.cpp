#include "stdlib/native/system_call_races.h"

#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <span>

#include "vm/machine/machine.h"

namespace minigo::stdlib {
namespace {

enum class Use : bool { Read, Filled };

void announce_pieces(vm::NativeCall& call, std::span<const iovec> pieces, size_t bytes, Use use) {
  for (const iovec& piece : pieces) {
    const size_t size = std::min(piece.iov_len, bytes);
    use == Use::Filled ? call.writes(piece.iov_base, size) : call.reads(piece.iov_base, size);
    bytes -= size;
  }
}

void announce_buffers(vm::NativeCall& call, const vm::SystemCall& made, size_t bytes) {
  const auto use_if = [&](bool fills) { return fills ? Use::Filled : Use::Read; };
  switch (made.number) {
    case SYS_read:
    case SYS_pread64:
    case SYS_recvfrom:
    case SYS_getdents64:
      return call.writes(made.pointer(1), std::min<size_t>(bytes, made.arguments[2]));
    case SYS_write:
    case SYS_pwrite64:
    case SYS_sendto:
      return call.reads(made.pointer(1), bytes);
    case SYS_getrandom:
      return call.writes(made.pointer(0), bytes);
    case SYS_readv:
    case SYS_writev:
      return announce_pieces(call, {made.pointer<iovec>(1), made.arguments[2]}, bytes,
                             use_if(made.number == SYS_readv));
    case SYS_recvmsg:
    case SYS_sendmsg: {
      const msghdr& message = *made.pointer<msghdr>(1);
      return announce_pieces(call, {message.msg_iov, message.msg_iovlen}, bytes,
                             use_if(made.number == SYS_recvmsg));
    }
    default:
      return;
  }
}

}  // namespace

// As in Go, a write to any file comes before each later read of any, since it may be what is read,
// and no other call orders anything. The buffers are outside that order, or else any unrelated
// write would hide a race on them.
void announce_system_call(vm::NativeCall& call, const vm::SystemCall& made, int64_t result) {
  if (call.m().events == nullptr) return;
  static constexpr char kAllFiles = 0;
  vm::RaceObserver& races = call.machine().races();
  const bool is_write =
      made.number == SYS_write || made.number == SYS_pwrite64 || made.number == SYS_sendfile;
  // What goes to standard output or error does not come back.
  const bool is_printed = made.descriptor() == STDOUT_FILENO || made.descriptor() == STDERR_FILENO;
  if (is_write && !is_printed) races.release(call.g(), &kAllFiles);
  if (result > 0) announce_buffers(call, made, static_cast<size_t>(result));
  const bool is_read = made.number == SYS_read || made.number == SYS_pread64;
  if (is_read && result >= 0) races.acquire(call.g(), &kAllFiles);
}

}  // namespace minigo::stdlib
