#include "tools/trace/locator.h"

namespace minigo::tools::trace {
namespace {

using bytecode::Origin;

// Keeps the cost of an event from growing with the depth of a recursion in the library.
constexpr int kMostFrames = 48;

// Calls come from the innermost outwards. A wrapper is named only for want of anything else.
void add_library_call(Location& location, const bytecode::Function& function) {
  if (location.library_call == nullptr || !function.is_wrapper) location.library_call = &function;
}

// One frame stands for several calls where they are inlined.
Location locate_within(const vm::Frame& frame) {
  Location location;
  if (frame.code == nullptr) return location;
  for (const Origin* origin = &frame.origin();; origin = &frame.code->origins[origin->caller]) {
    if (origin->function->is_library) {
      add_library_call(location, *origin->function);
    } else if (!origin->function->is_wrapper) {
      location.site = origin;
    }
    if (location.site != nullptr || origin->caller == Origin::kNoCaller) return location;
  }
}

}  // namespace

Location Locator::walk(const vm::Goroutine& g, const bytecode::CodeSpace& code) {
  Location location;
  vm::Frame frame = vm::Frame::top_of(g, code);
  for (int depth = 0; depth < kMostFrames && !frame.is_past_first(); ++depth) {
    KnownFrame& known = frames_[frame.pc];
    if (!known.is_known) known = {locate_within(frame), true};
    if (const auto* call = known.location.library_call) add_library_call(location, *call);
    location.site = known.location.site;
    if (location.site != nullptr) break;
    frame = frame.caller();
  }
  return location;
}

}  // namespace minigo::tools::trace
