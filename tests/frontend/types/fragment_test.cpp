#include "tests/frontend/types/checker_fixture.h"

namespace minigo::types {
namespace {

using testing::HasSubstr;

class FragmentTest : public CheckerTest {
 protected:
  FragmentTest() { package = checker.add_interactive("main"); }

  // Returns the errors.
  std::string enter(const std::string& input) {
    diagnostics.clear();
    fragment = checker.check_fragment(
        package, syntax::parse_fragment("input", input, diagnostics).file.value());
    return diagnostics.render();
  }

  std::string type_of_input(const std::string& expression) {
    if (const std::string errors = enter(expression); !errors.empty()) return errors;
    const FileInfo& facts = *fragment->info;
    const auto& node = facts.file.get<syntax::ExpressionStatement>(fragment->steps[0].statement);
    return type_string(facts.type_of(node.expression), package);
  }

  std::optional<Fragment> fragment;
};

TEST_F(FragmentTest, ShortDeclarationMakesAGlobalThatLaterInputsSee) {
  ASSERT_EQ(enter("x := 1.5"), "");
  EXPECT_EQ(fragment->objects.at(0)->as<Variable>()->variable_kind, VariableKind::Global);
  EXPECT_EQ(type_of_input("x * 2"), "float64");
}

TEST_F(FragmentTest, ConstantExpressionTakesItsDefaultType) {
  EXPECT_EQ(type_of_input("'a' + 1"), "rune");
}

TEST_F(FragmentTest, NothingNeedBeUsed) {
  library["lib"] = "";
  EXPECT_EQ(enter("import \"lib\"\nfunc f() { idle := 1 }"), "");
}

TEST_F(FragmentTest, PackageIsImportedOnFirstUse) {
  library["lib"] = "func F() string";
  EXPECT_EQ(type_of_input("lib.F()"), "string");
}

TEST_F(FragmentTest, NameMayBeDeclaredAgainInTermsOfItsFormerSelf) {
  ASSERT_EQ(enter("x := 1"), "");
  Object* former = fragment->objects.at(0);
  ASSERT_EQ(enter("x := []int{x}"), "");
  EXPECT_EQ(fragment->redeclarations.at(0).former, former);
  EXPECT_EQ(type_of_input("x"), "[]int");
}

TEST_F(FragmentTest, AdjacentDeclarationsReferToEachOtherAndRunInOrderOfNeed) {
  ASSERT_EQ(enter("var a = f()\nfunc f() int { return b }\nvar b = 1\na++"), "");
  ASSERT_EQ(fragment->steps.size(), 3U);
  EXPECT_EQ(fragment->steps[0].initializer->variables[0]->name, "b");
  EXPECT_EQ(fragment->steps[1].initializer->variables[0]->name, "a");
  EXPECT_NE(fragment->steps[2].statement, syntax::StatementId::None);
}

TEST_F(FragmentTest, ErrorLeavesNothingOfItsInputDeclared) {
  ASSERT_EQ(enter("x := 1"), "");
  EXPECT_THAT(enter("x := \"a\"; y := 2; wrong()"), HasSubstr("undefined: wrong"));
  EXPECT_FALSE(fragment.has_value());
  EXPECT_EQ(type_of_input("x"), "int");
  EXPECT_THAT(enter("y"), HasSubstr("undefined: y"));
}

TEST_F(FragmentTest, MethodIsReplacedInEveryInstanceUnlessItsInputFails) {
  ASSERT_EQ(enter("type T[P any] struct{}\nfunc (T[P]) m() (p P) { return }\nvar t T[int]"), "");
  EXPECT_EQ(type_of_input("t.m()"), "int");
  EXPECT_NE(enter("func (T[P]) m() bool { return t.m() + 1 }"), "");
  EXPECT_EQ(type_of_input("t.m()"), "int");
  ASSERT_EQ(enter("func (T[P]) m() []P { return nil }"), "");
  EXPECT_EQ(type_of_input("t.m()"), "[]int");
}

}  // namespace
}  // namespace minigo::types
