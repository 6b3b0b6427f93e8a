// What a simulated descriptor refers to: a socket, or one end of a pipe. After dup, several
// descriptors refer to one endpoint.
//
// Each descriptor is also open in the kernel, as a socket or a pipe through which nothing flows.
// That reserves its number, and lets the kernel answer for flags, options and fstat.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/poll/poller.h"
#include "tools/network/address.h"
#include "tools/network/transfer.h"

namespace minigo::tools::network {

class Endpoint {
 public:
  struct Descriptor {
    int fd = -1;
    runtime::PollDescriptor* polled = nullptr;  // If the program has it in the poller.
  };

  explicit Endpoint(int family)
      : local(Address::wildcard(family)), peer(Address::wildcard(family)) {}
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;
  virtual ~Endpoint() = default;

  // Its last descriptor has been closed.
  virtual void close(runtime::M& m) = 0;
  // "to read from …", for `g`, which waits for it.
  virtual std::string describe_wait(const runtime::G& g) const = 0;

  int fd() const { return descriptors.front().fd; }
  bool is_blocking() const;
  bool is_awaited_by(const runtime::G& g) const;

  // Parks `g` until `wake`. Only a blocking call waits here; the others wait in the poller.
  void block(runtime::G& g);
  void wake(runtime::M& m, runtime::PollMode mode);
  // From now on the kernel can make it ready too.
  void watch(runtime::M& m);
  bool is_watched() const { return is_watched_; }

  std::vector<Descriptor> descriptors;
  Address local, peer;

 private:
  void wake_blocked(runtime::M& m);

  std::vector<runtime::G*> blocked_;
  bool is_watched_ = false;
};

// Ends the program, for the rare thing that the kernel will not take over from the simulation.
void give_up(runtime::M& m, const std::string& what, int error);

}  // namespace minigo::tools::network
