// The network of a seeded run. Sockets and pipes that join two parts of the program are buffers in
// memory, so they are as repeatable as channels. docs/network.md tells the whole story.
//
// It stands between package syscall and the kernel, so Go's own net and os run unchanged above it.
// The rule for each call is: simulate it, or let the kernel answer where that does no harm, or else
// hand the descriptor over to the kernel for good.
#pragma once

#include <cstdint>
#include <map>

#include "runtime/sched/random.h"
#include "tools/network/socket_calls.h"
#include "vm/machine/network.h"

namespace minigo::tools {

class SimulatedNetwork final : public vm::Network {
 public:
  SimulatedNetwork(const NetworkOptions& options, uint64_t seed);

  Answer serve(runtime::G& g, const vm::SystemCall& call) override;
  const void* object_of(uint64_t number, int fd) const override;
  runtime::PollDescriptor* open_in(runtime::Poller& poller, int fd) override;
  void forget(const runtime::PollDescriptor& descriptor) override;
  void before_child(runtime::G& g, std::span<const uint64_t> descriptors) override;
  std::string describe_wait(const runtime::G& g) const override;

  // Whether the run should now see the real time.
  bool needs_real_clock() const {
    return options_.may_use_real_clock && sockets_.has_talked_to_outside();
  }
  // Whether its clock should go no faster than the real one, since a client may yet come.
  bool needs_real_pace() const {
    return needs_real_clock() || (options_.may_use_real_clock && addresses_.expects_outsiders());
  }

  std::string fault_report() const { return faults_.report(); }
  // Whether a socket could not be bound because its address was in use.
  bool has_met_busy_address() const { return has_met_busy_address_; }

 private:
  Answer serve_without_descriptor(runtime::G& g, const vm::SystemCall& call);
  Answer serve_descriptor(runtime::G& g, const vm::SystemCall& call);
  Answer serve_stream(runtime::G& g, network::StreamEnd& end, const vm::SystemCall& call);
  int64_t send(runtime::G& g, network::StreamEnd& end, network::Transfer transfer);
  Answer bind(runtime::G& g, const vm::SystemCall& call);
  Answer splice(runtime::M& m, const vm::SystemCall& call);
  Answer duplicate(runtime::M& m, const vm::SystemCall& call);
  Answer fill_with_random_bytes(const vm::SystemCall& call);
  void hand_over_inherited(runtime::M& m);

  const NetworkOptions options_;
  runtime::Random random_;
  network::FaultInjector faults_;
  network::AddressBook addresses_;
  network::DescriptorTable table_{addresses_};
  network::SocketCalls sockets_{options_, table_, addresses_, faults_};
  bool has_met_busy_address_ = false;
  std::map<const runtime::PollDescriptor*, int> polled_;
  std::map<uint64_t, size_t> sent_so_far_;  // By goroutine, in a blocking write that is unfinished.
};

}  // namespace minigo::tools
