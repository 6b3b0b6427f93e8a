#include <gtest/gtest.h>

#include "stdlib/embedded.h"
#include "stdlib/native/registry.h"

namespace minigo::stdlib {
namespace {

// "Function" or "Type.Method".
std::string native_name(const syntax::File& file, const syntax::FunctionDeclaration& function) {
  std::string name(file.name_of(function.name));
  if (function.receiver.empty()) return name;
  std::string receiver = syntax::to_string(file, file[function.receiver][0].type);
  std::erase(receiver, '*');
  return receiver + '.' + name;
}

// Natives are looked up on first use, so a missing one would otherwise show only when called.
TEST(RegistryTest, EveryFunctionWithoutABodyHasANative) {
  int natives = 0;
  for (const EmbeddedPackage& package : embedded_packages()) {
    for (const EmbeddedFile& embedded : package.files) {
      const syntax::File file = embedded.open();
      for (const syntax::DeclarationId id : file.declarations()) {
        const auto* function = file.get_if<syntax::FunctionDeclaration>(id);
        if (function == nullptr || function->body != syntax::StatementId::None) continue;
        const std::string name = native_name(file, *function);
        EXPECT_NE(find_native(package.path, name), nullptr) << file.name() << ": " << name;
        ++natives;
      }
    }
  }
  EXPECT_GT(natives, 0);
}

TEST(RegistryTest, ANameIsFoundOnlyInItsOwnPackage) {
  EXPECT_NE(find_native("math", "Sqrt"), nullptr);
  EXPECT_EQ(find_native("strings", "Sqrt"), nullptr);
  EXPECT_EQ(find_native("no/such/package", "Sqrt"), nullptr);
}

}  // namespace
}  // namespace minigo::stdlib
