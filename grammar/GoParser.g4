// Go's syntax, decided one token at a time.
//
// Every choice is settled by the next token: the first alternative that can start with it wins,
// and the last is taken if none can. frontend/syntax/recognizer.cpp holds ANTLR to that, so parsing
// takes linear time, has no prediction cache to warm, and stops at the token where Go's compiler
// stops. So every rule is left-factored, and where one token is not enough to tell two constructs
// apart, the rule accepts both and more. The AST builder sorts them out and rejects the rest.
parser grammar GoParser;

options { tokenVocab = GoLexer; }

sourceFile : packageClause ';' ((importDeclaration | functionDeclaration | declaration) ';')* EOF ;

// What is typed at the REPL, where a whole file may be pasted.
replInput : (packageClause ';')? ((importDeclaration | statement | functionDeclaration)? ';')* EOF ;

// Declarations.

packageClause : 'package' Name ;

importDeclaration : 'import' ('(' (importSpec (';' importSpec?)*)? ')' | importSpec) ;

importSpec : (Name | '.')? String ;

declaration
  : 'const' ('(' (constSpec (';' constSpec?)*)? ')' | constSpec)
  | 'var' ('(' (varSpec (';' varSpec?)*)? ')' | varSpec)
  | 'type' ('(' (typeSpec (';' typeSpec?)*)? ')' | typeSpec)
  ;

constSpec : names type? ('=' expressions)? ;

varSpec : names ('=' expressions | type ('=' expressions)?) ;

names : Name (',' Name)* ;

typeSpec : Name typeSpecBrackets? '='? type ;

// Type parameters, or the start of an array or slice type.
typeSpecBrackets : '[' (lengthOrTypeParameter (',' typeParameter?)* | '...' | expression)? ']' ;

// `P *C` and `P (C)` read as expressions here, as the specification says they do.
lengthOrTypeParameter
  : Name ( arrayType ('|' term)*
         | (selector | index | arguments | literalValue)*
           (('*' | '|' | UnaryOrBinary | BinaryOnly) unary)* constraint?
         )
  ;

functionDeclaration : ('func' | DeclaringFunc) parameters? Name typeParameters? signature block? ;

typeParameters : '[' (typeParameter (',' typeParameter?)*)? ']' ;

typeParameter : Name constraint? ;

// Types.

type
  : typeName
  | '*' type
  | '(' type ')'
  | '<-' 'chan' type
  | 'func' signature
  | arrayType
  | mapType
  | channelType
  | structType
  | interfaceType
  ;

typeName : Name ('.' Name)? typeArguments? ;

typeArguments : '[' type (',' type?)* ']' ;

arrayType : '[' ('...' | expression)? ']' type ;

mapType : 'map' '[' type ']' type ;

channelType : 'chan' '<-'? type ;

structType : 'struct' '{' (field (';' field?)*)? '}' ;

field
  : ( Name ('.' Name typeArguments? | (',' Name)+ type | brackets type? | type)?
    | '*' typeName
    ) String?
  ;

// After a name: the start of its array or slice type if a type follows, else its type arguments.
brackets : '[' ('...' | expression (',' expression?)*)? ']' ;

interfaceType : 'interface' '{' (interfaceElement (';' interfaceElement?)*)? '}' ;

interfaceElement
  : Name (signature | ('.' Name)? typeArguments? ('|' term)*)
  | constraint
  ;

constraint : term ('|' term)* ;

term : '~'? type ;

signature : parameters (parameters | type)? ;

parameters : '(' (parameter (',' parameter?)*)? ')' ;

parameter
  : Name ('.' Name typeArguments? | brackets type? | '...'? type)?
  | '...'? type
  ;

// Statements.

block : '{' statements '}' ;

statements : statement? (';' statement?)* ;

statement
  : simpleStatement (':' statement?)?
  | declaration
  | block
  | ifStatement
  | forStatement
  | switchStatement
  | selectStatement
  | 'return' expressions?
  | ('go' | 'defer') expression
  | ('break' | 'continue') Name?
  | 'goto' Name
  | 'fallthrough'
  ;

simpleStatement
  : expressions (('=' | ':=' | CompoundAssign) expressions | '<-' expression | '++' | '--')?
  ;

ifStatement : 'if' header block ('else' (ifStatement | block))? ;

forStatement : 'for' headerStatement? (';' headerStatement? ';' headerStatement?)? block ;

switchStatement : 'switch' header '{' caseClause* '}' ;

caseClause : ('case' expressions | 'default') ':' statements ;

selectStatement : 'select' '{' commClause* '}' ;

commClause : ('case' simpleStatement | 'default') ':' statements ;

// In `if x == T {`, the brace opens the block. So headers have their own copies of the expression
// rules, in which no composite literal can follow a name.

header : headerStatement? (';' headerStatement?)? ;

headerStatement
  : 'range' headerExpression
  | headerExpressions
    ( ('=' | ':=' | CompoundAssign) ('range' headerExpression | headerExpressions)
    | '<-' headerExpression
    | '++'
    | '--'
    )?
  ;

headerExpressions : headerExpression (',' headerExpression)* ;

headerExpression : headerUnary (('*' | '|' | UnaryOrBinary | BinaryOnly) headerUnary)* ;

headerUnary : ('*' | '<-' | '!' | '~' | UnaryOrBinary)* operand (selector | index | arguments)* ;

// Expressions. They are flat: the AST builder applies precedence.

expressions : expression (',' expression)* ;

expression : unary (('*' | '|' | UnaryOrBinary | BinaryOnly) unary)* ;

unary
  : ('*' | '<-' | '!' | '~' | UnaryOrBinary)* operand (selector | index | arguments | literalValue)*
  ;

// Types are operands too. Only the checker can say where one is out of place.
operand
  : Name
  | Number
  | Rune
  | String
  | '(' expression ')'
  | 'func' signature block?
  | (arrayType | mapType | structType) literalValue?
  | channelType
  | interfaceType
  ;

selector : '.' (Name | '(' ('type' | type) ')') ;

index : '[' expression? ((',' expression?)+ | ':' expression? (':' expression?)?)? ']' ;

arguments : '(' (expression '...'? (',' (expression '...'?)?)*)? ')' ;

literalValue : '{' (element (',' element?)*)? '}' ;

element : (literalValue | expression) (':' (literalValue | expression))? ;
