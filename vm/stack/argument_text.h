// Words a call's arguments by their types: `id=7, name="ada", xs=[1 2 3], p=0xc000012345`.
//
// Tools find a function's name by the line's last parenthesis, so the text has none. A word that is
// gone shows as `?`. A pointer is followed only to the contents of a string, a slice or an
// interface, and only if those cannot have been freed.
#pragma once

#include <span>
#include <string>

#include "runtime/sched/scheduler.h"
#include "vm/stack/arguments.h"
#include "vm/stack/traceback.h"

namespace minigo::vm {

std::string argument_text(const runtime::Scheduler& scheduler, Reader reader,
                          std::span<const bytecode::Parameter> parameters,
                          std::span<const ArgumentWord> words);

}  // namespace minigo::vm
