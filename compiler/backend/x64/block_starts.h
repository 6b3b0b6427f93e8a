// Chooses what the registers hold as a block starts, and finds the moves that make it so.
#pragma once

#include "compiler/backend/x64/allocation.h"
#include "compiler/backend/x64/next_use.h"

namespace minigo::x64 {

class BlockStarts {
 public:
  // `at_end` has the registers of each block that has been allocated.
  BlockStarts(const ir::Function& function, const ir::ControlFlow& flow,
              const ir::Liveness& liveness, const NextUse& next_use,
              const ir::Table<ir::BlockId, RegisterFile>& at_end)
      : function_(function),
        flow_(flow),
        liveness_(liveness),
        next_use_(next_use),
        at_end_(at_end) {}

  RegisterFile choose(ir::BlockId block) const;
  Moves moves_on_edge(ir::BlockId from, ir::BlockId to, const RegisterFile& wanted) const;

 private:
  // A value that would like a register.
  struct Candidate {
    ir::Value value;
    Register present;  // Where it, or for a Phi its operand, is in the model predecessor.
    uint32_t distance;
    bool is_phi;
  };

  ir::BlockId model_predecessor(ir::BlockId block) const;
  bool is_earlier(ir::BlockId predecessor, ir::BlockId block) const;
  std::vector<Candidate> candidates_from(ir::BlockId model, ir::BlockId block) const;
  void add_loop_candidates(const ir::Loop& loop, std::vector<Candidate>& candidates) const;
  RegisterFile at_join(ir::BlockId block, ir::BlockId model) const;
  RegisterFile at_header(const ir::Loop& loop, ir::BlockId model) const;
  RegisterFile seat(std::vector<Candidate> candidates, int left_free, RegisterSet preferred) const;

  const ir::Function& function_;
  const ir::ControlFlow& flow_;
  const ir::Liveness& liveness_;
  const NextUse& next_use_;
  const ir::Table<ir::BlockId, RegisterFile>& at_end_;
};

Location location_of(const ir::Function& function, const RegisterFile& registers, ir::Value value);

}  // namespace minigo::x64
