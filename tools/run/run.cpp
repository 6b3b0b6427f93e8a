#include "tools/run/run.h"

#include <optional>
#include <utility>

#include "tools/program/front_end.h"
#include "tools/seeded/seeded.h"
#include "tools/trace/tracing.h"
#include "vm/machine/machine.h"

namespace minigo::tools {

int run(const RunOptions& options) {
  const Invocation invocation = split_invocation(options.words);
  Build build = options.build;
  build.packages.race = options.seeding.race;
  FrontEnd front_end(build);
  types::Package* main = front_end.load_command(invocation.target);
  if (main == nullptr) return kExitRefused;

  vm::MachineOptions machine = front_end.command_options(invocation, main, build);
  machine.time_limit = std::chrono::nanoseconds(options.timeout);
  machine.heap.memory_limit = static_cast<uint64_t>(options.max_memory_bytes);
  machine.heap.stress_interval = options.stress_gc_interval;
  machine.scheduler.always_preempt = options.stress_preempt;
  machine.scheduler.find_leaks = options.seeding.leaks;
  std::optional<trace::Tracing> tracing;
  if (!options.trace_path.empty()) {
    trace::Subject subject{.title = invocation.target.front()};
    for (const types::FileInfo* info : front_end.own_files(main)) {
      subject.files.push_back({info->file.name(), info->file.source()});
    }
    tracing.emplace(options.trace_path, options.trace_events, std::move(subject), machine);
  }
  if (options.seeding.is_seeded()) {
    const auto program = compile_for_seeds(front_end, main, options.build.compiler_options);
    return run_seeded(*program, std::move(machine), choose_seed(options.seeding), options.seeding);
  }
  return vm::run_program(*front_end.compiler_for(main, options.build.compiler_options),
                         std::move(machine));
}

}  // namespace minigo::tools
