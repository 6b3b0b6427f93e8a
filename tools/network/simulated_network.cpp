#include "tools/network/simulated_network.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>

#include "runtime/sched/m.h"

namespace minigo::tools {
namespace {

using network::done;
using network::Endpoint;
using network::kAskKernel;
using network::StreamEnd;
using network::StreamKind;
using network::Transfer;

// The calls whose first argument is a descriptor, and that would see or move a socket's data.
bool takes_descriptor(uint64_t number) {
  constexpr uint64_t kCalls[] = {
      SYS_read,        SYS_write,       SYS_close,      SYS_readv,      SYS_writev,   SYS_fcntl,
      SYS_recvfrom,    SYS_sendto,      SYS_recvmsg,    SYS_sendmsg,    SYS_recvmmsg, SYS_sendmmsg,
      SYS_bind,        SYS_listen,      SYS_connect,    SYS_accept,     SYS_accept4,  SYS_shutdown,
      SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_dup,      SYS_ioctl,
      SYS_preadv2,     SYS_pwritev2,    SYS_vmsplice,   SYS_sendfile};
  return std::ranges::find(kCalls, number) != std::end(kCalls);
}

// The number in a path such as /dev/fd/5, or -1.
int descriptor_named_by(const char* path) {
  int fd = -1;
  const std::string_view text = path != nullptr ? path : "";
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (text.starts_with(folder)) std::from_chars(path + folder.size(), path + text.size(), fd);
  }
  return fd;
}

// Nothing if the source is not a file.
std::optional<int64_t> send_file(runtime::G& g, StreamEnd& end, const vm::SystemCall& call) {
  constexpr size_t kMostAtOnce = 64 << 10;
  const int file = call.descriptor(1);
  auto* offset = call.pointer<off_t>(2);
  const off_t start = offset != nullptr ? *offset : lseek(file, 0, SEEK_CUR);
  std::string bytes(std::min<size_t>(call.arguments[3], kMostAtOnce), '\0');
  const ssize_t count = pread(file, bytes.data(), bytes.size(), start);
  if (count < 0) return std::nullopt;
  const int64_t sent =
      end.send(g, {runtime::PollMode::Write, {{bytes.data(), static_cast<size_t>(count)}}});
  if (sent > 0 && offset != nullptr) *offset += sent;
  if (sent > 0 && offset == nullptr) lseek(file, sent, SEEK_CUR);
  return sent;
}

bool may_wait(const vm::SystemCall& call) {
  const std::optional<Transfer> transfer = Transfer::of(call);
  return !transfer || (transfer->flags & MSG_DONTWAIT) == 0;
}

}  // namespace

SimulatedNetwork::SimulatedNetwork(const NetworkOptions& options, uint64_t seed)
    : options_(options),
      random_(runtime::Random(~seed + 1).next()),
      faults_(options.faults, seed),
      addresses_(seed, options.is_sealed) {}

vm::Network::Answer SimulatedNetwork::serve(runtime::G& g, const vm::SystemCall& call) {
  // Between fork and exec a child is pinned. It has descriptors of its own, but shares this memory.
  if (g.pins != 0) return kAskKernel;
  if (call.number == SYS_bind) return bind(g, call);
  return takes_descriptor(call.number) ? serve_descriptor(g, call)
                                       : serve_without_descriptor(g, call);
}

vm::Network::Answer SimulatedNetwork::bind(runtime::G& g, const vm::SystemCall& call) {
  Answer answer = serve_descriptor(g, call);
  if (answer.kind == Answer::Kind::AskKernel) {
    const auto& words = call.arguments;
    answer = done(syscall(SYS_bind, words[0], words[1], words[2]) == 0 ? 0 : -errno);
  }
  has_met_busy_address_ |= answer.result == -EADDRINUSE;
  return answer;
}

vm::Network::Answer SimulatedNetwork::serve_without_descriptor(runtime::G& g,
                                                               const vm::SystemCall& call) {
  runtime::M& m = *g.m;
  switch (call.number) {
    case SYS_socket:
      return sockets_.make_socket(call);
    case SYS_socketpair:
      return sockets_.make_socket_pair(g, call);
    case SYS_pipe:
    case SYS_pipe2:
      return sockets_.make_pipe(g, call.pointer<int>(0),
                                call.number == SYS_pipe ? 0 : call.flags(1));
    case SYS_getrandom:
      return fill_with_random_bytes(call);
    case SYS_dup2:
    case SYS_dup3:
      return duplicate(m, call);
    case SYS_splice:
      return splice(m, call);
    case SYS_epoll_ctl:
      table_.hand_over(m, call.descriptor(2));
      return kAskKernel;
    case SYS_openat:
      if (!table_.empty()) table_.hand_over(m, descriptor_named_by(call.pointer<char>(1)));
      return kAskKernel;
    case SYS_execve:
      hand_over_inherited(m);
      return kAskKernel;
    case SYS_poll:
    case SYS_ppoll:
    case SYS_select:
    case SYS_pselect6:
    case SYS_tee:
    case SYS_close_range:
      table_.hand_over_all(m);
      return kAskKernel;
    default:
      return kAskKernel;
  }
}

vm::Network::Answer SimulatedNetwork::serve_descriptor(runtime::G& g, const vm::SystemCall& call) {
  runtime::M& m = *g.m;
  if (call.number == SYS_sendmsg) {
    const std::optional<Transfer> message = Transfer::of(call);
    if (message && message->passes_control_data()) table_.hand_over_all(m);  // It may pass any.
  }
  // Linux copies only from a file. Package net tries it on any source, once splice has failed.
  if (call.number == SYS_sendfile && table_.find(call.descriptor(1))) return done(-EINVAL);
  const int fd = call.descriptor();
  const std::shared_ptr<Endpoint> endpoint = table_.find(fd);
  if (endpoint == nullptr) {
    // A blocking write may have been handed over halfway. The caller sees it as a short one.
    const auto unfinished = sent_so_far_.extract(g.id);
    return unfinished ? done(static_cast<int64_t>(unfinished.mapped())) : kAskKernel;
  }
  auto* end = dynamic_cast<StreamEnd*>(endpoint.get());
  switch (call.number) {
    case SYS_close:
      table_.close(m, fd);
      return done(close(fd) == 0 ? 0 : -errno);
    case SYS_dup:
      return duplicate(m, call);
    case SYS_fcntl:
      if (call.flags(1) == F_DUPFD || call.flags(1) == F_DUPFD_CLOEXEC) return duplicate(m, call);
      if (call.flags(1) == F_SETPIPE_SZ) table_.hand_over(m, fd);
      return kAskKernel;
    case SYS_getsockname:
      if (end != nullptr && end->kind() == StreamKind::Pipe) return kAskKernel;
      endpoint->local.write(call.pointer(1), call.pointer<socklen_t>(2));
      return done(0);
    default:
      break;
  }
  const Answer answer = end != nullptr
                            ? serve_stream(g, *end, call)
                            : sockets_.serve(g, static_cast<network::Socket&>(*endpoint), call);
  if (answer.result != -EAGAIN || !table_.find(fd) || !endpoint->is_blocking() || !may_wait(call)) {
    return answer;
  }
  endpoint->block(g);
  return {Answer::Kind::Parked};
}

vm::Network::Answer SimulatedNetwork::serve_stream(runtime::G& g, StreamEnd& end,
                                                   const vm::SystemCall& call) {
  if (const std::optional<Transfer> transfer = Transfer::of(call)) {
    const bool is_socket_call =
        call.number == SYS_recvfrom || call.number == SYS_sendto || transfer->header != nullptr;
    if (is_socket_call && end.kind() == StreamKind::Pipe) return done(-ENOTSOCK);
    if (!transfer->needs_kernel()) {
      if (transfer->is_send()) return done(send(g, end, *transfer));
      const int64_t result = end.receive(*g.m, *transfer);
      if (result >= 0 && transfer->sender_size != nullptr) *transfer->sender_size = 0;
      if (result >= 0 && transfer->header != nullptr) {
        transfer->header->msg_controllen = 0;
        transfer->header->msg_flags = 0;
      }
      return done(result);
    }
  }
  const int level = call.flags(1), option = call.flags(2);
  switch (call.number) {
    case SYS_sendfile:
      if (const std::optional<int64_t> result = send_file(g, end, call)) return done(*result);
      break;
    case SYS_shutdown:
      return done(end.shut_down(*g.m, call.flags(1)));
    case SYS_getpeername:
      if (end.kind() == StreamKind::Pipe) return kAskKernel;
      end.peer.write(call.pointer(1), call.pointer<socklen_t>(2));
      return done(0);
    case SYS_setsockopt:
      if (level == SOL_SOCKET && (option == SO_RCVTIMEO || option == SO_SNDTIMEO)) break;
      end.set_option(level, option, call.pointer(3), call.arguments[4]);
      return kAskKernel;
    case SYS_getsockopt:
      if (level == SOL_SOCKET && option == SO_PEERCRED) break;
      return kAskKernel;
    default:
      break;
  }
  table_.hand_over(*g.m, end.fd());
  return kAskKernel;
}

// A blocking write returns only when all of it has been taken.
int64_t SimulatedNetwork::send(runtime::G& g, StreamEnd& end, Transfer transfer) {
  const auto unfinished = sent_so_far_.extract(g.id);
  size_t sent = unfinished ? unfinished.mapped() : 0;
  transfer.skip(sent);
  int64_t result = end.send(g, transfer);
  while (result > 0) {
    sent += static_cast<size_t>(result);
    transfer.skip(static_cast<size_t>(result));
    if (transfer.size() == 0 || (transfer.flags & MSG_DONTWAIT) != 0 || !end.is_blocking()) break;
    result = end.send(g, transfer);
  }
  if (result != -EAGAIN || sent == 0 || !end.is_blocking()) {
    return sent != 0 ? static_cast<int64_t>(sent) : result;
  }
  sent_so_far_[g.id] = sent;
  return -EAGAIN;
}

// Package net falls back on reading and writing if the first splice from a socket is refused, which
// keeps a proxy within the simulation. Once the bytes have left their source, it is too late for
// that.
vm::Network::Answer SimulatedNetwork::splice(runtime::M& m, const vm::SystemCall& call) {
  const auto* source = dynamic_cast<const StreamEnd*>(table_.find(call.descriptor(0)).get());
  if (source != nullptr && source->kind() != StreamKind::Pipe) return done(-EINVAL);
  table_.hand_over(m, call.descriptor(0));
  table_.hand_over(m, call.descriptor(2));
  return kAskKernel;
}

// For dup, dup2, dup3 and fcntl.
vm::Network::Answer SimulatedNetwork::duplicate(runtime::M& m, const vm::SystemCall& call) {
  const bool has_target = call.number == SYS_dup2 || call.number == SYS_dup3;
  // minigo itself writes to the standard streams, and knows nothing of the simulation.
  if (has_target && call.descriptor(1) <= STDERR_FILENO) table_.hand_over(m, call.descriptor());
  const auto& words = call.arguments;
  const auto copy =
      static_cast<int>(syscall(static_cast<long>(call.number), words[0], words[1], words[2]));
  if (copy < 0) return done(-errno);
  if (copy == call.descriptor()) return done(copy);
  table_.close(m, copy);
  if (const auto endpoint = table_.find(call.descriptor())) table_.add(copy, endpoint);
  return done(copy);
}

// Handshakes, masks and election timeouts come from package crypto/rand, and steer a service.
vm::Network::Answer SimulatedNetwork::fill_with_random_bytes(const vm::SystemCall& call) {
  auto* bytes = call.pointer<uint8_t>(0);
  if (options_.is_seed_picked || needs_real_clock() || bytes == nullptr) return kAskKernel;
  std::generate_n(bytes, call.arguments[1], [&] { return static_cast<uint8_t>(random_.next()); });
  return done(static_cast<int64_t>(call.arguments[1]));
}

// Any other socket can reach whatever has an address, so only a stream has an object.
const void* SimulatedNetwork::object_of(uint64_t number, int fd) const {
  if (table_.empty() || !takes_descriptor(number)) return nullptr;
  const auto* end = dynamic_cast<const StreamEnd*>(table_.find(fd).get());
  return end != nullptr ? end->object() : nullptr;
}

runtime::PollDescriptor* SimulatedNetwork::open_in(runtime::Poller& poller, int fd) {
  const std::shared_ptr<Endpoint> endpoint = table_.find(fd);
  if (endpoint == nullptr) return poller.open(fd);
  runtime::PollDescriptor*& polled =
      std::ranges::find(endpoint->descriptors, fd, &Endpoint::Descriptor::fd)->polled;
  if (polled != nullptr) {
    errno = EEXIST;  // As epoll says of a descriptor that two os.Files share.
    return nullptr;
  }
  polled = endpoint->is_watched() ? poller.open(fd) : &poller.open_unwatched(fd);
  if (polled != nullptr) polled_[polled] = fd;
  return polled;
}

void SimulatedNetwork::forget(const runtime::PollDescriptor& descriptor) {
  const auto known = polled_.extract(&descriptor);
  const std::shared_ptr<Endpoint> endpoint = known ? table_.find(known.mapped()) : nullptr;
  if (endpoint == nullptr) return;
  for (Endpoint::Descriptor& each : endpoint->descriptors) {
    if (each.polled == &descriptor) each.polled = nullptr;
  }
}

void SimulatedNetwork::hand_over_inherited(runtime::M& m) {
  for (const int fd : table_.descriptors()) {
    if ((fcntl(fd, F_GETFD) & FD_CLOEXEC) == 0) table_.hand_over(m, fd);
  }
}

// The child may have been told of a port, so it must find the listeners.
void SimulatedNetwork::before_child(runtime::G& g, std::span<const uint64_t> descriptors) {
  addresses_.unseal(*g.m);
  for (const uint64_t fd : descriptors) table_.hand_over(*g.m, static_cast<int>(fd));
  hand_over_inherited(*g.m);
}

std::string SimulatedNetwork::describe_wait(const runtime::G& g) const {
  for (const int fd : table_.descriptors()) {
    const std::shared_ptr<Endpoint> endpoint = table_.find(fd);
    if (endpoint->is_awaited_by(g)) return endpoint->describe_wait(g);
  }
  return {};
}

}  // namespace minigo::tools
