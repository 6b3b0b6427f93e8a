// Finds types and instantiations that never end.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/types/context.h"
#include "frontend/types/object.h"
#include "frontend/types/type.h"

namespace minigo::types {

// If `type` contains itself by value or embeds itself, returns the types along the cycle as their
// mentions spell them, each referring to the next and the last to the first. It makes the first
// invalid, so that no later question loops. Call it once the declarations are complete.
std::vector<const Named*> find_invalid_recursion(const Named* type);

// Records how type arguments flow into type parameters. A program has endlessly many instances
// exactly when some parameter flows back into itself inside a larger type, as in f[T] → f[*T].
class InstantiationGraph {
 public:
  struct Step {
    const TypeName* target;  // A type parameter, or a type declared in a generic function.
    const Type* type;        // What flows into it.
    const syntax::File* file;
    syntax::Position position;

    // "T instantiated as *T", or "L implicitly parameterized by T".
    std::string describe(const Package* from) const;
  };

  // Notes one type argument of an instantiation, written or inferred at `position`.
  void add_argument(const TypeParameter* parameter, const Type* argument, const syntax::File* file,
                    syntax::Position position);
  // Notes that a method's receiver calls the type's parameter `original` by another name.
  void add_receiver_parameter(const TypeParameter* renamed, const TypeParameter* original);

  // The steps of one growing cycle, or nothing. The error, "instantiation cycle", belongs at the
  // declaration of the first step's target. Finding one empties the graph.
  std::vector<Step> find_cycle();

 private:
  struct Edge {
    const TypeName* source;
    bool grows;
    Step step;
  };

  // Adds an edge from each type parameter within `part`, a part of the step's type.
  void add_sources(const Type* part, const Step& step);
  const TypeName* vertex(const TypeName* name) const;

  std::vector<Edge> edges_;
  std::unordered_map<const TypeName*, const TypeName*> originals_;  // Of receivers' parameters.
};

}  // namespace minigo::types
