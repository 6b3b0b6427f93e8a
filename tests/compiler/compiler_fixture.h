// Compiles a few declarations and shows the code of function f. What that code computes is for the
// conformance programs to test.
#pragma once

#include <gmock/gmock.h>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"
#include "tests/scratch_folder.h"
#include "vm/bytecode/disassembler.h"
#include "vm/interpreter/machine_code.h"

namespace minigo::compiler {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Lines = std::vector<std::string>;

class CompilerFixture : public ScratchFolderTest {
 protected:
  const bytecode::Function& compile(const std::string& declarations) {
    write("main.go", "package main\n" + declarations + "\nfunc main() {}\n");
    compiler_.reset();
    packages::Loader& loader = loader_.emplace(stdlib::open_package);
    types::Package* main = loader.load({"main.go"});
    if (main == nullptr) throw std::runtime_error(loader.diagnostics().render());
    const CheckedProgram program{loader.context(), loader.checker(), loader.diagnostics(), main,
                                 [&loader](std::string_view path) { return loader.library(path); }};
    const auto any_native = [](std::string_view, std::string_view) -> const void* { return ""; };
    compiler_.emplace(program, Target{any_native, &vm::machine_layout()}, options);
    functions = compiler_->compile_main_package();
    return **std::ranges::find(functions, "main.f", &bytecode::Function::name);
  }

  std::string shown(const std::string& declarations, Form form) {
    const bytecode::Function& function = compile(declarations);
    return compiler_->show(function, form);
  }
  std::string ir(const std::string& declarations) { return shown(declarations, Form::Ir); }
  std::string machine_code(const std::string& declarations) {
    return shown(declarations, Form::MachineCode);
  }

  // Both leave out the Enter.
  Lines bytecode(const std::string& declarations) {
    const bytecode::Function& function = compile(declarations);
    Lines lines;
    for (size_t i = 1; i < function.bytecode->instructions().size(); ++i) {
      lines.push_back(describe(function, i));
    }
    return lines;
  }
  Lines opcodes(const std::string& declarations) {
    Lines names;
    for (const auto& instruction : compile(declarations).bytecode->instructions().subspan(1)) {
      names.emplace_back(bytecode::info(instruction.opcode).name);
    }
    return names;
  }

  Options options{.verify = true};
  std::vector<const bytecode::Function*> functions;

 private:
  std::optional<packages::Loader> loader_;
  std::optional<Compiler> compiler_;
};

}  // namespace minigo::compiler
