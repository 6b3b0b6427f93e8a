// Divides a file's statements into the runs that coverage counts. The runs are those of `go tool
// cover`, so that the two give the same profile.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/packages/source_edits.h"

namespace minigo::packages {

struct BasicBlock {
  uint32_t start = 0, end = 0;  // Offsets in the source.
  size_t statement_count = 0;
  uint32_t entry = 0;  // Where a statement can go that runs whenever the block is entered.
};

struct FileBlocks {
  std::vector<BasicBlock> blocks;
  // They put each `else if` in braces, without which its entry could take no statement. They go
  // before any other edit at the same offset.
  std::vector<SourceEdit> braces;
  // Each && and || that is evaluated at run time.
  std::vector<syntax::ExpressionId> short_circuits;
};

FileBlocks find_basic_blocks(const syntax::File& file);

}  // namespace minigo::packages
