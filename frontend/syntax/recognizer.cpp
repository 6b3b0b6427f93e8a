// Runs ANTLR's parser over a TokenList and records what it matches as a ParseTree.
#include "frontend/syntax/parse_tree.h"
#include "frontend/syntax/parser.h"
#include "grammar/GoParser.h"

namespace minigo::syntax {
namespace {

// Thrown past the generated rules, which catch only ANTLR's own exceptions.
struct Stopped {};

class StopAtFirstError final : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser*) override {}
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw stop(parser); }
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException&) override {
    throw stop(parser);
  }

  // The rule that was being matched.
  antlr4::tree::ParseTree* context = nullptr;

 private:
  Stopped stop(antlr4::Parser* parser) {
    context = parser->getContext();
    return {};
  }
};

// Shows the parser the kind of the next token, which is all that it ever asks about.
class NextTokenStream final : public antlr4::TokenStream {
 public:
  explicit NextTokenStream(const std::vector<syntax::Token>& tokens) : tokens_(tokens) { seek(0); }

  antlr4::Token* LT(ssize_t) override { return &next_; }
  size_t LA(ssize_t) override { return next_.getType(); }
  void consume() override { seek(index_ + 1); }
  size_t index() override { return index_; }
  void seek(size_t index) override {
    index_ = index;
    const TokenKind kind = tokens_[index].kind;
    next_.setType(kind == TokenKind::End ? EOF : static_cast<size_t>(kind));
  }
  size_t size() override { return tokens_.size(); }

  ssize_t mark() override { return 0; }
  void release(ssize_t) override {}
  antlr4::Token* get(size_t) const override { return nullptr; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return UNKNOWN_SOURCE_NAME; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval&) override { return {}; }
  std::string getText(antlr4::RuleContext*) override { return {}; }
  std::string getText(antlr4::Token*, antlr4::Token*) override { return {}; }

 private:
  const std::vector<syntax::Token>& tokens_;
  size_t index_ = 0;
  antlr4::CommonToken next_{antlr4::Token::INVALID_TYPE};
};

// Settles the choices that ANTLR did not find to be LL(1), in the way that GoParser.g4 describes.
// ANTLR's own prediction would search ahead, and would spend longer on filling its cache in each
// new process than on parsing.
class FirstMatchPredictor final : public antlr4::atn::ParserATNSimulator {
 public:
  using ParserATNSimulator::ParserATNSimulator;

  size_t adaptivePredict(antlr4::TokenStream* input, size_t decision,
                         antlr4::ParserRuleContext*) override {
    const auto& alternatives = atn.getDecisionState(decision)->transitions;
    for (size_t i = 0; i + 1 < alternatives.size(); ++i) {
      if (atn.nextTokens(alternatives[i]->target).contains(input->LA(1))) return i + 1;
    }
    return alternatives.size();
  }
};

class RecordingParser final : public grammar::GoParser {
 public:
  RecordingParser(NextTokenStream& tokens, ParseTree& tree) : GoParser(&tokens), tree_(tree) {
    setBuildParseTree(false);
    setErrorHandler(strategy_);
    setInterpreter(new FirstMatchPredictor(this, getATN(), unused_automata_, unused_contexts_));
  }
  ~RecordingParser() override {
    for (antlr4::tree::ParseTreeTracker& owner : owners_) owner.reset();
  }

  void run(Rule start) {
    try {
      start == Rule::SourceFile ? void(sourceFile()) : void(replInput());
      finish_rules_inside(nullptr);
    } catch (const Stopped&) {
      finish_rules_inside(strategy_->context);
      tree_.error = explain_failure(tree_);
    } catch (SyntaxError& error) {
      tree_.error = std::move(error);
    }
  }

  void enterRule(antlr4::ParserRuleContext* context, size_t state, size_t rule) override {
    finish_rules_inside(context->parent);
    if (open_rules_.size() == kMaxTreeDepth) {
      throw SyntaxError{tree_.list.tokens[tree_.tokens_read].position, too_deep_message()};
    }
    GoParser::enterRule(context, state, rule);
    free_previous_context();
    open_rules_.push_back({context, tree_.nodes.size()});
    tree_.nodes.push_back({static_cast<Rule>(rule), tree_.tokens_read, ParseNode::kUnfinished});
  }

  antlr4::Token* consume() override {
    finish_rules_inside(getContext());
    const auto end = static_cast<uint32_t>(tree_.nodes.size() + 1);
    tree_.nodes.push_back({std::nullopt, tree_.tokens_read, end});
    antlr4::Token* token = GoParser::consume();
    tree_.tokens_read = static_cast<uint32_t>(getTokenStream()->index());
    return token;
  }

 private:
  struct OpenRule {
    antlr4::tree::ParseTree* context;
    size_t node;
  };

  // ANTLR has no cheap hook for leaving a rule, so that is noticed at the next event.
  void finish_rules_inside(antlr4::tree::ParseTree* context) {
    for (; !open_rules_.empty() && open_rules_.back().context != context; open_rules_.pop_back()) {
      tree_.nodes[open_rules_.back().node].end = static_cast<uint32_t>(tree_.nodes.size());
    }
  }

  // ANTLR would keep a large context for every rule that it ever entered. One for each depth is
  // enough: the newest takes the place of the last one there, which has finished.
  void free_previous_context() {
    if (owners_.size() == open_rules_.size()) owners_.emplace_back();
    std::swap(getTreeTracker(), owners_[open_rules_.size()]);
    getTreeTracker().reset();
  }

  ParseTree& tree_;
  std::shared_ptr<StopAtFirstError> strategy_ = std::make_shared<StopAtFirstError>();
  std::vector<OpenRule> open_rules_;
  std::vector<antlr4::tree::ParseTreeTracker> owners_;
  std::vector<antlr4::dfa::DFA> unused_automata_;
  antlr4::atn::PredictionContextCache unused_contexts_;
};

}  // namespace

ParseTree recognize(const TokenList& list, Rule start) {
  // Growing would need room for two copies at once. Code has about three nodes to a token.
  constexpr size_t kNodesPerToken = 4;
  ParseTree tree{list};
  tree.nodes.reserve(kNodesPerToken * list.tokens.size());
  NextTokenStream tokens(list.tokens);
  RecordingParser(tokens, tree).run(start);
  return tree;
}

}  // namespace minigo::syntax
