#include "tools/debug/runtime_objects.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/splitting.h"
#include "runtime/chan/channel.h"
#include "runtime/sync/mutex.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools::debug {
namespace {

std::vector<ChannelState::Waiter> waiters_in(const runtime::WaitQueue& queue, const Type* sent,
                                             size_t most) {
  std::vector<ChannelState::Waiter> waiters;
  for (const runtime::Waiter* waiter = queue.first(); waiter != nullptr && waiters.size() < most;
       waiter = queue.after(*waiter)) {
    // A select that another case has won stays in the queue until it runs.
    if (waiter->g->status() != runtime::GStatus::Waiting) continue;
    waiters.push_back({waiter->g->id});
    if (sent != nullptr)
      waiters.back().sent = Value{sent, static_cast<const std::byte*>(waiter->channel.value)};
  }
  return waiters;
}

std::string describe_holder(vm::Machine& machine, const vm::LockHolder& holder) {
  std::string text = fmt::format("goroutine {}", holder.goroutine);
  vm::visit_calls_before(machine.program(), holder.held.taken_at, [&](const vm::Call& call) {
    if (!call.function->is_library) text += fmt::format(" at {}:{}", call.file, call.line);
    return call.function->is_library;
  });
  return holder.has_ended ? text + " (which has ended)" : text;
}

std::string describe_lock(vm::Machine& machine, const void* lock,
                          const std::vector<runtime::G*>& alive) {
  // One that has been woken to try again has the lock in its list, but does not hold it yet.
  const auto is_still_asking = [&](uint64_t id) {
    const auto g = std::ranges::find(alive, id, &runtime::G::id);
    return g != alive.end() && (*g)->status() == runtime::GStatus::Runnable &&
           (*g)->continuation != nullptr && (*g)->wait_object == lock;
  };
  std::vector<std::string> holders;
  bool for_reading = false;
  for (const auto& [address, holder] : machine.lock_holders().all(alive)) {
    if (address != lock || is_still_asking(holder.goroutine)) continue;
    holders.push_back(describe_holder(machine, holder));
    for_reading = holder.held.for_reading;
  }
  std::ranges::sort(holders);
  if (!holders.empty()) {
    return fmt::format("locked{} by {}", for_reading ? " for reading" : "",
                       base::join(holders, " and "));
  }
  const bool is_locked =
      (static_cast<const runtime::Mutex*>(lock)->state & runtime::Mutex::kLocked) != 0;
  return is_locked ? "locked" : "unlocked";
}

}  // namespace

ChannelState state_of_channel(const Value& value, size_t most) {
  const auto& channel = *value.read<const runtime::Channel*>();
  const Type* element = value.type->element;
  ChannelState state{channel_length(&channel), channel_capacity(&channel), channel.closed};
  for (uint64_t i = 0; i < std::min<uint64_t>(state.length, most); ++i) {
    const uint64_t* slots =
        channel.buffer + (channel.oldest + i) % channel.capacity * channel.element_slots;
    state.buffer.push_back({element, reinterpret_cast<const std::byte*>(slots)});
  }
  state.sendq = waiters_in(channel.sendq, element, most);
  state.recvq = waiters_in(channel.recvq, nullptr, most);
  return state;
}

std::optional<std::string> describe_sync_object(vm::Machine& machine, const Value& value) {
  const std::string_view name = value.type->name.view();
  const bool is_lock = name == "Mutex" || name == "RWMutex";
  if (value.type->package_path.view() != "sync" || (!is_lock && name != "WaitGroup")) return {};

  const std::vector<runtime::G*> alive = machine.scheduler().gs().live();
  const std::string text =
      is_lock ? describe_lock(machine, value.memory, alive)
              : fmt::format("counter: {}", static_cast<int32_t>(value.read<uint64_t>() >> 32));
  std::vector<std::string> waiters;
  for (const runtime::G* g : alive) {
    if (g->status() == runtime::GStatus::Waiting && g->wait_object == value.memory)
      waiters.push_back(fmt::format("goroutine {}", g->id));
  }
  return waiters.empty() ? text : fmt::format("{}, waiting: [{}]", text, base::join(waiters, ", "));
}

}  // namespace minigo::tools::debug
