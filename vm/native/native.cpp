#include "vm/native/native.h"

#include "runtime/sched/syscall.h"
#include "vm/machine/machine.h"
#include "vm/operations/slices.h"

namespace minigo::vm {

Machine& NativeCall::machine() const { return Machine::of(g_); }

runtime::TypeTable& NativeCall::types() const { return machine().types(); }

std::span<const std::string> NativeCall::program_arguments() const {
  return machine().options().arguments;
}

void* NativeCall::find_state(const StateMaker* maker) const {
  return machine().native_states().find_or_make(maker);
}

Slice<runtime::String> NativeCall::make_strings(size_t length) const {
  void* data = allocate_array(types().basic(runtime::Kind::String), length);
  const auto count = static_cast<int64_t>(length);
  return {static_cast<runtime::String*>(data), count, count};
}

runtime::String NativeCall::make_string(std::string_view text) const {
  const runtime::String string = cache().copy_string(text);
  return {allocated(string.data), string.length};
}

Bytes NativeCall::append(Bytes bytes, std::string_view text) const {
  if (text.empty()) return bytes;
  const int64_t length = bytes.length + static_cast<int64_t>(text.size());
  runtime::Slice result{bytes.data, bytes.length, bytes.capacity};
  if (length > bytes.capacity) {
    reads(bytes.data, bytes.size());
    result = grown_slice(g_, types().basic(runtime::Kind::Uint8), result, length);
  }
  auto* data = static_cast<uint8_t*>(result.data);
  writes(data + bytes.length, text.size());
  std::memmove(data + bytes.length, text.data(), text.size());
  return {data, length, result.capacity};
}

runtime::Interface NativeCall::pack(const runtime::Type* type, const void* value) const {
  const runtime::Interface packed = cache().pack(type, value);
  return {allocated(packed.type), packed.word};
}

void NativeCall::watch(const void* address, size_t size, bool is_write) const {
  if (address != nullptr) machine().races().access(goroutine_of(g_), address, size, is_write, {});
}

void NativeCall::panic(std::string text) {
  throw Failure{Failure::Kind::StringPanic, std::move(text)};
}

void NativeCall::runtime_error(std::string text) {
  throw Failure{Failure::Kind::RuntimeError, std::move(text)};
}

void NativeCall::fatal(std::string text) { throw Failure{Failure::Kind::Fatal, std::move(text)}; }

// To the exit policy, os.Exit(0) from the main goroutine is the same as main's return.
runtime::Outcome NativeCall::exit(int code) const {
  Goroutine& g = goroutine_of(g_);
  if (code == 0 && g.id == 1) {
    const CodeAddress after_call = g.pc;
    repeat_on_resuming();
    const runtime::Outcome outcome = machine().exit_policy().before_exit(g);
    if (outcome.is_parked()) return outcome;
    g.pc = after_call;
  }
  return machine().supervisor().on_exit(g, code);
}

void NativeCall::repeat_on_resuming() const {
  Goroutine& g = goroutine_of(g_);
  g.pc = static_cast<const std::byte*>(g.pc) - sizeof(Instruction);
}

void NativeCall::enter_system_call() const { runtime::enter_syscall(g_); }

runtime::Outcome NativeCall::leave_system_call(const void* results, size_t size) const {
  std::memcpy(area_, results, size);
  return runtime::exit_syscall(g_);
}

void NativeCall::leave_system_call_and_wait() const { runtime::exit_syscall_and_wait(g_); }

void NativePackage::offer(std::string_view name, NativeFunction function) {
  if (name == wanted_) found_ = function;
}

}  // namespace minigo::vm
