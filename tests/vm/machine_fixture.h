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
using Listing = std::vector<Instruction>;

// Registers. kPointer alone holds pointers, and kList the deferred calls. The call area is at
// kArea.
inline constexpr int32_t kArgument = 16, kList = 40, kX = 48, kY = 56, kPointer = 64, kArea = 128;
inline constexpr int32_t kPassed = kArea + kArgument;
inline constexpr int32_t kFrameBytes = 256;

template <typename Wide = int64_t>
Instruction op(Opcode opcode, int32_t a = 0, int32_t b = 0, int32_t c = 0, Wide w = {}) {
  return {opcode, 0, a, b, c, std::bit_cast<int64_t>(w)};
}
template <typename Wide>
Instruction constant(int32_t a, Wide value) {
  if constexpr (std::is_integral_v<Wide>)
    return op(Constant, a, 0, 0, int64_t{value});
  else
    return op(Constant, a, 0, 0, value);
}
inline Instruction call_of(const Function* function) { return op(Call, kArea, 1, 1, function); }
inline Instruction call_of(bytecode::Operation operation, int32_t arguments) {
  const bool parks = info(operation).kind == bytecode::OperationKind::Parks;
  return op(parks ? CallParking : CallOperation, kArea, arguments, 2,
            static_cast<int64_t>(operation));
}
inline int32_t jump(int instructions) { return instructions * int{sizeof(Instruction)}; }

// Instruction n of a listing is on line n + 1 of test.go. Each gets an Enter before it. A function
// that tests kList for nil defers calls, and a recovery goes on at that test.
class HandWrittenProgram : public bytecode::Program {
 public:
  Function& declare(std::string name, Listing code = {}) {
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
    Listing listing = bodies.at(&function);
    if (listing.empty()) throw bytecode::CompileFailure{function.name + " is too large"};
    compiled.push_back(function.name);
    listing.insert(listing.begin(), op(Enter, 0, 0, 0, &function));
    auto code = std::make_unique<Code>();
    code->function = &function;
    code->frame_bytes = kFrameBytes;
    code->call_area = kArea;
    code->pointer_registers = {kPointer};
    for (uint32_t i = 0; i < listing.size(); ++i) {
      code->origins.push_back({&function, "test.go", i});
      code->origin_ranges.push_back({static_cast<uint32_t>(i * sizeof(Instruction)), i});
      if (listing[i].opcode == Loop)
        listing[i].w = std::bit_cast<int64_t>(&code->loops.emplace_back());
    }
    code_.bytecode.add(*code, std::as_bytes(std::span(listing)));
    for (const Instruction& instruction : code->instructions()) {
      if (instruction.opcode != JumpIfEqualImmediate || instruction.a != kList) continue;
      code->defer_list = kList;
      code->recovery = &instruction;
    }
    function.entry = code->instructions().data();
    function.bytecode = std::move(code);
    function.frame_bytes = kFrameBytes;
  }

  void on_hot(const Function& function) override { hot.push_back(function.name); }
  void on_hot(bytecode::Loop&) override {}
  const bytecode::MachineEntryPoints& machine_entry_points() const override {
    static constexpr bytecode::MachineEntryPoints kNoMachineCode{
        .read_signal_context = [](const void*, CodeAddress&, std::byte*&) {}};
    return kNoMachineCode;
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
    Function& function =
        declare("runtime." + std::string(name), {op(CallNative, kArea, 0, 0, report)});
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
  std::map<const Function*, Listing> bodies;
  std::vector<std::string> compiled, hot;

 private:
  std::deque<Function> functions_;
  runtime::TypeTable types_;
  bytecode::CodeSpace code_;
};

class MachineFixture : public testing::Test {
 protected:
  int run(Listing main) {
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
    return op(CallNative, kArea, 1, 1, program.native(lambda));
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
