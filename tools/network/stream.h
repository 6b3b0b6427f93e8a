// A stream is a TCP connection, a Unix one or a pipe: two ends, each with the bytes that have been
// sent to it and not yet read. Closing, resetting and filling up behave as on Linux.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "tools/network/endpoint.h"
#include "tools/network/fault_injector.h"

namespace minigo::tools::network {

enum class StreamKind : uint8_t { Tcp, Unix, Pipe };

class StreamEnd final : public Endpoint, public std::enable_shared_from_this<StreamEnd> {
 public:
  using Pair = std::pair<std::shared_ptr<StreamEnd>, std::shared_ptr<StreamEnd>>;

  // Of a pipe, the first is the end to read from. `origin` is the line that made it.
  static Pair make_pair(StreamKind kind, FaultInjector& faults, const void* object,
                        const std::string& origin);
  StreamEnd(StreamKind kind, FaultInjector& faults, const void* object, std::string origin);

  // Each returns what the system call would, with -EAGAIN if it must wait.
  int64_t receive(runtime::M& m, const Transfer& transfer);
  int64_t send(runtime::G& g, const Transfer& transfer);
  int64_t shut_down(runtime::M& m, int how);

  // Takes note of the options that change how a stream behaves.
  void set_option(int level, int name, const void* value, size_t size);

  void close(runtime::M& m) override;
  void abort(runtime::M& m);  // Closes it so that the other end sees a reset.
  std::string describe_wait(const runtime::G& g) const override;

  StreamKind kind() const { return kind_; }
  const void* object() const { return object_; }                      // The same for both ends.
  std::shared_ptr<StreamEnd> other() const { return other_.lock(); }  // Null once that is closed.
  std::string_view unread() const { return std::string_view(inbox_).substr(read_count_); }
  bool is_pipe_reader() const { return is_pipe_reader_; }
  bool has_stopped_sending() const { return has_stopped_sending_; }
  bool has_been_reset() const { return error_ == ECONNRESET; }

  // The real socket that it has become, if that happened before it was accepted.
  int kernel_socket = -1;

 private:
  size_t room_in(const StreamEnd& receiver) const;
  void deliver(runtime::M& m, StreamEnd& receiver, const Transfer& transfer, size_t count);
  void inject_reset(runtime::M& m, StreamEnd& receiver, const Transfer& transfer, size_t count);
  void suffer_reset(runtime::M& m);
  void wake_all(runtime::M& m);
  std::string name() const;

  const StreamKind kind_;
  FaultInjector& faults_;
  const void* const object_;
  const std::string origin_;
  std::weak_ptr<StreamEnd> other_;
  bool is_pipe_reader_ = false;

  std::string inbox_;
  size_t read_count_ = 0;     // Of the bytes at the start of `inbox_`.
  size_t delayed_count_ = 0;  // Of those at its end, which are still on their way.
  bool input_has_ended_ = false;
  bool has_stopped_sending_ = false;
  int error_ = 0;  // For the next call to return.

  size_t send_buffer_, receive_buffer_;
  bool resets_on_close_ = false;
  uint64_t waiting_sender_ = 0;  // The goroutine that last found no room.

  runtime::Random read_random_, write_random_;
  std::optional<uint32_t> writes_before_reset_;
};

}  // namespace minigo::tools::network
