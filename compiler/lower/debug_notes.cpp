#include "compiler/lower/debug_notes.h"

#include "compiler/lower/variables.h"

namespace minigo::lower {
namespace {

using bytecode::Note;
using bytecode::NotedVariable;

NotedVariable::Role role_of(const types::Variable* variable) {
  switch (variable->variable_kind) {
    case types::VariableKind::Receiver:
    case types::VariableKind::Parameter:
      return NotedVariable::Role::Parameter;
    case types::VariableKind::Result:
      return NotedVariable::Role::Result;
    default:
      return NotedVariable::Role::Local;
  }
}

std::vector<NotedVariable::Part> noted_parts(const Binding& binding) {
  if (binding.is_in_memory) return {{0, kWord, true}};
  std::vector<NotedVariable::Part> parts;
  for (const Part& part : parts_of(binding.type)) {
    parts.push_back({static_cast<uint32_t>(part.offset),
                     static_cast<uint32_t>(bytecode::bytes_in(part.width)),
                     part.type == ir::Type::Pointer});
  }
  return parts;
}

}  // namespace

void DebugNotes::enter(const Routine& routine) {
  if (!unit_.options.debug || routine.is_library) return;
  function_ = &unit_.noted_functions.emplace_back();
  function_->function = &routine;
  function_->is_range_body = std::holds_alternative<compiler::RangeBody>(routine.source);
  add({Note::Kind::Enter});
}

void DebugNotes::add(Note note, std::span<const Cell> cells) {
  if (function_ == nullptr) return;
  note.function = function_;
  note.number = static_cast<uint32_t>(function_->notes.size());
  note.scope = scope_;
  note.part_count = static_cast<uint32_t>(cells.size());
  ir::Values words;
  for (const Cell& cell : cells) words.push_back(cell.get(code_));
  code_.note(function_->notes.emplace_back(note), words);
}

void DebugNotes::declaration() {
  const bytecode::Origin& origin = code_.function().origins.front();
  add({.kind = Note::Kind::Statement, .file = origin.file, .line = origin.line});
}

void DebugNotes::statement(StatementId id) {
  if (function_ != nullptr) statement(source_.file().start_of(id));
}

void DebugNotes::statement(syntax::Position position) {
  if (function_ == nullptr) return;
  const syntax::Location location = source_.file().locate(position);
  add({.kind = Note::Kind::Statement, .file = location.file_name, .line = location.line});
}

void DebugNotes::declare(const types::Variable* variable, const Binding& binding) {
  add_variable(Note::Kind::Assign, variable, binding);
}

// The body of a range over a function finds its outer variables in the call around it.
void DebugNotes::capture(const types::Variable* variable, const Binding& binding) {
  if (function_ == nullptr || function_->is_range_body) return;
  add_variable(Note::Kind::Capture, variable, binding);
}

void DebugNotes::add_variable(Note::Kind kind, const types::Variable* variable,
                              const Binding& binding) {
  if (function_ == nullptr || variable->name.empty() || variable->name == "_") return;
  const auto number = static_cast<int32_t>(function_->variables.size());
  function_->variables.push_back(
      {.name = variable->name,
       .type = binding.type,
       .role = kind == Note::Kind::Capture ? NotedVariable::Role::Local : role_of(variable),
       .is_in_memory = binding.is_in_memory,
       .is_shared = binding.is_shared,
       .parts = noted_parts(binding),
       .offset = function_->variable_bytes,
       .previous = std::exchange(scope_, number)});
  function_->variable_bytes +=
      binding.is_in_memory ? kWord : bytecode::round_to_slots(size_of(binding.type));
  uint32_t part = 0;
  for (const Cell& cell : binding.cells) owners_[{cell.is_fixed, cell.number}] = {number, part++};
  add({.kind = kind, .variable = number}, binding.cells);
}

void DebugNotes::assign(std::span<const Cell> cells) {
  if (function_ == nullptr || cells.empty()) return;
  const auto owner = owners_.find({cells[0].is_fixed, cells[0].number});
  if (owner == owners_.end()) return;
  const auto [variable, part] = owner->second;
  add({.kind = Note::Kind::Assign, .variable = variable, .first_part = part}, cells);
}

void DebugNotes::add_range_body(const Routine& body) {
  if (function_ != nullptr) function_->range_bodies.push_back(&body);
}

}  // namespace minigo::lower
