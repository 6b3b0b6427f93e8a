// A library is checked only as far as it is used. Mistakes planted in one show how far that is.
#include "tests/frontend/types/checker_fixture.h"

namespace minigo::types {
namespace {

using testing::HasSubstr;

class LazinessTest : public CheckerTest {
 protected:
  template <class T>
  T* member(std::string_view name) {
    return opened.at("lib")->scope->find(name)->as<T>();
  }
};

TEST_F(LazinessTest, UnusedDeclarationsAreLeftAloneUntilAllIsChecked) {
  library["lib"] = "func Used() {}; func Idle(wrong) {}";
  EXPECT_EQ(check("import \"lib\"; var _ = lib.Used"), "");
  EXPECT_FALSE(checker.check_all(opened.at("lib")));
  EXPECT_THAT(diagnostics.render(), HasSubstr("undefined: wrong"));
}

TEST_F(LazinessTest, BodyIsCheckedOnceAndKeepsItsVerdict) {
  library["lib"] = "func F() { wrong() }";
  EXPECT_EQ(check("import \"lib\"; func f() { lib.F() }"), "");
  EXPECT_FALSE(checker.check_body(member<Function>("F")));
  EXPECT_FALSE(checker.check_body(member<Function>("F")));
  EXPECT_EQ(diagnostics.size(), 1U);
}

TEST_F(LazinessTest, TypeThatIsOnlyNamedStaysUnresolved) {
  library["lib"] = "type T struct{ next *Far }; type Far struct{ x wrong }";
  EXPECT_EQ(check("import \"lib\"; var _ = lib.T{}"), "");
}

TEST_F(LazinessTest, InitialiserOfATypedVariableWaits) {
  library["lib"] = "var V int = 1 + 2; var F = func() { wrong() }";
  EXPECT_EQ(check("import \"lib\"; var _, _ = lib.V, lib.F"), "");
  EXPECT_EQ(member<Variable>("V")->declaration->initializer, nullptr);
  EXPECT_TRUE(checker.check_initializer(member<Variable>("V")));
  EXPECT_NE(member<Variable>("V")->declaration->initializer, nullptr);
  EXPECT_FALSE(checker.check_initializer(member<Variable>("F")));
}

TEST_F(LazinessTest, ImportIsFollowedWhenItsNameIsUsed) {
  library["lib"] = "import \"far\"; func F() { far.G() }";
  library["far"] = "func G()";
  EXPECT_EQ(check("import \"lib\"; var _ = lib.F"), "");
  EXPECT_FALSE(opened.contains("far"));
  EXPECT_TRUE(checker.check_body(member<Function>("F")));
  EXPECT_TRUE(opened.contains("far"));
}

TEST_F(LazinessTest, FailedImportCausesNoFurtherErrors) {
  EXPECT_EQ(check("import \"absent\"; var x absent.T = absent.F(1)"),
            "p.go:1:19: no package absent\n");
}

}  // namespace
}  // namespace minigo::types
