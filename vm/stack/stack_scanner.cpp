#include "vm/stack/stack_scanner.h"

#include <algorithm>

#include "vm/stack/unwinding.h"

namespace minigo::vm {

void StackScanner::add_roots(const Goroutine& g, runtime::Collection& collection) {
  locals_.clear();
  collection.count_roots(stack_in_use(g, space_) + g.locals->depth());
  for (Frame frame = Frame::top_of(g, space_); !frame.is_past_first(); frame = frame.caller()) {
    add_frame(frame, frame.base == g.frame);
  }
  std::ranges::sort(locals_, {}, &LocalObject::start);
  while (!pointers_.empty()) {
    const std::byte* pointer = pointers_.back();
    pointers_.pop_back();
    const auto after = std::ranges::upper_bound(locals_, pointer, {}, &LocalObject::start);
    if (after == locals_.begin() || pointer >= after[-1].start + after[-1].layout->bytes) {
      collection.add_root(pointer);
    } else if (!std::exchange(after[-1].is_reached, true)) {
      add_contents(after[-1]);
    }
  }
}

void StackScanner::add_words(const std::byte* first, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const auto* pointer = read_slots<const std::byte*>(first + i * runtime::kWordSize);
    if (pointer != nullptr) pointers_.push_back(pointer);
  }
}

void StackScanner::add_frame(const Frame& frame, bool is_top) {
  if (frame.is_unwinding()) return add_words(frame.base + offsetof(Unwinding, value.word), 1);
  const Code& code = *frame.code;
  code.is_machine_code ? add_machine_frame(frame, is_top) : add_bytecode_frame(frame, is_top);
  if (!frame.has_started()) return;
  add_words(frame.base + code.first_fixed_register, code.fixed_register_count);
  for (const bytecode::LocalArea& area : code.local_areas) {
    const auto* base = read_slots<const std::byte*>(frame.base + area.base_register);
    for (const bytecode::LocalArea::Object& object : area.objects)
      locals_.push_back({base + object.offset, &object});
  }
}

// A native's words have no types here, so any of them may be a pointer.
void StackScanner::add_bytecode_frame(const Frame& frame, bool is_top) {
  const Code& code = *frame.code;
  const auto* next = static_cast<const Instruction*>(frame.pc);
  const bytecode::Liveness& liveness = liveness_.try_emplace(&code, code).first->second;
  liveness.for_each_live(next, [&](int32_t reg) { add_words(frame.base + reg, 1); });
  if (!is_top || !frame.has_started()) return;
  const std::byte* words = frame.base + code.call_area + sizeof(FrameHeader);
  if (next[-1].opcode == Opcode::CallNative || next[-1].opcode == Opcode::CallParking) {
    add_words(words, std::max(next[-1].b, next[-1].c));
  }
  // See NativeCall::repeat_on_resuming.
  if (next != code.instructions().data() + code.instructions().size() &&
      next->opcode == Opcode::CallNative) {
    add_words(words, next->b);
  }
}

void StackScanner::add_machine_frame(const Frame& frame, bool is_top) {
  const Code& code = *frame.code;
  const Code::StackMap* map = code.stack_map_at(frame.pc);
  if (map == nullptr) return;
  for (const int32_t reg :
       std::span(code.pointer_registers).subspan(map->first_register, map->register_count)) {
    add_words(frame.base + reg, 1);
  }
  if (is_top) add_words(frame.base + code.call_area + sizeof(FrameHeader), map->native_words);
}

void StackScanner::add_contents(const LocalObject& object) {
  const runtime::Type* type = object.layout->type;
  const auto bytes = static_cast<size_t>(object.layout->bytes);
  if (type == nullptr || type->size > runtime::Type::kMaskedSize)
    return add_words(object.start, bytes / runtime::kWordSize);
  for (const std::byte* element = object.start; element < object.start + bytes;
       element += type->size) {
    for (uint64_t mask = type->pointer_mask; mask != 0; mask &= mask - 1) {
      add_words(element + std::countr_zero(mask) * runtime::kWordSize, 1);
    }
  }
}

}  // namespace minigo::vm
