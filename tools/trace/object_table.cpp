#include "tools/trace/object_table.h"

#include "runtime/sched/g.h"
#include "vm/machine/machine.h"

namespace minigo::tools::trace {
namespace {

// The name that a deadlock's report would give it. Empty if that goes by the line that waits.
std::string_view declared_name(const void* lock, vm::Machine& machine) {
  const vm::CodeAddress position = machine.lock_names().find(lock);
  const bytecode::Code* code = machine.code().code_at(position);
  return code != nullptr ? code->origin_before(position).subject : std::string_view();
}

std::string_view line_of(std::string_view text, uint32_t index) {
  for (; index > 0; --index) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

}  // namespace

// A select's subject has a line for each case, and only a wait tells which case is meant.
void ObjectTable::name(Object& object, const runtime::Event& event, const bytecode::Origin& site) {
  if (site.subject.empty() || object.sort == Sort::Timer) return;
  object.is_own = true;
  if (site.subject.find('\n') == std::string_view::npos) {
    object.name = site.subject;
  } else if (event.kind == EventKind::ChannelWait && event.g->select_count > 0) {
    object.name = line_of(site.subject, event.g->select_count - 1);
  }
}

Sort ObjectTable::sort_awaited(int64_t reason) {
  using runtime::WaitReason;
  switch (static_cast<WaitReason>(reason)) {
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

Object* ObjectTable::add(const void* address, Sort sort, const Location& location,
                         vm::Machine& machine) {
  if (free_.empty()) {
    objects_.push_back({.index = static_cast<uint32_t>(objects_.size())});
    free_.push_back(&objects_.back());
  }
  Object* object = free_.back();
  free_.pop_back();
  *object = {.index = object->index, .sort = sort, .library_call = location.library_call};
  if (sort == Sort::Lock) object->name = declared_name(address, machine);
  object->is_own = !object->name.empty() || location.library_call == nullptr || sort == Sort::Timer;
  return object;
}

void ObjectTable::remove_garbage(const std::function<bool(const void*)>& is_dead,
                                 uint64_t records) {
  by_address_.erase_if([&](const void* address, Object* object) {
    if (!is_dead(address)) return false;
    garbage_.push_back({object, records});
    return true;
  });
}

const Object* ObjectTable::reclaim(uint64_t dropped) {
  if (garbage_.empty() || garbage_.front().records > dropped) return nullptr;
  free_.push_back(garbage_.front().object);
  garbage_.pop_front();
  return free_.back();
}

}  // namespace minigo::tools::trace
