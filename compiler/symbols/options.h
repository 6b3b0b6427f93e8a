// Choices that change the code that is generated, but never what a correct program does.
#pragma once

#include <cstdint>

namespace minigo::compiler {

enum class MachineCode : uint8_t {
  Never,
  WhenHot,
  // These two are for testing the back end, and compile on the thread that is waiting for the code.
  AtFirstCall,
  AtFirstIteration,
};

struct Options {
  // Inlining, and the passes that keep variables off the heap.
  bool optimize = true;
  // Tells the race detector of every access to memory that goroutines could share, and marks where
  // a seeded run may switch goroutines. Such code runs only under a seed, and stays bytecode.
  bool instrument = false;
  // With `instrument`: adds the debugger's notes, and changes nothing else about the code.
  bool debug = false;
  // The functions of package main may be declared again: see redefinitions.h.
  bool interactive = false;
  // Checks the IR after every pass, and the bytecode. A fault is a CompileFailure.
  bool verify = false;
  MachineCode machine_code = MachineCode::WhenHot;
  // Names machine code in /tmp/perf-PID.map, where `perf` looks.
  bool writes_perf_map = false;
  // Names on standard error what is compiled, as a profile would: see library_profile.h.
  bool logs_compiling = false;
};

}  // namespace minigo::compiler
