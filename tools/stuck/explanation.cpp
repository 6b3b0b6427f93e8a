#include "tools/stuck/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "runtime/chan/channel.h"
#include "runtime/sync/wait_group.h"
#include "tools/stuck/lock_waits.h"
#include "tools/stuck/wait_cycle.h"
#include "vm/machine/machine.h"
#include "vm/operations/channels.h"
#include "vm/stack/call_stack.h"
#include "vm/stack/frames.h"

namespace minigo::tools {
namespace {

using runtime::G;
using runtime::WaitReason;

constexpr size_t kMostIdsShown = 5;
constexpr size_t kMostHoldersShown = 8;

std::string position(const vm::Call& call) { return fmt::format("{}:{}", call.file, call.line); }

// "goroutine 7", or "100 goroutines (7, 8, 9, 10, 11, …)".
std::string name_all(const std::vector<uint64_t>& ids) {
  if (ids.size() == 1) return fmt::format("goroutine {}", ids.front());
  std::string list;
  for (size_t i = 0; i < std::min(ids.size(), kMostIdsShown); ++i) {
    list += fmt::format("{}{}", i > 0 ? ", " : "", ids[i]);
  }
  return fmt::format("{} goroutines ({}{})", ids.size(), list,
                     ids.size() > kMostIdsShown ? ", ..." : "");
}

class Explanation {
 public:
  explicit Explanation(vm::Machine& machine)
      : program_(machine.program()),
        network_(machine.network()),
        lock_names_(machine.lock_names()) {
    const std::vector<G*> alive = machine.scheduler().gs().live();
    for (auto& [lock, holder] : machine.lock_holders().all(alive)) holders_[lock].push_back(holder);
    for (auto& [lock, holders] : holders_)
      std::ranges::stable_sort(holders, {}, &vm::LockHolder::goroutine);
    for (G* g : alive) {
      if (!waits_for_lock(*g)) continue;
      waiting_for_locks_[g->id] = g;
      if (g->wait_reason == WaitReason::RWMutexLock) first_writers_.emplace(g->wait_object, g->id);
    }
  }

  // The two parts of the text that follows "goroutine 7 waits", and the cycle of locks, if any.
  std::string describe(const vm::Goroutine& g) const;
  std::string origin(const vm::Goroutine& g) const;
  std::string cycle() const;

 private:
  // The innermost call in the program's own code, and the library function that it called.
  struct Location {
    vm::Call own;
    const vm::Function* library = nullptr;
  };

  Location locate(const vm::Goroutine& g) const;
  std::optional<vm::Call> own_call_before(vm::CodeAddress next) const;
  std::string channel(const void* object, std::string_view name) const;
  std::string select_cases(const vm::Goroutine& g) const;
  std::string subject_of(const G& waiter, const bytecode::Origin& origin) const;
  std::string lock_holders(const G& waiter) const;
  std::vector<uint64_t> blockers(const G& waiter) const;

  bytecode::Program& program_;
  const vm::Network& network_;
  const vm::LockNames& lock_names_;
  std::unordered_map<const void*, std::vector<vm::LockHolder>> holders_;
  std::unordered_map<const void*, uint64_t> first_writers_;
  std::map<uint64_t, const G*> waiting_for_locks_;
};

Explanation::Location Explanation::locate(const vm::Goroutine& g) const {
  Location found;
  vm::visit_calls(program_, g, [&](const vm::Call& call) {
    if (call.role == vm::Call::Role::Bottom) return false;
    found.own = call;
    if (call.function->is_library) found.library = call.function;
    return call.function->is_library;
  });
  return found;
}

// A line of the library, such as the one in WaitGroup.Go, would be the same for all that it starts.
std::string Explanation::origin(const vm::Goroutine& g) const {
  const std::optional<vm::Call> creator = vm::creator_of(program_, g);
  if (!creator) return "";
  if (!creator->function->is_library) return "\n      started at " + position(*creator);
  const vm::Function* outermost = nullptr;
  vm::visit_calls(program_, g, [&](const vm::Call& call) {
    if (!call.function->is_library) outermost = call.function;
    return true;
  });
  return fmt::format("\n      started by {}{}", creator->function->name,
                     outermost != nullptr ? " to run " + outermost->name : "");
}

std::optional<vm::Call> Explanation::own_call_before(vm::CodeAddress next) const {
  std::optional<vm::Call> found;
  if (program_.code_space().function_at(next) == nullptr) return found;
  vm::visit_calls_before(program_, next, [&](const vm::Call& call) {
    if (!call.function->is_library) found = call;
    return !found;
  });
  return found;
}

// "jobs (made at main.go:9, buffer 2 of 2)"
std::string Explanation::channel(const void* object, std::string_view name) const {
  const auto* channel = static_cast<const runtime::Channel*>(object);
  if (name.empty()) name = "a channel";
  if (channel == nullptr) return fmt::format("{} (which is nil)", name);
  if (channel->timer != nullptr) return fmt::format("{} (a timer's channel)", name);
  const std::string buffer =
      channel->capacity == 0
          ? "unbuffered"
          : fmt::format("buffer {} of {}", channel->length.load(), channel->capacity);
  const std::optional<vm::Call> maker = own_call_before(channel->made_at);
  if (!maker) return fmt::format("{} ({})", name, buffer);
  const std::string_view first_name = maker->origin->subject;
  return fmt::format("{} (made{}{} at {}, {})", name,
                     first_name.empty() || first_name == name ? "" : " as ",
                     first_name == name ? "" : first_name, position(*maker), buffer);
}

std::string Explanation::select_cases(const vm::Goroutine& g) const {
  const vm::Frame top = vm::Frame::top_of(g, program_.code_space());
  // Package reflect has a select of its own.
  if (vm::current_native(program_, g)) return {};
  std::string_view names = top.origin().subject;
  std::string text;
  for (const runtime::SelectCase& each : vm::select_cases(top)) {
    const std::string_view name = names.substr(0, names.find('\n'));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    text += fmt::format("\n      {} {}", each.is_send != 0 ? "send on" : "receive from",
                        channel(each.channel, name));
  }
  return text;
}

std::string Explanation::lock_holders(const G& waiter) const {
  std::string text;
  const auto found = holders_.find(waiter.wait_object);
  const size_t count = found != holders_.end() ? found->second.size() : 0;
  for (size_t i = 0; i < std::min(count, kMostHoldersShown); ++i) {
    const auto& [id, has_ended, held] = found->second[i];
    const std::optional<vm::Call> taken = own_call_before(held.taken_at);
    text += fmt::format(
        "\n      held{} by goroutine {}{}{}{}", held.for_reading ? " for reading" : "", id,
        id == waiter.id ? " itself" : "", taken ? ", which took it at " + position(*taken) : "",
        has_ended ? " and has ended" : "");
  }
  if (count > kMostHoldersShown)
    text += fmt::format("\n      and by {} more", count - kMostHoldersShown);
  if (count == 0)
    text += "\n      its holder is not known: it was copied, or passed between goroutines";
  const auto writer = first_writers_.find(waiter.wait_object);
  if (waiter.wait_reason == WaitReason::RWMutexRLock && writer != first_writers_.end()) {
    text += fmt::format("\n      new readers queue behind goroutine {}, which wants to write",
                        writer->second);
  }
  return text;
}

// "audit (declared at main.go:9, and here called second)". The line that waits for a lock may know
// it only as a parameter, so the name that it was first given comes first.
std::string Explanation::subject_of(const G& waiter, const bytecode::Origin& origin) const {
  const vm::CodeAddress named =
      waits_for_lock(waiter) ? lock_names_.find(waiter.wait_object) : nullptr;
  const std::optional<vm::Call> namer = named != nullptr ? own_call_before(named) : std::nullopt;
  if (namer && namer->origin->subject != origin.subject) {
    const bytecode::Origin& first = *namer->origin;
    return fmt::format(
        "{} (declared at {}{}{})", first.subject,
        first.declared_at.empty() ? position(*namer) : std::string(first.declared_at),
        origin.subject.empty() ? "" : ", and here called ", origin.subject);
  }
  std::string subject(origin.subject.empty() ? "a value with no name" : origin.subject);
  if (!origin.declared_at.empty()) subject += fmt::format(" (declared at {})", origin.declared_at);
  return subject;
}

std::string Explanation::describe(const vm::Goroutine& g) const {
  const auto [call, library] = locate(g);
  if (call.function == nullptr) return fmt::format("in {}", g.describe_state());
  const std::string where = fmt::format("at {} in {}", position(call), call.function->name);
  if (g.wait_reason == WaitReason::IoWait) {
    const std::string wait = network_.describe_wait(g);
    if (!wait.empty()) return fmt::format("{}, {}", where, wait);
  }
  const bytecode::Origin& origin = *call.origin;
  // The compiler records a subject only for calls of package sync's methods, so this is some other
  // call.
  if (library != nullptr && origin.subject.empty()) {
    return fmt::format("{}, inside {} ({}){}", where, library->name, g.describe_state(),
                       waits_for_lock(g) ? lock_holders(g) : "");
  }
  const std::string subject = subject_of(g, origin);

  switch (g.wait_reason) {
    case WaitReason::Receive:
    case WaitReason::ReceiveOnNilChannel:
      return fmt::format("{}, to receive from {}", where, channel(g.wait_object, origin.subject));
    case WaitReason::Send:
    case WaitReason::SendOnNilChannel:
      return fmt::format("{}, to send on {}", where, channel(g.wait_object, origin.subject));
    case WaitReason::Select:
      return fmt::format("{}, in a select, for any of:{}", where, select_cases(g));
    case WaitReason::SelectNoCases:
      return where + ", in a select with no cases";
    case WaitReason::MutexLock:
    case WaitReason::RWMutexLock:
      return fmt::format("{}, to lock {}{}", where, subject, lock_holders(g));
    case WaitReason::RWMutexRLock:
      return fmt::format("{}, to lock {} for reading{}", where, subject, lock_holders(g));
    case WaitReason::WaitGroupWait:
      return fmt::format("{}, for the counter of {} to fall from {} to 0", where, subject,
                         static_cast<const runtime::WaitGroup*>(g.wait_object)->state >> 32);
    case WaitReason::CondWait:
      return fmt::format("{}, for a signal on {}", where, subject);
    default:
      return fmt::format("{} ({})", where, g.describe_state());
  }
}

// The goroutines that must go on before `waiter` can have its lock.
std::vector<uint64_t> Explanation::blockers(const G& waiter) const {
  std::vector<uint64_t> ids;
  const bool reads = waiter.wait_reason == WaitReason::RWMutexRLock;
  if (const auto found = holders_.find(waiter.wait_object); found != holders_.end()) {
    for (const vm::LockHolder& holder : found->second) {
      if (!(reads && holder.held.for_reading)) ids.push_back(holder.goroutine);
    }
  }
  const auto writer = first_writers_.find(waiter.wait_object);
  if (reads && ids.empty() && writer != first_writers_.end()) ids.push_back(writer->second);
  return ids;
}

std::string Explanation::cycle() const {
  std::vector<uint64_t> waiters;
  for (const auto& [id, g] : waiting_for_locks_) waiters.push_back(id);
  const std::vector<uint64_t> ring = find_wait_cycle(waiters, [this](uint64_t id) {
    const auto waiter = waiting_for_locks_.find(id);
    return waiter != waiting_for_locks_.end() ? blockers(*waiter->second) : std::vector<uint64_t>();
  });
  if (ring.empty()) return "";
  std::string text = "\nThe cycle: ";
  for (const uint64_t id : ring) {
    text += fmt::format("goroutine {}{} waits for ", id, id == ring.front() ? "" : ", which");
  }
  return text + fmt::format("goroutine {}.\n", ring.front());
}

std::string explain_waits(vm::Machine& machine, std::span<G* const> stuck) {
  const Explanation explanation(machine);
  std::vector<std::pair<std::string, std::vector<uint64_t>>> groups;
  std::unordered_map<std::string, size_t> group_of;
  for (G* g : stuck) {
    if (g->is_system) continue;
    std::string text = explanation.describe(vm::goroutine_of(*g));
    text += explanation.origin(vm::goroutine_of(*g));
    const auto [group, is_new] = group_of.try_emplace(text, groups.size());
    if (is_new) groups.emplace_back(std::move(text), std::vector<uint64_t>());
    groups[group->second].second.push_back(g->id);
  }
  std::string text;
  for (const auto& [description, ids] : groups) {
    text +=
        fmt::format("  {} {} {}\n", name_all(ids), ids.size() == 1 ? "waits" : "wait", description);
  }
  return text + explanation.cycle();
}

class SourceExplainer final : public vm::WaitExplainer {
  std::string explain(vm::Machine& machine, std::span<G* const> stuck) const override {
    return explain_waits(machine, stuck);
  }
};

}  // namespace

const vm::WaitExplainer& source_explainer() {
  static const SourceExplainer explainer;
  return explainer;
}

}  // namespace minigo::tools
