// Labels, and the statements that jump: break, continue, goto and fallthrough.
//
// One walk over a function's body resolves all but goto, and notes the block that each label and
// each goto is in. The gotos are judged afterwards, when every label is known.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

using syntax::BranchKind;

class BranchChecker {
 public:
  explicit BranchChecker(const Environment& env) : env_(env), file_(env.file) {}

  void check(std::span<const StatementId> body) {
    walk_block({}, body, Fallthrough::OutOfPlace);
    for (const Jump& jump : gotos_) resolve_goto(jump);
    for (const StatementId branch : misplaced_branches_) report_misplaced_branch(branch);
    for (const auto& [name, label] : labels_) {
      if (!label.used) env_.error(label.statement, "label {} defined and not used", name);
    }
  }

 private:
  enum class Fallthrough : uint8_t { OutOfPlace, Allowed, FinalCase, TypeSwitch };

  struct Block {
    Position start;
    size_t last_inside = 0;  // Blocks are numbered in preorder, so those inside it follow it.
    std::vector<std::pair<Position, syntax::ExpressionList>> declarations;  // Of variables.
  };
  struct Label {
    StatementId statement;
    size_t block;
    bool used = false;
  };
  struct Jump {
    StatementId statement;
    size_t block;
  };

  void walk_block(Position start, std::span<const StatementId> statements, Fallthrough at_end) {
    const size_t outer = std::exchange(block_, blocks_.size());
    blocks_.push_back({start});
    for (const StatementId id : statements) {
      note_declaration(id);
      walk(id, id == statements.back() ? at_end : Fallthrough::OutOfPlace);
    }
    blocks_[block_].last_inside = blocks_.size() - 1;
    block_ = outer;
  }

  void note_declaration(StatementId id) {
    while (const auto* labeled = file_.get_if<syntax::Labeled>(id)) id = labeled->statement;
    auto& declarations = blocks_[block_].declarations;
    if (const auto* node = file_.get_if<syntax::ShortVariableDeclaration>(id)) {
      declarations.emplace_back(file_[id].position, node->left);
    } else if (const auto* group = file_.get_if<syntax::DeclarationStatement>(id)) {
      for (const syntax::DeclarationId each : file_[group->declarations]) {
        if (const auto* variables = file_.get_if<syntax::VariableDeclaration>(each))
          declarations.emplace_back(file_[each].position,
                                    syntax::ExpressionList{variables->names.start, 1});
      }
    }
  }

  void walk(StatementId id, Fallthrough fallthrough) {
    for (const syntax::If* node; (node = file_.get_if<syntax::If>(id)) != nullptr;) {
      walk(node->then, Fallthrough::OutOfPlace);
      id = node->otherwise;
    }
    if (const auto* block = file_.get_if<syntax::Block>(id)) {
      walk_block(file_[id].position, file_[block->statements], Fallthrough::OutOfPlace);
    } else if (const auto* labeled = file_.get_if<syntax::Labeled>(id)) {
      declare_label(id, *labeled);
      walk(labeled->statement, fallthrough);
    } else if (const auto* branch = file_.get_if<syntax::Branch>(id)) {
      check_branch(id, *branch, fallthrough);
    } else {
      enclosing_.push_back(id);
      walk_breakable(id);
      enclosing_.pop_back();
    }
  }

  void walk_breakable(StatementId id) {
    if (const auto* loop = file_.get_if<syntax::For>(id)) {
      walk(loop->body, Fallthrough::OutOfPlace);
    } else if (const auto* range = file_.get_if<syntax::ForRange>(id)) {
      walk(range->body, Fallthrough::OutOfPlace);
    } else if (const auto* by_value = file_.get_if<syntax::Switch>(id)) {
      walk_clauses<syntax::CaseClause>(by_value->clauses, Fallthrough::Allowed);
    } else if (const auto* by_type = file_.get_if<syntax::TypeSwitch>(id)) {
      walk_clauses<syntax::CaseClause>(by_type->clauses, Fallthrough::TypeSwitch);
    } else if (const auto* select = file_.get_if<syntax::Select>(id)) {
      walk_clauses<syntax::CommClause>(select->clauses, Fallthrough::OutOfPlace);
    }
  }

  template <class Clause>
  void walk_clauses(syntax::StatementList clauses, Fallthrough at_end) {
    for (const StatementId id : file_[clauses]) {
      const bool is_final = at_end == Fallthrough::Allowed && id == file_[clauses].back();
      walk_block(file_[id].position, file_[file_.get<Clause>(id).body],
                 is_final ? Fallthrough::FinalCase : at_end);
    }
  }

  void declare_label(StatementId id, const syntax::Labeled& node) {
    const std::string_view name = file_.name_of(node.label);
    if (name == "_") return;
    const auto [first, is_new] = labels_.emplace(name, Label{id, block_});
    if (!is_new)
      env_.error(id, "label {} already defined at {}", name,
                 file_.start_of(first->second.statement));
  }

  bool is_loop(StatementId id) const {
    return file_.get_if<syntax::For>(id) != nullptr ||
           file_.get_if<syntax::ForRange>(id) != nullptr;
  }

  void check_branch(StatementId id, const syntax::Branch& node, Fallthrough fallthrough) {
    if (node.kind == BranchKind::Goto) return gotos_.push_back({id, block_});
    if (node.kind == BranchKind::Fallthrough) return check_fallthrough(id, fallthrough);
    const bool is_break = node.kind == BranchKind::Break;
    const auto label = labels_.find(file_.name_of(node.label));
    const StatementId labeled = label != labels_.end()
                                    ? file_.get<syntax::Labeled>(label->second.statement).statement
                                    : StatementId::None;
    const auto target = std::find_if(enclosing_.rbegin(), enclosing_.rend(), [&](StatementId each) {
      return (is_break || is_loop(each)) && (node.label == ExpressionId::None || each == labeled);
    });
    if (target == enclosing_.rend()) return misplaced_branches_.push_back(id);
    if (label != labels_.end()) label->second.used = true;
    env_.info.edit(id).target = *target;
    if (is_break) env_.info.edit(*target).is_broken = true;
  }

  void check_fallthrough(StatementId id, Fallthrough fallthrough) const {
    if (fallthrough == Fallthrough::Allowed) return;
    env_.error(id, fallthrough == Fallthrough::FinalCase ? "cannot fallthrough final case in switch"
                   : fallthrough == Fallthrough::TypeSwitch ? "cannot fallthrough in type switch"
                                                            : "fallthrough statement out of place");
  }

  void report_misplaced_branch(StatementId id) {
    const auto& node = file_.get<syntax::Branch>(id);
    const bool is_break = node.kind == BranchKind::Break;
    if (node.label == ExpressionId::None) {
      env_.error(
          id, is_break ? "break is not in a loop, switch, or select" : "continue is not in a loop");
      return;
    }
    const auto label = labels_.find(file_.name_of(node.label));
    const bool is_defined =
        label != labels_.end() && file_.start_of(label->second.statement) < file_[id].position;
    if (is_defined) label->second.used = true;
    env_.error(node.label, is_defined ? "invalid {} label {}" : "{} label not defined: {}",
               is_break ? "break" : "continue", node.label);
  }

  void resolve_goto(const Jump& jump) {
    const ExpressionId name = file_.get<syntax::Branch>(jump.statement).label;
    const auto found = labels_.find(file_.name_of(name));
    if (found == labels_.end()) {
      env_.error(name, "label {} not defined", name);
      return;
    }
    Label& label = found->second;
    label.used = true;
    env_.info.edit(jump.statement).target = label.statement;
    const Block& block = blocks_[label.block];
    if (jump.block < label.block || jump.block > block.last_inside) {
      env_.error(name, "goto {} jumps into block starting at {}", name, block.start);
      return;
    }
    const auto after = std::ranges::partition_point(block.declarations, [&](const auto& each) {
      return each.first < file_[label.statement].position;
    });
    if (after == block.declarations.begin()) return;
    const auto& [position, variables] = after[-1];
    if (position < file_[jump.statement].position) return;
    std::string names;
    for (const ExpressionId each : file_[variables])
      names += env_.text(names.empty() ? "{}" : ", {}", each);
    env_.error(name, "goto {} jumps over declaration of {} at {}", name, names, position);
  }

  const Environment& env_;
  const syntax::File& file_;
  std::vector<Block> blocks_;
  size_t block_ = 0;
  std::vector<StatementId> enclosing_;  // What a break could leave, innermost last.
  std::unordered_map<std::string_view, Label> labels_;
  std::vector<Jump> gotos_;
  std::vector<StatementId> misplaced_branches_;  // Breaks and continues with nothing to leave.
};

}  // namespace

void check_branches(const Environment& env, std::span<const StatementId> body) {
  BranchChecker(env).check(body);
}

}  // namespace minigo::types
