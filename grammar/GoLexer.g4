// Go's tokens.
//
// The lexer reads bytes, and is shown every byte beyond ASCII as a letter: Unicode classes would
// make its automaton slow to load. Names and literals are matched loosely, closing quote or not.
// frontend/syntax/scanner.cpp then judges each one in Go's words, and inserts the semicolons.
lexer grammar GoLexer;

// Stands for `func` where it starts a declaration at the REPL, which also takes function literals.
tokens { DeclaringFunc }

Break       : 'break' ;
Case        : 'case' ;
Chan        : 'chan' ;
Const       : 'const' ;
Continue    : 'continue' ;
Default     : 'default' ;
Defer       : 'defer' ;
Else        : 'else' ;
Fallthrough : 'fallthrough' ;
For         : 'for' ;
Func        : 'func' ;
Go          : 'go' ;
Goto        : 'goto' ;
If          : 'if' ;
Import      : 'import' ;
Interface   : 'interface' ;
Map         : 'map' ;
Package     : 'package' ;
Range       : 'range' ;
Return      : 'return' ;
Select      : 'select' ;
Struct      : 'struct' ;
Switch      : 'switch' ;
Type        : 'type' ;
Var         : 'var' ;

Name : [a-zA-Z_] [a-zA-Z_0-9]* ;

Number
  : '0' [xX] HexDigit* ('.' HexDigit*)? ([pP] Exponent)? 'i'?
  | (('0' [bBoO] | [0-9]) Digit* ('.' Digit*)? | '.' [0-9] Digit*) ([eEpP] Exponent)? 'i'?
  ;
fragment Digit    : [0-9_] ;
fragment HexDigit : [0-9a-fA-F_] ;
fragment Exponent : [+\-]? Digit* ;

Rune : '\'' (~['\\\n] | '\\' ~'\n')* ['\\]? ;
String
  : '"' (~["\\\n] | '\\' ~'\n')* ["\\]?
  | '`' ~'`'* '`'?
  ;

LeftParenthesis  : '(' ;
RightParenthesis : ')' ;
LeftBracket      : '[' ;
RightBracket     : ']' ;
LeftBrace        : '{' ;
RightBrace       : '}' ;
Comma            : ',' ;
Semicolon        : ';' ;
Colon            : ':' ;
Dot              : '.' ;
Ellipsis         : '...' ;

Assign         : '=' ;
Define         : ':=' ;
CompoundAssign : ([+\-*/%&|^] | '&^' | '<<' | '>>') '=' ;
Increment      : '++' ;
Decrement      : '--' ;

// An operator has a token of its own only where the parser must tell it from the others.
Arrow          : '<-' ;
Star           : '*' ;
Bar            : '|' ;
Tilde          : '~' ;
Not            : '!' ;
UnaryOrBinary  : [+\-&^] ;
BinaryOnly     : [/%<>] | [=!<>] '=' | '&&' | '||' | '&^' | '<<' | '>>' ;

Comment             : '//' ~'\n'* | CommentStart '*'+ '/' ;
UnterminatedComment : CommentStart '*'* ;
fragment CommentStart : '/*' (~'*' | '*'+ ~[*/])* ;

Newline : '\n' [ \t\r\n]* ;
Space   : [ \t\r]+ -> skip ;
Invalid : . ;
