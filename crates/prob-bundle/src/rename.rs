//! Gives short names to a library that would be too large otherwise.
//!
//! Types are not known here, so renaming goes by words. Within a stretch of code, a word is replaced
//! by one that the stretch does not have, which keeps apart whatever was apart. The stretch is a
//! function for its variables, and the whole library for its items, fields and methods.
//!
//! A word is *pinned*, and stays, if it may also mean something that is declared outside the stretch.

use crate::scopes::{derives_debug, is_public, member_name, names_of, retain_imports};
use crate::tokens::{captured_names, each_token, is_group, is_punct, is_word, replace_words};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::ext::IdentExt;
use syn::parse::Parse;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Item, Visibility};

/// The members of prob-core that share their name with one of the standard library's. If one is
/// missing here, the test of the whole library fails to compile.
const SHARED: &str = "Error Item Output abs add bytes count default drop empty end finish flush \
    fmt fold from get index is_empty join kind last len load log2 matches max min new next parse peek product push read reserve \
    set split sqrt start starts_with stdin store sum take write";

/// Shortens the parameters and variables of every function.
pub fn shorten_variables(library: &mut Item) {
    Functions { item_names: HashSet::new() }.visit_item_mut(library);
}

/// Shortens everything else in a library that is flat. `own_code` is the rest of the bundle.
pub fn shorten_items(library: &mut Item, own_code: &TokenStream) {
    let mut items = Items::default();
    each_token(own_code.clone(), &mut |level, index| {
        let (word, before) = (level[index].to_string(), level[..index].last());
        if is_punct(before, '.')
            || is_punct(before, ':')
            || is_word(before, &["fn", "const", "type"])
        {
            items.wanted_members.insert(word.clone());
        }
        items.wanted.insert(word);
    });
    items.visit_item_mut(library);
    items.words.pinned.extend(words_of(SHARED));
    each_token(library.to_token_stream(), &mut |level, index| items.pin_shared(level, index));
    items.words.shorten(library, |_, _| true, any_names);
}

/// Whether the word at this index of the tokens between two brackets is one to replace.
type Position = fn(&[TokenTree], usize) -> bool;

/// The words of one stretch of code.
#[derive(Default)]
struct Words {
    declared: BTreeSet<String>,
    pinned: HashSet<String>,
}

impl Words {
    /// The most frequent words get the shortest names.
    fn shorten<T: ToTokens + Parse>(
        mut self,
        stretch: &mut T,
        applies: Position,
        candidates: fn(&str) -> Vec<String>,
    ) {
        let (code, mut counts) = (stretch.to_token_stream(), HashMap::<String, usize>::new());
        each_token(code.clone(), &mut |level, index| match &level[index] {
            TokenTree::Ident(word) => {
                *counts.entry(word.to_string()).or_default() += usize::from(applies(level, index));
            }
            TokenTree::Literal(text) => self.pinned.extend(captured_names(text)),
            TokenTree::Group(attribute) if is_punct(level[..index].last(), '#') => {
                self.pinned.extend(words_of(&attribute.to_string()));
            }
            _ => {}
        });
        let mut names =
            Vec::from_iter(self.declared.iter().filter(|name| !self.pinned.contains(*name)));
        names.sort_by_key(|name| Reverse(counts.get(*name)));
        let mut taken: HashSet<String> = counts.keys().chain(&self.pinned).cloned().collect();
        let mut short_names = HashMap::new();
        for name in names {
            let mut shorter =
                candidates(name).into_iter().take_while(|short| short.len() < name.len());
            let is_free = |short: &String| {
                taken.insert(short.clone()) && syn::parse_str::<Ident>(short).is_ok()
            };
            short_names.extend(shorter.find(is_free).map(|short| (name.clone(), short)));
        }
        let shortened = replace_words(code, &|word, level, index| {
            let short = short_names.get(&word.to_string()).filter(|_| applies(level, index));
            Some(
                short
                    .map_or(word.unraw(), |short| Ident::new(short, word.span()))
                    .into_token_stream(),
            )
        });
        *stretch = parse_quote!(#shortened);
    }
}

/// Ever longer names in lower case. The letters of `name` come first, so that the short name still
/// hints at the long one.
fn lower_names(name: &str) -> Vec<String> {
    let letters = name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
    let firsts = letters.map(|letter| letter.to_ascii_lowercase());
    let pairs = firsts
        .clone()
        .flat_map(|first| ('a'..='z').chain('0'..='9').map(move |c| format!("{first}{c}")));
    firsts.map(String::from).chain(pairs).collect()
}

/// Variables have taken the small letters, so a capital goes to whatever is most frequent.
fn any_names(name: &str) -> Vec<String> {
    let is_capital = name.starts_with(char::is_uppercase);
    let cased = |short: String| match is_capital || short.len() == 1 {
        true => short[..1].to_uppercase() + &short[1..],
        false => short,
    };
    lower_names(name).into_iter().map(cased).collect()
}

fn words_of(text: &str) -> impl Iterator<Item = String> + '_ {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').map(String::from)
}

/// Whether a word here is no member, part of a path, macro or lifetime.
fn may_be_variable(level: &[TokenTree], index: usize) -> bool {
    let back = |steps, sign| is_punct(level[..index].iter().nth_back(steps), sign);
    let ahead = |steps: usize, sign| is_punct(level.get(index + 1 + steps), sign);
    let is_member = (back(0, '.') && !back(1, '.')) || (back(0, ':') && back(1, ':'));
    let is_path = (ahead(0, ':') && ahead(1, ':')) || (ahead(0, '!') && !ahead(1, '='));
    !is_member && !is_path && !back(0, '\'') && !is_word(level[..index].last(), &["fn"])
}

/// Takes each function as a stretch.
struct Functions {
    /// What a bare name may mean in this module, besides a variable.
    item_names: HashSet<String>,
}

impl Functions {
    fn shorten<F: ToTokens + Parse>(&self, function: &mut F, visit: fn(&mut Words, &mut F)) {
        let mut variables = Words { pinned: self.item_names.clone(), ..Words::default() };
        visit(&mut variables, function);
        variables.shorten(function, may_be_variable, lower_names);
    }
}

impl VisitMut for Functions {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        let mut item_names = HashSet::from(["drop".to_owned()]);
        for item in module.content.iter().flat_map(|(_, items)| items) {
            item_names.extend(names_of(item));
            if let Item::Use(import) = item {
                retain_imports(&mut import.tree.clone(), &[], &mut |_, name| {
                    item_names.insert(name.to_owned())
                });
            }
        }
        visit_mut::visit_item_mod_mut(&mut Functions { item_names }, module);
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.shorten(function, Words::visit_item_fn_mut);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        self.shorten(function, Words::visit_impl_item_fn_mut);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut syn::TraitItemFn) {
        self.shorten(function, Words::visit_trait_item_fn_mut);
    }
}

/// In `Die { top }` one word is both a field and a variable. As `Die { r#top: top }` it is two words,
/// and renaming takes the `r#` off again.
fn set_apart(field: &mut syn::Member, colon: &mut Option<syn::token::Colon>) {
    if let syn::Member::Named(name) = field {
        (*name, *colon) =
            (Ident::new_raw(&name.to_string(), name.span()), Some(Default::default()));
    }
}

/// Finds a function's variables.
impl VisitMut for Words {
    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        let name = binding.ident.to_string();
        self.declared.extend((!name.contains(char::is_uppercase)).then_some(name));
        visit_mut::visit_pat_ident_mut(self, binding);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        set_apart(&mut field.member, &mut field.colon_token);
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        set_apart(&mut field.member, &mut field.colon_token);
        visit_mut::visit_field_pat_mut(self, field);
    }

    /// Whatever an inner item declares or imports is no variable of this function.
    fn visit_item_mut(&mut self, item: &mut Item) {
        self.pinned.extend(words_of(&item.to_token_stream().to_string()));
    }

    /// Braces in a macro may hold fields too.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        each_token(call.tokens.clone(), &mut |level, index| {
            if is_group(level.get(index), Delimiter::Brace) {
                self.pinned.extend(words_of(&level[index].to_string()));
            }
        });
    }
}

/// Finds the library's items and their members.
#[derive(Default)]
struct Items {
    words: Words,
    /// Its methods, variants and associated items.
    members: HashSet<String>,
    /// The words of the bundle's own code, and those of them that stand where a member can.
    wanted: HashSet<String>,
    wanted_members: HashSet<String>,
}

impl Items {
    fn declare_member(&mut self, name: String, is_public: bool) {
        if is_public && self.wanted_members.contains(&name) {
            self.words.pinned.insert(name.clone());
        }
        self.words.declared.insert(name.clone());
        self.members.insert(name);
    }

    /// A public field or variant stays if the program names it, or may print it.
    fn pin_if_seen(&mut self, name: &Ident, owner: &[syn::Attribute]) {
        if derives_debug(owner) || self.wanted.contains(&name.to_string()) {
            self.words.pinned.insert(name.to_string());
        }
    }

    /// Pins a word that stands where it may be the standard library's: as a macro, or as a member
    /// that is none of ours.
    fn pin_shared(&mut self, level: &[TokenTree], index: usize) {
        let TokenTree::Ident(word) = &level[index] else { return };
        let (back, next) = (|steps| level[..index].iter().nth_back(steps), level.get(index + 1));
        let is_member = if is_punct(back(0), ':') && is_punct(back(1), ':') {
            !is_word(back(2), &["r#all"])
        } else {
            let is_called = is_group(next, Delimiter::Parenthesis) || is_punct(next, ':');
            is_punct(back(0), '.') && !is_punct(back(1), '.') && is_called
        };
        let is_macro = is_punct(next, '!') && !is_punct(level.get(index + 2), '=');
        let is_fragment = is_punct(back(0), ':') && is_punct(back(2), '$');
        let is_macro = is_macro && !self.members.contains(&format!("{word}!"));
        if is_macro
            || is_fragment
            || is_member && is_word(back(2), &["std"])
            || is_member && !self.members.contains(&word.to_string())
        {
            self.words.pinned.insert(word.to_string());
        }
    }
}

impl VisitMut for Items {
    fn visit_item_mut(&mut self, item: &mut Item) {
        self.words.declared.extend(
            names_of(item)
                .into_iter()
                .filter(|name| !name.starts_with("r#") && name != "prob_core"),
        );
        match item {
            Item::Enum(choice) => {
                for variant in &choice.variants {
                    self.declare_member(variant.ident.to_string(), false);
                    if is_public(&choice.vis) {
                        self.pin_if_seen(&variant.ident, &choice.attrs);
                    }
                    for name in variant.fields.iter().filter_map(|field| field.ident.as_ref()) {
                        self.words.declared.insert(name.to_string());
                        self.pin_if_seen(name, &choice.attrs);
                    }
                }
            }
            Item::Struct(record) => {
                for field in &record.fields {
                    let Some(name) = &field.ident else { continue };
                    self.words.declared.insert(name.to_string());
                    if is_public(&field.vis) {
                        self.pin_if_seen(name, &record.attrs);
                    }
                }
            }
            Item::Trait(definition) => {
                for name in definition.items.iter().filter_map(member_name) {
                    self.declare_member(name, is_public(&definition.vis));
                }
            }
            Item::Impl(block) if block.trait_.is_none() => {
                for member in &block.items {
                    let (name, visibility) = match member {
                        syn::ImplItem::Fn(function) => (&function.sig.ident, &function.vis),
                        syn::ImplItem::Const(constant) => (&constant.ident, &constant.vis),
                        _ => continue,
                    };
                    self.declare_member(name.to_string(), is_public(visibility));
                }
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                _ = self.members.insert(format!("{name}!"))
            }
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_use_rename_mut(&mut self, import: &mut syn::UseRename) {
        let word = import.rename.to_string();
        self.words.declared.extend((!word.starts_with("r#")).then_some(word));
    }
}

/// Writes this for `pub(crate)` and `pub(super)`, which within one file only take room.
pub struct Unrestricted(pub Visibility);

impl VisitMut for Unrestricted {
    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        if let Visibility::Restricted(_) = visibility {
            *visibility = self.0.clone();
        }
    }

    /// Older compilers refuse a private type in a public signature.
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Enum(syn::ItemEnum { vis, .. })
            | Item::Struct(syn::ItemStruct { vis, .. })
            | Item::Trait(syn::ItemTrait { vis, .. }) => *vis = parse_quote!(pub),
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(step: impl Fn(&mut Item), items: &str) -> String {
        let (mut library, mut text) =
            (syn::parse_str(&format!("mod m {{ {items} }}")).unwrap(), String::new());
        step(&mut library);
        crate::compact::write_compact(library.to_token_stream(), &mut text);
        text.replace('\n', "")
    }

    #[test]
    fn a_variable_is_shortened_unless_its_word_means_more() {
        let items = "fn half() {} fn f(len: u8, width: u8, top: u8, half: u8) {
            let sum = len.len() + half; print!(\"{width}\"); Die { top, n: sum } }";
        assert_eq!(
            after(shorten_variables, items),
            "mod m{fn half(){}fn f(l:u8,width:u8,t:u8,half:u8){\
             let s=l.len()+half;print!(\"{width}\");Die{top:t,n:s}}}"
        );
    }

    #[test]
    fn an_item_is_shortened_unless_something_else_may_own_it() {
        let items = "struct Die { faces: u8, len: u8 }
            impl Die { fn top(&self) -> u8 { self.faces.len() } pub fn mine(&self) {} }";
        assert_eq!(
            after(|library| shorten_items(library, &quote::quote!(die.mine(); top)), items),
            "mod m{struct D{F:u8,len:u8}impl D{fn T(&self)->u8{self.F.len()}pub fn mine(&self){}}}"
        );
    }
}
