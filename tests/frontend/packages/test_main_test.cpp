#include "frontend/packages/test_main.h"

#include <gmock/gmock.h>

#include "frontend/syntax/parser.h"

namespace minigo::packages {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string main_for(const std::string& functions) {
  syntax::Diagnostics diagnostics;
  TestMain main("p", "m");
  main.add_package("p", {*syntax::parse_file("p_test.go", "package p\n" + functions, diagnostics)},
                   diagnostics);
  return diagnostics.empty() ? main.source() : diagnostics.render();
}

TEST(TestMainTest, OnlyFunctionsNamedAsTestsAreListed) {
  const std::string source = main_for(
      "func Test(t *testing.T) {}\nfunc Test_a(*T) {}\nfunc Testify() {}\n"
      "func (s S) TestMethod(t *testing.T) {}\nfunc TestMain(m *testing.M) {}\n");
  EXPECT_THAT(source, HasSubstr(R"({{"Test", tested1.Test}, {"Test_a", tested1.Test_a}, })"));
  EXPECT_THAT(source, HasSubstr("tested1.TestMain(m)"));
}

TEST(TestMainTest, AnExampleRunsOnlyIfItsLastCommentGivesOutput) {
  EXPECT_THAT(main_for("func Example() {\n\t// Output:\n\t// a\n\t//  b\n}\n"),
              HasSubstr(R"("a\n b\n", false)"));
  EXPECT_THAT(main_for("func Example() {\n\t/* unordered output: a */\n}\n"),
              HasSubstr(R"("a\n", true)"));
  EXPECT_THAT(main_for("func Example() {\n\t// Output: a\n\n\t// A remark.\n}\n"),
              Not(HasSubstr("tested1")));
}

}  // namespace
}  // namespace minigo::packages
