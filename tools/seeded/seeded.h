// What `run`, `explore` and `test` share when a seed decides the schedule.
#pragma once

#include <cstdint>
#include <memory>

#include "tools/program/front_end.h"
#include "tools/seeded/seed_options.h"
#include "vm/machine/machine.h"

namespace minigo::tools {

// Every command compiles in just this way, so that a seed means the same to all of them.
std::unique_ptr<compiler::Compiler> compile_for_seeds(FrontEnd& front_end, types::Package* main,
                                                      compiler::Options options);

// A random seed that never stalls the clock, which would trip timeouts.
uint64_t pick_seed();

// The seed that was asked for, or else one that is picked, which it names on standard error.
uint64_t choose_seed(const SeedOptions& options);

// Runs the program as this process. The environment's GOMAXPROCS and GOGC do not apply.
int run_seeded(bytecode::Program& program, vm::MachineOptions machine, uint64_t seed,
               const SeedOptions& options);

}  // namespace minigo::tools
