#include "tools/seeded/live_state.h"

#include <bit>

#include "vm/stack/frames.h"
#include "vm/stack/slots.h"

namespace minigo::tools {
namespace {

std::vector<int32_t> registers_of(const bytecode::Code& code) {
  std::vector<int32_t> registers;
  for (int32_t reg = bytecode::kFrameHeaderBytes; reg < code.call_area;
       reg += bytecode::kSlotBytes) {
    registers.push_back(reg);
  }
  return registers;
}

}  // namespace

LiveStateReader::LiveRegisters::LiveRegisters(const bytecode::Code& code)
    : all(registers_of(code)), liveness(code, all) {}

const std::vector<uint64_t>& LiveStateReader::words_of(const vm::Goroutine& g,
                                                       const bytecode::CodeSpace& space) {
  words_.clear();
  for (vm::Frame frame = vm::Frame::top_of(g, space); !frame.is_past_first();
       frame = frame.caller()) {
    words_.push_back(std::bit_cast<uint64_t>(frame.pc));
    if (frame.code == nullptr) continue;
    const auto add = [&](int64_t reg) {
      words_.push_back(vm::read_slots<uint64_t>(frame.base + reg));
    };
    const LiveRegisters& live = live_registers_.try_emplace(frame.code, *frame.code).first->second;
    live.liveness.for_each_live(static_cast<const vm::Instruction*>(frame.pc), add);
    // A recovered panic may read these from anywhere.
    for (int64_t i = 0; i < frame.code->fixed_register_count; ++i) {
      add(frame.code->first_fixed_register + i * bytecode::kSlotBytes);
    }
  }
  return words_;
}

}  // namespace minigo::tools
