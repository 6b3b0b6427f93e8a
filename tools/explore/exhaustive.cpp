#include "tools/explore/exhaustive.h"

#include <limits>

#include "tools/explore/bounded_enumerator.h"
#include "tools/explore/dpor.h"
#include "tools/explore/trial_stream.h"

namespace minigo::tools {
namespace {

bool has_gone_wrong(const Trial& trial) {
  return trial.finding != Finding::None || trial.was_cut_off;
}

// Recording is slow, so only a run that goes wrong is recorded, by running it again.
TrialMessage take_trial_of(Enumerator& enumerator, const Subject& subject, bool records) {
  const Trial trial = run_trial(subject, kExhaustiveSeed, &enumerator);
  TrialMessage message{trial, Coverage::Partial, trial.output};
  if (records && has_gone_wrong(trial)) {
    Schedule schedule;
    enumerator.rewind();
    record_trial(subject, kExhaustiveSeed, enumerator, schedule);
    message.schedule = to_text(schedule, "");
  }
  message.coverage =
      enumerator.advance(trial.finding != Finding::None && trial.finding != Finding::Deadlock);
  return message;
}

// To cover every schedule often takes fewer runs than to cover those within a bound, since more can
// be skipped. Returns whether that has settled the matter.
bool passes_without_bound(const Subject& subject, bool may_stall) {
  constexpr uint64_t kMostWork = 5'000'000;
  Dpor dpor(may_stall);
  for (uint64_t work = 0; work < kMostWork;) {
    TrialMessage message = take_trial_of(dpor, subject, false);
    if (message.trial.finding != Finding::None || message.trial.was_cut_off) return false;
    if (message.coverage > Coverage::Complete) return false;
    message.output.clear();
    send_trial(message);
    if (message.coverage == Coverage::Complete) return true;
    work += message.trial.work;
  }
  return false;
}

void send_all(Enumerator& enumerator, const Subject& subject, bool lists_outputs) {
  for (bool has_finding = false;;) {
    TrialMessage message = take_trial_of(enumerator, subject, !has_finding);
    has_finding |= message.trial.finding != Finding::None;
    if (!lists_outputs) message.output.clear();
    send_trial(message);
    if (message.coverage != Coverage::Partial || (has_finding && !lists_outputs)) return;
  }
}

}  // namespace

void try_all_schedules(const Subject& subject, const SearchOptions& options) {
  const bool may_stall = subject.seeding.longest_stall != 0;
  if (options.reduces && !options.most_preemptions) {
    Dpor dpor(may_stall);
    return send_all(dpor, subject, options.outputs);
  }
  if (options.reduces && !options.outputs && passes_without_bound(subject, may_stall)) return;
  BoundedEnumerator bounded(may_stall,
                            options.most_preemptions.value_or(std::numeric_limits<uint64_t>::max()),
                            options.reduces);
  send_all(bounded, subject, options.outputs);
}

}  // namespace minigo::tools
