// The natives behind package runtime's profiles and runtime/pprof.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "runtime/sync/semaphore.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/call_stack.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;
using vm::ProfileSample;

// runtime.profileSample
struct GoSample {
  std::array<int64_t, 4> values;
  vm::Slice<uintptr_t> stack;
  const void* labels;
};

// The goroutine that writes a CPU profile waits here until the profile has stopped.
struct CpuProfileStopped {
  uint32_t semaphore = 0;
};

vm::Slice<uintptr_t> to_go(NativeCall& call, const vm::ProfileStack& stack) {
  const auto copy = call.make_slice<uintptr_t>(stack.size());
  std::ranges::copy(stack, copy.begin());
  return copy;
}

vm::Slice<GoSample> to_go(NativeCall& call, const std::vector<ProfileSample>& samples) {
  auto* copies = static_cast<GoSample*>(
      vm::allocated(call.cache().allocate_conservative(samples.size() * sizeof(GoSample))));
  std::ranges::transform(samples, copies, [&](const ProfileSample& sample) {
    if (sample.labels != nullptr) call.machine().races().acquire(call.g(), sample.labels);
    return GoSample{sample.values, to_go(call, sample.stack), sample.labels};
  });
  const auto count = static_cast<int64_t>(samples.size());
  return {copies, count, count};
}

// Bytecode and machine code have different addresses for one line, and Go's profiles tell stacks
// apart by their addresses. So stacks that the source cannot tell apart are made the same.
void unify_stacks(NativeCall& call, std::vector<ProfileSample>& samples) {
  using Lines = std::vector<std::pair<const vm::Function*, uint32_t>>;
  std::map<Lines, const vm::ProfileStack*> first_with;
  for (ProfileSample& sample : samples) {
    Lines lines;
    for (const uintptr_t pc : sample.stack) {
      const vm::Call at = vm::call_at(call.machine().program(), pc).value_or(vm::Call{});
      lines.emplace_back(at.function, at.line);
    }
    sample.stack = *first_with.try_emplace(std::move(lines), &sample.stack).first->second;
  }
}

// One record for each stack, in a profile of waits.
vm::Slice<GoSample> summed_by_stack(NativeCall& call, std::vector<ProfileSample> samples) {
  unify_stacks(call, samples);
  std::map<vm::ProfileStack, size_t> places;
  std::vector<ProfileSample> sums;
  for (const ProfileSample& sample : samples) {
    const auto [place, is_new] = places.try_emplace(sample.stack, sums.size());
    if (is_new) sums.push_back({.stack = sample.stack});
    auto& values = sums[place->second].values;
    std::ranges::transform(values, sample.values, values.begin(), std::plus());
  }
  return to_go(call, sums);
}

vm::Slice<GoSample> goroutine_samples(NativeCall& call) {
  std::vector<ProfileSample> samples;
  call.scheduler().world().stop(call.m());
  for (runtime::G* each : call.scheduler().gs().live()) {
    if (each->is_system) continue;
    const vm::Goroutine& g = vm::goroutine_of(*each);
    samples.push_back({.stack = capture_profile_stack(call.machine().program(), g),
                       .labels = g.library().profile_labels});
  }
  call.scheduler().world().start(call.m());
  unify_stacks(call, samples);
  return to_go(call, samples);
}

// A stack that was cut off may end within one frame, whose outer inlined calls pprof needs too.
vm::Slice<uintptr_t> complete_last_frame(NativeCall& call, vm::Slice<uintptr_t> pcs) {
  const bytecode::Program& program = call.machine().program();
  const auto last = pcs.length == 0 ? std::nullopt : vm::call_at(program, pcs[pcs.size() - 1]);
  if (!last || !last->is_inlined) return pcs;
  vm::ProfileStack stack(pcs.begin(), pcs.end());
  for (auto outer = vm::inlining_caller(program, *last); outer;
       outer = vm::inlining_caller(program, *outer)) {
    if (!outer->function->is_wrapper) stack.push_back(outer->pc);
  }
  return to_go(call, stack);
}

// Zero if it is not known, as for a function that has only ever been inlined.
int64_t start_line(NativeCall& call, uintptr_t pc) {
  const std::optional<vm::Call> found = vm::call_at(call.machine().program(), pc);
  return found && found->function->is_compiled() ? found->function->bytecode->origins.front().line
                                                 : 0;
}

const void*& profile_labels(NativeCall& call) {
  return vm::goroutine_of(call.g()).edit_library().profile_labels;
}

// The labels reach whoever writes a profile through the samples, where no race detector looks.
void set_profile_labels(NativeCall& call, const void* labels) {
  if (labels != nullptr) call.machine().races().release(call.g(), labels);
  profile_labels(call) = labels;
}

void bind_cpu_profile(vm::NativePackage& package) {
  package.bind("startCPUProfile", [](NativeCall& call, int hertz) {
    return call.machine().cpu_profiler().start(hertz);
  });
  package.bind("stopCPUProfile", [](NativeCall& call) {
    if (!call.machine().cpu_profiler().stop()) return;
    release_semaphore(call.g(), call.state<CpuProfileStopped>().semaphore);
  });
  package.bind("awaitCPUProfile", [](NativeCall& call) {
    return acquire_semaphore(call.g(), call.state<CpuProfileStopped>().semaphore);
  });
  package.bind("takeCPUProfile", [](NativeCall& call) {
    const auto [hertz, samples] = call.machine().cpu_profiler().take();
    return std::pair(hertz, to_go(call, samples));
  });
}

void bind_heap_profile(vm::NativePackage& package) {
  package.bind("sampleHeap", [](NativeCall& call, int64_t& rate) {
    call.machine().heap_profiler().start(call.machine().heap(), rate);
  });
  package.bind("flushAllocationCache", [](NativeCall& call) { call.cache().flush(); });
  package.bind("heapSamples", [](NativeCall& call) {
    return to_go(call, call.machine().heap_profiler().samples());
  });
}

void bind_wait_profiles(vm::NativePackage& package) {
  package.bind("SetBlockProfileRate", [](NativeCall& call, int64_t rate) {
    if (rate > 0) call.machine().wait_profiler().attach(call.scheduler());
    call.machine().wait_profiler().set_block_rate(rate);
  });
  package.bind("SetMutexProfileFraction", [](NativeCall& call, int64_t fraction) {
    vm::WaitProfiler& waits = call.machine().wait_profiler();
    const int64_t previous = waits.mutex_fraction();
    if (fraction > 0) waits.attach(call.scheduler());
    if (fraction >= 0) waits.set_mutex_fraction(fraction);
    return previous;
  });
  package.bind("blockSamples", [](NativeCall& call) {
    return summed_by_stack(call, call.machine().wait_profiler().block_samples());
  });
  package.bind("mutexSamples", [](NativeCall& call) {
    return summed_by_stack(call, call.machine().wait_profiler().mutex_samples());
  });
}

}  // namespace

void bind_runtime_profiles(vm::NativePackage& package) {
  bind_cpu_profile(package);
  bind_heap_profile(package);
  bind_wait_profiles(package);
  package.bind<&goroutine_samples>("goroutineSamples");
  package.bind("threadCount", [](NativeCall& call) { return call.scheduler().threads().count(); });
}

void bind_pprof(vm::NativePackage& package) {
  package.bind("runtime_getProfLabel", [](NativeCall& call) { return profile_labels(call); });
  package.bind<&set_profile_labels>("runtime_setProfLabel");
  package.bind<&complete_last_frame>("runtime_expandFinalInlineFrame");
  package.bind<&start_line>("startLine");
}

}  // namespace minigo::stdlib
