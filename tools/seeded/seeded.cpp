#include "tools/seeded/seeded.h"

#include <cinttypes>
#include <cstdio>
#include <random>

#include "tools/seeded/seeded_run.h"

namespace minigo::tools {

std::unique_ptr<compiler::Compiler> compile_for_seeds(FrontEnd& front_end, types::Package* main,
                                                      compiler::Options options) {
  options.instrument = true;
  auto compiler = front_end.compiler_for(main, options);
  // Otherwise the order of a run's calls would decide the addresses of its variables.
  compiler->compile_main_package();
  return compiler;
}

uint64_t pick_seed() {
  constexpr uint64_t kShortSeeds = 1'000'000;
  std::random_device entropy;
  uint64_t seed = 0;
  do {
    seed = entropy() % kShortSeeds;
  } while (Strategy::stalls(seed));
  return seed;
}

uint64_t choose_seed(const SeedOptions& options) {
  if (options.seed) return *options.seed;
  const uint64_t seed = pick_seed();
  std::fprintf(stderr, "minigo: running with --seed %" PRIu64 "\n", seed);
  return seed;
}

int run_seeded(bytecode::Program& program, vm::MachineOptions machine, uint64_t seed,
               const SeedOptions& options) {
  machine.heap.gc_percent = runtime::HeapOptions().gc_percent;
  SeedOptions settled = options;
  settled.is_seed_picked |= !options.seed;
  settled.seed = seed;
  SeededRun seeded(settled, machine);
  return vm::run_program(program, std::move(machine));
}

}  // namespace minigo::tools
