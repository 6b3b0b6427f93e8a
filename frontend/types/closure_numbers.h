// The numbers in the names that Go gives to closures: `main.f.func2` for a function literal, and
// `main.f-range1` for the body of a range over a function.
//
// A function counts each kind by itself, in source order. A literal starts a count of its own,
// while a loop's body goes on with that of the function around it. Code that plainly never runs is
// not counted.
#pragma once

#include <unordered_map>

#include "frontend/types/info.h"

namespace minigo::types {

struct ClosureCounts {
  int literals = 0;
  int range_bodies = 0;
};

bool ranges_over_function(const FileInfo& info, const syntax::ForRange& loop);

class ClosureNumbers {
 public:
  explicit ClosureNumbers(ClosureCounts before = {}) : counts_(before) {}

  // Each numbers the closures in one more piece of the function.
  void add(const FileInfo& info, syntax::StatementId id);
  void add(const FileInfo& info, syntax::ExpressionId id);
  void add_body(const FileInfo& info, const syntax::ForRange& loop);

  // These give zeros for code that was not counted.
  int number_of(const syntax::FunctionLiteral& literal) const { return at(&literal).literals; }
  // Where the body begins. So `range_bodies` is its own number.
  ClosureCounts counts_at(const syntax::ForRange& loop) const { return at(&loop); }

 private:
  ClosureCounts at(const void* node) const;

  ClosureCounts counts_;
  std::unordered_map<const void*, ClosureCounts> by_node_;
};

}  // namespace minigo::types
