#include "compiler/lower/channels.h"

#include "compiler/lower/assignments.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/dispatch.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/statements.h"

namespace minigo::lower {
namespace {

// One case of a select, with its operands evaluated.
struct Communication {
  const syntax::CommClause* clause;
  ExpressionId source{};  // Of the channel.
  Operand channel;
  std::optional<Operand> sent;
  Expressions left;  // What a receive assigns to.
  Value memory{};    // Holds what is sent or received.
};

// To the race detector, as to Go's, a send reads the channel, which a close writes.
void watch_send(Body& body, const Operand& channel) {
  if (!body.is_watched) return;
  ir::Builder& code = body.code;
  const std::string_view name = body.function.origins[code.origin()].subject;
  code.runtime(Operation::Watch, {channel.only(), code.integer(kWord), code.integer(0),
                                  code.pointer(name.data()), code.integer(std::ssize(name))});
}

void send(Body& body, const Operand& channel, const Operand& value) {
  watch_send(body, channel);
  ir::Values words{channel.only()};
  pack(body.code, value, words);
  body.code.runtime(is_split(value.type) ? Operation::Send : Operation::SendFrom, std::move(words));
}

Communication evaluate_case(Body& body, const syntax::CommClause& clause) {
  const syntax::File& file = body.file();
  Communication made{&clause};
  const auto* send = file.get_if<syntax::Send>(clause.communication);
  ExpressionId receive{};
  if (const auto* assignment = file.get_if<syntax::Assignment>(clause.communication)) {
    made.left = file[assignment->left];
    receive = file[assignment->right][0];
  } else if (const auto* definition =
                 file.get_if<syntax::ShortVariableDeclaration>(clause.communication)) {
    made.left = file[definition->left];
    receive = file[definition->right][0];
  } else if (send == nullptr) {
    receive = file.get<syntax::ExpressionStatement>(clause.communication).expression;
  }
  made.source = send != nullptr ? send->channel
                                : file.get<syntax::Unary>(file.unparenthesized(receive)).operand;
  hoist_calls(body, made.source);
  made.channel = evaluate(body, made.source);
  if (send == nullptr) return made;
  hoist_calls(body, send->value);
  made.sent = evaluate_as(body, send->value, made.channel.type->element);
  return made;
}

void assign_received(Body& body, const Communication& communication, Operands values) {
  if (communication.left.empty()) return;
  body.origins.at(body.file()[communication.clause->communication].position);
  values.resize(communication.left.size());
  assign_values(body, communication.left, values);
}

// Go says that such a goroutine waits on the channel, and not in a select.
void select_one(Body& body, const Communication& only) {
  body.origins.at(body.file()[only.clause->communication].position);
  body.origins.about(only.source);
  body.debug.statement(only.clause->communication);
  if (only.sent) {
    send(body, only.channel, *only.sent);
  } else {
    assign_received(body, only, receive(body, only.channel));
  }
  lower_statements(body, only.clause->body);
}

// Returns the index of the case that is chosen, and whether what it received was sent.
ir::Values choose(Body& body, std::span<Communication> cases, bool has_default) {
  ir::Builder& code = body.code;
  const Value table = code.allocate(body.basic(Kind::UnsafePointer),
                                    std::ssize(cases) * bytecode::kSelectCaseWords);
  std::vector<ExpressionId> sources;
  ir::Address row{table};
  for (Communication& each : cases) {
    if (each.sent) each.memory = in_memory(code, *each.sent);
    if (!each.left.empty()) each.memory = code.allocate(each.channel.type->element);
    code.store(each.channel.only(), Width::Word, row);
    if (each.memory != Value::None) code.store(each.memory, Width::Word, row + kWord);
    if (each.sent) code.store(code.integer(1), Width::Word, row + 2 * kWord);
    row = row + bytecode::kSelectCaseWords * kWord;
    sources.push_back(each.source);
    if (each.sent && body.is_watched) {
      body.origins.about(each.source);
      watch_send(body, each.channel);
    }
  }
  body.origins.about(sources);
  ir::Values arguments{table, code.integer(std::ssize(cases)), code.integer(has_default)};
  return code.runtime(Operation::Select, std::move(arguments),
                      {ir::Type::Integer, ir::Type::Integer});
}

}  // namespace

Operands receive(Body& body, const Operand& channel) {
  ir::Builder& code = body.code;
  const Type* element = channel.type->element;
  const Type* boolean = body.basic(Kind::Bool);
  if (!is_split(element)) {
    const Value memory = code.allocate(element);
    return {{element, {memory}},
            {boolean,
             code.runtime(Operation::ReceiveInto, {channel.only(), memory}, {ir::Type::Integer})}};
  }
  WordTypes types{ir::Type::Integer};
  add_word_types(element, types);
  const ir::Values words = code.call({.op = Op::Runtime,
                                      .number = static_cast<int64_t>(Operation::Receive),
                                      .operands = channel.words},
                                     types);
  std::span<const Value> rest = std::span(words).subspan(1);
  Operand value = unpack(code, element, rest);
  // A select sends a value as memory holds it.
  if (is_integer(element)) value.words[0] = code.extend(value.only(), width_of(element));
  return {value, {boolean, {words[0]}}};
}

Operands receive_expression(Body& body, ExpressionId id, const syntax::Unary& unary) {
  const Operand channel = evaluate(body, unary.operand);
  body.origins.at(id);
  body.origins.about(unary.operand);
  return receive(body, channel);
}

void send_statement(Body& body, StatementId id, const syntax::Send& statement) {
  const ExpressionId parts[] = {statement.channel, statement.value};
  hoist_calls(body, parts);
  const Operand channel = evaluate(body, statement.channel);
  const Operand value = evaluate_as(body, statement.value, channel.type->element);
  body.origins.at(body.file()[id].position);
  body.origins.about(statement.channel);
  send(body, channel, value);
}

void select_statement(Body& body, StatementId id, const syntax::Select& select) {
  ir::Builder& code = body.code;
  const BlockId done = body.targets_of(id).leave;
  std::vector<Communication> cases;
  const syntax::CommClause* fallback = nullptr;
  for (const StatementId clause : body.file()[select.clauses]) {
    const auto& node = body.file().get<syntax::CommClause>(clause);
    if (node.communication != StatementId::None) {
      cases.push_back(evaluate_case(body, node));
    } else {
      fallback = &node;
    }
  }
  if (cases.size() == 1 && fallback == nullptr) {
    select_one(body, cases[0]);
    return code.continue_in(done);
  }

  body.origins.at(body.file()[id].position);
  const ir::Values chosen = choose(body, cases, fallback != nullptr);
  std::vector<IntegerCase> targets;
  for (int64_t i = 0; i < std::ssize(cases); ++i) targets.push_back({i, body.function.add_block()});
  const BlockId none = body.function.add_block();
  dispatch_on_integer(body, chosen[0], targets, none);
  for (size_t i = 0; i < cases.size(); ++i) {
    code.set_block(targets[i].target);
    const DebugNotes::Scope scope(body.debug);
    body.debug.statement(cases[i].clause->communication);
    if (!cases[i].left.empty()) {
      assign_received(body, cases[i],
                      {read(code, {cases[i].memory}, cases[i].channel.type->element),
                       {body.basic(Kind::Bool), {chosen[1]}}});
    }
    lower_statements(body, cases[i].clause->body);
    code.jump(done);
  }
  code.set_block(none);
  if (fallback != nullptr) {
    body.debug.statement(fallback->colon);
    lower_statements(body, fallback->body);
  } else {
    code.finish(Op::Unreachable);
  }
  code.continue_in(done);
}

}  // namespace minigo::lower
