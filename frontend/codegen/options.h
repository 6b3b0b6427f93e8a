// Choices that change the code that is generated, but never what a correct program does.
#pragma once

namespace minigo::codegen {

struct Options {
  // Inlining, intrinsics, loop constants and the passes of peephole.h.
  bool optimize = true;
  // Tells the race detector of every access to memory that goroutines could share, and
  // marks where a seeded run may switch goroutines. Such code runs only under a seed.
  bool race = false;
  // The functions of package main may be declared again: see redefinitions.h.
  bool interactive = false;
};

}  // namespace minigo::codegen
