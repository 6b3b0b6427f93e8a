// Send, receive and select. Values stay in the frame: the runtime copies from one goroutine's
// registers to another's.
#include "frontend/codegen/generator.h"
#include "vm/bytecode/accesses.h"

namespace minigo::codegen {
namespace {

// The parts of a clause that receives.
struct Reception {
  ExpressionId receive{};
  std::span<const ExpressionId> left;
};

Reception reception_of(const syntax::File& file, StatementId communication) {
  if (const auto* assignment = file.get_if<syntax::Assignment>(communication)) {
    return {file.unparenthesized(file[assignment->right][0]), file[assignment->left]};
  }
  if (const auto* definition = file.get_if<syntax::ShortVariableDeclaration>(communication)) {
    return {file.unparenthesized(file[definition->right][0]), file[definition->left]};
  }
  return {file.unparenthesized(file.get<syntax::ExpressionStatement>(communication).expression)};
}

ExpressionId channel_of(const syntax::File& file, StatementId communication) {
  if (const auto* send = file.get_if<syntax::Send>(communication)) return send->channel;
  return file.get<syntax::Unary>(reception_of(file, communication).receive).operand;
}

}  // namespace

// With `with_ok`, the bool follows the value.
Register Generator::receive(Register channel, const Type* element, bool with_ok, Target target) {
  const Register value = with_ok || target.anywhere() ? code_.allocate(element) : target.reg;
  const Register ok = code_.allocate(kWord);
  schedule_point(channel);
  code_.emit(Opcode::Receive, value, channel, ok, bytecode::stated_size(slots_of(element)));
  extend(value, element, code_.top(), {value});
  if (!with_ok) code_.release(ok);
  return value;
}

void Generator::send_statement(StatementId id, const syntax::Send& send) {
  const ExpressionId parts[] = {send.channel, send.value};
  hoist_calls(parts);
  const Register channel = evaluate(send.channel);
  const Type* element = type_of(send.channel)->element;
  const Register value = evaluate_as(operand(send.value), element, kLoose);
  at(file()[id].position);
  schedule_point(channel);
  about(send.channel);
  code_.emit(Opcode::Send, channel, value, 0, bytecode::stated_size(slots_of(element)));
}

void Generator::select_statement(StatementId id, const syntax::Select& select) {
  const Label done = targets_of(id).leave;
  std::vector<const syntax::CommClause*> clauses;
  const syntax::CommClause* fallback = nullptr;
  for (StatementId clause : file()[select.clauses]) {
    const auto& node = file().get<syntax::CommClause>(clause);
    if (node.communication != StatementId::None) {
      clauses.push_back(&node);
    } else {
      fallback = &node;
    }
  }

  std::vector<Instruction> cases;
  for (const syntax::CommClause* clause : clauses)
    cases.push_back(select_case(clause->communication));
  const Register chosen = code_.allocate(2 * kWord), ok = chosen + kWord;
  const Register mark = code_.top();
  const auto count = static_cast<int32_t>(cases.size());
  if (count == 1 && fallback == nullptr) {
    // As in Go, which says that such a goroutine waits on the channel and not in a select.
    at(file()[clauses[0]->communication].position);
    about(channel_of(file(), clauses[0]->communication));
    const Instruction& only = cases[0];
    schedule_point(only.a);
    const int16_t size = bytecode::stated_size(only.c);
    code_.emit(only.d != 0 ? Instruction{Opcode::Send, size, only.a, only.b}
                           : Instruction{Opcode::Receive, size, only.b, only.a, ok});
  } else {
    at(file()[id].position);
    const Register scratch = code_.allocate(int64_t{count} * bytecode::kSelectCaseBytes);
    schedule_point(count == 1 ? std::optional(cases[0].a) : std::nullopt);
    code_.emit(Opcode::Select, chosen, scratch, count, fallback != nullptr ? 1 : 0);
    for (int32_t i = 0; i < count; ++i) {
      about(channel_of(file(), clauses[i]->communication));
      code_.emit(cases[i]);
    }
  }

  for (int32_t i = 0; i < count; ++i) {
    const Label next = code_.new_label();
    code_.release(mark);
    if (i + 1 < count || fallback != nullptr) {
      code_.jump(Opcode::JumpIfNotEqualImmediate, chosen, i, next);
    }
    if (cases[i].d == 0) assign_received(clauses[i]->communication, cases[i].b, ok);
    statements(clauses[i]->body);
    code_.jump(done);
    code_.bind(next);
  }
  code_.release(mark);
  if (fallback != nullptr) statements(fallback->body);
  code_.bind(done);
}

// Evaluates the channel, and the value to send or the room to receive into.
Instruction Generator::select_case(StatementId communication) {
  if (const auto* send = file().get_if<syntax::Send>(communication)) {
    hoist_calls(send->channel);
    const Register channel = evaluate(send->channel);
    hoist_calls(send->value);
    const Type* element = type_of(send->channel)->element;
    return {Opcode::SelectCase, 1, channel, evaluate_as(operand(send->value), element, kLoose),
            static_cast<int32_t>(slots_of(element))};
  }
  const ExpressionId source = channel_of(file(), communication);
  hoist_calls(source);
  const Register channel = evaluate(source);
  const Type* element = type_of(source)->element;
  return {Opcode::SelectCase, 0, channel, code_.allocate(element),
          static_cast<int32_t>(slots_of(element))};
}

void Generator::assign_received(StatementId communication, Register value, Register ok) {
  const auto left = reception_of(file(), communication).left;
  if (left.empty()) return;
  at(file()[communication].position);
  const Type* element = type_of(channel_of(file(), communication))->element;
  extend(value, element, code_.top(), {value});
  Operands values{Operand::in(value, element), Operand::in(ok, basic(Kind::Bool))};
  for (Operand& one : values) one.owned = true;
  hoist_calls(left);
  assign_all(left, std::span(values).first(left.size()));
}

}  // namespace minigo::codegen
