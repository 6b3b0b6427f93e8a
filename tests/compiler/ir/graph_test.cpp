#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "compiler/ir/builder.h"
#include "compiler/ir/control_flow.h"
#include "compiler/ir/parallel_moves.h"
#include "compiler/ir/verifier.h"

namespace minigo::ir {
namespace {

class GraphTest : public testing::Test {
 protected:
  GraphTest() {
    function.origins.push_back({&owner});
    function.add_edge(BlockId::Entry, first);
    code.set_block(first);
  }

  ir::Test any_test() {
    return code.is_zero(code.add({.op = Op::Parameter, .type = Type::Integer}));
  }

  bytecode::Function owner;
  Function function{&owner};
  Builder code{function};
  BlockId first = function.add_block(), a = function.add_block(), b = function.add_block();
};

TEST_F(GraphTest, AnEdgeBackToADominatorMakesALoop) {
  code.continue_in(a);
  code.branch(any_test(), a, b);
  code.set_block(b);
  code.finish(Op::Return);
  const ControlFlow flow(function);
  EXPECT_EQ(flow.depth_of(a), 1);
  EXPECT_EQ(flow.depth_of(b), 0);
  EXPECT_EQ(find_fault(function), std::nullopt);
}

TEST_F(GraphTest, ACycleWithTwoWaysInIsNoLoop) {
  code.branch(any_test(), a, b);
  code.set_block(a);
  code.continue_in(b);
  code.jump(a);
  const ControlFlow flow(function);
  EXPECT_TRUE(flow.has_irregular_cycle());
  EXPECT_TRUE(flow.loops().empty());
}

TEST_F(GraphTest, TheVerifierFindsAUseThatItsDefinitionDoesNotDominate) {
  code.branch(any_test(), a, b);
  code.set_block(a);
  const Value sum = code.binary(Op::Add, code.integer(1), 2);
  code.continue_in(b);
  code.unary(Op::Negate, sum);
  code.finish(Op::Return);
  EXPECT_THAT(find_fault(function).value_or(""), testing::HasSubstr("may not be defined"));
}

TEST_F(GraphTest, TheVerifierFindsAWrongType) {
  code.binary(Op::AddFloat, code.integer(1), 2);
  code.finish(Op::Return);
  EXPECT_THAT(find_fault(function).value_or(""), testing::HasSubstr("has a wrong type"));
}

TEST(ParallelMovesTest, EveryPlaceGetsWhatItsSourceHeldAtTheStart) {
  constexpr int kPlaces = 6;
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  for (int round = 0; round < 2000; ++round) {
    std::vector<Move<int>> moves;
    std::vector<int> held(kPlaces + 1), wanted;
    std::iota(held.begin(), held.end(), 0);
    for (int to = 0; to < kPlaces; ++to) {
      moves.push_back({to, wanted.emplace_back(random() % kPlaces)});
    }
    order_moves(moves, kPlaces, [&](int to, int from) { held[to] = held[from]; });
    held.pop_back();
    ASSERT_EQ(held, wanted);
  }
}

}  // namespace
}  // namespace minigo::ir
