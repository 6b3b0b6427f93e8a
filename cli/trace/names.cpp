#include "cli/trace/names.h"

#include <fmt/core.h>

#include <span>

#include "runtime/sched/g.h"
#include "vm/bytecode/function.h"

namespace minigo::trace {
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
    event.site = entry(goroutines_, record.g).site;
    return;
  }
  event.site = site_of(*record.site);
  if (record.kind == EventKind::Ready) return;  // The line is the waker's.
  entry(goroutines_, record.g).site = event.site;
  if (record.kind != EventKind::Create) name_goroutine(record.g, *record.site);
}

// One that starts in the library, as WaitGroup.Go's do, is known by where it is first seen.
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
    objects_.push_back({sort});
  }
  if (objects_[index].subject.empty() && record.site != nullptr && sort != Sort::Timer) {
    objects_[index].subject = record.site->subject;
  }
  return index;
}

void Names::finish() {
  const auto stem_of = [](const Object& object) {
    return object.subject.empty() ? kSortNames[static_cast<size_t>(object.sort)] : object.subject;
  };
  struct Uses {
    uint32_t all = 0, named = 0;
  };
  std::unordered_map<std::string_view, Uses> uses;
  const std::span<const Object> objects = std::span(objects_).subspan(1);
  for (const Object& object : objects) ++uses[stem_of(object)].all;
  for (const Object& object : objects) {
    const std::string_view stem = stem_of(object);
    Uses& use = uses[stem];
    history_.objects.push_back(use.all == 1 && !object.subject.empty()
                                   ? std::string(stem)
                                   : fmt::format("{}#{}", stem, ++use.named));
  }
}

}  // namespace minigo::trace
