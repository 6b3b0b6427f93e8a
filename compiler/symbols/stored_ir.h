// Owns the IR that a Routine keeps, as a std::unique_ptr would, but can hold it packed.
//
// The library's functions are compiled when minigo is built, and few of them are ever inlined or
// hot. Packed, their IR takes a small part of the room.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

#include "compiler/ir/function.h"

namespace minigo::compiler {

class StoredIr {
 public:
  StoredIr() = default;
  ~StoredIr() { delete function_.load(); }
  StoredIr& operator=(std::unique_ptr<ir::Function> function);

  bool operator==(std::nullptr_t) const { return function_.load() == nullptr && packed_.empty(); }

  // These unpack it. Any thread may call them.
  ir::Function* get() const;
  ir::Function& operator*() const { return *get(); }
  ir::Function* operator->() const { return get(); }

  // Nothing may still refer to the IR. Its values and blocks keep their numbers.
  void pack();

 private:
  mutable std::atomic<ir::Function*> function_ = nullptr;
  std::string packed_;
};

}  // namespace minigo::compiler
