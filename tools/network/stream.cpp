#include "tools/network/stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace minigo::tools::network {
namespace {

using runtime::PollMode;

// The most that Linux holds by default. With less, a program that works there could deadlock here.
constexpr size_t kPipeBytes = 64 << 10;
constexpr size_t kUnixBytes = 256 << 10;
constexpr size_t kTcpSendBytes = 4 << 20, kTcpReceiveBytes = 128 << 10;

}  // namespace

StreamEnd::StreamEnd(StreamKind kind, FaultInjector& faults, const void* object, std::string origin)
    : Endpoint(AF_UNIX),
      kind_(kind),
      faults_(faults),
      object_(object),
      origin_(std::move(origin)),
      send_buffer_(kind == StreamKind::Tcp    ? kTcpSendBytes
                   : kind == StreamKind::Unix ? kUnixBytes
                                              : kPipeBytes),
      receive_buffer_(kind == StreamKind::Tcp ? kTcpReceiveBytes : 0),
      read_random_(faults.new_generator()),
      write_random_(faults.new_generator()) {
  if (kind == StreamKind::Tcp) writes_before_reset_ = faults.writes_before_reset(write_random_);
}

StreamEnd::Pair StreamEnd::make_pair(StreamKind kind, FaultInjector& faults, const void* object,
                                     const std::string& origin) {
  const auto first = std::make_shared<StreamEnd>(kind, faults, object, origin);
  const auto second = std::make_shared<StreamEnd>(kind, faults, object, origin);
  first->other_ = second;
  second->other_ = first;
  first->is_pipe_reader_ = kind == StreamKind::Pipe;
  return {first, second};
}

int64_t StreamEnd::receive(runtime::M& m, const Transfer& transfer) {
  if (kind_ == StreamKind::Pipe && !is_pipe_reader_) return -EBADF;
  if (transfer.size() == 0) return 0;
  const size_t arrived = unread().size() - delayed_count_;
  if (arrived == 0) {
    if (delayed_count_ != 0) return -EAGAIN;
    if (error_ != 0) return -std::exchange(error_, 0);
    return input_has_ended_ ? 0 : -EAGAIN;
  }
  const size_t possible = std::min(arrived, transfer.size());
  const size_t count = faults_.read_size(read_random_, possible);
  if (count < possible) {
    faults_.log(fmt::format("a read from {} got {} of {} bytes", name(), count, possible));
  }
  transfer.fill_from(unread().substr(0, count));
  if ((transfer.flags & MSG_PEEK) != 0) return static_cast<int64_t>(count);
  read_count_ += count;
  if (read_count_ > inbox_.size() / 2) inbox_.erase(0, std::exchange(read_count_, 0));
  if (const auto sender = other(); sender && sender->waiting_sender_ != 0) {
    sender->waiting_sender_ = 0;
    sender->wake(m, PollMode::Write);
  }
  return static_cast<int64_t>(count);
}

size_t StreamEnd::room_in(const StreamEnd& receiver) const {
  const size_t capacity = send_buffer_ + receiver.receive_buffer_;
  return capacity - std::min(capacity, receiver.unread().size());
}

int64_t StreamEnd::send(runtime::G& g, const Transfer& transfer) {
  if (is_pipe_reader_) return -EBADF;
  if (error_ != 0 && kind_ == StreamKind::Tcp) return -std::exchange(error_, 0);
  if (has_stopped_sending_) return -EPIPE;
  const size_t size = transfer.size();
  if (size == 0) return 0;
  const std::shared_ptr<StreamEnd> receiver = other();
  if (receiver == nullptr) {
    // TCP learns that the other end is gone only from the answer to a write.
    has_stopped_sending_ = true;
    return kind_ == StreamKind::Tcp ? static_cast<int64_t>(size) : -EPIPE;
  }
  if (kind_ == StreamKind::Unix && receiver->input_has_ended_) return -EPIPE;
  const size_t count = std::min(size, room_in(*receiver));
  const bool must_be_whole = kind_ == StreamKind::Pipe && size <= PIPE_BUF;
  if (count == 0 || (must_be_whole && count < size)) {
    waiting_sender_ = g.id;
    return -EAGAIN;
  }
  if (writes_before_reset_ && (*writes_before_reset_)-- == 0) {
    inject_reset(*g.m, *receiver, transfer, count);
  } else {
    deliver(*g.m, *receiver, transfer, count);
  }
  return static_cast<int64_t>(count);
}

// Bytes stay in order, so those behind a delayed write wait with it.
void StreamEnd::deliver(runtime::M& m, StreamEnd& receiver, const Transfer& transfer,
                        size_t count) {
  transfer.append_to(receiver.inbox_, count);
  if (receiver.delayed_count_ != 0) {
    receiver.delayed_count_ += count;
    return;
  }
  const int64_t delay = kind_ == StreamKind::Tcp ? faults_.delay(write_random_) : 0;
  if (delay == 0) return receiver.wake(m, PollMode::Read);
  faults_.log(fmt::format("a write of {} bytes to {} took {} ms to arrive", count, name(),
                          delay / runtime::kMillisecond));
  receiver.delayed_count_ = count;
  faults_.after(m, delay, [end = receiver.weak_from_this()](runtime::M& on) {
    if (const auto late = end.lock()) {
      late->delayed_count_ = 0;
      late->wake(on, PollMode::Read);
    }
  });
}

// The write itself succeeds, and none, some or all of it arrives.
void StreamEnd::inject_reset(runtime::M& m, StreamEnd& receiver, const Transfer& transfer,
                             size_t count) {
  const size_t choices[] = {0, write_random_.below(static_cast<uint32_t>(count)), count};
  const size_t arriving = choices[write_random_.below(3)];
  faults_.log(
      fmt::format("{} was reset, after {} of the {} bytes of a write", name(), arriving, count));
  if (arriving != 0) deliver(m, receiver, transfer, arriving);
  receiver.suffer_reset(m);
  suffer_reset(m);
}

// What has arrived can still be read. An end that has seen the end of its input is not told.
void StreamEnd::suffer_reset(runtime::M& m) {
  if (!input_has_ended_) error_ = ECONNRESET;
  input_has_ended_ = has_stopped_sending_ = true;
  other_.reset();
  wake_all(m);
}

int64_t StreamEnd::shut_down(runtime::M& m, int how) {
  if (kind_ == StreamKind::Pipe) return -ENOTSOCK;
  if (how != SHUT_RD && how != SHUT_WR && how != SHUT_RDWR) return -EINVAL;
  if (how != SHUT_WR) input_has_ended_ = true;
  if (how != SHUT_RD) has_stopped_sending_ = true;
  wake_all(m);
  if (const auto receiver = other()) {
    receiver->input_has_ended_ = receiver->input_has_ended_ || has_stopped_sending_;
    receiver->wake_all(m);
  }
  return 0;
}

void StreamEnd::set_option(int level, int name, const void* value, size_t size) {
  if (level != SOL_SOCKET || value == nullptr || size < sizeof(int)) return;
  // Linux doubles what it is asked for, to allow for its own records.
  constexpr int kLeastBuffer = 2304;
  const size_t doubled =
      2 * static_cast<size_t>(std::max(*static_cast<const int*>(value), kLeastBuffer));
  if (name == SO_SNDBUF) send_buffer_ = doubled;
  if (name == SO_RCVBUF && kind_ == StreamKind::Tcp) receive_buffer_ = doubled;
  if (name == SO_LINGER && kind_ == StreamKind::Tcp && size >= sizeof(linger)) {
    const auto& wanted = *static_cast<const linger*>(value);
    resets_on_close_ = wanted.l_onoff != 0 && wanted.l_linger == 0;
  }
}

void StreamEnd::close(runtime::M& m) {
  const bool loses_input = kind_ != StreamKind::Pipe && !unread().empty();
  if (loses_input || resets_on_close_) return abort(m);
  if (const auto survivor = std::exchange(other_, {}).lock()) {
    survivor->other_.reset();
    survivor->input_has_ended_ = true;
    survivor->wake_all(m);
  }
  wake_all(m);
}

void StreamEnd::abort(runtime::M& m) {
  if (const auto survivor = other()) survivor->suffer_reset(m);
  suffer_reset(m);
}

void StreamEnd::wake_all(runtime::M& m) {
  wake(m, PollMode::Read);
  wake(m, PollMode::Write);
}

std::string StreamEnd::name() const {
  const std::string made = origin_.empty() ? "" : fmt::format(" (made at {})", origin_);
  if (kind_ == StreamKind::Pipe) return "a pipe" + made;
  if (kind_ == StreamKind::Unix) return "a Unix connection" + made;
  return fmt::format("the connection {}->{}{}", local.text(), peer.text(), made);
}

std::string StreamEnd::describe_wait(const runtime::G& g) const {
  const std::shared_ptr<StreamEnd> far = other();
  const char* where =
      far && far->descriptors.empty() ? "has not been accepted" : "is open in this program";
  if (g.id == waiting_sender_ && far) {
    return fmt::format(
        "to write to {}\n      it is full, with {} unread bytes, and its other end {}", name(),
        far->unread().size(), where);
  }
  return fmt::format("to read from {}\n      it is empty, and its other end {}", name(), where);
}

}  // namespace minigo::tools::network
