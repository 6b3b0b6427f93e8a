// The engine that executes bytecode.
//
//   int code = vm::run_program(compiler, vm::MachineOptions::for_process(arguments));
#pragma once

#include "runtime/sched/m.h"
#include "vm/bytecode/program.h"
#include "vm/machine/machine_options.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// Runs the program on a new machine. Returns the exit code: 0, 2 after a panic or a fatal error, or
// what os.Exit was given.
int run_program(bytecode::Program& program, MachineOptions options);

// Runs `first` on `m`, and then whatever the scheduler gives it, until that is nothing.
void run_goroutines(runtime::M& m, Goroutine& first);

// Runs `g`, if it is not null, and the goroutines that follow it.
void run_from_saved_position(runtime::M& m, Goroutine* g);

// The same, for a goroutine whose position is in bytecode.
void dispatch(runtime::M& m, Goroutine& g);

// `g` has returned from its first call. The outcome is Parked.
runtime::Outcome finish_goroutine(Goroutine& g);

// What `m` runs after an operation of `m.g` with this outcome: the same goroutine, perhaps now
// panicking, or the next, or null.
Goroutine* goroutine_after(runtime::M& m, runtime::Outcome outcome);

}  // namespace minigo::vm
