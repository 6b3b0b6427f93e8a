// Turns a checked program into code, a function at a time: bytecode as each is first called, and
// machine code once it is hot.
//
// This header is all that the rest of minigo sees of the compiler. pipeline.cpp lists its passes.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "compiler/symbols/checked_program.h"
#include "compiler/symbols/input.h"
#include "compiler/symbols/options.h"
#include "vm/bytecode/machine_interface.h"
#include "vm/bytecode/program.h"

namespace minigo::compiler {

// What the code will run on.
struct Target {
  bytecode::NativeResolver natives;
  const bytecode::MachineLayout* layout = nullptr;  // Without it there is no machine code.
};

enum class Form : uint8_t { Ir, Bytecode, MachineCode };

class Compiler final : public bytecode::Program, private runtime::MethodSource {
 public:
  Compiler(CheckedProgram program, Target target, Options options = {});
  ~Compiler() override;

  // Compiles the functions of package main, with the literals and generic instances that they
  // lead to, and returns them in that order. May throw bytecode::CompileFailure.
  std::vector<const bytecode::Function*> compile_main_package();

  // Compiles all that these packages declare, and what that leads to outside the library, to see
  // whether it passes a limit. Throws a bytecode::CompileFailure that starts with a position.
  void try_compiling(std::span<const types::Package* const> packages);

  // A compiled function as text.
  std::string show(const bytecode::Function& function, Form form);

  // For a snapshot. The compiler is made with no package main, and compiles a part of the library.
  // Its memory is then saved, and another process goes on with it.

  // See library_profile.h. May throw CompileFailure.
  void compile_ahead(std::span<const std::string_view> profile);
  // Gives up what cannot be saved, and returns the memory that it has mapped for itself.
  std::vector<std::span<std::byte>> suspend();
  // False, with nothing changed, if `options` call for other code than it has made.
  bool resume(types::Package* main, Target target, const Options& options);

  // For a prompt, with Options::interactive.

  // Goroutines compile as they run, so whoever else uses the front end meanwhile must hold this.
  [[nodiscard]] std::unique_lock<std::mutex> lock_front_end() { return std::unique_lock(mutex_); }
  // Puts the input's functions in force, and returns the code that runs it. May throw
  // CompileFailure.
  const bytecode::Function& compile_input(const Input& input);
  // Empty if no code has used the variable yet.
  std::span<std::byte> memory_of(types::Variable* global);

  // For a debugger, which must make nothing. The type is null unless the variable has its value.
  std::pair<const runtime::Type*, std::byte*> find_global(types::Variable* global);

  const bytecode::Function& entry() override;
  void compile(const bytecode::Function& function) override;
  void on_hot(const bytecode::Function& function) override;
  void on_hot(bytecode::Loop& loop) override;
  const bytecode::MachineEntryPoints& machine_entry_points() const override;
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
  struct Parts;

  std::vector<runtime::MethodCode> methods_of(const runtime::Type* type) override;
  const void* method_expression(const runtime::Type* type, runtime::Selector method) override;

  std::mutex mutex_;  // Guards the Unit and the front end, neither of which is thread-safe.
  std::unique_ptr<Parts> parts_;
};

}  // namespace minigo::compiler
