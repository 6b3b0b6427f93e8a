#include "vm/stack/stack_scanner.h"

#include <algorithm>

#include "runtime/gc/racing_word.h"
#include "runtime/sched/m.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

using Pointers = std::vector<const void*>;

// Whoever wakes the goroutine may be writing a received value here.
void add_words(Pointers& found, const std::byte* first, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const uintptr_t word = runtime::load_racing_word(first + i * runtime::kWordSize);
    if (word != 0) found.push_back(reinterpret_cast<const void*>(word));
  }
}

// The size of the stacks decides when the next collection comes. Frames are larger under the
// debugger, which must not move that, so a seeded run counts each as the same.
size_t nominal_bytes(const Goroutine& g, const bytecode::CodeSpace& space) {
  constexpr size_t kUsualFrameBytes = 128;
  size_t bytes = 0;
  for (Frame frame = Frame::top_of(g, space); !frame.is_past_first(); frame = frame.caller()) {
    bytes += kUsualFrameBytes;
  }
  return bytes;
}

}  // namespace

// The scan of one goroutine. A thread keeps its Scan, so that the lists keep their memory.
class StackScanner::Scan {
 public:
  void run(StackScanner& scanner, const Goroutine& g, runtime::Marker& marker) {
    scanner_ = &scanner;
    last_code_ = nullptr;
    locals_.clear();
    const Frame top = Frame::top_of(g, scanner.space_);
    for (Frame frame = top; !frame.is_past_first(); frame = frame.caller()) add_frame(frame);
    if (top.has_started()) add_native_words(top);
    if (g.status() == runtime::GStatus::Running && g.m->stack_top != nullptr)
      add_bulk_work(*g.m, top);
    std::ranges::sort(locals_, {}, &LocalObject::start);
    follow(pointers_, marker, runtime::Certainty::Pointer);
    follow(words_, marker, runtime::Certainty::AnyWord);
  }

 private:
  struct LocalObject {
    const std::byte* start;
    const bytecode::LocalArea::Object* layout;
    bool is_reached = false;
  };

  void add_frame(const Frame& frame) {
    if (frame.is_unwinding())
      return add_words(pointers_, frame.base + offsetof(Unwinding, value.word), 1);
    const Code& code = *frame.code;
    const auto add_register = [&](int32_t reg) { add_words(pointers_, frame.base + reg, 1); };
    if (!code.is_machine_code) {
      if (std::exchange(last_code_, &code) != &code) last_liveness_ = &scanner_->liveness_of(code);
      last_liveness_->for_each_live(static_cast<const Instruction*>(frame.pc), add_register);
    } else if (const Code::StackMap* map = code.stack_map_at(frame.pc)) {
      const std::span registers(code.pointer_registers);
      std::ranges::for_each(registers.subspan(map->first_register, map->register_count),
                            add_register);
    }
    if (!frame.has_started()) return;
    add_words(pointers_, frame.base + code.first_fixed_register, code.fixed_register_count);
    for (const bytecode::LocalArea& area : code.local_areas) {
      const auto* base = read_slots<const std::byte*>(frame.base + area.base_register);
      for (const bytecode::LocalArea::Object& object : area.objects)
        locals_.push_back({base + object.offset, &object});
    }
  }

  // A native's arguments and results have no types here, so any of them may be a pointer.
  void add_native_words(const Frame& top) {
    const Code& code = *top.code;
    const std::byte* words = top.base + code.call_area + sizeof(FrameHeader);
    if (code.is_machine_code) {
      if (const Code::StackMap* map = code.stack_map_at(top.pc))
        add_words(words_, words, map->native_words);
      return;
    }
    const auto* next = static_cast<const Instruction*>(top.pc);
    if (next[-1].opcode == Opcode::CallNative || next[-1].opcode == Opcode::CallParking) {
      add_words(words_, words, std::max(next[-1].b, next[-1].c));
    }
    // See NativeCall::repeat_on_resuming.
    if (next != code.instructions().data() + code.instructions().size() &&
        next->opcode == Opcode::CallNative) {
      add_words(words_, words, next->b);
    }
  }

  void add_bulk_work(const runtime::M& m, const Frame& top) {
    add_words(words_, m.stack_top,
              static_cast<size_t>(m.stack_base - m.stack_top) / runtime::kWordSize);
    if (top.code != nullptr)
      add_words(words_, top.base, top.code->frame_bytes / runtime::kWordSize);
  }

  // Marks what `found` leads to, directly or through local objects, and empties it.
  void follow(Pointers& found, runtime::Marker& marker, runtime::Certainty certainty) {
    for (size_t i = 0; i < found.size() && !locals_.empty(); ++i) {
      const auto* pointer = static_cast<const std::byte*>(found[i]);
      const auto after = std::ranges::upper_bound(locals_, pointer, {}, &LocalObject::start);
      if (after != locals_.begin() && pointer < after[-1].start + after[-1].layout->bytes &&
          !std::exchange(after[-1].is_reached, true)) {
        add_contents(found, after[-1]);
      }
    }
    if (!found.empty()) marker.add_roots(found, certainty);
    found.clear();
  }

  static void add_contents(Pointers& found, const LocalObject& object) {
    const runtime::Type* type = object.layout->type;
    const auto bytes = static_cast<size_t>(object.layout->bytes);
    if (type == nullptr || type->size > runtime::Type::kMaskedSize)
      return add_words(found, object.start, bytes / runtime::kWordSize);
    for (const std::byte* element = object.start; element < object.start + bytes;
         element += type->size) {
      for (uint64_t mask = type->pointer_mask; mask != 0; mask &= mask - 1) {
        add_words(found, element + std::countr_zero(mask) * runtime::kWordSize, 1);
      }
    }
  }

  StackScanner* scanner_ = nullptr;
  const Code* last_code_ = nullptr;
  const bytecode::Liveness* last_liveness_ = nullptr;
  Pointers pointers_, words_;
  std::vector<LocalObject> locals_;
};

void StackScanner::add_roots(const Goroutine& g, runtime::Marker& marker, bool is_repeatable) {
  constexpr size_t kDeepStack = 1 << 20;
  thread_local Scan kept;
  const size_t bytes = stack_in_use(g, space_) + g.locals->depth();
  marker.count_stack(is_repeatable ? nominal_bytes(g, space_) : bytes);
  kept.run(*this, g, marker);
  if (bytes > kDeepStack) kept = {};
}

const bytecode::Liveness& StackScanner::liveness_of(const Code& code) {
  const std::lock_guard lock(mutex_);
  return liveness_.try_emplace(&code, code).first->second;
}

}  // namespace minigo::vm
