// Reading and making type descriptors, for packages reflect and internal/abi.
#include <vector>

#include "runtime/types/type_table.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/frames.h"

namespace minigo::stdlib {
namespace {

using runtime::String;
using runtime::Type;
using vm::NativeCall;
using Types = vm::Slice<const Type*>;
namespace abi = runtime::abi;

// As package reflect's overlay declares it.
struct ReflectField {
  String name, package_path, tag;
  const Type* type;
  bool embedded;
};

const Type* struct_of(NativeCall& call, vm::Slice<ReflectField> fields) {
  std::vector<runtime::FieldSpec> specs;
  for (const ReflectField& field : fields) {
    specs.push_back({field.name.view(), field.package_path.view(), field.type, field.tag.view(),
                     field.embedded});
  }
  return call.types().struct_of(specs);
}

const void* resolve_offset(NativeCall& call, const void* /*base*/, abi::Offset offset) {
  return call.types().at_offset(offset);
}

const void* entry_of_function(NativeCall& call, runtime::Interface function) {
  const vm::Function& code = vm::code_of(reinterpret_cast<runtime::Closure*>(function.word));
  call.machine().compile(code);
  return code.entry;
}

}  // namespace

void bind_abi(vm::NativePackage& package) {
  package.bind("Type.Uncommon", [](NativeCall& call, const Type& type) {
    return (type.abi_flags & abi::kUncommon) != 0 ? call.types().uncommon(&type) : nullptr;
  });
  package.bind<&entry_of_function>("FuncPCABI0");
  package.bind<&entry_of_function>("FuncPCABIInternal");
}

void bind_descriptors(vm::NativePackage& package) {
  package.bind<&resolve_offset>("resolveNameOff");
  package.bind<&resolve_offset>("resolveTypeOff");
  package.bind("resolveTextOff", [](NativeCall& call, const Type* type, abi::Offset method) {
    return call.types().code_at_offset(type, method);
  });
  package.bind("addReflectOff", [](NativeCall& call, const void* pointer) {
    return call.types().add_offset(pointer);
  });
  // Types are made as the program needs them, so there is no linker's list of them.
  package.bind("typelinks", [] { return std::pair<runtime::Slice, runtime::Slice>(); });

  package.bind("rtype.ptrTo", [](NativeCall& call, const Type& element) {
    return call.types().pointer_to(&element);
  });
  package.bind("sliceOf", [](NativeCall& call, const Type* element) {
    return call.types().slice_of(element);
  });
  package.bind("arrayOf", [](NativeCall& call, int64_t length, const Type* element) {
    return call.types().array_of(length, element);
  });
  package.bind("mapOf", [](NativeCall& call, const Type* key, const Type* element) {
    return call.types().map_of(key, element);
  });
  package.bind("chanOf",
               [](NativeCall& call, runtime::ChannelDirection direction, const Type* element) {
                 return call.types().channel_of(direction, element);
               });
  package.bind("funcOf", [](NativeCall& call, Types parameters, Types results, bool variadic) {
    return call.types().function_of({parameters.data, parameters.size()},
                                    {results.data, results.size()}, variadic);
  });
  package.bind<&struct_of>("structOf");
  // Package reflect's own tests declare this, to see that the types it makes are scanned rightly.
  package.bind("gcbits", [](NativeCall& call, runtime::Interface pointer) {
    const std::vector<uint8_t> words =
        call.machine().heap().pointer_words(reinterpret_cast<const void*>(pointer.word));
    return call.append({}, {reinterpret_cast<const char*>(words.data()), words.size()});
  });
}

}  // namespace minigo::stdlib
