// The few routines through which machine code is entered and left. stubs.S has them, and
// vm/bytecode/machine_interface.h says what each request means.
#pragma once

#include "vm/bytecode/machine_interface.h"

extern "C" {

void minigo_x64_run(const minigo::bytecode::MachineContext& context,
                    minigo::bytecode::CodeAddress address);

// Machine code calls or jumps to these, with the request's subject in r11.
void minigo_x64_call_bytecode();
void minigo_x64_start_again();  // The same, from a function that has stored its return address.
void minigo_x64_return_to_bytecode();
void minigo_x64_native();  // Also takes rax.
void minigo_x64_preempt();
void minigo_x64_check();
void minigo_x64_failure();  // Takes rax alone.
void minigo_x64_allocate();
void minigo_x64_list_methods();
void minigo_x64_record_pointer();  // Adds r11 to the write barrier's buffer.
}
