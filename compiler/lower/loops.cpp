#include "compiler/lower/loops.h"

#include "compiler/lower/assignments.h"
#include "compiler/lower/channels.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/maps.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/range_over_function.h"
#include "compiler/lower/slices.h"
#include "compiler/lower/statements.h"

namespace minigo::lower {
namespace {

// Returns those of which each iteration needs a copy of its own.
std::vector<const types::Variable*> declare_loop_variables(Body& body, const syntax::For& loop) {
  const syntax::File& file = body.file();
  std::vector<const types::Variable*> variables;
  const auto* definition = file.get_if<syntax::ShortVariableDeclaration>(loop.init);
  if (definition != nullptr && !body.unit.program.shares_loop_variables(file)) {
    for (const ExpressionId name : file[definition->left]) {
      if (const types::Variable* variable = body.source.declared_by(name))
        variables.push_back(variable);
    }
  }
  // If only `i++` changes it, it is constant within an iteration.
  const auto* step = file.get_if<syntax::IncDec>(loop.post);
  const bool steps_plainly = step != nullptr && !file.name_of(step->operand).empty() &&
                             !has_function_literal(file, loop.condition);
  for (const types::Variable* variable : variables) {
    if (steps_plainly && body.variables.is_shared(variable) &&
        !may_assign(body.info(), loop.body, variable)) {
      body.variables.note_steady(variable);
    }
  }
  lower_statement(body, loop.init);
  std::erase_if(variables,
                [&](const auto* variable) { return !body.variables.is_shared(variable); });
  return variables;
}

// Whether the loop declares its variables before it starts, and then only assigns to them. No Go
// that did so could range over a function.
bool declares_once(Body& body, const syntax::ForRange& loop) {
  return loop.defines && body.unit.program.shares_loop_variables(body.file()) &&
         body.source.type_of(loop.range)->kind != Kind::Func;
}

// A range over anything but a function.
class RangeLoop {
 public:
  RangeLoop(Body& body, StatementId id, const syntax::ForRange& loop)
      : body_(body), code_(body.code), id_(id), loop_(loop), leave_(body.targets_of(id).leave) {}

  void lower() {
    const Type* type = body_.source.type_of(loop_.range);
    switch (type->kind) {
      case Kind::Slice:
        over_slice();
        break;
      case Kind::Array:
      case Kind::Pointer:
        over_array(type);
        break;
      case Kind::String:
        over_string(evaluate(body_, loop_.range));
        break;
      case Kind::Map:
        over_map(evaluate(body_, loop_.range));
        break;
      case Kind::Chan:
        over_channel(evaluate(body_, loop_.range));
        break;
      default:
        by_index(evaluate(body_, loop_.range), [](Value) { return Place{}; });
    }
    code_.continue_in(leave_);
  }

 private:
  bool wants(size_t variable) const {
    const syntax::File& file = body_.file();
    return variable < loop_.variables.size() &&
           file.name_of(file.unparenthesized(file[loop_.variables][variable])) != "_";
  }

  BlockId begin_iteration() {
    const BlockId header = body_.function.add_block();
    code_.continue_in(header);
    body_.origins.at(body_.file()[id_].position);
    return header;
  }

  Operand integer(Value value) const { return {body_.basic(Kind::Int), {value}}; }

  template <typename ElementAt>
  void by_index(const Operand& count, ElementAt element_at) {
    const ir::Variable next = body_.function.add_variable(ir::Type::Integer);
    code_.set(next, code_.integer(0));
    const BlockId header = begin_iteration();
    const Operand index{count.type, {code_.get(next)}};
    require(body_, ordering_test(body_, Operator::Less, index, count), leave_);
    Operands values{index};
    if (wants(1)) {
      Place element = element_at(index.only());
      element.source = loop_.range;
      values.push_back(load(body_, element));
    }
    range_iteration(body_, id_, std::move(values));
    code_.set(next, code_.binary(Op::Add, index.only(), 1));
    code_.jump(header);
  }

  void over_slice() {
    // Nothing could change the copy that []byte(s) makes, so the string serves.
    const ExpressionId text = body_.source.converted_operand(loop_.range);
    const bool is_of_string = text != ExpressionId::None &&
                              is_byte_slice(body_.source.type_of(loop_.range)) &&
                              body_.source.type_of(text)->kind == Kind::String;
    const Operand slice = evaluate(body_, is_of_string ? text : loop_.range);
    if (only_zeroes_elements()) return clear_elements(body_, slice);
    by_index(integer(slice.length()),
             [&](Value index) { return slice_element(body_, slice, index); });
  }

  // `for i := range s { s[i] = 0 }` is `clear(s)`.
  bool only_zeroes_elements() const {
    const syntax::File& file = body_.file();
    const auto statements = file[file.get<syntax::Block>(loop_.body).statements];
    const auto* store =
        statements.size() == 1 ? file.get_if<syntax::Assignment>(statements[0]) : nullptr;
    if (body_.is_watched || !loop_.defines || loop_.variables.size() != 1 || store == nullptr ||
        store->operation != Operator::None || store->left.size() != 1) {
      return false;
    }
    const auto* element = file.get_if<syntax::Index>(file[store->left][0]);
    const auto same_variable = [&](ExpressionId a, ExpressionId b) {
      return !file.name_of(a).empty() && !file.name_of(b).empty() &&
             body_.info().object_of(a) == body_.info().object_of(b);
    };
    return element != nullptr && same_variable(element->operand, loop_.range) &&
           same_variable(file[element->indices][0], file[loop_.variables][0]) &&
           is_zero(file[store->right][0]);
  }

  bool is_zero(ExpressionId id) const {
    if (body_.source.is_nil(id)) return true;
    const types::ConstantValue* value = body_.info().constant_of(id);
    if (value == nullptr || is_interface(body_.source.type_of(loop_.range)->element)) return false;
    if (value->kind() == types::ConstantKind::Bool) return !value->bool_value();
    return value->is_numeric() && value->sign() == 0;
  }

  // An array is copied first, since the loop must not see what its body writes.
  void over_array(const Type* type) {
    const int64_t length = (type->kind == Kind::Array ? type : type->element)->length;
    Place array;
    if (loop_.variables.size() < 2 || (!wants(1) && is_variable_name())) {
      evaluate_for_effects(body_, loop_.range);
    } else if (!wants(1)) {
      evaluate(body_, loop_.range);  // It may panic, in Go even for a blank second variable.
    } else if (type->kind == Kind::Pointer) {
      array = behind(body_, evaluate(body_, loop_.range), loop_.range);
    } else if (is_constant_variable()) {
      array = place_of(body_, loop_.range);
    } else {
      array = Place::at({in_memory(code_, evaluate(body_, loop_.range))}, type);
    }
    by_index(integer(code_.integer(length)),
             [&](Value index) { return array_element(body_, array, index); });
  }

  bool is_variable_name() const {
    return body_.pending<syntax::Identifier>(loop_.range) != nullptr;
  }

  bool is_constant_variable() const {
    if (!is_variable_name()) return false;
    const auto* variable = body_.info().object_of(loop_.range)->as<types::Variable>();
    return body_.variables.find(variable) != nullptr && !variable->address_taken &&
           !variable->reassigned;
  }

  void over_string(const Operand& string) {
    constexpr int64_t kFirstWideRune = 0x80;
    const ir::Variable next = body_.function.add_variable(ir::Type::Integer);
    const ir::Variable rune = body_.function.add_variable(ir::Type::Integer);
    code_.set(next, code_.integer(0));
    const BlockId header = begin_iteration();
    const Value index = code_.get(next);
    require(body_, {Condition::Less, index, string.length()}, leave_);

    const Value byte = load(body_, slice_element(body_, string, index)).only();
    code_.set(rune, byte);
    code_.set(next, code_.binary(Op::Add, index, 1));
    const BlockId wide = body_.function.add_block(true), decoded = body_.function.add_block();
    code_.branch({Condition::Below, byte, code_.integer(kFirstWideRune)}, decoded, wide);
    code_.set_block(wide);
    const ir::Values found =
        code_.runtime(Operation::DecodeRune, {string.data(), string.length(), index},
                      {ir::Type::Integer, ir::Type::Integer});
    code_.set(rune, found[0]);
    code_.set(next, found[1]);
    code_.continue_in(decoded);

    range_iteration(body_, id_, {integer(index), {body_.basic(Kind::Int32), {code_.get(rune)}}});
    code_.jump(header);
  }

  void over_map(Operand map) {
    const MapIteration iteration(body_, std::move(map), loop_.range);
    const BlockId header = begin_iteration();
    const auto [key, element] = iteration.next(leave_);
    range_iteration(
        body_, id_,
        {wants(0) ? load(body_, key) : Operand{}, wants(1) ? load(body_, element) : Operand{}});
    code_.jump(header);
  }

  void over_channel(const Operand& channel) {
    const BlockId header = begin_iteration();
    body_.origins.about(loop_.range);
    const Operands received = receive(body_, channel);
    require(body_, !code_.is_zero(received[1].only()), leave_);
    range_iteration(body_, id_, {received[0]});
    code_.jump(header);
  }

  Body& body_;
  ir::Builder& code_;
  const StatementId id_;
  const syntax::ForRange& loop_;
  const BlockId leave_;
};

}  // namespace

void for_statement(Body& body, StatementId id, const syntax::For& loop) {
  ir::Builder& code = body.code;
  const std::vector<const types::Variable*> copied = declare_loop_variables(body, loop);
  const BranchTargets targets = body.targets_of(id);
  const BlockId header = body.function.add_block();
  code.continue_in(header);
  body.origins.at(body.file()[id].position);
  const BlockId iteration = body.function.add_block();
  if (loop.condition != ExpressionId::None)
    branch_on(body, loop.condition, {iteration, targets.leave});
  code.continue_in(iteration);
  lower_statement(body, loop.body);
  code.continue_in(targets.again);
  // Each iteration has variables of its own, which start as copies of the last one's.
  body.origins.at(body.file()[id].position);
  body.debug.statement(id);
  for (const types::Variable* variable : copied) {
    const Binding& binding = body.variables.at(variable);
    binding.cells[0].set(code, new_holding(code, load(body, bound_place(body, binding))));
    body.debug.assign(binding.cells);
  }
  lower_statement(body, loop.post);
  code.jump(header);
  code.set_block(targets.leave);
}

void range_statement(Body& body, StatementId id, const syntax::ForRange& loop) {
  hoist_calls(body, loop.range);
  if (body.source.type_of(loop.range)->kind == Kind::Func)
    return range_over_function(body, id, loop);
  for (const ExpressionId name :
       declares_once(body, loop) ? body.file()[loop.variables] : Expressions()) {
    const types::Variable* variable = body.source.declared_by(name);
    if (variable == nullptr) continue;
    body.variables.note_reassigned(variable);
    body.variables.declare(variable, nullptr);
  }
  RangeLoop(body, id, loop).lower();
}

void range_iteration(Body& body, StatementId id, Operands values) {
  const auto& loop = body.file().get<syntax::ForRange>(id);
  const Expressions names = body.file()[loop.variables];
  values.resize(names.size());
  body.origins.at(body.file()[id].position);
  if (declares_once(body, loop)) {
    for (size_t i = 0; i < names.size(); ++i) {
      const types::Variable* variable = body.source.declared_by(names[i]);
      if (variable != nullptr)
        store(body, bound_place(body, body.variables.at(variable)), values[i]);
    }
  } else {
    assign_values(body, names, values);
  }
  lower_statement(body, loop.body);
  body.code.continue_in(body.targets_of(id).again);
  body.origins.at(body.file()[id].position);
  body.debug.statement(id);
}

}  // namespace minigo::lower
