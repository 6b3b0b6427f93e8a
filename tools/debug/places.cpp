#include "tools/debug/places.h"

#include "frontend/packages/test_main.h"
#include "vm/stack/frames.h"

namespace minigo::tools::debug {
namespace {

void visit_frames(const bytecode::Program& program, const vm::Goroutine& g,
                  const std::function<bool(const SourceFrame&)>& visit) {
  for (vm::Frame frame = vm::Frame::top_of(g, program.code_space()); !frame.is_past_first();
       frame = frame.caller()) {
    const bool goes_on = vm::visit_calls_before(program, frame.pc, [&](const vm::Call& call) {
      return call.function->is_runtime_internal || is_generated(call.file) ||
             visit({call, g.offset_of(frame.base)});
    });
    if (!goes_on) return;
  }
}

}  // namespace

std::vector<SourceFrame> frames_of(const bytecode::Program& program, const vm::Goroutine& g,
                                   size_t most) {
  std::vector<SourceFrame> frames;
  visit_frames(program, g, [&](const SourceFrame& frame) {
    frames.push_back(frame);
    return frames.size() < most;
  });
  return frames;
}

std::optional<SourceFrame> own_frame_of(const bytecode::Program& program, const vm::Goroutine& g) {
  std::optional<SourceFrame> found;
  visit_frames(program, g, [&](const SourceFrame& frame) {
    if (!found || !frame.call.function->is_library) found = frame;
    return frame.call.function->is_library;
  });
  return found;
}

bool is_generated(std::string_view file) { return file.ends_with(packages::kTestMainFile); }

}  // namespace minigo::tools::debug
