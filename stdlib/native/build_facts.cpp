// What a compiled program would have had built into it, and the GODEBUG that it runs with.
#include "stdlib/native/build_facts.h"

#include <cstdlib>
#include <mutex>

#include "vm/machine/machine.h"

namespace minigo::stdlib {
namespace {

using runtime::String;
using vm::NativeCall;

const vm::BuildFacts& facts_of(const NativeCall& call) { return call.machine().options().build; }

// Package syscall keeps the environment, and reports changes to this one variable.
class GodebugVariable {
 public:
  GodebugVariable() {
    if (const char* inherited = std::getenv("GODEBUG")) value_ = inherited;
  }
  std::string get() {
    const std::lock_guard lock(mutex_);
    return value_;
  }
  void set(std::string_view value) {
    const std::lock_guard lock(mutex_);
    value_ = value;
  }

 private:
  std::mutex mutex_;
  std::string value_;
};

vm::Slice<String> arguments(NativeCall& call) {
  const auto given = call.program_arguments();
  const auto list = call.make_strings(given.size());
  for (size_t i = 0; i < given.size(); ++i) list[i] = call.make_string(given[i]);
  return list;
}

}  // namespace

bool allows_nil_panics(const NativeCall& call) {
  constexpr int kFirstVersionToForbid = 21;
  const vm::BuildFacts& facts = facts_of(call);
  const std::string value = facts.setting("panicnil", call.state<GodebugVariable>().get());
  return value.empty() ? facts.go_version < kFirstVersionToForbid : value == "1";
}

void bind_godebug(vm::NativePackage& package) {
  package.bind("currentGodebug",
               [](NativeCall& call) { return call.state<GodebugVariable>().get(); });
  package.bind("setCurrentGodebug", [](NativeCall& call, std::string_view value) {
    call.state<GodebugVariable>().set(value);
  });
}

void bind_build_facts(vm::NativePackage& package) {
  package.bind<&arguments>("runtime_args");
  package.bind("launcher", [](NativeCall& call) { return facts_of(call).executable; });
  package.bind("buildInfo", [](NativeCall& call) { return facts_of(call).build_info; });
  package.bind("builtWith", [](NativeCall& call) {
    return std::pair(facts_of(call).go_version, facts_of(call).godebug);
  });
  package.bind("testBinaryFlag",
               [](NativeCall& call) { return String::of(facts_of(call).is_test ? "1" : "0"); });
}

}  // namespace minigo::stdlib
