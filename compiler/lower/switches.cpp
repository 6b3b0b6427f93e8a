#include "compiler/lower/switches.h"

#include <algorithm>

#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/dispatch.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/statements.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

struct Clauses {
  struct Case {
    ExpressionId value;
    BlockId target;
  };

  Clauses(Body& body, syntax::StatementList list, BlockId done)
      : ids(body.file()[list]), otherwise(done) {
    for (const StatementId clause : ids) {
      blocks.push_back(body.function.add_block());
      const Expressions values = body.file()[body.file().get<syntax::CaseClause>(clause).values];
      if (values.empty()) otherwise = blocks.back();
      for (const ExpressionId value : values) cases.push_back({value, blocks.back()});
    }
  }

  std::span<const StatementId> ids;
  std::vector<BlockId> blocks;
  std::vector<Case> cases;
  BlockId otherwise;  // Where to go if no case matches.
};

// Dispatches at once on each run of cases that `is_constant`, and tries the others in turn.
template <typename IsConstant, typename Dispatch, typename Try>
void choose_clause(Body& body, const Clauses& clauses, IsConstant is_constant, Dispatch dispatch,
                   Try try_one) {
  for (std::span<const Clauses::Case> rest = clauses.cases; !rest.empty();) {
    const auto run = static_cast<size_t>(
        std::ranges::find_if_not(rest, is_constant, &Clauses::Case::value) - rest.begin());
    const BlockId next = body.function.add_block();
    if (run > 1) {
      dispatch(rest.first(run), next);
    } else {
      try_one(rest[0].value, Fork{rest[0].target, next});
    }
    rest = rest.subspan(std::max<size_t>(run, 1));
    body.code.set_block(next);
  }
  body.code.jump(clauses.otherwise);
}

void dispatch_on_constants(Body& body, const Operand& tag, std::span<const Clauses::Case> run,
                           BlockId otherwise) {
  std::vector<IntegerCase> integers;
  std::vector<StringCase> strings;
  for (const auto& [id, target] : run) {
    const types::ConstantValue& value = *body.info().constant_of(id);
    if (is_integer(tag.type)) {
      integers.push_back({integer_bits(value), target});
    } else {
      strings.push_back({value.string_value(), target});
    }
  }
  if (is_integer(tag.type))
    return dispatch_on_integer(body, tag.only(), std::move(integers), otherwise);
  dispatch_on_string(body, tag, std::move(strings), otherwise);
}

void choose_by_tag(Body& body, ExpressionId id, const Clauses& clauses) {
  hoist_calls(body, id);
  const Type* type = body.source.type_of(id);
  const auto is_constant = [&](ExpressionId value) {
    return (is_integer(type) || type->kind == Kind::String) &&
           body.info().constant_of(value) != nullptr && body.source.type_of(value) == type;
  };
  const bool may_borrow = std::ranges::all_of(clauses.cases, is_constant, &Clauses::Case::value);
  const Operand tag = may_borrow ? borrow_string(body, id) : evaluate(body, id);
  choose_clause(
      body, clauses, is_constant,
      [&](auto run, BlockId otherwise) { dispatch_on_constants(body, tag, run, otherwise); },
      [&](ExpressionId value, Fork fork) { branch_on_match(body, tag, value, fork); });
}

// A switch without a tag compares each case with true.
void choose_by_conditions(Body& body, const Clauses& clauses) {
  for (const auto& [value, target] : clauses.cases) {
    const Fork fork{target, body.function.add_block()};
    if (is_interface(body.source.type_of(value))) {
      branch_on_match(body, {body.basic(Kind::Bool), {body.code.integer(1)}}, value, fork);
    } else {
      branch_on(body, value, fork);
    }
    body.code.set_block(fork.if_not);
  }
  body.code.jump(clauses.otherwise);
}

// A concrete type is found by the address of its descriptor.
void choose_by_type(Body& body, const Operand& interface, const Clauses& clauses) {
  const auto test_of = [&](ExpressionId value) {
    if (body.source.is_nil(value)) return body.code.is_zero(interface.type_word());
    return type_test(body, interface, body.source.type_of(value));
  };
  const auto is_concrete = [&](ExpressionId value) {
    return body.source.is_nil(value) || !is_interface(body.source.type_of(value));
  };
  const auto dispatch = [&](std::span<const Clauses::Case> run, BlockId otherwise) {
    std::vector<IntegerCase> words;
    for (const auto& [value, target] : run) {
      words.push_back({*body.function.constant_of(test_of(value).y), target});
    }
    dispatch_on_integer(body, interface.type_word(), std::move(words), otherwise);
  };
  choose_clause(body, clauses, is_concrete, dispatch, [&](ExpressionId value, Fork fork) {
    body.code.branch(test_of(value), fork.if_so, fork.if_not);
  });
}

bool falls_through(const syntax::File& file, const syntax::CaseClause& clause) {
  if (clause.body.empty()) return false;
  StatementId last = file[clause.body].back();
  while (const auto* labeled = file.get_if<syntax::Labeled>(last)) last = labeled->statement;
  const auto* branch = file.get_if<syntax::Branch>(last);
  return branch != nullptr && branch->kind == syntax::BranchKind::Fallthrough;
}

}  // namespace

void switch_statement(Body& body, StatementId id, const syntax::Switch& statement) {
  lower_statement(body, statement.init);
  const BlockId done = body.targets_of(id).leave;
  const Clauses clauses(body, statement.clauses, done);
  if (statement.tag != ExpressionId::None) {
    choose_by_tag(body, statement.tag, clauses);
  } else {
    choose_by_conditions(body, clauses);
  }
  for (size_t i = 0; i < clauses.ids.size(); ++i) {
    const auto& clause = body.file().get<syntax::CaseClause>(clauses.ids[i]);
    body.code.continue_in(clauses.blocks[i]);
    const DebugNotes::Scope scope(body.debug);
    body.debug.statement(clauses.ids[i]);
    lower_statements(body, clause.body);
    if (!falls_through(body.file(), clause)) body.code.jump(done);
  }
  body.code.continue_in(done);
}

void type_switch(Body& body, StatementId id, const syntax::TypeSwitch& statement) {
  lower_statement(body, statement.init);
  hoist_calls(body, statement.operand);
  const Operand interface = evaluate(body, statement.operand);
  const BlockId done = body.targets_of(id).leave;
  const Clauses clauses(body, statement.clauses, done);
  choose_by_type(body, interface, clauses);
  for (size_t i = 0; i < clauses.ids.size(); ++i) {
    body.code.set_block(clauses.blocks[i]);
    const DebugNotes::Scope scope(body.debug);
    body.debug.statement(clauses.ids[i]);
    if (const types::Variable* variable = body.info().clause_variable(clauses.ids[i])) {
      const Operand value = dynamic_value(body, interface, body.source.descriptor(variable->type));
      body.variables.declare(variable, &value);
    }
    lower_statements(body, body.file().get<syntax::CaseClause>(clauses.ids[i]).body);
    body.code.jump(done);
  }
  body.code.continue_in(done);
}

}  // namespace minigo::lower
