// What code that is compiled for the debugger tells it as it runs.
//
// Such code is optimised exactly as for any seeded run, since the calls that are left and what they
// allocate decide the schedule. A variable therefore has no lasting place in its frame. Instead the
// code passes each new value to the operation Note, and the debugger keeps a copy.
#pragma once

#include <cstdint>
#include <list>
#include <string_view>
#include <vector>

#include "vm/bytecode/function.h"

namespace minigo::bytecode {

struct NotedFunction;

// Variables are numbered within their function.
inline constexpr int32_t kNoVariable = -1;

struct NotedVariable {
  enum class Role : uint8_t { Local, Parameter, Result };

  // Where one word of a note goes in the variable's value.
  struct Part {
    uint32_t offset, bytes;
    bool is_pointer;
  };

  std::string_view name;
  const runtime::Type* type = nullptr;
  Role role = Role::Local;
  bool is_in_memory = false;  // Then its one part is its address.
  bool is_shared = false;     // A pointer or a closure may reach it, and its accesses are noted.
  std::vector<Part> parts;
  uint32_t offset = 0;             // Among the copies of one call's variables.
  int32_t previous = kNoVariable;  // The one that was last in scope when this was declared.
};

// The first argument of a Note. Each kind lists the words that follow.
struct Note {
  enum class Kind : uint8_t {
    Enter,
    Leave,
    Statement,  // It is about to run.
    Returned,   // A call has come back to the middle of a statement.
    Capture,    // (parts…) of a variable that a closure was given.
    Assign,     // (parts…) of `variable`, from `first_part` on.
    // These two come from any code, the library's too, and have no `function`.
    Read,   // (address, bytes), just before the access.
    Write,  // The same.
  };

  Kind kind{};
  const NotedFunction* function = nullptr;
  std::string_view file;
  uint32_t line = 0;
  uint32_t number = 0;          // It rises along the function's source.
  int32_t scope = kNoVariable;  // The last variable that is in scope.
  int32_t variable = kNoVariable;
  uint32_t first_part = 0, part_count = 0;
};

inline constexpr Note kReadNote{Note::Kind::Read}, kWriteNote{Note::Kind::Write};

struct NotedFunction {
  const Function* function = nullptr;
  std::vector<NotedVariable> variables;
  uint32_t variable_bytes = 0;
  // The loops over functions in it, whose bodies are compiled as functions of their own.
  std::vector<const Function*> range_bodies;
  bool is_range_body = false;
  std::list<Note> notes;
};

}  // namespace minigo::bytecode
