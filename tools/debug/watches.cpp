#include "tools/debug/watches.h"

#include <fmt/core.h>

#include "runtime/maps/map.h"
#include "tools/debug/guarded_reading.h"
#include "tools/debug/places.h"
#include "tools/debug/printer.h"

namespace minigo::tools::debug {
namespace {

// The variable that is being given an address, if one is.
const NotedVariable* variable_being_placed(const Moment& moment) {
  if (moment.kind != Moment::Kind::Assign || moment.note->kind != Note::Kind::Assign)
    return nullptr;
  const NotedVariable& variable = moment.note->function->variables[moment.note->variable];
  return variable.is_in_memory ? &variable : nullptr;
}

}  // namespace

bool Watches::Watch::overlaps(uint64_t address, uint64_t bytes) const {
  return address < target.address + target.bytes && target.address < address + bytes;
}

Watches::Watches(vm::Machine& machine, const Activations& activations,
                 std::vector<Watchpoint> watchpoints, bool writes_texts)
    : machine_(machine), watchpoints_(std::move(watchpoints)), writes_texts_(writes_texts) {
  for (const Watchpoint& watchpoint : watchpoints_) {
    for (const WatchTarget& target : watchpoint.targets) {
      find_memory(watches_.emplace_back(Watch{&watchpoint, target}), activations.find(target.call));
    }
  }
}

// Earlier in the run, the heap may not have reached the address yet.
void Watches::find_memory(Watch& watch, const Activation* call) const {
  const WatchTarget& target = watch.target;
  const std::byte* start = call != nullptr ? call->memory_of(target.variable) : nullptr;
  if (target.call != 0 && start == nullptr) return;
  const auto* memory =
      reinterpret_cast<std::byte*>(reinterpret_cast<uint64_t>(start) + target.address);
  watch.copy.resize(target.bytes);
  if (try_reading([&] { std::memcpy(watch.copy.data(), memory, target.bytes); }))
    watch.memory = memory;
}

// Null if this process has yet to make it.
const Type* Watches::type_of(const Watch& watch) const {
  const Type* type = nullptr;
  try_reading([&] {
    const auto* found =
        static_cast<const Type*>(machine_.types().at_offset(watch.target.type_offset));
    if (found->hash == watch.target.type_hash) type = found;
  });
  return type;
}

// Its bytes, or nothing if the map lacks the key.
std::optional<std::string> Watches::element_of(const Watch& watch) const {
  const Type* type = type_of(watch);
  const auto* map = reinterpret_cast<const runtime::Map*>(watch.target.address);
  std::optional<std::string> element;
  try_reading([&] {
    if (type == nullptr || map->type == nullptr || map->type->key != type->key) return;
    const auto text = runtime::String::of(watch.target.key);
    const void* key = type->key->kind == Kind::String ? static_cast<const void*>(&text) : text.data;
    if (const void* found = map_find(type, map, key).element)
      element.emplace(static_cast<const char*>(found), type->element->size);
  });
  return element;
}

std::string Watches::value_at(const Watch& watch, const void* memory) const {
  if (!writes_texts_) return "";
  const Type* type = type_of(watch);
  if (type == nullptr) return "?";
  if (watch.target.is_one_entry) {
    const std::optional<std::string> element = element_of(watch);
    return element ? Printer(machine_).print(Value::at(type->element, element->data()))
                   : "(no entry)";
  }
  return Printer(machine_).print(Value::at(type, watch.target.is_map_header ? &memory : memory));
}

std::string Watches::subject(const Watch& watch, const Moment& moment,
                             std::string_view verb) const {
  if (!writes_texts_) return "";
  const std::optional<SourceFrame> frame = own_frame_of(machine_.program(), *moment.g);
  return fmt::format("goroutine {}{} {} {}: ", moment.g->id,
                     frame ? fmt::format(" at {}:{}", frame->call.file, frame->call.line) : "",
                     verb, watch.watchpoint->expression);
}

std::optional<Watches::Hit> Watches::arrive(Tick now, const Moment& moment) {
  std::optional<Hit> first;
  for (Watch& watch : watches_) {
    std::optional<Hit> hit = examine(watch, now, moment);
    if (!first && now > watch.watchpoint->from && now <= watch.watchpoint->until)
      first = std::move(hit);
  }
  return first;
}

std::optional<Watches::Hit> Watches::examine(Watch& watch, Tick now, const Moment& moment) const {
  const Watchpoint& watchpoint = *watch.watchpoint;
  const WatchTarget& target = watch.target;
  if (target.call == 0 && watch.memory == nullptr) {
    // A fault takes microseconds. Memory that has just come to be there was zero before.
    constexpr Tick kEarlyTicks = 4096, kTicksBetweenTries = 64;
    if (now < kEarlyTicks || now % kTicksBetweenTries == 0 || watch.access)
      find_memory(watch, nullptr);
    watch.copy.assign(target.bytes, '\0');
  }
  // A local's memory may be gone unless its own call is running.
  const bool is_there =
      watch.memory != nullptr &&
      (target.call == 0 || (moment.stack != nullptr && moment.stack->top().number == target.call));
  const bool has_changed =
      is_there && std::memcmp(watch.copy.data(), watch.memory, target.bytes) != 0;
  const NotedVariable* placed = variable_being_placed(moment);
  const bool is_first_value =
      placed != nullptr && (target.call == 0 ? watch.overlaps(moment.words[0], placed->type->size)
                                             : moment.note->variable == target.variable);

  std::optional<Hit> hit;
  if (watch.access) {
    hit = {Reason::Watchpoint, watchpoint.id, *std::exchange(watch.access, std::nullopt)};
    if (watch.lacks_new_value) hit->text += value_at(watch, watch.memory);
    if (target.is_one_entry && element_of(watch) == watch.element) hit.reset();
  } else if (std::exchange(watch.is_freed, false)) {
    hit = {Reason::Freed, watchpoint.id};
  } else if (has_changed && watchpoint.on_write && !is_first_value && !target.is_one_entry) {
    hit = {Reason::Watchpoint, watchpoint.id,
           fmt::format("{} changes: {} -> {}", watchpoint.expression,
                       target.is_map_header ? "..." : value_at(watch, watch.copy.data()),
                       value_at(watch, watch.memory))};
  }
  if (has_changed) std::memcpy(watch.copy.data(), watch.memory, target.bytes);
  return hit;
}

void Watches::depart(const Moment& moment) {
  if (moment.kind != Moment::Kind::Access) return;
  const bool writes = moment.note->kind == Note::Kind::Write;
  for (Watch& watch : watches_) {
    const bool is_wanted = writes ? watch.watchpoint->on_write : watch.watchpoint->on_read;
    if (watch.target.call != 0 || !is_wanted || !watch.overlaps(moment.words[0], moment.words[1]))
      continue;
    watch.access = subject(watch, moment, writes ? "writes" : "reads") +
                   value_at(watch, reinterpret_cast<const void*>(watch.target.address)) +
                   (writes ? " -> " : "");
    watch.lacks_new_value = writes;
    if (watch.target.is_one_entry) watch.element = element_of(watch);
  }
}

void Watches::assign(const Moment& moment) {
  Activation& call = moment.stack->top();
  const Note& note = *moment.note;
  const NotedVariable& variable = call.function->variables[note.variable];
  const NotedVariable* placed = variable_being_placed(moment);
  const bool declares = variable.is_in_memory || call.scope < note.variable;
  const auto is_written = [&](const Watch& watch) {
    if (watch.target.call == 0)
      return placed != nullptr && watch.overlaps(moment.words[0], placed->type->size);
    if (watch.target.call != call.number || watch.target.variable != note.variable) return false;
    if (declares || note.part_count == 0) return true;
    const NotedVariable::Part &first = variable.parts[note.first_part],
                              &last = variable.parts[note.first_part + note.part_count - 1];
    return watch.overlaps(first.offset, last.offset + last.bytes - first.offset);
  };
  call.assign(note, moment.words);
  for (Watch& watch : watches_) {
    if (!is_written(watch)) continue;
    const std::string before = declares ? "" : value_at(watch, watch.copy.data()) + " -> ";
    find_memory(watch, watch.target.call != 0 ? &call : nullptr);
    if (!watch.watchpoint->on_write) continue;
    watch.access = subject(watch, moment, declares ? "declares" : "writes") + before +
                   value_at(watch, watch.memory);
    watch.lacks_new_value = false;
  }
}

void Watches::after_marking(const std::function<bool(const void*)>& is_live) {
  for (Watch& watch : watches_) {
    if (watch.target.call == 0 && watch.memory != nullptr && !is_live(watch.memory))
      watch.is_freed = true;
  }
}

}  // namespace minigo::tools::debug
