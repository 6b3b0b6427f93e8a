// The operations on interfaces, and on values that only their types can explain.
#include "vm/operations/binding.h"
#include "vm/operations/faults.h"
#include "vm/stack/execution_context.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

Words box_word(Goroutine& g, const runtime::Type* type, uint64_t word, uint64_t* buffer) {
  if (buffer == nullptr) {
    const runtime::Interface packed = cache_of(g).pack(type, &word);
    allocated(packed.type);
    return {packed.word};
  }
  *buffer = word;
  return words(buffer);
}

Words as_bool(runtime::Equality equality) {
  return equality.uncomparable != nullptr ? fail(uncomparable(equality.uncomparable))
                                          : Words{equality.equal};
}

Words equal_values(Goroutine&, const runtime::Type* type, const void* left, const void* right) {
  return as_bool(runtime::values_equal(type, left, right));
}

Words equal_interfaces(Goroutine&, const void* first_word, uint64_t left, uint64_t right) {
  const runtime::Type* type = runtime::dynamic_type(first_word);
  if (type == nullptr) return {true};
  if (type->kind == runtime::Kind::Pointer) return {left == right};
  return as_bool(runtime::interfaces_equal({type, left}, {type, right}));
}

Words implements(Goroutine& g, const void* first_word, const runtime::Type* interface) {
  const runtime::Type* held = runtime::dynamic_type(first_word);
  return {held != nullptr && ExecutionContext::of(g).types().implements(held, interface)};
}

Words fail_assertion(Goroutine& g, const void* first_word, const runtime::Type* interface,
                     const runtime::Type* asserted) {
  return fail(failed_assertion(ExecutionContext::of(g).types(), interface,
                               runtime::dynamic_type(first_word), asserted));
}

Words recover_panic(Goroutine& g, bool for_caller) {
  if (g.unwinding == Goroutine::kNoUnwinding) return {};
  const runtime::Interface value = recover(g, for_caller);
  return {value.word, reinterpret_cast<uint64_t>(value.type)};
}

}  // namespace

void bind_value_operations(OperationTable& table) {
  table.bind<box_word>(Operation::BoxWord);
  table.bind<equal_values>(Operation::EqualValues);
  table.bind<equal_interfaces>(Operation::EqualInterfaces);
  table.bind<implements>(Operation::Implements);
  table.bind<fail_assertion>(Operation::FailAssertion);
  table.bind<recover_panic>(Operation::Recover);
}

}  // namespace minigo::vm
