// The VM's side of the border with machine code: see bytecode/machine_interface.h.
//
// Each of these runs machine code until the thread has bytecode to run, and returns that goroutine
// with its position saved. It returns null if there is nothing left to run.
#pragma once

#include "runtime/sched/m.h"
#include "vm/bytecode/machine_interface.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// What a compiler must know to make machine code for this VM.
const bytecode::MachineLayout& machine_layout();

// From the saved position of `g`, which may be null, or in bytecode already.
Goroutine* run_until_bytecode(runtime::M& m, Goroutine* g);

// The top frame of `g`, at the start of its function or of a loop, becomes one of `code`.
Goroutine* move_to_machine_code(Goroutine& g, const Code& code);

// The top frame of `g` has this many results for a caller that is machine code.
Goroutine* return_to_machine_code(Goroutine& g, int32_t result_words);

}  // namespace minigo::vm
