#include "tools/seeded/progress_probe.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/chan/select.h"
#include "runtime/types/hashing.h"
#include "vm/machine/machine.h"
#include "vm/stack/frames.h"

namespace minigo::tools {
namespace {

using runtime::hash_bytes;
using runtime::SyncKind;

// So many steps with no turn of the outermost loop are a long computation, such as a recursion.
constexpr uint64_t kLongestTurn = 5000;

uint64_t word_of(const void* pointer) { return std::bit_cast<uint64_t>(pointer); }

bool sends(const runtime::SyncOperation& operation) {
  if (operation.kind != SyncKind::Select) return operation.kind == SyncKind::Send;
  const auto* cases = static_cast<const runtime::SelectCase*>(operation.object);
  return std::any_of(cases, cases + operation.number,
                     [](const runtime::SelectCase& each) { return each.is_send != 0; });
}

// Dead registers, the frames of calls that have returned, and objects in the local stack. What a
// goroutine reads passes through these, so they show a change that is made out of the probe's
// sight, as to an element of a map. But they also hold much that means nothing.
uint64_t hash_of_leftovers(const vm::Goroutine& g, uint64_t seed) {
  constexpr size_t kMostBytes = 2048;
  const std::byte* first = g.frame - std::min(g.offset_of(g.frame), kMostBytes);
  const std::byte* last = g.frame + std::min<size_t>(g.stack_limit - g.frame, kMostBytes);
  const size_t local_bytes = std::min(g.locals->depth(), kMostBytes);
  runtime::Random random = g.m->p->random;
  return hash_bytes(g.locals->top - local_bytes, local_bytes,
                    hash_bytes(first, static_cast<size_t>(last - first), seed ^ random.next()));
}

}  // namespace

ProgressProbe::Round& ProgressProbe::round_of(const Candidate& running) {
  return this_round_.try_emplace(running.id, Round{&running, running.timer_wakes}).first->second;
}

void ProgressProbe::count_novelty(bool is_new) {
  constexpr uint64_t kMostNoveltiesInHaste = 300;
  novelties_ += is_new ? 1 : 0;
  has_seen_progress_ |= is_hasty_ && novelties_ > kMostNoveltiesInHaste;
}

void ProgressProbe::on_safe_point(const Candidate& running) {
  if (has_seen_progress_) return;
  ++round_of(running).steps;
  const vm::Goroutine& g = vm::goroutine_of(*running.g);
  if (!vm::Frame::top_of(g, vm::Machine::of(g).code()).has_started()) return;  // It is a call.
  const size_t depth = g.offset_of(g.frame);
  size_t& outermost = loop_depths_.try_emplace(running.id, depth).first->second;
  if (depth > outermost) return;
  outermost = depth;
  sample(running);
}

void ProgressProbe::on_schedule_point(const Candidate& running) {
  if (has_seen_progress_) return;
  const runtime::SyncOperation& next = running.next;
  ++round_of(running).steps;
  has_done_io_ |= next.kind == SyncKind::Outside;
  if (next.kind == SyncKind::Store) {
    before_write(running, next.object, static_cast<size_t>(next.number));
  } else if (sends(next)) {
    sample(running);
  } else if (next.kind == SyncKind::Channel && next.object != nullptr) {
    before_write(running, &static_cast<const runtime::Channel*>(next.object)->length,
                 sizeof(uint64_t));
  }
}

// The old value serves as well as the new one would, since it was new the time before.
void ProgressProbe::before_write(const Candidate& running, const void* address, size_t bytes) {
  if (has_seen_progress_) return;
  const bool is_new = seen_.insert(hash_bytes(address, bytes, word_of(address))).second;
  const auto [first_write, is_first] = first_written_in_.try_emplace(address, round_);
  round_of(running).has_new_value |= is_new && first_write->second < round_;
  count_novelty(is_new && !is_first);
}

void ProgressProbe::on_clock_read(const Candidate& running) { ++round_of(running).clock_reads; }

void ProgressProbe::sample(const Candidate& running) {
  const vm::Goroutine& g = vm::goroutine_of(*running.g);
  const std::span words = live_state_.words_of(g, vm::Machine::of(g).code());
  const uint64_t state = hash_bytes(words.data(), words.size_bytes(), running.id);
  const uint64_t hidden = hash_of_leftovers(g, state);

  Round& round = round_of(running);
  const bool is_new = seen_.insert(state).second;
  count_novelty(is_new);
  round.has_sample = true;
  round.has_new_state |= is_new;
  round.has_new_hidden_state |= seen_.insert(hidden).second && !is_new;
  activities_[running.id].repeats |= !is_new;
}

void ProgressProbe::end_round() {
  bool is_quiet = true;
  bool has_effect = std::exchange(has_done_io_, false);
  ++round_;
  for (const auto& [id, round] : this_round_) end_round_of(round, is_quiet, has_effect);
  this_round_.clear();
  quiet_rounds_ = is_quiet && !has_effect ? quiet_rounds_ + 1 : 0;
  rounds_with_effects_ += has_effect ? 1 : 0;
  has_seen_progress_ |= rounds_with_effects_ >= kRoundsToLearn;
}

void ProgressProbe::end_round_of(const Round& round, bool& is_quiet, bool& has_stored) {
  Activity& activity = activities_[round.candidate->id];
  const uint64_t timer_wakes = round.candidate->timer_wakes - round.first_timer_wakes;
  const bool is_familiar = activity.last_round != 0;
  activity.last_round = round_;
  activity.is_periodic |= timer_wakes > 0 || (is_familiar && round.steps < kLongestTurn &&
                                              round.candidate->timer_wakes > 0);
  // Each sleep reads the clock once, and learns nothing from it.
  const bool reads_clock = round.clock_reads > timer_wakes + 1;
  activity.has_hidden_state |= reads_clock || (is_familiar && round.has_new_hidden_state);
  if (round.has_new_value) {
    ++activity.rounds_with_new_values;
    has_stored |= !activity.is_periodic;
  }
  if (round.has_new_state || (!round.has_sample && round.steps > kLongestTurn)) {
    is_quiet = false;
    has_seen_progress_ |= ++activity.rounds_with_new_states >= kRoundsToLearn;
  }
}

}  // namespace minigo::tools
