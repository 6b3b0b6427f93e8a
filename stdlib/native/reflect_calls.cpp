// The natives with which package reflect calls and makes functions.
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/frames.h"

namespace minigo::stdlib {
namespace {

using runtime::Closure;
using runtime::Type;
using vm::NativeCall;

Closure* make_func(NativeCall& call, const Type* signature, uint64_t body) {
  auto* closure = static_cast<Closure*>(
      vm::allocated(call.cache().allocate_conservative(sizeof(Closure) + sizeof body)));
  closure->code = &call.machine().program().callback_adapter(signature);
  closure->captures()[0] = body;
  return closure;
}

const Closure* method_adapter(NativeCall& call, const Type* signature) {
  std::vector<const Type*> parameters{call.types().basic(runtime::Kind::UnsafePointer)};
  parameters.insert(parameters.end(), signature->parameters.begin(), signature->parameters.end());
  const Type* with_word = call.types().function_of(parameters, signature->results, false);
  return vm::closure_of(call.machine().program().call_adapter(with_word));
}

}  // namespace

void bind_reflect_calls(vm::NativePackage& package) {
  package.bind("callAdapter", [](NativeCall& call, const Type* signature) {
    return vm::closure_of(call.machine().program().call_adapter(signature));
  });
  package.bind<&make_func>("makeFunc");
  package.bind<&method_adapter>("methodAdapter");
  package.bind("implementation", [](NativeCall& call, const Type* type, const Type* interface,
                                    size_t index) {
    return call.types().method_code(type, interface->interface_methods[index].selector);
  });
  package.bind("entryOf", [](NativeCall& call, const Closure& closure) {
    const vm::Function& function = vm::code_of(&closure);
    call.machine().compile(function);
    return function.entry;
  });
}

}  // namespace minigo::stdlib
