// Functions that may be declared again, as those typed at a prompt may.
//
// Every call of one goes through a cell that holds its code. A later declaration with the same
// signature takes the cell over, so earlier callers and func values follow it with no recompiling,
// and a call that is under way finishes in the code that it began in.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "frontend/types/info.h"
#include "frontend/types/lookup.h"

namespace minigo::compiler {

struct Routine;
struct Unit;

// Whether two declarations of one function or method can share a cell.
bool can_replace(const types::Function* former, const types::Function* latter);

class Redefinitions {
 public:
  explicit Redefinitions(Unit& unit) : unit_(unit) {}

  // The first of the declarations that share cells with this one.
  types::Function* original(types::Function* declaration) const;
  // A routine that stands for the latest declaration of `original`, whichever that may become.
  Routine& new_forwarder(types::Function* original, const std::string& name,
                         const types::TypeList& type_arguments);

  void add(types::Function* former, types::Function* latter);

  // The methods that `type` had before they were declared again in another shape. An interface
  // value made back then may still be asked for them.
  std::vector<types::Member> retired_methods(const types::Type* type) const;

 private:
  struct Instance {
    Routine* forwarder;
    types::TypeList type_arguments;
  };
  struct Lineage {
    types::Function* latest = nullptr;
    std::vector<Instance> instances;
  };

  void fill_cell(const Instance& instance, types::Function* declaration);

  Unit& unit_;
  std::unordered_map<const types::Function*, types::Function*> originals_;
  std::unordered_map<const types::Function*, Lineage> lineages_;  // By original.
  std::vector<types::Function*> retired_;                         // Newest first.
};

}  // namespace minigo::compiler
