// The sockets and pipes that a program sees. This base class leaves them all to the kernel. A
// seeded run stands in for those that join two parts of the program: see tools/network/.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "runtime/poll/poller.h"

namespace minigo::vm {

struct SystemCall {
  int descriptor(size_t index = 0) const { return static_cast<int>(arguments[index]); }
  int flags(size_t index) const { return static_cast<int>(arguments[index]); }
  template <typename T = void>
  T* pointer(size_t index) const {
    return reinterpret_cast<T*>(arguments[index]);
  }

  uint64_t number = 0;
  std::array<uint64_t, 6> arguments = {};
};

class Network {
 public:
  struct Answer {
    enum class Kind : uint8_t {
      AskKernel,
      Done,
      Parked,  // The call blocks. The goroutine must make it again when it is woken.
    };
    Kind kind = Kind::AskKernel;
    int64_t result = 0;  // As the kernel gives it: an error is the negative of its number.
  };

  static Network& plain();

  virtual Answer serve(runtime::G&, const SystemCall&) { return {}; }

  // What the call works on, for a schedule point: the same for any two calls that can affect each
  // other. Null if it may affect anything.
  virtual const void* object_of(uint64_t /*number*/, int /*fd*/) const { return nullptr; }

  // As Poller::open.
  virtual runtime::PollDescriptor* open_in(runtime::Poller& poller, int fd) {
    return poller.open(fd);
  }
  // The program has closed `descriptor` in the poller.
  virtual void forget(const runtime::PollDescriptor& /*descriptor*/) {}

  // A process is about to start, with these descriptors and those that are not closed on exec.
  virtual void before_child(runtime::G&, std::span<const uint64_t> /*descriptors*/) {}

  // For a goroutine in "IO wait": "to read from …", or nothing if that is the kernel's business.
  virtual std::string describe_wait(const runtime::G&) const { return {}; }

 protected:
  ~Network() = default;
};

inline Network& Network::plain() {
  static struct Plain final : Network {
  } network;
  return network;
}

}  // namespace minigo::vm
