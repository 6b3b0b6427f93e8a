// Go's tokens.
//
// The lexer reads bytes, and is shown every byte beyond ASCII as a letter: Unicode classes would
// make its automaton slow to load. Names and literals are matched loosely, closing quote or not.
// frontend/syntax/scanner.cpp then judges each one in Go's words, and inserts the semicolons.
lexer grammar GoLexer;

// A keyword is matched as a Name, and frontend/syntax/lexer.cpp then looks it up in Keywords.tokens.
// Rules of their own would double the automaton, which every process has to load.
options { tokenVocab = Keywords; }

// Stands for `func` where it starts a declaration at the REPL, which also takes function literals.
tokens { DeclaringFunc }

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
