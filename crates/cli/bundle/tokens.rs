//! Which names a piece of code mentions, and how.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

pub enum Mention {
    /// `name`
    Bare,
    /// `.name`
    Member,
    /// `::name`
    Qualified,
}

pub fn each_mention(tokens: TokenStream, visit: &mut impl FnMut(String, Mention)) {
    let mut before = [' '; 2];
    for token in tokens {
        let mut symbol = ' ';
        match token {
            TokenTree::Punct(punct) => symbol = punct.as_char(),
            TokenTree::Group(group) => each_mention(group.stream(), visit),
            TokenTree::Ident(name) => match before {
                [':', ':'] => visit(name.to_string(), Mention::Qualified),
                [first, '.'] if first != '.' => visit(name.to_string(), Mention::Member),
                _ => visit(name.to_string(), Mention::Bare),
            },
            // A format string can name a constant.
            TokenTree::Literal(literal) => {
                for capture in literal.to_string().split('{').skip(1) {
                    visit(
                        capture.split(['}', ':']).next().unwrap_or_default().to_owned(),
                        Mention::Bare,
                    );
                }
            }
        }
        before = [before[1], symbol];
    }
}

/// The names that come right after `root::`, or that start an entry of `root::{…}`.
pub fn names_after(tokens: &TokenStream, root: &str) -> BTreeSet<String> {
    let tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let mut names = BTreeSet::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => names.extend(names_after(&group.stream(), root)),
            (TokenTree::Ident(name), [TokenTree::Punct(colon), _, next, ..])
                if name == root && colon.as_char() == ':' =>
            {
                let list: Vec<TokenTree> = match next {
                    TokenTree::Group(list) => list.stream().into_iter().collect(),
                    single => vec![single.clone()],
                };
                let entries =
                    list.split(|token| matches!(token, TokenTree::Punct(p) if p.as_char() == ','));
                names.extend(entries.filter_map(|entry| entry.first()).map(ToString::to_string));
            }
            _ => {}
        }
    }
    names
}

/// How deep the brackets go.
pub fn nesting(tokens: &TokenStream) -> usize {
    let depth =
        |token| if let TokenTree::Group(group) = token { 1 + nesting(&group.stream()) } else { 0 };
    tokens.clone().into_iter().map(depth).max().unwrap_or(0)
}
