// Writes an expression as Go's error messages show it.
#include "frontend/syntax/ast.h"

namespace minigo::syntax {
namespace {

// What lies deeper is elided. A message has no use for it, and the parser also describes
// expressions whose depth has not been checked yet.
constexpr int kMaxDepth = 200;

class Writer {
 public:
  explicit Writer(const File& file) : file_(file) {}

  std::string text_of(ExpressionId id) && {
    put(id);
    return std::move(text_);
  }

  void operator()(const Identifier& n) { write(file_[n.name]); }
  void operator()(const Literal& n) { write(file_[n.spelling]); }
  void operator()(const CompositeLiteral& n) { write(n.type, n.elements.empty() ? "{}" : "{…}"); }
  void operator()(const KeyValue& n) { write(n.key, ": ", n.value); }
  void operator()(const FunctionLiteral& n) {
    write(n.type, file_.get<Block>(n.body).statements.empty() ? " {}" : " {…}");
  }
  void operator()(const Parenthesized& n) { write("(", n.inner, ")"); }
  void operator()(const Selector& n) { write(n.operand, ".", n.name); }
  void operator()(const Index& n) { write(n.operand, "[", n.indices, "]"); }
  void operator()(const SliceExpression& n) {
    write(n.operand, "[", n.low, ":", n.high, n.max == ExpressionId::None ? "" : ":", n.max, "]");
  }
  void operator()(const TypeAssertion& n) {
    write(n.operand, ".(", n.type, n.type == ExpressionId::None ? "type)" : ")");
  }
  void operator()(const Call& n) {
    write(n.function, "(", n.arguments, n.has_ellipsis ? "...)" : ")");
  }
  void operator()(const Unary& n) { write(spelling(n.operation), n.operand); }
  void operator()(const Binary& n) { write(n.left, " ", spelling(n.operation), " ", n.right); }
  void operator()(const ArrayType& n) {
    write("[", n.length, n.length == ExpressionId::None ? "...]" : "]", n.element);
  }
  void operator()(const SliceType& n) { write("[]", n.element); }
  void operator()(const VariadicType& n) { write("...", n.element); }
  void operator()(const StructType& n) { write("struct{", Fields{n.fields, "; "}, "}"); }
  void operator()(const InterfaceType& n) {
    write("interface{");
    for (const Field& element : file_[n.elements]) {
      if (&element != file_[n.elements].data()) write("; ");
      if (element.name == ExpressionId::None) {
        write(element.type);
      } else {
        write(element.name, file_.get<FunctionType>(element.type));
      }
    }
    write("}");
  }
  void operator()(const FunctionType& n) { write("func", n); }
  void operator()(const MapType& n) { write("map[", n.key, "]", n.element); }
  void operator()(const ChannelType& n) {
    write(n.direction == ChannelDirection::Receive ? "<-chan "
          : n.direction == ChannelDirection::Send  ? "chan<- "
                                                   : "chan ",
          n.element);
  }

 private:
  struct Fields {
    FieldList list;
    std::string_view separator;
  };

  template <typename... Parts>
  void write(const Parts&... parts) {
    (put(parts), ...);
  }

  void put(std::string_view text) { text_ += text; }
  void put(ExpressionId id) {
    if (id == ExpressionId::None) return;
    if (depth_ == kMaxDepth) return put("…");
    ++depth_;
    std::visit(*this, file_[id].node);
    --depth_;
  }
  void put(ExpressionList list) {
    for (const ExpressionId& id : file_[list]) write(&id == file_[list].data() ? "" : ", ", id);
  }
  void put(Fields fields) {
    const std::span<const Field> all = file_[fields.list];
    for (size_t i = 0; i < all.size(); ++i) {
      const Field& field = all[i];
      const bool is_last = i + 1 == all.size();
      if (!is_last && all[i + 1].type == field.type) {
        write(field.name, ", ");
        continue;
      }
      write(field.name, field.name == ExpressionId::None ? "" : " ", field.type);
      write(field.tag == ExpressionId::None ? "" : " ", field.tag, is_last ? "" : fields.separator);
    }
  }
  void put(const FunctionType& signature) {
    write("(", Fields{signature.parameters, ", "}, ")");
    const std::span<const Field> results = file_[signature.results];
    if (results.size() == 1 && results.front().name == ExpressionId::None) {
      write(" ", results.front().type);
    } else if (!results.empty()) {
      write(" (", Fields{signature.results, ", "}, ")");
    }
  }

  const File& file_;
  std::string text_;
  int depth_ = 0;
};

}  // namespace

std::string to_string(const File& file, ExpressionId id) { return Writer(file).text_of(id); }

}  // namespace minigo::syntax
