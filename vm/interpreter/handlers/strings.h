// Joining, cutting and converting strings.
#pragma once

#include "base/text/runes.h"
#include "vm/interpreter/cpu.h"
#include "vm/machine/machine.h"
#include "vm/operations/string_operations.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void set_string(Cpu& cpu, runtime::String text) { cpu.set_a(text.data, text.length); }

MINIGO_INLINE void Concatenate(Cpu& cpu) {
  runtime::String parts[2];
  copy_words<2>(reinterpret_cast<std::byte*>(&parts[0]), cpu.at(cpu.pc->b));
  copy_words<2>(reinterpret_cast<std::byte*>(&parts[1]), cpu.at(cpu.pc->c));
  cpu.save();
  set_string(cpu, concatenate(cpu.cache(), parts));
}
MINIGO_INLINE void ConcatenateMany(Cpu& cpu) {
  const auto* parts = reinterpret_cast<const runtime::String*>(cpu.at(cpu.pc->b));
  cpu.save();
  set_string(cpu, concatenate(cpu.cache(), {parts, static_cast<size_t>(cpu.pc->c)}));
}

MINIGO_INLINE void Substring(Cpu& cpu) {
  const auto text = cpu.b<runtime::String>();
  const uint64_t low = cpu.c();
  const uint64_t high = cpu.p();
  if (high > static_cast<uint64_t>(text.length) || low > high) [[unlikely]] {
    throw_slice_error(cpu.save(), {.low = static_cast<int64_t>(low),
                                   .high = static_cast<int64_t>(high),
                                   .limit = text.length,
                                   .limit_is_length = true});
  }
  cpu.set_a(text.data + (low == high ? 0 : low), high - low);
}

MINIGO_INLINE void DecodeRune(Cpu& cpu) {
  const auto text = cpu.b<runtime::String>();
  const auto position = cpu.c<int64_t>();
  const auto first = static_cast<uint8_t>(text.data[position]);
  const base::DecodedRune decoded =
      first < base::kRuneSelf
          ? base::DecodedRune{first, 1}
          : base::first_wide_rune(
                {text.data + position, static_cast<size_t>(text.length - position)});
  write_slots(cpu.at(cpu.pc->c), position + decoded.width);
  cpu.set_a(decoded.rune);
}

MINIGO_INLINE void StringToBytes(Cpu& cpu) {
  const runtime::Slice bytes =
      string_to_bytes(cpu.cache(), Machine::of(cpu.save()).types(), cpu.b<runtime::String>());
  cpu.set_a(bytes.data, bytes.length, bytes.capacity);
}
MINIGO_INLINE void StringToRunes(Cpu& cpu) {
  const runtime::Slice runes =
      string_to_runes(cpu.cache(), Machine::of(cpu.save()).types(), cpu.b<runtime::String>());
  cpu.set_a(runes.data, runes.length, runes.capacity);
}
MINIGO_INLINE void BytesToString(Cpu& cpu) {
  cpu.save();
  set_string(cpu, bytes_to_string(cpu.cache(), cpu.b<runtime::String>()));
}
MINIGO_INLINE void RunesToString(Cpu& cpu) {
  const auto runes = cpu.b<runtime::Slice>();
  cpu.save();
  set_string(cpu, runes_to_string(cpu.cache(), {static_cast<const int32_t*>(runes.data),
                                                static_cast<size_t>(runes.length)}));
}
MINIGO_INLINE void RuneToString(Cpu& cpu) {
  cpu.save();
  set_string(cpu, rune_to_string(cpu.cache(), cpu.b<int64_t>()));
}

}  // namespace minigo::vm::handlers
