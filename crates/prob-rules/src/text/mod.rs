//! From the text of a rules file to its syntax tree, by recursive descent on this grammar.
//!
//! ```text
//! program    = { function | statement | "param" NAME "=" expression } report { report }
//! function   = "fn" NAME "(" [ NAME { "," NAME } [ "," ] ] ")" block
//! report     = "report" [ LABEL ":" ] ( "mean" "(" expression ")" | expression )
//! block      = "{" { statement } "}"
//! statement  = NAME { index } ( "=" | "+=" | "-=" | "*=" ) expression
//!            | call
//!            | "if" expression block { "else" "if" expression block } [ "else" block ]
//!            | "while" expression block | "loop" block | "repeat" expression block
//!            | "for" NAME "in" expression block
//!            | "break" | "continue" | "stop" | "return" [ expression ]
//!            | "observe" expression | "require" expression
//!            | "read" field { "," field }
//! field      = NAME [ index ] "in" sum "to" sum
//!
//! expression = both { "or" both }
//! both       = negation { "and" negation }
//! negation   = "not" negation | range { ( "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" ) range }
//! range      = sum [ "to" sum ]
//! sum        = product { ( "+" | "-" ) product }
//! product    = signed { ( "*" | "/" | "//" | "%" ) signed }
//! signed     = "-" signed | primary { index }
//! index      = "[" expression "]"
//! primary    = NUMBER | DICE | LABEL | NAME | "true" | "false" | call | "(" expression ")"
//!            | "[" items "]" | "[" expression "for" NAME "in" expression [ "if" expression ] "]"
//! call       = NAME "(" items ")"
//! items      = [ expression { "," expression } [ "," ] ]
//! ```
//!
//! A statement or a report ends at a line's end, a `;` or a `}`. Inside `( )` and `[ ]` a line's end is
//! only space. A NUMBER is like `7`, `.5`, `1e18` or `0.6%`, DICE like `d6` or `3d6`, a LABEL is in
//! double quotes on one line, and a NAME is a Unicode identifier that is neither a keyword nor DICE.

mod expressions;
pub mod habits;
mod lexer;
mod parser;
mod reads;
mod source;
pub mod syntax;

pub use parser::{parse_expression, parse_program};
pub use source::{Checked, Fault, Source, Span};
