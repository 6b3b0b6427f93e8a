// Runs ANTLR's lexer over the bytes of the source.
#include <map>

#include "frontend/syntax/tokens.h"
#include "grammar/GoLexer.h"

namespace minigo::syntax {
namespace {

// Shows every byte beyond ASCII as a letter that no keyword or number holds.
class ByteStream final : public antlr4::CharStream {
 public:
  ByteStream(std::string_view source, size_t start) : source_(source), index_(start) {}

  size_t LA(ssize_t distance) override {
    const size_t index = index_ + (distance > 0 ? distance - 1 : distance);
    if (index >= source_.size()) return EOF;
    const auto byte = static_cast<unsigned char>(source_[index]);
    return byte < 0x80 ? byte : 'Z';
  }
  void consume() override { ++index_; }
  size_t index() override { return index_; }
  void seek(size_t index) override { index_ = index; }
  size_t size() override { return source_.size(); }
  ssize_t mark() override { return 0; }
  void release(ssize_t) override {}
  std::string getText(const antlr4::misc::Interval& range) override {
    return std::string(source_.substr(range.a, range.length()));
  }
  std::string getSourceName() const override { return UNKNOWN_SOURCE_NAME; }
  std::string toString() const override { return std::string(source_); }

 private:
  std::string_view source_;
  size_t index_;
};

using Keywords = std::map<std::string, TokenKind, std::less<>>;

Keywords list_keywords(const antlr4::dfa::Vocabulary& vocabulary) {
  Keywords keywords;
  for (auto type = size_t(TokenKind::Break); type <= size_t(TokenKind::Var); ++type) {
    const std::string quoted(vocabulary.getLiteralName(type));
    keywords.emplace(quoted.substr(1, quoted.size() - 2), static_cast<TokenKind>(type));
  }
  return keywords;
}

}  // namespace

void run_lexer(std::string_view source, const std::function<bool(const Token&)>& take) {
  ByteStream bytes(source, start_of_code(source));
  grammar::GoLexer lexer(&bytes);
  static const Keywords keywords = list_keywords(lexer.getVocabulary());
  for (;;) {
    const std::unique_ptr<antlr4::Token> token = lexer.nextToken();
    if (token->getType() == antlr4::Token::EOF) return;
    const auto start = static_cast<uint32_t>(token->getStartIndex());
    const auto end = static_cast<uint32_t>(token->getStopIndex() + 1);
    auto kind = static_cast<TokenKind>(token->getType());
    const auto keyword =
        kind == TokenKind::Name ? keywords.find(source.substr(start, end - start)) : keywords.end();
    if (keyword != keywords.end()) kind = keyword->second;
    if (!take({kind, {start}, end - start})) return;
  }
}

}  // namespace minigo::syntax
