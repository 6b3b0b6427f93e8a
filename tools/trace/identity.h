// What a goroutine's events tell of it: what it runs, whose it is, and where it last was.
#pragma once

#include "tools/trace/record.h"

namespace minigo::tools::trace {

class Identity {
 public:
  // Takes each record whose `g` is this goroutine, in turn.
  void note(const Record& record);

  // Whether the program started it, or it has been seen in the program's own code.
  bool is_own() const;
  // The function to call it by. Null if `creation_site` says more.
  const bytecode::Function* function() const;
  const bytecode::Origin* creation_site() const { return creation_site_; }
  // Null while it waits with none of the program's own code on its stack.
  const bytecode::Origin* last_site() const { return last_site_; }

 private:
  enum class Creator : uint8_t { Library, GoStatement, WaitGroup };

  const bytecode::Function* entry_ = nullptr;
  const bytecode::Function* first_own_ = nullptr;
  const bytecode::Function* first_library_ = nullptr;
  const bytecode::Origin* creation_site_ = nullptr;
  const bytecode::Origin* last_site_ = nullptr;
  Creator creator_ = Creator::Library;
};

}  // namespace minigo::tools::trace
