// Runs bytecode written by hand, so that the VM is tested with no compiler and no library.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "vm/interpreter/interpreter.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {

using enum Opcode;
using Code = std::vector<Instruction>;

// Registers. A call's area starts at kArea, where its results also appear.
inline constexpr int32_t kArgument = 16, kList = 40, kX = 48, kY = 72, kZ = 96, kArea = 128;
inline constexpr int32_t kPassed = kArea + kArgument;
inline constexpr int32_t kFrameBytes = 256;

inline Instruction op(Opcode opcode, int32_t a = 0, int32_t b = 0, int32_t c = 0, int16_t d = 0) {
  return {opcode, d, a, b, c};
}
template <typename Value>
Instruction wide(Opcode opcode, int32_t a, Value w) {
  Instruction instruction = op(opcode, a);
  instruction.set_w(w);
  return instruction;
}
inline Instruction constant(int32_t a, int64_t value) { return wide(Constant, a, value); }
inline int32_t jump(int instructions) { return instructions * int{sizeof(Instruction)}; }

// Instruction n of a function is on line n + 1 of test.go.
class HandWrittenProgram : public bytecode::Program {
 public:
  Function& declare(std::string name, Code code = {}) {
    Function& function = functions_.emplace_back();
    function.name = std::move(name);
    bodies[&function] = std::move(code);
    return function;
  }

  template <typename Lambda>
  const Function* native(Lambda lambda) {
    NativePackage package("f");
    package.bind("f", lambda);
    Function& function = declare("native");
    function.native = reinterpret_cast<const void*>(package.found());
    return &function;
  }

  const Function& entry() override { return *main; }

  void compile(const Function& wanted) override {
    if (wanted.is_compiled()) return;
    auto& function = const_cast<Function&>(wanted);
    const Code& code = bodies.at(&function);
    if (code.empty()) throw bytecode::CompileFailure{function.name + " is too large"};
    compiled.push_back(function.name);
    function.entry = code_.add(function, code);
    function.instruction_count = static_cast<uint32_t>(code.size());
    for (uint32_t i = 0; i < code.size(); ++i) {
      function.origins.push_back({&function, "test.go", i + 1});
      function.origin_of_instruction.push_back(i);
      if (code[i].opcode != RunDefers) continue;
      function.defer_list = code[i].b;
      function.recovery = function.entry + i;
    }
    function.frame_bytes = kFrameBytes;
  }

  // Only reportPanics does anything: it crashes with the text of each panic.
  const Function& library_function(std::string_view, std::string_view name) override {
    const Function* report = native([](NativeCall& call) {
      std::string text;
      for (const Unwinding* panic : panics_of(goroutine_of(call.g()))) {
        text += read_slots<runtime::String>(runtime::value_address(panic->value)).view();
        text += panic->recovered ? " [recovered]\n" : "\n";
      }
      return call.machine().crash(goroutine_of(call.g()), text);
    });
    Function& function = declare("runtime." + std::string(name), {wide(CallNative, kArea, report)});
    function.is_library = true;
    function.is_runtime_internal = name != "Goexit";
    return function;
  }

  const runtime::Type* library_type(std::string_view, std::string_view) override {
    return types_.basic(runtime::Kind::String);
  }
  runtime::TypeTable& types() override { return types_; }
  const bytecode::CodeSpace& code_space() const override { return code_; }
  std::vector<std::span<std::byte>> global_roots() override { return {}; }
  void reset_globals() override {}
  const Function& call_adapter(const runtime::Type*) override { throw std::logic_error("unused"); }
  const Function& callback_adapter(const runtime::Type* type) override {
    return call_adapter(type);
  }

  const Function* main = nullptr;
  std::map<const Function*, Code> bodies;
  std::vector<std::string> compiled;

 private:
  std::deque<Function> functions_;
  runtime::TypeTable types_;
  bytecode::CodeSpace code_;
};

class MachineFixture : public testing::Test {
 protected:
  int run(Code main) {
    main.push_back(op(Return));
    program.main = &program.declare("main.main", std::move(main));
    output.clear();
    options.error_output = [this](std::string_view text) { output += text; };
    return run_program(program, options);
  }

  std::string first_line() const { return output.substr(0, output.find('\n')); }
  const runtime::Type* int_type() { return program.types().basic(runtime::Kind::Int); }

  // A call of a native with what is in kPassed.
  template <typename Lambda>
  Instruction call(Lambda lambda) {
    return wide(CallNative, kArea, program.native(lambda));
  }
  Instruction print_int() {
    return call([](NativeCall& call, int64_t value) {
      call.machine().errors().write(std::to_string(value) + " ");
    });
  }

  HandWrittenProgram program;
  MachineOptions options;
  std::string output;
};

}  // namespace minigo::vm
