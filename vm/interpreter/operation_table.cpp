// Most are in vm/operations. Those here need the whole machine.
#include "vm/interpreter/operation_table.h"

#include "runtime/sched/goroutine.h"
#include "runtime/sync/mutex.h"
#include "vm/machine/machine.h"

namespace minigo::vm {
namespace {

runtime::Outcome go(runtime::G& parent, std::byte* words) {
  const auto* function = read_slots<const runtime::Closure*>(words);
  if (function == nullptr) return runtime::Outcome::fatal("go of nil func value");
  const size_t bytes = read_slots<size_t>(words + runtime::kWordSize) * runtime::kWordSize;
  Goroutine& child = new_goroutine(*parent.m, function, {words + 2 * runtime::kWordSize, bytes});
  child.created_at = goroutine_of(parent).pc;
  runtime::start_goroutine(*parent.m, child);
  return runtime::Outcome::done();
}

// An access through nil is not announced, since it is about to panic.
Words watch(Goroutine& g, const void* address, int64_t bytes, bool is_write, const char* name,
            size_t name_length) {
  if (address != nullptr && bytes > 0) {
    if (is_write) g.m->scheduler.policy().before_write(g, address, static_cast<size_t>(bytes));
    Machine::of(g).races().access(g, address, static_cast<size_t>(bytes), is_write,
                                  {name, name_length});
  }
  return {};
}

Words watch_atomic(Goroutine& g, const void* address, size_t bytes,
                   bytecode::AtomicOperation operation) {
  Machine::of(g).races().access_atomically(g, address, bytes, operation);
  return {};
}

Words lend(Goroutine& g, const void* address, size_t bytes, const char* name, size_t name_length) {
  Machine::of(g).races().lend(g, address, bytes, {name, name_length});
  return {};
}

Words system_call_object(Goroutine& g, uint64_t number, int fd) {
  return words(Machine::of(g).network().object_of(number, fd));
}

Words name_lock(Goroutine& g, const void* lock) {
  Machine::of(g).lock_names().note(lock, g.pc);
  return {};
}

runtime::Outcome note(runtime::G& g, std::byte* words) {
  Machine::of(g).options().debugger->on_note(goroutine_of(g),
                                             *read_slots<const bytecode::Note*>(words),
                                             reinterpret_cast<const uint64_t*>(words) + 1);
  return runtime::Outcome::done();
}

// These two leave to the native a mutex that another goroutine holds or waits for.
Words lock_quickly(Goroutine& g, runtime::Mutex* mutex, bool is_own_code) {
  if (mutex == nullptr || !mutex->take_if_free()) return {false};
  LockHolders& holders = Machine::of(g).lock_holders();
  is_own_code ? holders.note_lock_at(g, mutex, g.pc, false) : holders.note_lock(g, mutex, false);
  emit(*g.m, runtime::EventKind::Lock, &g, mutex);
  return {true};
}

// The unlock of another goroutine's lock must be noted before anyone can take it again.
Words unlock_quickly(Goroutine& g, runtime::Mutex* mutex) {
  const std::vector<HeldLock>& held = g.library().held_locks;
  if (held.empty() || held.back().lock != mutex) return {false};
  const bool is_released =
      g.m->events == nullptr ? mutex->release_if_unwanted() : unlock_if_unwanted(g, *mutex);
  if (!is_released) return {false};
  Machine::of(g).lock_holders().note_unlock(g, mutex);
  return {true};
}

OperationTable make_operation_table() {
  OperationTable table;
  bind_channel_operations(table);
  bind_map_operations(table);
  bind_slice_operations(table);
  bind_string_operations(table);
  bind_value_operations(table);
  table.bind_parking(Operation::Go, go);
  table.bind_parking(Operation::SchedulePoint, [](runtime::G& g, std::byte* words) {
    return runtime::schedule_point(g, read_slots<runtime::SyncOperation>(words));
  });
  table.bind_parking(Operation::SelectPoint, [](runtime::G& g, std::byte* words) {
    return runtime::schedule_point(g, {read_slots<const void*>(words), runtime::SyncKind::Select,
                                       read_slots<int64_t>(words + runtime::kWordSize)});
  });
  table.bind<lock_quickly>(Operation::LockQuickly);
  table.bind<unlock_quickly>(Operation::UnlockQuickly);
  table.bind<name_lock>(Operation::NameLock);
  table.bind<system_call_object>(Operation::SystemCallObject);
  table.bind<lend>(Operation::Lend);
  table.bind<watch>(Operation::Watch);
  table.bind<watch_atomic>(Operation::WatchAtomic);
  table.bind_parking(Operation::Note, note);
  return table;
}

}  // namespace

const OperationTable kOperationTable = make_operation_table();

}  // namespace minigo::vm
