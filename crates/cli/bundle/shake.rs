//! Drops the items that nothing reachable names.
//!
//! It goes by names and not by types, so it may keep too much but never too little.

use super::tokens::{each_mention, Mention};
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::collections::HashSet;
use syn::{ImplItem, Item, TraitItem, UseTree};

/// Keeps what `root` needs of `items`.
pub fn shake(items: &mut Vec<Item>, root: &TokenStream) {
    let mut reach = Reach::default();
    reach.list_definitions(items);
    each_mention(root.clone(), &mut |name, _| {
        reach.members.insert(name.clone());
        reach.shared.insert(name);
    });
    loop {
        let known = reach.size();
        let kept = reach.sift(items, "");
        if reach.size() == known {
            *items = kept;
            return;
        }
    }
}

#[derive(Default)]
struct Reach {
    /// The types and traits that the bundle could define.
    defined: HashSet<String>,
    /// Names used through a path or an import, which may mean an item of any module.
    shared: HashSet<String>,
    /// Names used bare, with the module that uses them.
    local: HashSet<(String, String)>,
    /// Names used as a method or an associated item.
    members: HashSet<String>,
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn type_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

impl Reach {
    fn size(&self) -> usize {
        self.shared.len() + self.local.len() + self.members.len()
    }

    fn list_definitions(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                    self.list_definitions(inner)
                }
                Item::Struct(_) | Item::Enum(_) | Item::Trait(_) => {
                    self.defined.extend(name_of(item))
                }
                _ => {}
            }
        }
    }

    fn is_used(&self, module: &str, name: &str) -> bool {
        self.shared.contains(name) || self.local.contains(&(module.to_owned(), name.to_owned()))
    }

    /// The part of a module that is known to be needed, whose own needs become known in turn.
    fn sift(&mut self, items: &[Item], module: &str) -> Vec<Item> {
        let mut kept: Vec<Item> =
            items.iter().filter_map(|item| self.needed_part(item, module)).collect();
        let is_code = |item: &&Item| !matches!(item, Item::Use(_) | Item::Mod(_));
        for item in kept.iter().filter(is_code) {
            each_mention(item.to_token_stream(), &mut |name, mention| {
                match mention {
                    Mention::Bare => self.local.insert((module.to_owned(), name)),
                    Mention::Member => self.members.insert(name),
                    Mention::Qualified => {
                        self.members.insert(name.clone()) | self.shared.insert(name)
                    }
                };
            });
        }
        if !kept.iter().any(|item| is_code(&item)) {
            kept.retain(|item| {
                !matches!(item, Item::Use(syn::ItemUse { vis: syn::Visibility::Inherited, .. }))
            });
        }
        kept
    }

    fn needed_part(&mut self, item: &Item, module: &str) -> Option<Item> {
        let mut item = item.clone();
        let is_needed = match &mut item {
            Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
                *inner = self.sift(inner, &format!("{module}::{ident}"));
                !inner.is_empty() || self.shared.contains(&ident.to_string())
            }
            Item::Use(import) => self.sift_import(&mut import.tree, module, ""),
            Item::Impl(block) => self.sift_impl(block, module),
            Item::Trait(definition) => {
                let is_called = |member: &TraitItem| matches!(member, TraitItem::Fn(f) if self.members.contains(&f.sig.ident.to_string()));
                definition
                    .items
                    .retain(|member| !matches!(member, TraitItem::Fn(_)) || is_called(member));
                // A trait may be needed for its methods without being named.
                let is_needed = definition.items.iter().any(is_called)
                    || self.is_used(module, &definition.ident.to_string());
                if is_needed {
                    self.shared.insert(definition.ident.to_string());
                }
                is_needed
            }
            // The one macro at this level is `thread_local!`, whose names are in capitals.
            Item::Macro(call) => {
                let mut is_needed = false;
                each_mention(call.mac.tokens.clone(), &mut |name, _| {
                    is_needed |= name == name.to_uppercase() && self.is_used(module, &name);
                });
                is_needed || call.ident.is_some()
            }
            other => name_of(other).map_or(true, |name| self.is_used(module, &name)),
        };
        is_needed.then_some(item)
    }

    fn sift_impl(&self, block: &mut syn::ItemImpl, module: &str) -> bool {
        let (owner, implemented) = (&block.self_ty, block.trait_.as_ref().map(|(_, path, _)| path));
        let mut all_used = true;
        each_mention(quote!(#owner #implemented), &mut |name, _| {
            all_used &= !self.defined.contains(&name) || self.is_used(module, &name);
        });
        // The methods of the standard library's traits are called without being named.
        if implemented.map_or(true, |path| self.defined.contains(&type_name(path))) {
            block.items.retain(|member| !matches!(member, ImplItem::Fn(f) if !self.members.contains(&f.sig.ident.to_string())));
        }
        all_used && (implemented.is_some() || !block.items.is_empty())
    }

    /// Returns whether anything is left of the import. `path` is the path so far.
    fn sift_import(&mut self, tree: &mut UseTree, module: &str, path: &str) -> bool {
        let (original, alias) = match tree {
            UseTree::Path(step) => {
                return self.sift_import(&mut step.tree, module, &format!("{path}:{}", step.ident))
            }
            UseTree::Group(group) => {
                let entries = std::mem::take(&mut group.items).into_iter();
                group.items = entries
                    .filter_map(|mut entry| {
                        self.sift_import(&mut entry, module, path).then_some(entry)
                    })
                    .collect();
                return !group.items.is_empty();
            }
            UseTree::Glob(_) if path.starts_with(":std") => return true,
            UseTree::Glob(_) => {
                let bare = self
                    .local
                    .iter()
                    .filter(|(user, _)| user == module)
                    .map(|(_, name)| name.clone());
                self.shared.extend(bare.chain(path.split(':').map(str::to_owned)));
                return true;
            }
            UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
            UseTree::Rename(rename) => (rename.ident.to_string(), rename.rename.to_string()),
        };
        let resolved = |name: String| {
            if name == "self" {
                path.rsplit(':').next().unwrap_or_default().to_owned()
            } else {
                name
            }
        };
        // The standard library's traits, too, are needed without being named.
        path.starts_with(":std")
            || self.is_used(module, &resolved(alias)) && {
                self.shared.insert(resolved(original));
                true
            }
    }
}
