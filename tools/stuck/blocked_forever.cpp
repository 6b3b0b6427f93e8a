#include "tools/stuck/blocked_forever.h"

#include <algorithm>

#include "runtime/gc/collection.h"
#include "runtime/sched/leaks.h"
#include "vm/machine/machine.h"

namespace minigo::tools {
namespace {

using runtime::Collection;
using runtime::G;

void add_globals_except(std::vector<std::span<std::byte>> gaps, vm::Machine& machine,
                        Collection& collection) {
  runtime::Marker marker(collection.queue());
  std::ranges::sort(gaps, {}, &std::span<std::byte>::data);
  for (const std::span<std::byte> globals : machine.program().global_roots()) {
    std::byte* start = globals.data();
    std::byte* end = start + globals.size();
    for (const std::span<std::byte> gap : gaps) {
      if (gap.data() < start || gap.data() >= end) continue;
      marker.add_root_range(start, gap.data() - start);
      start = gap.data() + gap.size();
    }
    marker.add_root_range(start, end - start);
  }
}

}  // namespace

bool is_stuck(runtime::M& m, vm::Goroutine& g, const PrivateGlobals& private_globals) {
  if (!runtime::is_blocked(g)) return false;
  vm::Machine& machine = vm::Machine::of(m);
  std::set<const vm::Function*> creators;
  for (G* each : m.scheduler.gs().live()) {
    vm::CodeAddress origin = vm::goroutine_of(*each).created_at;
    if (origin != nullptr) creators.insert(machine.code().function_at(origin));
  }
  runtime::Leaks leaks;
  m.scheduler.collector().collect_stopped(m, [&](Collection& collection) {
    add_globals_except(private_globals(creators), machine, collection);
    leaks = runtime::mark_and_find_leaks(m.scheduler, collection);
  });
  return leaks.all_blocked || std::ranges::count(leaks.lost, &g) != 0;
}

}  // namespace minigo::tools
