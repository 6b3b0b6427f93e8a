// Knows which variables of the prompt a goroutine in the background could name.
//
// They are all global, so the collector finds every channel in one reachable. But top-level code
// runs once, and a variable that no function mentions is beyond the reach of other goroutines. That
// is how `<-c` can be seen to be hopeless while a ticker is still running.
#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "frontend/types/info.h"
#include "vm/bytecode/function.h"

namespace minigo::tools::repl {

class VariableUsers {
 public:
  using Creators = std::set<const bytecode::Function*>;

  // `code` is the input's top-level code.
  void add(const types::Fragment& input, const bytecode::Function& code);

  // `creators` are the inputs whose `go` statements started the goroutines that still exist.
  std::vector<types::Variable*> private_variables(const Creators& creators) const;

 private:
  enum class Place : uint8_t {
    TopLevel,
    Goroutine,  // In the literal of a `go func() {…}()` at the top level.
    Function,   // In any other, which anyone may come to call.
  };

  template <typename Id>
  void visit(Id id, Place place);

  // The variables that no function mentions, each with the inputs whose goroutines do.
  std::unordered_map<types::Variable*, std::vector<const bytecode::Function*>> candidates_;
  const types::FileInfo* info_ = nullptr;
  const bytecode::Function* code_ = nullptr;
};

}  // namespace minigo::tools::repl
