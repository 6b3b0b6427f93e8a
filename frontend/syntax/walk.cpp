#include "frontend/syntax/walk.h"

namespace minigo::syntax {
namespace {

// Lists the members of each kind of node that hold its children.
class Children {
 public:
  Children(const File& file, ChildVisitor visitor) : file_(file), visitor_(visitor) {}

  void operator()(const Identifier&) const {}
  void operator()(const Literal&) const {}
  void operator()(const CompositeLiteral& n) const { are(n.type, n.elements); }
  void operator()(const KeyValue& n) const { are(n.key, n.value); }
  void operator()(const FunctionLiteral& n) const { are(n.type, n.body); }
  void operator()(const Parenthesized& n) const { are(n.inner); }
  void operator()(const Selector& n) const { are(n.operand, n.name); }
  void operator()(const Index& n) const { are(n.operand, n.indices); }
  void operator()(const SliceExpression& n) const { are(n.operand, n.low, n.high, n.max); }
  void operator()(const TypeAssertion& n) const { are(n.operand, n.type); }
  void operator()(const Call& n) const { are(n.function, n.arguments); }
  void operator()(const Unary& n) const { are(n.operand); }
  void operator()(const Binary& n) const { are(n.left, n.right); }
  void operator()(const ArrayType& n) const { are(n.length, n.element); }
  void operator()(const SliceType& n) const { are(n.element); }
  void operator()(const VariadicType& n) const { are(n.element); }
  void operator()(const StructType& n) const { are(n.fields); }
  void operator()(const InterfaceType& n) const { are(n.elements); }
  void operator()(const FunctionType& n) const { are(n.parameters, n.results); }
  void operator()(const MapType& n) const { are(n.key, n.element); }
  void operator()(const ChannelType& n) const { are(n.element); }

  void operator()(const EmptyStatement&) const {}
  void operator()(const ExpressionStatement& n) const { are(n.expression); }
  void operator()(const Send& n) const { are(n.channel, n.value); }
  void operator()(const IncDec& n) const { are(n.operand); }
  void operator()(const Assignment& n) const { are(n.left, n.right); }
  void operator()(const ShortVariableDeclaration& n) const { are(n.left, n.right); }
  void operator()(const DeclarationStatement& n) const { are(n.declarations); }
  void operator()(const Labeled& n) const { are(n.label, n.statement); }
  void operator()(const Block& n) const { are(n.statements); }
  void operator()(const If& n) const { are(n.init, n.condition, n.then, n.otherwise); }
  void operator()(const For& n) const { are(n.init, n.condition, n.post, n.body); }
  void operator()(const ForRange& n) const { are(n.variables, n.range, n.body); }
  void operator()(const Switch& n) const { are(n.init, n.tag, n.clauses); }
  void operator()(const TypeSwitch& n) const { are(n.init, n.name, n.operand, n.clauses); }
  void operator()(const CaseClause& n) const { are(n.values, n.body); }
  void operator()(const Select& n) const { are(n.clauses); }
  void operator()(const CommClause& n) const { are(n.communication, n.body); }
  void operator()(const Return& n) const { are(n.results); }
  void operator()(const Branch& n) const { are(n.label); }
  void operator()(const Go& n) const { are(n.call); }
  void operator()(const Defer& n) const { are(n.call); }

  void operator()(const ImportDeclaration& n) const { are(n.name, n.path); }
  void operator()(const ConstantDeclaration& n) const { are(n.names, n.type, n.values); }
  void operator()(const VariableDeclaration& n) const { are(n.names, n.type, n.values); }
  void operator()(const TypeDeclaration& n) const { are(n.name, n.type_parameters, n.type); }
  void operator()(const FunctionDeclaration& n) const {
    are(n.receiver, n.name, n.type_parameters, n.type, n.body);
  }

 private:
  template <typename... Members>
  void are(Members... members) const {
    (visit(members), ...);
  }

  template <typename Id>
  void visit(Id id) const {
    if (id != Id::None) visitor_(id);
  }
  void visit(DeclarationId id) const { std::visit(*this, file_[id].node); }
  template <typename Id>
  void visit(List<Id> list) const {
    for (const Id id : file_[list]) visit(id);
  }
  // The type and tag that `a, b T` share are visited once, after the last name.
  void visit(FieldList list) const {
    const std::span<const Field> fields = file_[list];
    for (size_t i = 0; i < fields.size(); ++i) {
      visit(fields[i].name);
      if (i + 1 == fields.size() || fields[i + 1].type != fields[i].type) {
        are(fields[i].type, fields[i].tag);
      }
    }
  }

  const File& file_;
  ChildVisitor visitor_;
};

}  // namespace

void for_each_child(const File& file, ExpressionId id, ChildVisitor visitor) {
  std::visit(Children(file, visitor), file[id].node);
}

void for_each_child(const File& file, StatementId id, ChildVisitor visitor) {
  std::visit(Children(file, visitor), file[id].node);
}

void for_each_child(const File& file, DeclarationId id, ChildVisitor visitor) {
  std::visit(Children(file, visitor), file[id].node);
}

}  // namespace minigo::syntax
