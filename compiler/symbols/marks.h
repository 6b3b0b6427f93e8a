// What the compiler must know of a function beyond its code. It never guesses from a name: either
// the declaration has one of Go's directives, or the library's overlay marks it with one of ours,
// which may stand anywhere in the package.
//
//   //minigo:instruction OP NAME…   A call is that operation of the IR: see lower/intrinsics.cpp.
//   //minigo:atomic OPERATION NAME… A call is that AtomicOperation on what its argument points to.
//   //minigo:quickly OPERATION NAME… A call of the native first tries that runtime Operation.
//   //minigo:does KIND NAME…        Its schedule point has that runtime::SyncKind.
//   //minigo:synchronizes NAME…     It synchronises on its first argument.
//   //minigo:observable NAME…       Other goroutines could tell when it runs.
//   //minigo:systemcall NAME…       So too, and its arguments are those of a system call.
//   //minigo:lock NAME…             It takes a lock, which makes its receiver's type one.
//   //minigo:noescape NAME…         As go:noescape.
//   //minigo:seeded NAME…           A call is a constant: whether the code is for seeded runs.
//   //minigo:norace                 The package keeps order by means that the detector cannot see.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "compiler/symbols/checked_program.h"
#include "runtime/types/sync_operation.h"
#include "vm/bytecode/arithmetic.h"
#include "vm/bytecode/operations.h"

namespace minigo::compiler {

struct FunctionMarks {
  bool is_intrinsic() const { return !instruction.empty() || atomic || tells_if_seeded; }

  std::string_view instruction;
  std::optional<bytecode::AtomicOperation> atomic;
  std::optional<bytecode::Operation> quick_attempt;
  std::optional<runtime::SyncKind> sync_kind;
  bool tells_if_seeded = false;
  bool synchronizes = false;
  bool is_observable = false;
  bool is_system_call = false;
  bool takes_lock = false;
  bool is_unwatched = false;
  bool forbids_inlining = false;
  bool keeps_no_pointer = false;  // Of a native: it keeps and returns nothing that it is given.
  // An argument that is written uintptr(pointer) keeps its object alive during the call.
  bool keeps_addresses_alive = false;
};

class Marks {
 public:
  explicit Marks(const CheckedProgram& program) : program_(program) {}

  // Throws CompileFailure if its package marks something that it does not declare.
  FunctionMarks of(const types::Function* declaration);
  bool is_unwatched(const types::Package* package);

 private:
  void read(const types::Package* package);
  void apply(const types::Package* package, std::string_view directive, std::string_view arguments);

  const CheckedProgram& program_;
  std::unordered_set<const types::Package*> read_, unwatched_;
  std::unordered_map<const types::Object*, FunctionMarks> marks_;
};

}  // namespace minigo::compiler
