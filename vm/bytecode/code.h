// One compiled form of a function, bytecode or machine code, with all that the VM must know to
// walk, scan and unwind its frames. Whatever does that treats the two forms alike.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/types/type.h"
#include "vm/bytecode/instruction.h"

namespace minigo::bytecode {

struct Code;
struct Function;

// A place in code of either form. A frame's is always just after what it is doing.
using CodeAddress = const void*;

// Where instructions came from. Code inlined from another function has a `caller`, so one frame
// can stand for several in a traceback.
struct Origin {
  static constexpr int32_t kNoCaller = -1;

  const Function* function = nullptr;
  std::string_view file;
  uint32_t line = 0;
  int32_t caller = kNoCaller;  // An index into the same list.
  // In a program's own code: what the source calls the channel that is made or used here, or the
  // receiver of a method of package sync, and the "file:line" that declares that name. A select has
  // a line of `subject` for each case.
  std::string_view subject, declared_at;
};

// What a call keeps in the local stack (vm/stack/local_stack.h): those of its variables that need
// an address but do not outlive it.
struct LocalArea {
  struct Object {
    int64_t offset;
    int64_t bytes;
    const runtime::Type* type;  // Of the object, or of its elements.
  };

  int32_t base_register = 0;  // Holds the area's address.
  int64_t bytes = 0;
  std::vector<Object> objects;  // Those that may hold pointers, by offset.
};

// The header of one loop of bytecode, where a running call can move to machine code.
struct Loop {
  const Function* function = nullptr;
  uint32_t block = 0;                  // Its number in the IR.
  std::atomic<int32_t> countdown = 0;  // As in a Function, but of iterations.
  std::atomic<bool> has_run = false;
  std::atomic<const Code*> machine_code = nullptr;
};

// Where a traceback finds the arguments of a call that is inlined in bytecode.
struct InlinedArguments {
  struct Stretch {
    uint32_t start, end;  // Offsets in the code. The end is not part of it.
  };
  struct Word {
    std::optional<int64_t> constant;
    // Otherwise this register has it, but only while the frame is in one of these stretches.
    int32_t reg = 0;
    std::vector<Stretch> stretches;
  };

  uint32_t first_origin, end_origin;  // Those of the callee's body.
  std::vector<Word> words;
};

struct Code {
  static constexpr int32_t kNoDefers = -1;

  // The code from `offset` up to the next entry came from this origin.
  struct OriginRange {
    uint32_t offset, origin;
  };

  // Where a frame of machine code may be stopped: the registers that hold pointers then, and how
  // many words of the call area a native is using.
  struct StackMap {
    uint32_t offset;
    uint32_t first_register, register_count;  // A stretch of `pointer_registers`.
    uint32_t native_words;
    uint32_t live_arguments;  // Bit i says that word i of the arguments is in its register.
    const Function* native;   // Null for an Operation.
  };

  std::span<const Instruction> instructions() const {
    return {static_cast<const Instruction*>(start), bytes / sizeof(Instruction)};
  }

  uint32_t offset_of(CodeAddress address) const {
    return static_cast<uint32_t>(static_cast<const char*>(address) -
                                 static_cast<const char*>(start));
  }

  const Origin& origin_at(uint32_t offset) const {
    const auto after = std::ranges::upper_bound(origin_ranges, offset, {}, &OriginRange::offset);
    return origins[after == origin_ranges.begin() ? 0 : after[-1].origin];
  }

  // Of what a frame that will go on at `next` is doing.
  const Origin& origin_before(CodeAddress next) const {
    return next == start ? origins.front() : origin_at(offset_of(next) - 1);
  }

  // Null where the frame has failed a check, and so will not go on.
  const StackMap* stack_map_at(CodeAddress next) const {
    const auto found = std::ranges::lower_bound(stack_maps, offset_of(next), {}, &StackMap::offset);
    return found != stack_maps.end() && found->offset == offset_of(next) ? &*found : nullptr;
  }

  // Whether machine code that a signal stopped just before `next` had its frame register at the
  // call area.
  bool is_calling_at(CodeAddress next) const {
    return (std::ranges::lower_bound(call_edges, offset_of(next)) - call_edges.begin()) % 2 == 1;
  }

  int64_t local_bytes() const {
    int64_t total = 0;
    for (const LocalArea& area : local_areas) total += area.bytes;
    return total;
  }

  const Function* function = nullptr;
  bool is_machine_code = false;
  bool has_own_code = false;  // Some of it is the program's, and not the library's.
  CodeAddress start = nullptr;
  size_t bytes = 0;

  int32_t frame_bytes = 0;
  int32_t call_area = 0;

  // Registers with one use for the whole call, which a recovery may read. They hold pointers.
  int32_t first_fixed_register = 0;
  int32_t fixed_register_count = 0;
  // The one that holds the list of deferred calls. If a range-over-function body defers on this
  // function's behalf, it points to the list instead.
  int32_t defer_list = kNoDefers;
  bool shares_defer_list = false;
  // Where to go on after a recovered panic: it runs the remaining deferred calls and returns.
  CodeAddress recovery = nullptr;

  // Machine code for a loop inherits the area of the bytecode, and may have its own after it.
  std::vector<LocalArea> local_areas;
  int64_t own_local_bytes = 0;  // What a call reserves as it starts.

  std::vector<Origin> origins;  // The first is the declaration.
  std::vector<OriginRange> origin_ranges;

  // In bytecode, those that ever hold a pointer: they hold nothing else.
  std::vector<int32_t> pointer_registers;

  // Of bytecode alone.
  std::list<Loop> loops;
  std::vector<InlinedArguments> inlined_arguments;  // For callees that are not the library's.

  // Of machine code alone.
  std::vector<StackMap> stack_maps;
  std::vector<uint32_t> call_edges;  // Offsets just inside the start and the end of each call.
  CodeAddress body = nullptr;        // Past the tests for room and preemption that it starts with.
  // For a loop: the registers of the bytecode's frame that become this code's arguments.
  std::vector<int32_t> inherited_registers;
};

}  // namespace minigo::bytecode
