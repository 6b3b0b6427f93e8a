// The table that makes type descriptors canonical. The compiler fills it, and package reflect adds
// to it while the program runs. Every member may be called from any thread, and what it returns
// lives as long as the table. Text passed in is copied.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/types/abi_writer.h"
#include "runtime/types/type.h"

namespace minigo::runtime {

struct FieldSpec {
  std::string_view name;
  std::string_view package_path;  // Empty exactly when the name is exported.
  const Type* type = nullptr;
  std::string_view tag;
  bool embedded = false;
};

struct MethodCode {
  Selector selector{};
  const void* code = nullptr;  // Not null. Its receiver is the interface word.
};

// Supplies method sets on first use. The compiler implements it.
class MethodSource {
 public:
  virtual ~MethodSource() = default;

  // The whole method set, in any order, of a declared type, a struct, or a pointer to either; it
  // may be one that only reflect has made. Called from any thread with no lock of the table held,
  // and perhaps more than once for a type.
  virtual std::vector<MethodCode> methods_of(const Type* type) = 0;
  // The code of the method expression `type`.method, whose first parameter is a `type`.
  virtual const void* method_expression(const Type* type, Selector method) = 0;
};

class TypeTable {
 public:
  explicit TypeTable(TypeFunctionCode code = {});
  ~TypeTable();
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;

  // A boolean, numeric or string type, or unsafe.Pointer.
  const Type* basic(Kind kind) const { return basic_[static_cast<size_t>(kind)]; }
  const Type* any_type() const { return any_; }
  const Type* error_type() const { return error_; }

  const Type* pointer_to(const Type* element);
  const Type* slice_of(const Type* element);
  const Type* array_of(int64_t length, const Type* element);
  const Type* map_of(const Type* key, const Type* element);
  const Type* channel_of(ChannelDirection direction, const Type* element);
  const Type* function_of(std::span<const Type* const> parameters,
                          std::span<const Type* const> results, bool variadic);
  const Type* struct_of(std::span<const FieldSpec> fields);
  const Type* interface_of(std::span<const Selector> methods);  // In any order.

  // Makes a new type, distinct from all others, such as ("main.Pair[int]", "Pair[int]", "main").
  // Other types may be built from it at once. Those whose layout depends on it stay incomplete
  // until it, and all that its own layout depends on, are defined.
  const Type* declare(std::string_view string, std::string_view name,
                      std::string_view package_path);
  void define(const Type* declared, const Type* underlying);

  // `package_path` is empty exactly when the name is exported; `signature` has no receiver.
  Selector selector(std::string_view name, std::string_view package_path, const Type* signature);
  const Method& describe(Selector selector) const;

  // Set it before the program runs. Without one, concrete types have no methods.
  void set_method_source(MethodSource* source) { method_source_ = source; }

  // For when the source has gained methods. No Go code may be running.
  void forget_methods();

  // The sorted method set of any type. An interface's methods have no code.
  List<Method> methods(const Type* type);

  // Null if the concrete `type` has no such method.
  const void* method_code(const Type* type, Selector selector) {
    const void* code = type->method_code(selector);
    return code != nullptr ? code : load_method_code(type, selector);
  }

  // Whether `type`, concrete or not, has every method of `interface`. Takes no lock once the
  // type's methods are loaded.
  bool implements(const Type* type, const Type* interface) {
    const uintptr_t verdict =
        interface->verdicts[type->id % Type::kVerdictCount].load(std::memory_order_relaxed);
    const uintptr_t difference = verdict ^ reinterpret_cast<uintptr_t>(type);
    return difference <= 1 ? difference == 1 : decide_implements(type, interface);
  }

  // The first method of `interface` that `type` lacks, or null.
  const Method* missing_method(const Type* type, const Type* interface);

  // For package reflect: see abi.h.
  const void* at_offset(abi::Offset offset) const;
  abi::Offset add_offset(const void* pointer);
  const abi::Uncommon* uncommon(const Type* type) { return method_table(type).uncommon; }
  const void* code_at_offset(const Type* type, abi::Offset method);

 private:
  struct Store;

  const void* load_method_code(const Type* type, Selector selector);
  const MethodTable& method_table(const Type* type);
  bool decide_implements(const Type* type, const Type* interface);

  std::unique_ptr<Store> store_;
  MethodSource* method_source_ = nullptr;
  const Type* basic_[static_cast<size_t>(Kind::UnsafePointer) + 1] = {};
  const Type* any_ = nullptr;
  const Type* error_ = nullptr;
};

}  // namespace minigo::runtime
