#include "vm/bytecode/accesses.h"

#include "runtime/types/type.h"
#include "vm/bytecode/function.h"

namespace minigo::bytecode {
namespace {

using enum Opcode;

constexpr int64_t kWord = kSlotBytes, kPair = 2 * kWord, kSlice = 3 * kWord;
constexpr int64_t kRest = FrameRange::kToTheEnd;

// An opcode's effect says which operands are registers, and whether it assigns to $a.
struct Roles {
  bool writes_a, reads_a, reads_b, reads_c, reads_d, reads_p;
};

constexpr auto kRoles = [] {
  std::array<Roles, std::size(kOpcodes)> roles{};
  for (size_t i = 0; i < roles.size(); ++i) {
    constexpr std::string_view kAssignment = "$a = ";
    const bool assigns = kOpcodes[i].effect.starts_with(kAssignment);
    const OpcodeInfo rest{{}, kOpcodes[i].effect.substr(assigns ? kAssignment.size() : 0)};
    roles[i] = {assigns,         rest.uses("$a"), rest.uses("$b"),
                rest.uses("$c"), rest.uses("$d"), rest.uses("$p")};
  }
  return roles;
}();

// What it leaves unsaid is how wide each is.
struct Widths {
  int64_t a = kWord, b = kWord, c = kWord, d = kWord, p = kWord;
};

const runtime::Type& type_of(const Instruction& in) { return *in.x<const runtime::Type*>(); }
int64_t size_of(const runtime::Type& type) { return static_cast<int64_t>(type.size); }

#define MINIGO_AS_CASE(name, effect) case name:

// clang-format off
Widths widths_of(const Instruction& in) {
  switch (in.opcode) {
    MINIGO_INTEGER_OPCODES(MINIGO_AS_CASE)
    MINIGO_FLOAT_OPCODES(MINIGO_AS_CASE)
    case Constant: case ConstantFloat: case ConstantAddress: case ConstantType:
    case ConstantFunction: case Move: case ExtendInt8: case ExtendUint8: case ExtendInt16:
    case ExtendUint16: case ExtendInt32: case ExtendUint32:
    case Equal: case EqualImmediate: case NotEqual: case NotEqualImmediate: case Less:
    case LessEqual: case LessUnsigned: case LessEqualUnsigned: case EqualFloat: case LessFloat:
    case LessEqualFloat:
    case Load: case LoadInt8: case LoadUint8: case LoadInt16: case LoadUint16: case LoadInt32:
    case LoadUint32: case Store: case Store1: case Store2: case Store4: case CopyMemory:
    case ZeroMemory: case AddTo: case AddImmediateTo: case AddFloatTo: case SubtractFloatFrom:
    case LoadGlobal: case StoreGlobal: case FieldAddress: case CheckNil: case New:
    case ArrayElement: case CheckIndex: case MakeMap: case MapClear: case MapLength:
    case AssertType: case AssertImplements: case JumpIfType: case JumpUnlessType:
    case JumpIfImplements: case JumpUnlessImplements: case LoadMethod: case Return8:
    case MakeChannel: case Close: case ChannelLength: case ChannelCapacity: case Watch:
    case Insert1: case Insert2: case Insert4: case SchedulePoint: case WatchAtomic:
    case AddProductTo: case SubtractProductFrom: case AddLoadedFloat: case SubtractLoadedFloat:
    case MultiplyLoadedFloat: case LockMutex: case UnlockMutex:
      return {};
    MINIGO_JUMP_OPCODES(MINIGO_AS_CASE)
      if (in.opcode == JumpIfEqualString || in.opcode == JumpIfNotEqualString) {
        return {.a = kPair, .b = kPair};
      }
      return {};

    case ConstantString: case Load16: case LoadGlobal16: case MakeInterface: case RuneToString:
    case Recover:
      return {.a = kPair};
    case Load24: case MakeSlice:
      return {.a = kSlice};
    case Move16: case Index16: case Substring: case BytesToString: case RunesToString:
    case ConvertInterface:
      return {.a = kPair, .b = kPair};
    case Index24: case StringToBytes: case StringToRunes:
      return {.a = kSlice, .b = kPair};
    case Store16: case Index: case IndexInt8: case IndexUint8: case IndexInt16: case IndexUint16:
    case IndexInt32: case IndexUint32: case SliceElement: case DecodeRune:
      return {.b = kPair};
    case SetIndex: case SetIndex1: case SetIndex2: case SetIndex4: case ClearSlice:
    case WatchElements:
      return {.a = kPair};
    case Store24:
      return {.b = kSlice};
    case EqualString: case LessString: case LessEqualString: case EqualInterface: case CopySlice:
      return {.b = kPair, .c = kPair};
    case Concatenate:
      return {.a = kPair, .b = kPair, .c = kPair};
    case Move24: case ResliceLow: case ResliceHigh: case Reslice: case Append1: case Append8:
    case Lengthen:
      return {.a = kSlice, .b = kSlice};
    case ResliceFull:
      return {.a = kSlice, .b = kSlice, .p = kPair};
    case AppendSlice:
      return {.a = kSlice, .b = kSlice, .c = kPair};

    case MoveBytes: return {.a = in.c, .b = in.c};
    case Zero: case LoadOrZero: case ReturnBytes: return {.a = in.c};
    case LoadBytes: return {.a = in.x()};
    case StoreBytes: return {.b = in.x()};
    case FrameElement: return {.b = in.p() * in.x()};
    case MakeClosure: return {.b = in.c};
    case ConcatenateMany: return {.a = kPair, .b = in.c * kPair};
    case MapBegin: return {.a = kMapIteratorBytes};
    case NewFrom: return {.b = size_of(type_of(in))};
    case BoxInterface: return {.a = kPair, .b = size_of(type_of(in))};
    case EqualValue: return {.b = size_of(type_of(in)), .c = size_of(type_of(in))};
    case Append: return {.a = kSlice, .b = kSlice, .c = size_of(type_of(in))};
    case MapFind: case MapInsert: case MapDelete: return {.c = size_of(*type_of(in).key)};

    default:
      return {kRest, kRest, kRest, kRest, kRest};
  }
}
// clang-format on

#undef MINIGO_AS_CASE

Accesses regular_accesses(const Instruction& in) {
  const Roles& roles = kRoles[static_cast<size_t>(in.opcode)];
  const Widths widths = widths_of(in);
  Accesses accesses;
  auto read = accesses.reads.begin();
  if (roles.reads_a) *read++ = {in.a, widths.a};
  if (roles.reads_b) *read++ = {in.b, widths.b};
  if (roles.reads_c) *read++ = {in.c, widths.c};
  if (roles.reads_d) *read++ = {in.d, widths.d};
  if (roles.reads_p) *read++ = {in.p(), widths.p};
  if (roles.writes_a && widths.a != kRest) accesses.writes[0] = {in.a, widths.a};
  return accesses;
}

int64_t stated_bytes(const Instruction& in) { return in.d == 0 ? kRest : (in.d - 1) * kWord; }

}  // namespace

Accesses accesses_of(const Instruction& in) {
  const int64_t arguments = int64_t{in.a} + kFrameHeaderBytes;
  const FrameRange call_area{in.a, kRest};
  switch (in.opcode) {
    case Call:
    case CallNative:
      return {{{{arguments, stated_bytes(in)}}}, {call_area}};
    case CallMethod:
      return {{{{arguments + kWord, stated_bytes(in) - kWord}, {in.b, kPair}}}, {call_area}};
    case CallValue:
      return {{{{arguments, in.c}, {in.b, kWord}}}, {call_area}};
    case Go:
      return {{{{arguments, in.c}, {in.b, kWord}}}};
    case Defer:
      return {{{{arguments, in.c}, {in.b, kWord}, {in.p(), kWord}}}};
    case RunDefers:
      return {{{{in.b, kWord}}}};
    case MapNext:
      return {{{{in.b, kMapIteratorBytes}}}, {{{in.a, kPair}}}};
    case Send:
      return {{{{in.a, kWord}, {in.b, stated_bytes(in)}}}};
    case Receive:
      return {{{{in.b, kWord}}}, {{{in.a, in.d == 0 ? 0 : stated_bytes(in)}, {in.c, kWord}}}};
    case Select:
      return {{}, {{{in.a, kPair}}}};
    case SelectCase:
      if (in.d == 1) return {{{{in.a, kWord}, {in.b, in.c}}}};
      return {{{{in.a, kWord}}}, {{{in.b, in.c}}}};
    default:
      return regular_accesses(in);
  }
}

}  // namespace minigo::bytecode
