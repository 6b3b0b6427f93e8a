// Answers questions about a stopped program. It works in a copy of the process that is made for the
// purpose and never runs on, so nothing that it does can change the run.
#pragma once

#include <vector>

#include "tools/debug/debuggee.h"
#include "tools/debug/moment.h"
#include "tools/debug/names.h"
#include "tools/debug/printer.h"

namespace minigo::tools::debug {

class Inspector {
 public:
  Inspector(Debuggee& debuggee, vm::Machine& machine, const Activations& activations, Tick now,
            const Moment& moment);

  // These throw Error.
  Reply answer(const ListGoroutines& request) const;
  Reply answer(const ListFrames& request) const;
  Reply answer(const ListVariables& request);
  Reply answer(const Evaluate& request);
  Reply answer(const ListChildren& request);
  Reply answer(const Locate& request) const;
  Reply answer(const PlanStep& request) const;

 private:
  struct OwnCall {
    const ActivationStack* stack = nullptr;
    size_t place = 0;
    bool is_exact = false;  // It is the frame that was asked for, and not one further out.
  };

  vm::Goroutine* find_goroutine(uint64_t id) const;
  OwnCall own_call(FrameId frame) const;
  Names names_in(FrameId frame) const;
  VariableView view(std::string name, const Value& value);
  const Value& opened(uint32_t handle) const;
  std::vector<Printer::Child> children(uint32_t handle, uint64_t start, uint64_t count) const;

  Debuggee& debuggee_;
  vm::Machine& machine_;
  const Activations& activations_;
  const Tick now_;
  const Moment moment_;
  const Printer printer_{machine_};
  std::vector<runtime::G*> goroutines_;
  std::vector<Value> handles_;  // Counted from 1.
};

}  // namespace minigo::tools::debug
