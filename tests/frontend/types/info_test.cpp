// What the checker records for the code generator. Its errors are in tests/conformance/errors.
#include "tests/frontend/types/checker_fixture.h"

namespace minigo::types {
namespace {

using testing::ElementsAre;

class InfoTest : public CheckerTest {
 protected:
  std::string initialization_order() const {
    std::string names;
    for (const Initializer* each : checker.info(package).initialization_order) {
      for (const Variable* variable : each->variables) names += variable->name;
      names += ' ';
    }
    return names;
  }
};

TEST_F(InfoTest, UntypedShiftTakesTheTypeOfItsContext) {
  ASSERT_EQ(check("var n uint; var x int8 = (1.0 << n) + 2"), "");
  EXPECT_EQ(type_of("1.0"), "int8");
  EXPECT_EQ(type_of("(1.0 << n)"), "int8");
  EXPECT_EQ(type_of("2"), "int8");
  EXPECT_EQ(info().constant_of(find("1.0"))->kind(), ConstantKind::Int);
}

TEST_F(InfoTest, ConstantIsRoundedToItsFinalType) {
  ASSERT_EQ(check("var x float32 = 0.1"), "");
  EXPECT_EQ(info().constant_of(find("0.1"))->to_double(), static_cast<double>(0.1F));
}

TEST_F(InfoTest, InterfaceGivesAConstantItsDefaultTypeAndNilItsOwn) {
  ASSERT_EQ(check("var a any = 'x'; var e error = nil; var b = a == 2.5"), "");
  EXPECT_EQ(type_of("'x'"), "rune");
  EXPECT_EQ(type_of("nil"), "error");
  EXPECT_EQ(type_of("2.5"), "float64");
  EXPECT_EQ(type_of("a == 2.5"), "bool");
}

TEST_F(InfoTest, ConstantMayHaveATypeParameterAsItsType) {
  ASSERT_EQ(check("func f[T int | float64](t T) T { return t*2 + T(3) }"), "");
  EXPECT_EQ(type_of("2"), "T");
  EXPECT_EQ(type_of("3"), "T");
  EXPECT_EQ(info().mode_of(find("T(3)")), Mode::Value);
}

TEST_F(InfoTest, CommaOkFormHasATupleOnlyIfItsSecondValueIsTaken) {
  ASSERT_EQ(check("var m map[int]string; var a = m[1]; var b, ok = (m[2])"), "");
  EXPECT_EQ(type_of("m[1]"), "string");
  EXPECT_EQ(type_of("m[2]"), "(string, bool)");
}

TEST_F(InfoTest, LengthOfAnArrayIsConstantUnlessItNeedsACall) {
  ASSERT_EQ(check("func f() (a [3]int) { _, _ = len(a), len(f()); return }"), "");
  EXPECT_EQ(info().constant_of(find("len(a)"))->to_int64(), 3);
  EXPECT_EQ(info().mode_of(find("len(f())")), Mode::Value);
}

TEST_F(InfoTest, InferredInstanceIsRecordedOnTheCalleeAndOnGenericArguments) {
  ASSERT_EQ(check("func id[T any](t T) T { return t }\n"
                  "func apply[A, B any](a A, f func(A) B) B { return f(a) }\n"
                  "var x = (apply)(1.5, id)"),
            "");
  const Type* real = basic_type(BasicKind::Float64);
  EXPECT_THAT(info().instance_of(find("(apply)"))->type_arguments, ElementsAre(real, real));
  EXPECT_THAT(info().instance_of(find("id"))->type_arguments, ElementsAre(real));
  EXPECT_EQ(type_of("id"), "func(t float64) float64");
}

TEST_F(InfoTest, SelectionLeadsThroughEmbeddedFields) {
  ASSERT_EQ(check("type A struct{ w, x int }; type B struct{ n int; *A }; var y = B{}.x"), "");
  const Selection& selection = *info().selection_of(find("B{}.x"));
  EXPECT_THAT(selection.path, ElementsAre(1, 1));
  EXPECT_TRUE(selection.indirect);
  EXPECT_EQ(info().mode_of(find("B{}.x")), Mode::Variable);
}

TEST_F(InfoTest, KeyedElementsKnowTheirPlaces) {
  ASSERT_EQ(check("var a = [...]int{4: 7, 8}; var s = struct{ x, y int }{y: 9}"), "");
  EXPECT_EQ(type_string(variable("a").type), "[6]int");
  EXPECT_EQ(info().element_index_of(find("4: 7")), 4);
  EXPECT_EQ(info().element_index_of(find("y: 9")), 1);
}

TEST_F(InfoTest, AddressIsTakenByAmpersandSlicingAndPointerMethods) {
  ASSERT_EQ(check("type T struct{ a [2]int }; func (*T) m() {}\n"
                  "func f(one, two, three, plain T, pointer *T, slice []int) {\n"
                  "  _, _, _ = &one.a[0], two.a[:], three.m\n"
                  "  _, _, _, _ = plain.a[0], &pointer.a, pointer.m, &slice[0] }"),
            "");
  for (const char* name : {"one", "two", "three"})
    EXPECT_TRUE(variable(name).address_taken) << name;
  for (const char* name : {"plain", "pointer", "slice"})
    EXPECT_FALSE(variable(name).address_taken) << name;
}

TEST_F(InfoTest, OnlyAVariableOfAnOuterFunctionIsCaptured) {
  ASSERT_EQ(check("func f(outer, idle int) { func(own int) { outer = own }(idle) }"), "");
  EXPECT_TRUE(variable("outer").captured);
  EXPECT_TRUE(variable("outer").reassigned);
  EXPECT_FALSE(variable("own").captured);
  EXPECT_FALSE(variable("idle").captured);
  EXPECT_FALSE(variable("idle").reassigned);
}

TEST_F(InfoTest, LocalTypesAreNumberedInSourceOrder) {
  ASSERT_EQ(check("func f[T any]() { type A int }; var g = func() { type B int }"), "");
  const Named* first = info().object_of(find("A"))->type->as<Named>();
  EXPECT_EQ(first->local_number, 1);
  EXPECT_EQ(first->enclosing_parameters.size(), 1U);
  EXPECT_EQ(info().object_of(find("B"))->type->as<Named>()->local_number, 2);
}

TEST_F(InfoTest, EarliestReadyVariableIsInitialisedFirst) {
  ASSERT_EQ(check("var a = c + b; var b = f(); var c = f(); var d = 3; func f() int { return d }"),
            "");
  EXPECT_EQ(initialization_order(), "d b c a ");
}

TEST_F(InfoTest, InitialisationFollowsRecursiveFunctionsAndMethods) {
  ASSERT_EQ(check("type T int; var a, b = f(); var c = 1\n"
                  "func f() (int, int) { g(); return 0, 0 }\n"
                  "func g() { f(); T(0).m() }; func (T) m() { _ = c }"),
            "");
  EXPECT_EQ(initialization_order(), "c ab ");
}

TEST_F(InfoTest, LaterFilesSeeEarlierOnesAndMayAddMethods) {
  ASSERT_EQ(check("type T int; var a T = 1"), "");
  checker.check_more(package,
                     {parse("q.go", "package p; var b = a.m(); func (t T) m() T { return t }")});
  EXPECT_EQ(diagnostics.render(), "");
  EXPECT_EQ(initialization_order(), "a b ");
}

}  // namespace
}  // namespace minigo::types
