// The register of each value. One that is only computed to be an argument of the next call is put
// straight into the call area, which saves a move.
#pragma once

#include "compiler/ir/frame_layout.h"

namespace minigo::compiler {

class BytecodeRegisters {
 public:
  static constexpr int kSpareRegisters = 3;

  BytecodeRegisters(const ir::Function& function, const ir::ControlFlow& flow);

  const ir::FrameLayout& frame() const { return frame_; }

  const ir::Liveness& liveness() const { return liveness_; }

  // Zero for a constant.
  int32_t of(ir::Value value) const {
    return words_[value] != kNoWord ? argument(words_[value]) : frame_.register_of(value);
  }

  int32_t argument(int64_t index) const {
    return frame_.call_area() + bytecode::word_register(index);
  }

 private:
  static constexpr int32_t kNoWord = -1;

  ir::Table<ir::Value, int32_t> find_direct_arguments(const ir::Function& function,
                                                      const ir::ControlFlow& flow) const;

  const ir::Liveness liveness_;
  const ir::Table<ir::Value, int32_t> words_;
  const ir::FrameLayout frame_;
};

}  // namespace minigo::compiler
