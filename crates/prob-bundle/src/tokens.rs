//! Questions about code that its tokens answer, inside macros as well as outside.

use proc_macro2::{Delimiter, Group, Ident, Literal, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;

const PRIMITIVES: [&str; 14] = [
    "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
    "usize",
];

pub enum Mention {
    /// `a::b::c`, or a bare name.
    Path(Vec<String>),
    /// `.name(…)`.
    Method { name: String, has_arguments: bool },
    /// `::name` after something that is no plain path, such as `Owner::<T>`.
    Associated { owner: Option<String>, name: String },
    /// `fn name`.
    Definition(String),
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn is_word(token: Option<&TokenTree>, words: &[&str]) -> bool {
    matches!(token, Some(TokenTree::Ident(name)) if words.iter().any(|word| name == word))
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens.first(), Some(TokenTree::Punct(p)) if p.as_char() == ':' && p.spacing() == Spacing::Joint)
        && is_punct(tokens.get(1), ':')
}

fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    tokens.len() >= 2 && starts_with_colons(&tokens[tokens.len() - 2..])
}

/// Calls `visit` with each token at any depth, as its *level* and its index there. A level is the
/// tokens between one pair of brackets, or outside them all.
pub fn each_token(code: TokenStream, visit: &mut impl FnMut(&[TokenTree], usize)) {
    let level = Vec::from_iter(code);
    (0..level.len()).for_each(|index| visit(&level, index));
    for token in level {
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), visit);
        }
    }
}

/// The code with each word that `change` has a replacement for replaced.
pub fn replace_words(
    code: TokenStream,
    change: &impl Fn(&Ident, &[TokenTree], usize) -> Option<TokenStream>,
) -> TokenStream {
    let (level, mut result) = (Vec::from_iter(code), Vec::new());
    for (index, token) in level.iter().enumerate() {
        match token {
            TokenTree::Group(group) => {
                let inner = replace_words(group.stream(), change);
                result.push(Group::new(group.delimiter(), inner).into());
            }
            TokenTree::Ident(word) => match change(word, &level, index) {
                Some(replacement) => result.extend(replacement),
                None => result.push(token.clone()),
            },
            _ => result.push(token.clone()),
        }
    }
    result.into_iter().collect()
}

pub fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
}

pub fn mentions(tokens: TokenStream) -> Vec<Mention> {
    let mut found = Vec::new();
    collect(tokens, &[], &mut found);
    found
}

/// `prefix` is the path in front of an import list.
fn collect(tokens: TokenStream, prefix: &[String], found: &mut Vec<Mention>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut path = prefix.to_vec();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let back = |steps| before.get(index.checked_sub(steps)?);
        // In `use ::prob_core`, the word before the colons is no part of the path.
        let is_rooted = matches!(token, TokenTree::Ident(name) if name.to_string().starts_with("prob_"))
            && !is_word(back(3), &["crate", "super", "self"]);
        let is_qualified = ends_with_colons(before) && !is_rooted;
        if !is_qualified && !is_punct(Some(token), ':') {
            path = prefix.to_vec();
        }
        match token {
            // A macro's variable may stand for anything, and so starts no path.
            TokenTree::Ident(name) if is_punct(back(1), '$') && name != "crate" => {}
            TokenTree::Ident(name) => {
                let name = name.to_string();
                if is_parsing(&name, before, after) {
                    found.push(Mention::Path(vec!["FromStr".to_owned()]));
                }
                if is_punct(back(1), '.') && !is_punct(back(2), '.') {
                    let method =
                        |&has_arguments| Mention::Method { name: name.clone(), has_arguments };
                    found.extend(argument_kinds(after).iter().map(method));
                } else if is_word(back(1), &["fn"]) {
                    found.push(Mention::Definition(name));
                } else if is_qualified && path.is_empty() {
                    found.push(Mention::Associated { owner: owner(&before[..index - 2]), name });
                } else {
                    path.push(name);
                    found.push(Mention::Path(path.clone()));
                }
            }
            TokenTree::Group(group) => collect(group.stream(), &path, found),
            TokenTree::Literal(text) => {
                found
                    .extend(captured_names(text).into_iter().map(|name| Mention::Path(vec![name])));
            }
            TokenTree::Punct(_) => {}
        }
    }
}

/// The variables and constants that a format string may name, as in `{value:0width$}`.
pub fn captured_names(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    let captures = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let words =
        captures.flat_map(|capture| capture.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches('0').to_owned()).collect()
}

/// Whether the word calls `FromStr` for a type that may be one of ours.
fn is_parsing(name: &str, before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_of_str = is_punct(before.last(), '.') || is_word(before.iter().nth_back(2), &["str"]);
    let is_to_primitive = starts_with_colons(after) && is_word(after.get(3), &PRIMITIVES);
    name == "from_str" || (name == "parse" && is_of_str && !is_to_primitive)
}

/// For what follows `.name`: whether the call has arguments, both if that is unknown, and neither
/// for a field.
fn argument_kinds(after: &[TokenTree]) -> &'static [bool] {
    let mut rest = after;
    if starts_with_colons(after) {
        let Some(length) = angle_length(after[2..].iter(), '<') else { return &[false, true] };
        rest = &after[2 + length..];
    }
    match rest.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
            match group.stream().into_iter().next() {
                None => &[false],
                first if is_punct(first.as_ref(), '$') => &[false, true],
                _ => &[true],
            }
        }
        next if is_punct(next, '$') => &[false, true],
        _ => &[],
    }
}

/// The number of tokens from an angle bracket to its partner. Gives up at an arrow.
fn angle_length<'a>(tokens: impl Iterator<Item = &'a TokenTree>, opening: char) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in tokens.enumerate() {
        if is_punct(Some(token), opening) {
            depth += 1;
        } else if depth == 0 || is_punct(Some(token), '-') {
            return None;
        } else if is_punct(Some(token), '<') || is_punct(Some(token), '>') {
            depth -= 1;
        }
        if depth == 0 {
            return Some(index + 1);
        }
    }
    None
}

/// The type in code that ends with `Owner::<…>`.
fn owner(before: &[TokenTree]) -> Option<String> {
    let rest = &before[..before.len() - angle_length(before.iter().rev(), '>')?];
    match rest.iter().nth_back(2)? {
        TokenTree::Ident(name)
            if ends_with_colons(rest) && !is_punct(rest.iter().nth_back(3), '$') =>
        {
            Some(name.to_string())
        }
        _ => None,
    }
}

/// The names that come right after `root` in a path.
pub fn names_after(tokens: &TokenStream, root: &str) -> BTreeSet<String> {
    let second = |mention| match mention {
        Mention::Path(path) if path[0] == root => path.into_iter().nth(1),
        _ => None,
    };
    mentions(tokens.clone()).into_iter().filter_map(second).collect()
}

/// The words that come right after one of the `keywords`.
pub fn words_after(tokens: TokenStream, keywords: &[&str]) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    each_token(tokens, &mut |level, index| {
        words.extend(is_word(level[..index].last(), keywords).then(|| level[index].to_string()));
    });
    words
}

/// How deep the brackets go.
pub fn nesting(tokens: &TokenStream) -> usize {
    let depth =
        |token| if let TokenTree::Group(group) = token { 1 + nesting(&group.stream()) } else { 0 };
    tokens.clone().into_iter().map(depth).max().unwrap_or(0)
}
