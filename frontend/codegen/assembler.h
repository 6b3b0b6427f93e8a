// Collects one function's instructions. It resolves labels, keeps the line table, drops code that
// cannot be reached, and lays out the frame.
//
// Registers are handed out as from a stack, so whatever is live lies below `top()`, and a call area
// can always start there. The one exception is a loop's constants. Which ones a loop needs is known
// only when it is finished, so they get provisional numbers, and `finish` makes room for them just
// above the arguments.
#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "frontend/codegen/layout.h"
#include "frontend/syntax/ast.h"
#include "vm/bytecode/code_space.h"

namespace minigo::codegen {

using bytecode::Instruction;
using bytecode::Opcode;

enum class Label : int32_t {};

// Where in the source an instruction comes from.
struct Site {
  const bytecode::Function* function = nullptr;
  const syntax::File* file = nullptr;  // Null for code that the compiler makes up.
  syntax::Position position;
  int32_t caller = bytecode::Origin::kNoCaller;
  uint8_t unsigned_bounds = 0;
  std::string_view subject, declared_at;

  friend bool operator==(const Site&, const Site&) = default;
};

template <typename Value>
Instruction wide(Opcode opcode, int32_t a, Value w) {
  Instruction instruction{.opcode = opcode, .a = a};
  instruction.set_w(w);
  return instruction;
}

class Assembler {
 public:
  Assembler(bytecode::Function& function, bool optimize)
      : function_(function), optimize_(optimize), site_{&function} {}

  // The frame.
  Register top() const { return top_; }
  Register allocate(int64_t bytes);  // Throws CompileFailure if the frame grows too large.
  Register allocate(const Type* type) { return allocate(slots_of(type)); }
  void release(Register top) { top_ = top; }
  // All that is allocated so far is the header and the arguments.
  void end_arguments() { arguments_end_ = top_; }

  // Instructions.
  void emit(Instruction instruction);
  void emit(Opcode opcode, int32_t a = 0, int32_t b = 0, int32_t c = 0, int16_t d = 0) {
    emit({opcode, d, a, b, c});
  }
  template <typename Value>
  void extra(Value x, int32_t p = 0) {
    emit(wide(Opcode::Extra, p, x));
  }

  // Control flow.
  Label new_label();
  void bind(Label label);        // After every jump to it.
  void bind_entry(Label label);  // Also for jumps still to come.
  void jump(Label label);
  void jump(Opcode opcode, int32_t a, int32_t b, Label label);
  void jump_table(Register index, int32_t first, const std::vector<Label>& targets, Label fallback);
  void end_path() { reachable_ = false; }

  // Loops. A constant of the outermost one is loaded once, before it starts.
  void begin_loop();
  void end_loop();
  bool in_loop() const { return loop_depth_ > 0; }
  // The register that `load`, less its destination, fills. Empty if there is no loop or no room.
  std::optional<Register> loop_constant(Instruction load, int32_t bytes);

  // The line table.
  const Site& site() const { return site_; }
  void set_site(const Site& site) { site_ = site; }
  int32_t current_origin();

  // Gives the function its code. `recovery` and `defer_list` are as in bytecode::Function.
  void finish(bytecode::CodeSpace& code_space, std::optional<Label> recovery,
              std::optional<Register> defer_list);

 private:
  static constexpr Register kFirstLoopConstant = -1024;
  static constexpr int32_t kMaxLoopConstantBytes = 24 * kWord;
  static constexpr int32_t kUnbound = -1;

  struct LabelState {
    int32_t index = kUnbound;
    bool used = false;
  };

  bool fuse_with_last(Instruction& instruction);
  void resolve_labels();
  void make_room_for_loop_constants();
  Register final_register(Register provisional) const;

  bytecode::Function& function_;
  bool optimize_;
  std::vector<Instruction> code_;
  std::vector<uint32_t> origin_of_instruction_;
  bool reachable_ = true;

  Register top_ = 0;
  Register highest_ = 0;
  Register arguments_end_ = 0;

  std::vector<LabelState> labels_;
  size_t last_target_ = 0;  // The index of the latest bound label. Nothing fuses across it.

  int loop_depth_ = 0;
  size_t loop_start_ = 0;
  uint32_t loop_origin_ = 0;
  std::vector<Label> loop_labels_;
  std::vector<Instruction> loop_loads_;
  int32_t loop_constant_bytes_ = 0;
  int32_t most_loop_constant_bytes_ = 0;

  Site site_;
  std::optional<Site> site_of_last_origin_;
};

}  // namespace minigo::codegen
