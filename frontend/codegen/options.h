// Choices that change the code that is generated, but never what a correct program does.
#pragma once

namespace minigo::codegen {

struct Options {
  // Inlining, intrinsics, loop constants and the passes of peephole.h.
  bool optimize = true;
  // Marks where the scheduling policy may switch goroutines, and tells the RaceObserver of every
  // access to memory that goroutines could share. A seeded run needs it.
  bool instrument = false;
  // The functions of package main may be declared again: see redefinitions.h.
  bool interactive = false;
};

}  // namespace minigo::codegen
