#include "tools/trace/names.h"

#include <fmt/core.h>

#include "runtime/sched/g.h"
#include "vm/bytecode/function.h"

namespace minigo::tools::trace {
namespace {

using runtime::WaitReason;
using Sort = Names::Sort;

constexpr std::string_view kSortNames[] = {"channel", "lock", "wait group", "cond", "timer"};

Sort sort_awaited(WaitReason reason) {
  switch (reason) {
    case WaitReason::Receive:
    case WaitReason::Send:
      return Sort::Channel;
    case WaitReason::MutexLock:
    case WaitReason::RWMutexLock:
    case WaitReason::RWMutexRLock:
      return Sort::Lock;
    case WaitReason::WaitGroupWait:
      return Sort::WaitGroup;
    case WaitReason::CondWait:
      return Sort::Cond;
    default:
      return Sort::None;
  }
}

Sort sort_of(const Record& record) {
  const auto within = [&](EventKind first, EventKind last) {
    return record.kind >= first && record.kind <= last;
  };
  if (record.object == nullptr) return Sort::None;
  if (record.kind == EventKind::Park) return sort_awaited(static_cast<WaitReason>(record.value));
  if (within(EventKind::TimerSet, EventKind::TimerFire)) return Sort::Timer;
  if (within(EventKind::ChannelMake, EventKind::ChannelWait)) return Sort::Channel;
  if (within(EventKind::Lock, EventKind::ReadUnlock)) return Sort::Lock;
  if (within(EventKind::WaitGroupAdd, EventKind::WaitGroupPass)) return Sort::WaitGroup;
  if (within(EventKind::CondNotify, EventKind::CondPass)) return Sort::Cond;
  return Sort::None;
}

// The last part of a path, in quotes if it has characters that a terminal might obey.
std::string file_label(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const std::string quoted = fmt::format("{:?}", name);
  return quoted.size() == name.size() + 2 ? std::string(name) : quoted;
}

}  // namespace

void Names::fill_in(const Record& record, Event& event) {
  event.object = object_of(record);
  if (record.kind == EventKind::Create) {
    const auto* function = static_cast<const bytecode::Function*>(record.object);
    entry(history_.functions, record.g) =
        record.g == 1 ? "main.main" : std::string_view(function->name);
    entry(goroutines_, record.g).is_named =
        record.g == 1 || (!function->is_library && !function->is_wrapper);
  }
  if (record.site == nullptr) {
    event.site = entry(goroutines_, event.g).site;
    return;
  }
  event.site = site_of(*record.site);
  if (record.kind == EventKind::Ready) return;  // The line is the waker's.
  entry(goroutines_, record.g).site = event.site;
  if (record.kind == EventKind::Create) {
    goroutines_[record.g].creation_site = event.site;
  } else if (record.g != 0) {
    name_goroutine(record.g, *record.site);
  }
}

// One that starts in the library, as WaitGroup.Go's do, is known by where it is first seen,
// or failing that by the line that started it.
void Names::name_goroutine(uint32_t g, const bytecode::Origin& origin) {
  if (std::exchange(goroutines_[g].is_named, true)) return;
  entry(history_.functions, g) = origin.function->name;
}

uint32_t Names::site_of(const bytecode::Origin& origin) {
  uint32_t& site = sites_[&origin];
  if (site != 0) return site;
  const auto next = static_cast<uint32_t>(history_.sites.size());
  site = sites_by_line_.try_emplace({origin.file, origin.line}, next).first->second;
  if (site == next) {
    history_.sites.push_back(
        {origin.file, origin.line, fmt::format("{}:{}", file_label(origin.file), origin.line)});
  }
  return site;
}

uint32_t Names::object_of(const Record& record) {
  const Sort sort = sort_of(record);
  if (sort == Sort::None) return 0;
  uint32_t& index = addresses_[static_cast<size_t>(sort)][record.object];
  if (index == 0 || record.kind == EventKind::ChannelMake) {  // The address may have been reused.
    index = static_cast<uint32_t>(objects_.size());
    objects_.push_back({.sort = sort, .library_call = record.library_call});
  }
  if (objects_[index].subject.empty() && record.site != nullptr && sort != Sort::Timer) {
    objects_[index].subject = record.site->subject;
  }
  return index;
}

// "jobs", or "fmt's lock", or just "channel".
std::string Names::stem_of(const Object& object) {
  if (!object.subject.empty()) return std::string(object.subject);
  const std::string_view sort = kSortNames[static_cast<size_t>(object.sort)];
  if (object.library_call == nullptr || object.sort == Sort::Timer) return std::string(sort);
  const std::string_view function = object.library_call->name;
  return fmt::format("{}'s {}", function.substr(0, function.find('.')), sort);
}

void Names::finish() {
  for (size_t g = 0; g < goroutines_.size(); ++g) {
    if (goroutines_[g].is_named || goroutines_[g].creation_site == 0) continue;
    history_.functions[g] = history_.sites[goroutines_[g].creation_site].label;
  }

  struct Uses {
    uint32_t all = 0, numbered = 0;
  };
  std::unordered_map<std::string, Uses> uses;
  std::vector<std::string>& names = history_.objects;
  for (size_t i = 1; i < objects_.size(); ++i) ++uses[names.emplace_back(stem_of(objects_[i]))].all;
  for (size_t i = 1; i < objects_.size(); ++i) {
    Uses& use = uses[names[i]];
    const bool is_bare = names[i] == kSortNames[static_cast<size_t>(objects_[i].sort)];
    if (use.all > 1 || (is_bare && objects_[i].subject.empty())) {
      names[i] += '#' + std::to_string(++use.numbered);
    }
  }
}

}  // namespace minigo::tools::trace
