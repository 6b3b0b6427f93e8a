// What the checker remembers between declarations.
//
// A declaration is checked when it is first needed, so those in progress form a path, each needing
// the next. A question that requires complete types waits, through `Environment::later`, until the
// path is empty. Function bodies are always checked with an empty path.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "frontend/syntax/diagnostics.h"
#include "frontend/types/checker.h"
#include "frontend/types/cycles.h"
#include "frontend/types/info.h"

namespace minigo::types {

using Action = std::function<void()>;

// `imported` is null in a library until the name is first used.
struct Import : PackageName {
  syntax::ExpressionId path{};
  bool is_renamed = false;
};

struct FileState : FileInfo {
  using FileInfo::FileInfo;
  std::vector<Import*> imports;
};

// The `Object::declaration` of every package-level object and method.
struct DeclarationState : Declaration {
  uint32_t order = 0;       // In PackageInfo::objects.
  uint32_t name_index = 0;  // Among the names of a constant or variable declaration.
  bool is_begun = false;
  bool is_body_begun = false;  // Of a function; or the initialiser of a variable.
  bool is_body_sound = true;
  Scope* scope = nullptr;             // Holds a function's parameters.
  std::vector<Object*> dependencies;  // What it refers to in its own package, with repeats.
  std::vector<Action> postponed;      // In a library: the checks that its mere use does not need.
};

inline DeclarationState& state_of(const Object* object) {
  return *static_cast<DeclarationState*>(object->declaration);
}

// An array, struct, channel or interface type, or a call of print: a matter for `check_limits`.
struct LimitedNode {
  FileInfo* info;
  syntax::ExpressionId id;
};

struct PackageState : PackageInfo {
  // Of an interactive package, while an input is checked: each name or method that it has bound.
  // `former` is null for a new one.
  std::optional<std::vector<Fragment::Redeclaration>> bindings;
  InstantiationGraph instantiations;
  std::vector<Named*> local_types;
  std::vector<LimitedNode> limited_nodes;
};

class Checking final : public Resolver {
 public:
  Checking(Context& program, syntax::Diagnostics& sink, Importer& source)
      : context(program), diagnostics(sink), importer(source) {}

  Context& context;
  syntax::Diagnostics& diagnostics;
  Importer& importer;

  PackageState& add_package(std::string_view path, std::string_view name, bool is_library);
  PackageState& state_of(const Package* package) { return *packages_.at(package); }

  void resolve(Object& object) override;

  // Runs `check` with `object` at the end of the path. If the path is then empty, it runs the
  // actions that `Environment::later` has postponed.
  void within_declaration(Object* object, const Action& check);
  // The path from `object` to its end. Empty unless that object's declaration is in progress.
  std::vector<Object*> path_from(const Object* object) const;
  bool is_in_progress(const Object* object) const {
    return !path_.empty() && path_indices_.contains(object);
  }
  bool has_type_in_progress() const { return types_in_progress_ > 0; }

  // Keeps waiting actions from running, as a declaration in progress does, until `check` returns.
  void hold_actions(const Action& check);
  bool is_holding() const { return holds_ > 0; }
  void add_waiting(Action action) { waiting_.push_back(std::move(action)); }

  // Whether the latest error was left out, so that its notes must be too.
  bool dropped_error = false;

 private:
  void with_enough_stack(const Action& check);

  std::unordered_map<const Package*, PackageState*> packages_;
  std::vector<Object*> path_;
  std::unordered_map<const Object*, size_t> path_indices_;
  int types_in_progress_ = 0;
  int holds_ = 0;
  std::vector<Action> waiting_;
  uintptr_t stack_limit_ = 0;
};

}  // namespace minigo::types
