// The names that an expression may use at one point of a run.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/compiler.h"
#include "tools/debug/activations.h"
#include "tools/debug/value.h"

namespace minigo::tools::debug {

class Names {
 public:
  struct LocalName {
    const Activation* call;
    int32_t number;

    const NotedVariable& variable() const { return call->function->variables[number]; }
    Value value() const;  // Throws Error if it has been collected.
  };

  // With no `stack` there are only the names of `home`, the package that is being debugged.
  Names(compiler::Compiler& program, const types::Package* home,
        const ActivationStack* stack = nullptr, size_t place = 0);

  runtime::TypeTable& types() const { return program_.types(); }
  const types::Package* package() const { return package_; }

  // The innermost first, so that it hides a later one of the same name.
  std::vector<LocalName> locals() const;

  bool is_variable(std::string_view name) const;

  // These throw Error for a name that has no value to give.
  std::optional<Value> find(std::string_view name) const;
  std::optional<Value> find_in(const types::Package* package, std::string_view name) const;

  // Among those that the program imports, however indirectly. Null if there is none.
  const types::Package* find_package(std::string_view name) const;

 private:
  compiler::Compiler& program_;
  const types::Package* const home_;
  const types::Package* package_;
  const ActivationStack* const stack_;
  const size_t place_;
};

}  // namespace minigo::tools::debug
