//! Moves all of a library's items into one module, where they need no imports, paths or `pub`.
//!
//! Whatever a module can name is a *target*: an item of ours, or one of the standard library's. Each
//! target gets a word of its own, and the public modules are left as shells that export those words.
//!
//! A raw word such as `r#Wide` is another word to `rename`, which takes the `r#` off again. So a name
//! that must stay is written raw, and imported `as` the word that may be shortened.

use crate::scopes::{derives_debug, is_public, names_of, retain_imports, within, Place, Scopes};
use crate::tokens::{is_punct, is_word, starts_with_colons};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use syn::{parse_quote, Item, ItemMod};

/// What a module names without importing it, as far as a shorter name may pay.
const PRELUDE: &str = "vec::Vec option::Option option::Option::Some option::Option::None \
    result::Result iter::Iterator string::String primitive::usize primitive::f64 primitive::u32 \
    primitive::bool";

#[derive(Default)]
struct Flat {
    scopes: Scopes,
    /// The word of each target.
    words: BTreeMap<Place, Ident>,
    items: Vec<Item>,
}

/// `library` is a module at the top of the file. Beside its traits, it goes on exporting only the names
/// that are `wanted`.
pub fn flatten(library: &mut Item, wanted: &HashSet<String>) {
    let mut flat = Flat::default();
    flat.scopes.add(&[], std::slice::from_ref(library));
    // In a fixed order, so that an item which keeps its name in the whole library does in any part.
    for target in BTreeSet::from_iter(flat.scopes.items.difference(&flat.scopes.modules).cloned()) {
        flat.word_of(target);
    }
    let Item::Mod(root) = library else { return };
    let place = [root.ident.to_string()];
    flat.take(&place, root, &[]);
    let exports = flat.exports(&place, root, wanted);
    for (target, word) in flat.words.iter().filter(|(target, _)| target[0] == "std") {
        let steps = target[1..].iter().map(|step| format_ident!("r#{step}"));
        flat.items.push(parse_quote!(use std #(::#steps)* as #word;));
    }
    let items = &flat.items;
    let inner: ItemMod =
        parse_quote!(mod shell { #[allow(warnings)] mod r#all { #(#items)* } #exports });
    root.content = inner.content;
}

fn items_of(module: &ItemMod) -> impl Iterator<Item = &Item> {
    module.content.iter().flat_map(|(_, items)| items)
}

impl Flat {
    fn word_of(&mut self, target: Place) -> Ident {
        let mut name = target[target.len() - 1].clone();
        while !self.words.contains_key(&target) && self.words.values().any(|word| *word == name) {
            name.push('_');
        }
        self.words.entry(target).or_insert_with(|| format_ident!("{name}")).clone()
    }

    /// The target that a whole path means, unless that is a module of ours.
    fn target(&self, module: &[String], path: &[String]) -> Option<Place> {
        if let Some(place) = self.scopes.resolve(module, path, &mut Vec::new()) {
            if !self.scopes.modules.contains(&place) {
                return Some(place);
            }
            // A function may be imported under the name of its module.
            if path.last() != place.last() {
                return None;
            }
            return self
                .target(&place[..place.len().checked_sub(1)?], self.scopes.imports.get(&place)?);
        }
        let [name] = path else { return None };
        let in_prelude = PRELUDE.split(' ').find(|path| path.rsplit("::").next() == Some(name));
        let in_prelude = in_prelude.map(|path| format!("std::{path}"));
        let imported = self.scopes.imports.get(&within(module, name)).cloned();
        imported.or(in_prelude.map(|path| path.split("::").map(String::from).collect()))
    }

    /// `conditions` are those of the modules around, which each item now carries itself.
    fn take(&mut self, place: &[String], module: &ItemMod, conditions: &[syn::Attribute]) {
        let own = module.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let conditions = Vec::from_iter(conditions.iter().chain(own).cloned());
        for item in items_of(module) {
            let mut item = item.clone();
            match &mut item {
                Item::Mod(inner) => {
                    self.take(&within(place, &inner.ident), inner, &conditions);
                    continue;
                }
                Item::Use(import) => {
                    // A trait of the standard library is needed though nothing names it.
                    let has_glob = retain_imports(&mut import.tree, &[], &mut |path, name| {
                        if path[0] == "std" && name != "*" {
                            self.word_of(path.to_vec());
                        }
                        name == "*"
                    });
                    if has_glob {
                        self.items.push(parse_quote!(#(#conditions)* #import));
                    }
                    continue;
                }
                _ => {}
            }
            let code = self.with_words(place, item.to_token_stream());
            let mut flat: Item = parse_quote!(#(#conditions)* #code);
            let word = names_of(&item).first().map(|name| self.word_of(within(place, name)));
            match (&mut flat, word) {
                (Item::Fn(function), Some(word)) => function.sig.ident = word,
                // `Debug` prints the name of a type.
                (
                    Item::Struct(syn::ItemStruct { attrs, vis, ident, .. })
                    | Item::Enum(syn::ItemEnum { attrs, vis, ident, .. }),
                    Some(word),
                ) if is_public(vis) && derives_debug(attrs) => {
                    *ident = format_ident!("r#{}", names_of(&item)[0]);
                    self.items.push(parse_quote!(pub use self::#ident as #word;));
                }
                _ => {}
            }
            self.items.push(flat);
        }
    }

    /// The code, with each path to a target replaced by its word.
    fn with_words(&mut self, module: &[String], code: TokenStream) -> TokenStream {
        let (level, mut result, mut index) = (Vec::from_iter(code), Vec::new(), 0);
        while let Some(token) = level.get(index) {
            let (found, length) = match (token, self.target_at(module, &level, index)) {
                (TokenTree::Group(group), _) => (
                    Group::new(group.delimiter(), self.with_words(module, group.stream())).into(),
                    1,
                ),
                (_, Some((target, length))) => (self.word_of(target).into(), length),
                _ => (token.clone(), 1),
            };
            result.push(found);
            index += length;
        }
        result.into_iter().collect()
    }

    /// The target of a path that starts at this token, and how many tokens lead to it.
    fn target_at(
        &self,
        module: &[String],
        level: &[TokenTree],
        start: usize,
    ) -> Option<(Place, usize)> {
        let back = |steps: usize| level[..start].iter().nth_back(steps);
        let is_member =
            is_punct(back(0), '.') && !is_punct(back(1), '.') || is_word(back(0), &["fn"]);
        let is_inside = start >= 2 && starts_with_colons(&level[start - 2..]);
        if is_member || is_inside || is_punct(back(0), '$') {
            return None;
        }
        let mut path = Vec::new();
        for index in (start..).step_by(3) {
            let TokenTree::Ident(word) = level.get(index)? else { return None };
            path.push(word.to_string());
            let goes_on = starts_with_colons(&level[index + 1..]);
            // In `power::by_log`, a module wins over the function of its name.
            let longer = level.get(index + 3).filter(|_| goes_on).map(|next| within(&path, next));
            let is_module = longer.is_some_and(|path| self.target(module, &path).is_some());
            if let Some(target) = self.target(module, &path).filter(|_| !is_module) {
                return Some((target, index + 1 - start));
            }
            if !goes_on {
                break;
            }
        }
        None
    }

    /// The items of the shell of a public module.
    fn exports(
        &mut self,
        place: &[String],
        module: &ItemMod,
        wanted: &HashSet<String>,
    ) -> TokenStream {
        let (mut names, mut shell) = (Vec::new(), TokenStream::new());
        for item in items_of(module) {
            match item {
                Item::Mod(inner) if is_public(&inner.vis) => {
                    let name = format_ident!("r#{}", inner.ident);
                    let items = self.exports(&within(place, &inner.ident), inner, wanted);
                    if !items.is_empty() || wanted.contains(&inner.ident.to_string()) {
                        shell.extend(quote!(pub mod #name { #items }));
                    }
                }
                Item::Use(import) if is_public(&import.vis) => {
                    retain_imports(&mut import.tree.clone(), &[], &mut |_, name| {
                        names.push(name.to_owned());
                        true
                    });
                }
                _ if is_exported(item) => names.extend(names_of(item)),
                _ => {}
            }
        }
        let root = if place.len() == 1 { quote!(self) } else { quote!(super) };
        for name in names {
            let Some(target) = self.target(place, std::slice::from_ref(&name)) else { continue };
            if wanted.contains(&name) || self.scopes.traits.contains_key(&target) {
                let (word, name) = (self.word_of(target), format_ident!("r#{name}"));
                shell.extend(quote!(pub use #root::r#all::#word as #name;));
            }
        }
        shell
    }
}

fn is_exported(item: &Item) -> bool {
    match item {
        Item::Const(syn::ItemConst { vis, .. })
        | Item::Enum(syn::ItemEnum { vis, .. })
        | Item::Fn(syn::ItemFn { vis, .. })
        | Item::Struct(syn::ItemStruct { vis, .. })
        | Item::Trait(syn::ItemTrait { vis, .. })
        | Item::Type(syn::ItemType { vis, .. }) => is_public(vis),
        _ => false,
    }
}
