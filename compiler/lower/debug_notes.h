// Adds the notes through which a function of the program's own tells the debugger where it is and
// what its variables hold: see vm/bytecode/debug_notes.h. In other code, all of this does nothing.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "compiler/lower/source.h"
#include "vm/bytecode/debug_notes.h"

namespace minigo::lower {

struct Binding;
struct Cell;

class DebugNotes {
 public:
  // The variables that are declared while it lives go out of scope with it.
  class Scope {
   public:
    explicit Scope(DebugNotes& notes) : notes_(notes), outer_(notes.scope_) {}
    ~Scope() { notes_.scope_ = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    DebugNotes& notes_;
    const int32_t outer_;
  };

  DebugNotes(Unit& unit, const Source& source, ir::Builder& code)
      : unit_(unit), source_(source), code_(code) {}

  // The others do nothing until this has been called.
  void enter(const Routine& routine);
  void leave() { add({bytecode::Note::Kind::Leave}); }
  void returned() { add({bytecode::Note::Kind::Returned}); }

  void declaration();  // The function's own line, once it has its parameters.
  void statement(StatementId id);
  void statement(syntax::Position position);

  // The cells have their values by now.
  void declare(const types::Variable* variable, const Binding& binding);
  void capture(const types::Variable* variable, const Binding& binding);
  void assign(std::span<const Cell> cells);

  void add_range_body(const Routine& body);

 private:
  void add(bytecode::Note note, std::span<const Cell> cells = {});
  void add_variable(bytecode::Note::Kind kind, const types::Variable* variable,
                    const Binding& binding);

  Unit& unit_;
  const Source& source_;
  ir::Builder& code_;
  bytecode::NotedFunction* function_ = nullptr;
  int32_t scope_ = bytecode::kNoVariable;
  // From whether a cell is fixed and its number, to its variable and which part it is.
  std::map<std::pair<bool, int64_t>, std::pair<int32_t, uint32_t>> owners_;
};

}  // namespace minigo::lower
