// Turns a checked program into bytecode, a function at a time, as each is first called.
//
// This header is all that the rest of minigo sees of the code generator. generator.h is the place
// to start reading it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "frontend/codegen/input.h"
#include "frontend/codegen/library_index.h"
#include "frontend/codegen/options.h"
#include "frontend/syntax/diagnostics.h"
#include "frontend/types/checker.h"
#include "vm/bytecode/program.h"

namespace minigo::codegen {

struct Unit;

// What the front end made of a program. All of it must outlive the Compiler.
struct CheckedProgram {
  types::Context& context;
  types::Checker& checker;
  syntax::Diagnostics& diagnostics;  // The checker's.
  types::Package* main = nullptr;
  // Loads a package of the standard library by its path.
  std::function<types::Package*(std::string_view path)> library;
  LibraryIndex library_index;
  // Whether a file's loops have one variable for all iterations, as they did before Go 1.22.
  std::function<bool(const syntax::File&)> shares_loop_variables = [](const syntax::File&) {
    return false;
  };
};

class Compiler final : public bytecode::Program, private runtime::MethodSource {
 public:
  Compiler(CheckedProgram program, bytecode::NativeResolver natives, Options options = {});
  ~Compiler() override;

  // Compiles the functions of package main, with the literals and generic instances that they
  // lead to, and returns them in that order. May throw bytecode::CompileFailure.
  std::vector<const bytecode::Function*> compile_main_package();

  // For a prompt, with Options::interactive.

  // Goroutines compile as they run, so whoever else uses the front end meanwhile must hold this.
  [[nodiscard]] std::unique_lock<std::mutex> lock_front_end() { return std::unique_lock(mutex_); }
  // Puts the input's functions in force, and returns the code that runs it. May throw
  // CompileFailure.
  const bytecode::Function& compile_input(const Input& input);
  // Empty if no code has used the variable yet.
  std::span<std::byte> memory_of(types::Variable* global);

  const bytecode::Function& entry() override;
  void compile(const bytecode::Function& function) override;
  const bytecode::Function& library_function(std::string_view package,
                                             std::string_view name) override;
  const runtime::Type* library_type(std::string_view package, std::string_view name) override;
  runtime::TypeTable& types() override;
  const bytecode::CodeSpace& code_space() const override;
  std::vector<std::span<std::byte>> global_roots() override;
  void reset_globals() override;
  const bytecode::Function& call_adapter(const runtime::Type* signature) override;
  const bytecode::Function& callback_adapter(const runtime::Type* signature) override;

 private:
  std::vector<runtime::MethodCode> methods_of(const runtime::Type* type) override;
  const void* method_expression(const runtime::Type* type, runtime::Selector method) override;

  std::mutex mutex_;  // Guards `unit_` and the front end, neither of which is thread-safe.
  std::unique_ptr<Unit> unit_;
};

}  // namespace minigo::codegen
