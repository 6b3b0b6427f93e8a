// Calls, the start and the end of a function, and the other places where a goroutine can stop.
//
// The processor's `call` and `ret` are used, for its prediction of returns. But a parked goroutine
// has no C++ stack, so a function at once moves its return address to its own frame.
#pragma once

#include "compiler/backend/x64/emitter.h"
#include "compiler/ir/liveness.h"

namespace minigo::x64 {

class Calls {
 public:
  // `predecessor` is as in Request.
  Calls(Emitter& out, const ir::ControlFlow& flow, const ir::Liveness& liveness,
        const bytecode::Code* predecessor);

  // Returns the offset of Code::body.
  size_t emit_prologue();
  void emit_return(const Step& step);

  void emit_call(const Step& step);
  // A Parameter or a Result.
  void emit_incoming(const Step& step);
  // At the start of a loop.
  void emit_preemption_test(ir::BlockId block, const RegisterFile& registers);

 private:
  void find_live_pointers(const ir::ControlFlow& flow);
  void call_go(const Step& step);
  void call_native(const Step& step);
  void call_operation(const Step& step);
  Location argument_in_area(int64_t index) const;
  x86::Gp load_local_stack();
  uint32_t live_arguments_at(ir::Point point) const;
  void add_stack_map(ir::Point point, size_t native_words = 0,
                     const bytecode::Function* native = nullptr);

  Emitter& out_;
  const ir::Function& function_;
  const ir::Liveness& liveness_;
  const bytecode::Code* predecessor_;
  Label entry_;
  bool calls_go_ = false;
  ir::Values parameters_;
  std::map<ir::Point, std::vector<ir::Value>> live_pointers_;  // At each safe point.
};

}  // namespace minigo::x64
