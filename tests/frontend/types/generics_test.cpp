#include "frontend/types/cycles.h"
#include "frontend/types/infer.h"
#include "frontend/types/lookup.h"
#include "frontend/types/predicates.h"
#include "frontend/types/type_set.h"
#include "tests/frontend/types/types_fixture.h"

namespace minigo::types {
namespace {

class GenericsTest : public TypesFixture {
 protected:
  // The callee's type arguments, then those of each generic operand, or else the error.
  std::string outcome(const Inference& inference) {
    if (!inference.succeeded) return inference.error;
    std::string all = text(context.tuple_of_types(inference.type_arguments));
    for (const TypeList& arguments : inference.operand_type_arguments) {
      if (!arguments.empty()) all += text(context.tuple_of_types(arguments));
    }
    return all;
  }
  std::string call(const Signature* callee, const TypeList& types, const TypeList& written = {}) {
    std::vector<InferenceOperand> operands;
    for (const Type* type : types) operands.push_back({type});
    return outcome(infer_call(context, callee, written, operands, false, site));
  }
  std::string cycle_through(const Named* type) {
    std::string names;
    for (const Named* each : find_invalid_recursion(type)) names += each->object->name;
    return names;
  }

  InferenceSite site{package, [](size_t) { return "x"; }, [](const Object&) { return "here"; }};
  TypeParameter* t = parameter("T");
  TypeParameter* u = parameter("U");
  const Type* untyped_int = basic_type(BasicKind::UntypedInt);
  const Signature* identity = func({t}, {t}, {t});
  const Signature* pair = func({t, t}, {}, {t});
};

TEST_F(GenericsTest, InstancesAreCanonicalAndExpandLazily) {
  Named* list = named("List", nullptr, {t});
  const Type* of_ints = apply(list, {slice(int_type)});
  list->definition = record({field("next", pointer(apply(list, {t}))), field("value", t)});
  EXPECT_EQ(apply(list, {slice(int_type)}), of_ints);
  EXPECT_EQ(text(of_ints->underlying()), "struct{next *List[[]int]; value []int}");
  EXPECT_EQ(text(list), "List[T any]");
}

TEST_F(GenericsTest, AMethodOfAnInstanceTakesItsReceiversArguments) {
  Named* box = named("Box", record(), {t});
  Signature* signature = func({}, {u});
  signature->receiver_type_parameters = {u};
  signature->receiver = field("b", apply(box, {u}));
  box->add_method(method("Get", signature));
  const Function* get = lookup_member(apply(box, {string_type}), false, package, "Get").method();
  EXPECT_EQ(text(get->signature()), "func() string");
  EXPECT_EQ(text(get->signature()->receiver->type), "Box[string]");
  EXPECT_EQ(get->origin, box->methods()[0]);
  EXPECT_EQ(receiver_type_map(get).find(u), string_type);
}

TEST_F(GenericsTest, ALocalTypeDiffersInEachInstanceOfItsFunction) {
  Named* local = named("L");
  local->enclosing_parameters = {t};
  local->local_number = 1;
  local->definition = record({field("next", pointer(local)), field("value", t)});
  Named* generic = named("G", context.map_of(t, u), {u});
  generic->enclosing_parameters = {t};

  const TypeMap ints{{t}, {int_type}};
  const Type* first = substitute(context, local, ints);
  EXPECT_EQ(substitute(context, local, ints), first);
  EXPECT_FALSE(identical(substitute(context, local, {{t}, {string_type}}), first));
  EXPECT_EQ(runtime_type_string(first->underlying()), "struct { next *main.L[int]; value int }");
  const Type* nested = substitute(context, apply(generic, {local}), ints);
  EXPECT_EQ(runtime_type_string(nested), "main.G[int;main.L[int]·1]");
  EXPECT_EQ(nested->under<Map>()->element, first);
  // As in f[L], called from f: the argument keeps its own enclosing type.
  EXPECT_EQ(substitute(context, local, {{t}, {first}})->under<Struct>()->fields[1]->type, first);
}

TEST_F(GenericsTest, AGenericAliasKeepsItsNameButIsItsTarget) {
  Alias* alias = context.new_alias(context.new_object<TypeName>("List", package), slice(t));
  alias->type_parameters = {t};
  const Type* instance = substitute(context, apply(alias, {u}), {{u}, {int_type}});
  EXPECT_EQ(text(instance), "List[int]");
  EXPECT_TRUE(identical(instance, slice(int_type)));
}

TEST_F(GenericsTest, ConstraintsAreVerifiedAfterSubstitution) {
  const TypeParameter* s = parameter("S", one_of({{slice(t), true}}));
  EXPECT_FALSE(verify_type_arguments(context, {{t, s}, {int_type, slice(int_type)}}, package));
  const auto failure = verify_type_arguments(context, {{t, s}, {int_type, int_type}}, package);
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->index, 1U);
  EXPECT_EQ(failure->message, "int does not satisfy ~[]int (int missing in ~[]int)");
}

TEST_F(GenericsTest, UntypedConstantsCountOnlyAsALastResort) {
  EXPECT_EQ(call(pair, {untyped_int, basic_type(BasicKind::UntypedFloat)}), "(float64)");
  EXPECT_EQ(call(pair, {untyped_int, byte_type()}), "(byte)");
  EXPECT_EQ(call(pair, {untyped_int, basic_type(BasicKind::UntypedString)}),
            "mismatched types untyped int and untyped string (cannot infer T)");
  EXPECT_EQ(call(identity, {basic_type(BasicKind::UntypedNil)}),
            "cannot infer T (declared at here)");
}

TEST_F(GenericsTest, TheOrderOfOperandsDoesNotMatter) {
  const Type* list = named("List", slice(int_type));
  const Type* send = context.channel_of(int_type, ChannelDirection::SendOnly);
  EXPECT_EQ(call(pair, {list, slice(int_type)}), "(List)");
  EXPECT_EQ(call(pair, {slice(int_type), list}), "(List)");
  EXPECT_EQ(call(pair, {context.channel_of(int_type), send}), "(chan<- int)");
  EXPECT_EQ(call(pair, {send, context.channel_of(int_type)}), "(chan<- int)");
}

TEST_F(GenericsTest, MismatchesAreWordedAsGoWordsThem) {
  EXPECT_EQ(call(pair, {int_type, float_type}),
            "type float64 of x does not match inferred type int for T");
  EXPECT_EQ(call(func({context.map_of(t, u)}, {}, {t, u}), {int_type}),
            "type int of x does not match map[T]U (cannot infer T and U)");
  EXPECT_EQ(outcome(infer_value(context, identity, {}, func({int_type}, {string_type}), site)),
            "inferred type func(int) int for func(T) T does not match type func(int) string of x");
}

TEST_F(GenericsTest, CoreTypesGiveArgumentsInBothDirections) {
  const TypeParameter* s = parameter("S", one_of({{slice(t), true}}));
  const Signature* first = func({s}, {t}, {s, t});
  EXPECT_EQ(call(first, {named("List", slice(int_type))}), "(List, int)");
  EXPECT_EQ(call(first, {int_type}), "S (type int) does not satisfy ~[]T");
  const TypeParameter* p =
      parameter("P", context.interface_of({method("Set", func())}, {pointer(t)}));
  EXPECT_EQ(call(func({}, {}, {t, p}), {}, {int_type}), "(int, *int)");
}

TEST_F(GenericsTest, CircularConstraintsInferNothing) {
  t->constraint = pointer(u);
  u->constraint = pointer(t);
  EXPECT_EQ(call(func({}, {}, {t, u}), {}), "cannot infer T (declared at here)");
}

TEST_F(GenericsTest, MethodsGiveArguments) {
  Named* source = named("Source", record());
  source->add_method(method("Get", func({}, {string_type})));
  const Type* getter = context.interface_of({method("Get", func({}, {t}))});
  const TypeParameter* g = parameter("G", getter);
  EXPECT_EQ(call(func({getter}, {}, {t}), {source}), "(string)");
  EXPECT_EQ(call(func({g}, {}, {g, t}), {source}), "(Source, string)");
}

TEST_F(GenericsTest, AnArgumentOfAnInterfaceThatNoMethodUsesTellsNothing) {
  const Type* marker = named("I", context.interface_of({method("m", func())}), {u});
  const Type* operand = apply(marker, {int_type});
  EXPECT_EQ(call(func({apply(marker, {t})}, {}, {t}), {operand}),
            "cannot infer T (declared at here)");
  EXPECT_EQ(call(func({apply(marker, {t}), t}, {}, {t}), {operand, string_type}), "(string)");
}

TEST_F(GenericsTest, GenericOperandsAreSolvedWithTheCallee) {
  EXPECT_EQ(call(func({t, func({t}, {u})}, {}, {t, u}), {untyped_int, identity}),
            "(int, int)(int)");
  EXPECT_EQ(call(identity, {identity}), "cannot infer T (declared at here)");
  EXPECT_EQ(outcome(infer_value(context, identity, {}, func({int_type}, {int_type}), site)),
            "(int)");
}

TEST_F(GenericsTest, ARecursiveCallMayPassItsOwnParametersInAnyOrder) {
  EXPECT_EQ(call(func({t, u}, {}, {t, u}), {u, slice(t)}), "(U, []T)");
}

TEST_F(GenericsTest, ATypeMayNotHoldItselfByValue) {
  const Named* holder = named("H", record({field("f", t)}), {t});
  const Named* referrer = named("R", record({field("f", pointer(u))}), {u});
  Named* bad = named("X");
  bad->definition = record({field("h", apply(holder, {bad}))});
  Named* good = named("Y");
  good->definition =
      record({field("h", apply(holder, {apply(holder, {apply(referrer, {good})})}))});
  EXPECT_EQ(cycle_through(good), "");
  EXPECT_EQ(cycle_through(bad), "XH");
  EXPECT_FALSE(is_valid(bad->underlying()));
}

TEST_F(GenericsTest, QuestionsAboutAnEverGrowingTypeEnd) {
  Named* growing = named("G", nullptr, {t});
  growing->definition = record({embed("G", apply(growing, {slice(t)}))});
  Named* embedding = named("I", nullptr, {u});
  embedding->definition = context.interface_of({}, {apply(embedding, {slice(u)})});
  EXPECT_FALSE(lookup_member(apply(growing, {int_type}), true, package, "absent").found());
  EXPECT_TRUE(type_set_of(embedding)->methods.empty());
  EXPECT_EQ(cycle_through(growing), "G");
  EXPECT_EQ(cycle_through(embedding), "I");
}

TEST_F(GenericsTest, OnlyAGrowingCycleOfInstantiationsIsEndless) {
  InstantiationGraph graph;
  graph.add_argument(t, u, nullptr, {});
  graph.add_argument(u, t, nullptr, {});
  graph.add_argument(parameter("V"), slice(t), nullptr, {});
  EXPECT_TRUE(graph.find_cycle().empty());
  graph.add_argument(u, pointer(t), nullptr, {});
  const auto steps = graph.find_cycle();
  ASSERT_EQ(steps.size(), 2U);
  EXPECT_EQ(steps[0].describe(package), "T instantiated as U");
  EXPECT_EQ(steps[1].describe(package), "U instantiated as *T");
}

TEST_F(GenericsTest, ALocalTypeAsAnArgumentOfItsOwnFunctionIsEndless) {
  Named* local = named("L", int_type);
  local->enclosing_parameters = {t};
  InstantiationGraph graph;
  graph.add_argument(t, local, nullptr, {});
  const auto steps = graph.find_cycle();
  ASSERT_EQ(steps.size(), 2U);
  EXPECT_EQ(steps[1].describe(package), "L implicitly parameterized by T");
}

}  // namespace
}  // namespace minigo::types
