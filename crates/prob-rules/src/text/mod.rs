//! From the text of a rules file to its syntax tree, by recursive descent on this grammar.
//!
//! ```text
//! program    = { function | statement | "param" NAME "=" expression } report { report }
//! function   = "fn" NAME "(" [ NAME { "," NAME } [ "," ] ] ")" block
//! report     = "report" [ LABEL ":" ] ( "mean" "(" expression ")" | expression )
//! block      = "{" { statement } "}"
//! statement  = place ASSIGN expression | targets "=" values
//!            | call
//!            | "if" expression block { ( "elif" | "else" "if" ) expression block } [ "else" block ]
//!            | "while" expression block | "loop" block | "repeat" expression block
//!            | "for" targets "in" expression block
//!            | "break" | "continue" | "stop" | "return" [ values ]
//!            | "observe" expression | "require" expression
//!            | "read" field { "," field }
//!            | "cases" [ NAME "in" bits "to" bits | "until" LABEL ]
//! field      = NAME [ index ] "in" ( bits "to" bits | call )
//!
//! place      = NAME { index }
//! targets    = target { "," target }
//! target     = place | "(" targets ")" | "[" [ targets [ "," ] ] "]"
//! values     = expression { "," expression }
//!
//! expression = { either "if" either "else" } either
//! either     = both { "or" both }
//! both       = negation { "and" negation }
//! negation   = "not" negation | range { RELATION range }
//! range      = bits [ "to" bits ]
//! bits       = mask { "|" mask }
//! mask       = shift { "&" shift }
//! shift      = sum { ( "<<" | ">>" ) sum }
//! sum        = product { ( "+" | "-" ) product }
//! product    = signed { ( "*" | "/" | "//" | "%" ) signed }
//! signed     = ( "-" | "+" ) signed | primary { index } [ "**" signed ]
//! index      = "[" expression "]"
//! primary    = NUMBER | DICE | LABEL | NAME | "true" | "false" | call
//!            | "(" ( expression | each ) ")" | "[" ( items | each ) "]"
//! call       = NAME "(" ( items | each [ "," items ] ) ")"
//! items      = [ expression { "," expression } [ "," ] ]
//! each       = expression "for" targets "in" either { "for" targets "in" either | "if" either }
//! ```
//!
//! A statement or a report ends at a line's end, a `;` or a `}`. Inside `( )` and `[ ]` a line's end is
//! only space. A NUMBER is like `7`, `.5`, `1e18` or `0.6%`, DICE like `d6` or `3d6`, a LABEL is in
//! double quotes on one line, and a NAME is a Unicode identifier that is neither a keyword nor DICE.
//! ASSIGN is one of `= += -= *= /= //= %= **= &= |= <<= >>=`, and a RELATION one of `== != < <= > >=`,
//! `in` and `not in`. The targets of a `for` have no index. `elif` is a NAME wherever it can be one.

mod assignments;
mod expressions;
pub mod habits;
mod lexer;
mod parser;
mod reads;
mod source;
pub mod syntax;

pub use lexer::{tokens, Token};
pub use parser::{parse_expression, parse_program};
pub use source::{Checked, Fault, Source, Span};
