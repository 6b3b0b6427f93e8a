// How a scheduler is set up, and what the process's environment says about that.
#pragma once

#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/sched/available_cpus.h"
#include "runtime/sched/clock.h"
#include "runtime/sched/host.h"
#include "runtime/sched/scheduling_policy.h"

namespace minigo::runtime {

struct SchedulerOptions {
  int procs = 1;
  uint64_t seed = 0;            // Of each P's random source.
  Clock* clock = nullptr;       // Null for the system's.
  EventSink* events = nullptr;  // Null for none.
  int64_t trace_interval = 0;   // Nanoseconds between schedtrace lines on standard error, or zero.

  bool traces_collections = false;  // GODEBUG=gctrace=1
  bool checks_marking = false;      // GODEBUG=gccheckmark=1

  // Each whole collection looks for goroutines that can never wake. See leaks.h.
  bool find_leaks = false;

  // Every safe point asks the policy whether to preempt, and the plain one always does.
  bool always_preempt = false;

  // If false, sysmon never starts and a new M is only a record, for its creator to drive.
  bool start_threads = true;
  bool start_sysmon = true;

  ProcsRule procs_rule;
  bool procs_are_chosen = true;  // By somebody, so that the rule does not apply.

  // Neither may be null.
  SchedulingPolicy* policy = &SchedulingPolicy::plain();
  Host* host = &Host::plain();
};

// $GOMAXPROCS, or else what the rule gives.
int default_procs(ProcsRule rule = {});
// Options for a plain run: default_procs(), a fresh seed, and the settings of $GODEBUG.
SchedulerOptions options_from_environment(ProcsRule rule = {});

}  // namespace minigo::runtime
