// A native is the C++ behind a library function that is declared without a body. Its C++ signature
// mirrors the Go one, and that alone decides how values are unpacked:
//
//   void bind_strings(vm::NativePackage& strings) {
//     strings.bind("Compare", [](std::string_view a, std::string_view b) -> int64_t { … });
//     strings.bind("Builder.grow", [](vm::NativeCall& call, Builder& b, int64_t n) { … });
//     strings.bind<&parse>("parse");  // A named function.
//   }
//
//   Go                    parameter                          result
//   int, uint8, bool, …   int64_t, uint8_t, bool, …          the same
//   string                std::string_view, runtime::String  runtime::String, std::string (copied)
//   []T                   vm::Slice<T>, runtime::Slice       the same
//   *T                    T*, or T& to panic on nil          T*
//   map, chan, func       any pointer                        the same
//   interface             runtime::Interface                 the same
//   struct, array         a plain struct of the same layout  the same
//   several results                                          std::tuple or std::pair
//
// A receiver is the first parameter. Before it may come a NativeCall&, through which the native
// allocates, panics, blocks and reaches the runtime. One that may park returns a runtime::Outcome.
// No collection starts or ends inside a native unless it blocks, so new objects need no rooting.
// One may be under way, though, so a native that overwrites a pointer must use `barrier()` first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "runtime/heap/heap.h"
#include "runtime/sched/bulk_work.h"
#include "runtime/sched/p.h"
#include "vm/operations/binding.h"
#include "vm/stack/failure.h"
#include "vm/stack/slots.h"

namespace minigo::runtime {
class TypeTable;
}

namespace minigo::vm {

class Machine;

// A Go []T.
template <typename T>
struct Slice {
  T* data = nullptr;
  int64_t length = 0;
  int64_t capacity = 0;

  size_t size() const { return static_cast<size_t>(length); }
  T* begin() const { return data; }
  T* end() const { return data + length; }
  T& operator[](size_t index) const { return data[index]; }
  std::string_view view() const requires(sizeof(T) == 1) {
    return {reinterpret_cast<const char*>(data), size()};
  }
};
using Bytes = Slice<uint8_t>;

class NativeCall {
 public:
  NativeCall(runtime::G& g, std::byte* area) : g_(g), area_(area) {}

  runtime::G& g() const { return g_; }
  runtime::M& m() const { return *g_.m; }
  runtime::Scheduler& scheduler() const { return m().scheduler; }
  runtime::AllocationCache& cache() const { return m().p->cache; }
  runtime::WriteBarrier& barrier() const { return m().p->barrier; }
  runtime::TypeTable& types() const;
  Machine& machine() const;
  std::span<const std::string> program_arguments() const;  // os.Args

  // The one T that this run of the program has, made on first use. Natives keep no globals.
  template <typename T>
  T& state() const {
    static constexpr StateMaker kMaker = []() -> std::shared_ptr<void> {
      return std::make_shared<T>();
    };
    return *static_cast<T*>(find_state(&kMaker));
  }

  // Allocation. Memory comes zeroed, and running out of it ends the program.

  void* allocate(const runtime::Type* type) const { return allocated(cache().allocate(type)); }
  void* allocate_array(const runtime::Type* element, size_t count) const {
    return allocated(cache().allocate_array(element, count));
  }
  // For a T that holds no pointers.
  template <typename T = uint8_t>
  Slice<T> make_slice(size_t length) const {
    const auto count = static_cast<int64_t>(length);
    return {static_cast<T*>(allocated(cache().allocate_bytes(length * sizeof(T)))), count, count};
  }
  Slice<runtime::String> make_strings(size_t length) const;
  runtime::String make_string(std::string_view text) const;
  Bytes append(Bytes bytes, std::string_view text) const;  // As Go's append.
  runtime::Interface pack(const runtime::Type* type, const void* value) const;

  // Tell the race detector, if it is on, of memory that is the program's. A null address is none.
  // A map counts as its first word.
  void reads(const void* address, size_t size = runtime::kWordSize) const {
    if (m().events != nullptr) watch(address, size, false);
  }
  void writes(const void* address, size_t size = runtime::kWordSize) const {
    if (m().events != nullptr) watch(address, size, true);
  }

  // Failing. These unwind the native, which takes a microsecond or two.

  [[noreturn]] static void panic(std::string text);          // With a Go string.
  [[noreturn]] static void runtime_error(std::string text);  // "runtime error: " and `text`.
  [[noreturn]] static void fatal(std::string text);          // "fatal error: " and `text`.

  // os.Exit. The native returns what this gives.
  runtime::Outcome exit(int code) const;

  // For a native that is about to park with its arguments intact: it is called again on resuming.
  // Only a seeded run needs this, and that has no machine code.
  void repeat_on_resuming() const;

  // Results for a native that returns an Outcome. Set them before anything that may park, or let
  // the waker write to `result_slots()`. Results overwrite arguments, which are already unpacked.
  template <typename... Values>
  void set_results(const Values&... values) const {
    std::byte* next = area_;
    (put(next, values), ...);
  }
  uint64_t* result_slots() const { return reinterpret_cast<uint64_t*>(area_); }

  // Runs `work`, which may block in the kernel, while the P is free for other goroutines. It may
  // use the memory that the arguments point to but must not allocate, store Go pointers or throw.
  // What it returns, plain values or a tuple of them, become the results:
  //
  //   return call.system_call([&] { return std::pair<int64_t, int64_t>(…); });
  template <typename Work>
  runtime::Outcome system_call(Work work) const {
    enter_system_call();
    const auto results = work();
    constexpr size_t kMostSlots = sizeof results;
    uint64_t slots[kMostSlots];
    auto* next = reinterpret_cast<std::byte*>(slots);
    put(next, results);
    return leave_system_call(slots,
                             static_cast<size_t>(next - reinterpret_cast<std::byte*>(slots)));
  }

  // The same for a native that has more to do, such as allocating: it returns what `work` does,
  // with a P. Objects that the native allocated before it may have been collected.
  template <typename Work>
  auto blocking(Work work) const {
    enter_system_call();
    auto result = work();
    leave_system_call_and_wait();
    return result;
  }

 private:
  using StateMaker = std::shared_ptr<void> (*)();

  template <typename Value>
  void put(std::byte*& next, const Value& value) const {
    static_assert(!std::is_same_v<Value, std::string_view>,
                  "return a std::string to copy text, or a runtime::String to share it");
    if constexpr (std::is_same_v<Value, std::string>) {
      put(next, make_string(value));
    } else if constexpr (
        requires { std::tuple_size<Value>::value; } && !requires { value.data(); }) {
      std::apply([&](const auto&... parts) { (put(next, parts), ...); }, value);
    } else {
      write_slots(next, value);
      next += kSlotBytesOf<Value>;
    }
  }

  void* find_state(const StateMaker* maker) const;
  void watch(const void* address, size_t size, bool is_write) const;
  void enter_system_call() const;
  runtime::Outcome leave_system_call(const void* results, size_t size) const;
  void leave_system_call_and_wait() const;

  runtime::G& g_;
  std::byte* area_;
};

namespace native_detail {

template <typename Parameter>
Parameter take(const std::byte* slots) {
  if constexpr (std::is_reference_v<Parameter>) {
    auto* pointer = read_slots<std::remove_reference_t<Parameter>*>(slots);
    if (pointer == nullptr) throw_nil_dereference();
    return *pointer;
  } else if constexpr (std::is_same_v<Parameter, std::string_view>) {
    return take<runtime::String>(slots).view();
  } else if constexpr (sizeof(Parameter) > sizeof(uint64_t) &&
                       sizeof(Parameter) % sizeof(uint64_t) == 0) {
    // The words were stored one by one just now, and a wider load would have to wait for them all.
    std::array<uint64_t, sizeof(Parameter) / sizeof(uint64_t)> words;
#pragma GCC unroll 8
    for (size_t i = 0; i < words.size(); ++i)
      words[i] = reinterpret_cast<const volatile uint64_t*>(slots)[i];
    return std::bit_cast<Parameter>(words);
  } else {
    return read_slots<Parameter>(slots);
  }
}

template <typename Parameter>
inline constexpr size_t kBytes =
    kSlotBytesOf<std::conditional_t<std::is_reference_v<Parameter>, void*, Parameter>>;

template <typename... Parameters>
constexpr size_t offset_of(size_t index) {
  constexpr size_t kSizes[] = {kBytes<Parameters>..., 0};
  size_t offset = 0;
  for (size_t i = 0; i < index; ++i) offset += kSizes[i];
  return offset;
}

// The memory that an argument stands for, if it is a string or a slice.
template <typename Parameter>
size_t extent_of([[maybe_unused]] const std::byte* slots) {
  if constexpr (std::is_same_v<Parameter, std::string_view>) {
    return extent_of<runtime::String>(slots);
  } else if constexpr (requires(Parameter slice) { *slice.data + slice.length; }) {
    return read_slots<size_t>(slots + sizeof(void*)) * sizeof *Parameter().data;
  } else {
    return 0;
  }
}

template <typename Callable, bool kWantsCall, typename Result, typename... Parameters>
struct Thunk {
  static runtime::Outcome run(runtime::G& g, std::byte* area) {
    NativeCall call(g, area);
    constexpr std::index_sequence_for<Parameters...> kIndices;
    if constexpr (std::is_same_v<Result, runtime::Outcome>) {
      return invoke(call, area, kIndices);
    } else if constexpr (std::is_void_v<Result>) {
      invoke(call, area, kIndices);
    } else {
      call.set_results(invoke(call, area, kIndices));
    }
    return runtime::Outcome::done();
  }

  static runtime::Outcome run_in_bulk(runtime::G& g, std::byte* area) {
    const size_t bytes = [area]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return (extent_of<Parameters>(area + offset_of<Parameters...>(kIndex)) | ...);
    }
    (std::index_sequence_for<Parameters...>());
    return runtime::bulk_result(g, bytes, [&g, area] { return run(g, area); });
  }

  static constexpr auto callable() {
    if constexpr (requires { Callable::value; }) {
      return Callable::value;
    } else {
      return Callable{};
    }
  }

  template <size_t... kIndex>
  static Result invoke(NativeCall& call, [[maybe_unused]] const std::byte* area,
                       std::index_sequence<kIndex...>) {
    if constexpr (kWantsCall) {
      return callable()(call, take<Parameters>(area + offset_of<Parameters...>(kIndex))...);
    } else {
      return callable()(take<Parameters>(area + offset_of<Parameters...>(kIndex))...);
    }
  }
};

template <typename Callable, typename Result, typename... Parameters>
Thunk<Callable, false, Result, Parameters...> thunk_for(Result (*)(Parameters...));
template <typename Callable, typename Result, typename... Parameters>
Thunk<Callable, true, Result, Parameters...> thunk_for(Result (*)(NativeCall&, Parameters...));

template <auto kFunction>
using ThunkOf =
    decltype(thunk_for<std::integral_constant<decltype(kFunction), kFunction>>(kFunction));

}  // namespace native_detail

// A search for one name. A package's bind function runs when one of its natives is first needed,
// and only the matching line has any effect, so no table is ever built.
class NativePackage {
 public:
  explicit NativePackage(std::string_view wanted) : wanted_(wanted) {}

  // `name` is "Function" or "Type.Method". The lambda captures nothing.
  template <typename Lambda>
  void bind(std::string_view name, Lambda lambda) {
    offer(name, decltype(native_detail::thunk_for<Lambda>(+lambda))::run);
  }
  template <auto kFunction>
  void bind(std::string_view name) {
    offer(name, native_detail::ThunkOf<kFunction>::run);
  }
  // For one that only computes, for as long as its strings and slices are large. See bulk_work.h.
  template <auto kFunction>
  void bind_bulk(std::string_view name) {
    offer(name, native_detail::ThunkOf<kFunction>::run_in_bulk);
  }

  NativeFunction found() const { return found_; }

 private:
  void offer(std::string_view name, NativeFunction function);

  std::string_view wanted_;
  NativeFunction found_ = nullptr;
};

}  // namespace minigo::vm
