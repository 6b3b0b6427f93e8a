// Values as text on one line, much as Delve prints them, and their parts for a tree to open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/debug/value.h"
#include "vm/machine/machine.h"

namespace minigo::tools::debug {

class Printer {
 public:
  struct Child {
    std::string name;
    std::optional<Value> value;
    std::string text;  // In place of a value.
  };

  explicit Printer(vm::Machine& machine) : machine_(machine) {}

  // What is long or deep is cut short with "...". Nothing in the text can drive a terminal.
  std::string print(const Value& value) const;

  static bool has_children(const Value& value);
  // Of those that there may be many of, only `count` from `start` on.
  std::vector<Child> children(const Value& value, uint64_t start, uint64_t count) const;

 private:
  vm::Machine& machine_;
};

}  // namespace minigo::tools::debug
