#include "tools/seeded/leftover_tracker.h"

#include "vm/machine/machine.h"
#include "vm/stack/call_stack.h"
#include "vm/stack/traceback.h"

namespace minigo::tools {
namespace {

using runtime::EventKind;
using runtime::G;

// More than any retry with a limit is likely to make.
constexpr uint64_t kLapsOfEndlessWork = 100;

const vm::Goroutine& as_goroutine(const G& g) { return static_cast<const vm::Goroutine&>(g); }

// Package testing starts each test from the main goroutine. What else main starts, as in an `init`
// function, is meant to last.
bool is_test(const G& child, const G& main) {
  const auto creator = vm::creator_of(vm::Machine::of(main).program(), as_goroutine(child));
  return creator && creator->function->is_library &&
         creator->function->name.starts_with("testing.");
}

}  // namespace

// A goroutine that only starts another takes no step but an observable one.
uint64_t LeftoverTracker::steps_since_return() const {
  const SeededPolicy::Counts &now = policy_.counts(), &then = policy_.counts_at_return();
  return now.steps - then.steps + now.observable_steps - then.observable_steps;
}

LeftoverTracker::Lineage& LeftoverTracker::lineage_of(uint64_t goroutine) {
  if (goroutine >= lineages_.size()) lineages_.resize(goroutine + 1);
  return lineages_[goroutine];
}

void LeftoverTracker::record(const runtime::Event& event) {
  if (next_ != nullptr) next_->record(event);
  switch (event.kind) {
    case EventKind::Create:
      return on_create(*event.g, event.other);
    case EventKind::Ready:
      return on_ready(*event.g, event.other);
    case EventKind::Park:
      if (event.g->wait_reason != runtime::WaitReason::Coroutine) on_handing_on(*event.g);
      return;
    case EventKind::TimerSet:
      if (event.object == nullptr) return;  // It is a sleep.
      setters_[event.object] = event.g->id;
      return on_handing_on(*event.g);
    case EventKind::TimerFire: {
      const auto setter = setters_.extract(event.object);
      last_setter_ = setter ? setter.mapped() : 0;
      return;
    }
    default:
      return;
  }
}

void LeftoverTracker::on_create(const G& child, const G* parent) {
  if (child.is_system) return;
  Lineage lineage = lineage_of(parent != nullptr ? parent->id : last_setter_);
  if (parent != nullptr && parent->id == 1) lineage.is_of_test = is_test(child, *parent);
  lineage.laps += policy_.is_draining() ? 1 : 0;
  lineage.laps_in_own_code = 0;
  lineage_of(child.id) = lineage;
  if (parent != nullptr) on_handing_on(*parent);
}

void LeftoverTracker::on_ready(const G& woken, const G* waker) {
  if (!policy_.is_draining()) return;
  const uint64_t laps_of_waker = waker != nullptr ? lineage_of(waker->id).laps : UINT64_MAX;
  uint64_t& laps = lineage_of(woken.id).laps;
  laps += laps_of_waker > laps ? 1 : 0;
}

// `g` parks, sets a timer or starts a goroutine, as each lap must if there is to be another. What
// only the library keeps going is not the test's fault.
void LeftoverTracker::on_handing_on(const G& g) {
  if (!policy_.is_draining()) return;
  Lineage& lineage = lineage_of(g.id);
  if (!lineage.is_of_test || lineage.laps < 2 || lineage.laps == lineage.laps_in_own_code ||
      !vm::own_call(vm::Machine::of(g).program(), as_goroutine(g))) {
    return;
  }
  lineage.laps_in_own_code = lineage.laps;
  const uint64_t step = last_repeat_step_ = steps_since_return();
  if (lineage.laps < kLapsOfEndlessWork) return;
  last_endless_step_ = step;
  // A traceback is slow to make, and any that is late enough will do.
  if (step > witness_.step + witness_.step / 20) {
    witness_ = {g.id, step, vm::traceback(as_goroutine(g), vm::Reader::User)};
  }
}

bool LeftoverTracker::has_endless_work() const {
  return last_endless_step_ > steps_since_return() / 10 * 9;
}

bool LeftoverTracker::has_repeating_work() const {
  return last_repeat_step_ > steps_since_return() / 2;
}

bool LeftoverTracker::is_of_test(const G& g) const {
  return g.id < lineages_.size() && lineages_[g.id].is_of_test;
}

bool LeftoverTracker::is_endless(const G& g) const {
  return g.id < lineages_.size() && lineages_[g.id].laps_in_own_code >= kLapsOfEndlessWork;
}

}  // namespace minigo::tools
