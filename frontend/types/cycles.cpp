#include "frontend/types/cycles.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "frontend/types/structure.h"
#include "frontend/types/substitute.h"
#include "frontend/types/type_string.h"

namespace minigo::types {
namespace {

// Searches what a declared type holds by value for that same type.
//
// It reads each generic declaration once and expands no instance, which might never end. Reading
// a declaration tells which of its type parameters it holds, and so which arguments to search.
class ContainmentSearch {
 public:
  explicit ContainmentSearch(const Named* start) : start_(start) {}

  std::vector<const Named*> run() {
    path_.push_back(start_);
    if (!search_definition(start_)) path_.clear();
    return path_;
  }

 private:
  bool search(const Type* type) {
    switch (type->unaliased()->kind) {
      case TypeKind::Named:
        return search_named(type->as<Named>());
      case TypeKind::TypeParameter:
        held_.insert(type->as<TypeParameter>());
        return false;
      case TypeKind::Array:
      case TypeKind::Struct:
      case TypeKind::Union:
        return visited_.insert(type->unaliased()).second &&
               any_part(type, [&](const Type* part) { return search(part); });
      case TypeKind::Interface: {
        const TypeList& embedded = type->as<Interface>()->embedded;
        return std::any_of(embedded.begin(), embedded.end(),
                           [&](const Type* part) { return search(part); });
      }
      default:
        return false;
    }
  }

  bool search_definition(const Named* origin) {
    const Type* definition = origin->resolved_definition();
    return definition != nullptr && search(definition);
  }

  bool search_named(const Named* type) {
    const Named* origin = type->origin;
    if (origin == start_) {
      path_.front() = type;
      return true;
    }
    // Imports have no cycles, so only a type argument can lead back from another package.
    if (type->object->package != start_->object->package && !type->is_instance()) return false;
    // A type already known to be finite is on no cycle, or its own search would have found that.
    if (origin->is_known_finite && !type->is_instance()) return false;
    path_.push_back(type);
    if (visited_.insert(origin).second && search_definition(origin)) return true;
    for (size_t i = 0; i < std::min(origin->type_parameters.size(), type->type_arguments.size());
         ++i) {
      if (held_.contains(origin->type_parameters[i]) && search(type->type_arguments[i]))
        return true;
    }
    path_.pop_back();
    return false;
  }

  const Named* start_;
  std::vector<const Named*> path_;
  std::unordered_set<const Type*> visited_;
  std::unordered_set<const TypeParameter*> held_;
};

}  // namespace

std::vector<const Named*> find_invalid_recursion(const Named* type) {
  std::vector<const Named*> cycle = ContainmentSearch(type->origin).run();
  if (!cycle.empty()) type->invalidate();
  type->origin->is_known_finite = true;
  return cycle;
}

std::string InstantiationGraph::Step::describe(const Package* from) const {
  const bool is_local_type = target->type->is<Named>();
  return fmt::format("{} {} {}", target->name,
                     is_local_type ? "implicitly parameterized by" : "instantiated as",
                     type_string(type, from));
}

void InstantiationGraph::add_argument(const TypeParameter* parameter, const Type* argument,
                                      const syntax::File* file, syntax::Position position) {
  add_sources(argument, {parameter->object, argument, file, position});
}

void InstantiationGraph::add_sources(const Type* part, const Step& step) {
  if (!mentions_type_parameters(part)) return;
  const bool grows = part->unaliased() != step.type->unaliased();
  if (const auto* parameter = part->as<TypeParameter>()) {
    edges_.push_back({parameter->object, grows, step});
  } else if (const auto* named = part->as<Named>()) {
    const TypeName* local = named->object;
    for (const TypeParameter* enclosing : named->origin->enclosing_parameters) {
      edges_.push_back({enclosing->object, true, {local, enclosing, local->file, local->position}});
    }
    if (!named->origin->enclosing_parameters.empty()) edges_.push_back({local, grows, step});
    for (const Type* argument : named->type_arguments) add_sources(argument, step);
  } else {
    any_part(part, [&](const Type* inner) {
      add_sources(inner, step);
      return false;
    });
  }
}

void InstantiationGraph::add_receiver_parameter(const TypeParameter* renamed,
                                                const TypeParameter* original) {
  originals_[renamed->object] = original->object;
}

const TypeName* InstantiationGraph::vertex(const TypeName* name) const {
  const auto found = originals_.find(name);
  return found != originals_.end() ? found->second : name;
}

std::vector<InstantiationGraph::Step> InstantiationGraph::find_cycle() {
  std::unordered_map<const TypeName*, std::vector<const Edge*>> leaving;
  for (const Edge& edge : edges_) leaving[vertex(edge.source)].push_back(&edge);

  for (const Edge& growing : edges_) {
    if (!growing.grows) continue;
    // Search breadth first from the edge's target, noting the edge by which each vertex is reached.
    const TypeName* goal = vertex(growing.source);
    std::unordered_map<const TypeName*, const Edge*> arrivals;
    std::vector<const Edge*> queue{&growing};
    for (size_t i = 0; i < queue.size() && !arrivals.contains(goal); ++i) {
      const TypeName* reached = vertex(queue[i]->step.target);
      if (!arrivals.emplace(reached, queue[i]).second) continue;
      queue.insert(queue.end(), leaving[reached].begin(), leaving[reached].end());
    }
    if (!arrivals.contains(goal)) continue;

    std::vector<Step> steps;
    for (const Edge* edge = arrivals[goal];; edge = arrivals[vertex(edge->source)]) {
      steps.push_back(edge->step);
      steps.back().target = vertex(edge->step.target);
      if (edge == &growing) break;
    }
    edges_.clear();
    return steps;
  }
  return {};
}

}  // namespace minigo::types
