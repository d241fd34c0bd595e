//! Which item a path means.

use crate::tokens::words_after;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::{Item, UseTree};

const LONGEST_TRAIL: usize = 100;

/// An item's path from the crate root.
pub type Place = Vec<String>;

#[derive(Default)]
pub struct Scopes {
    pub modules: HashSet<Place>,
    pub items: HashSet<Place>,
    /// The path that each imported name stands for.
    pub imports: HashMap<Place, Vec<String>>,
    /// The paths that each module imports with `*`.
    globs: HashMap<Place, Vec<Vec<String>>>,
    /// Other names for types, which can be in use though the name is not.
    pub aliases: HashSet<Place>,
    /// The members of each trait.
    pub traits: HashMap<Place, Vec<syn::TraitItem>>,
    /// The rules of each macro. Those of one name are taken together.
    pub macros: HashMap<String, TokenStream>,
}

pub fn within(module: &[String], name: &impl ToString) -> Place {
    [module, &[name.to_string()]].concat()
}

/// The items of a module, and of all those inside it.
pub fn all_items(items: &[Item]) -> Vec<&Item> {
    let inner = items.iter().flat_map(|item| match item {
        Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => all_items(inner),
        _ => Vec::new(),
    });
    items.iter().chain(inner).collect()
}

pub fn is_public(visibility: &syn::Visibility) -> bool {
    matches!(visibility, syn::Visibility::Public(_))
}

pub fn derives_debug(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.to_token_stream().to_string().contains("Debug"))
}

pub fn member_name(member: &syn::TraitItem) -> Option<String> {
    match member {
        syn::TraitItem::Fn(function) => Some(function.sig.ident.to_string()),
        syn::TraitItem::Const(constant) => Some(constant.ident.to_string()),
        syn::TraitItem::Type(alias) => Some(alias.ident.to_string()),
        _ => None,
    }
}

/// The names that an item gives, other than by import.
pub fn names_of(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        Item::Macro(call) if call.mac.path.is_ident("thread_local") => {
            return words_after(call.mac.tokens.clone(), &["static"]).into_iter().collect();
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}

/// Keeps the entries of an import that `keep` accepts, given their path and the name that they
/// bring in, which is `*` for a glob. Returns whether any is left.
pub fn retain_imports(
    tree: &mut UseTree,
    prefix: &[String],
    keep: &mut impl FnMut(&[String], &str) -> bool,
) -> bool {
    let (original, alias) = match tree {
        UseTree::Path(step) => {
            return retain_imports(&mut step.tree, &within(prefix, &step.ident), keep)
        }
        UseTree::Group(group) => {
            let entries = std::mem::take(&mut group.items).into_iter();
            group.items = entries
                .filter_map(|mut entry| retain_imports(&mut entry, prefix, keep).then_some(entry))
                .collect();
            return !group.items.is_empty();
        }
        UseTree::Glob(_) => return keep(prefix, "*"),
        UseTree::Name(name) => (&name.ident, None),
        UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
    };
    let path = if original == "self" { prefix.to_vec() } else { within(prefix, original) };
    keep(&path, &alias.or(path.last().cloned()).unwrap_or_default())
}

impl Scopes {
    pub fn add(&mut self, module: &[String], items: &[Item]) {
        self.modules.insert(module.to_vec());
        for item in items {
            self.items.extend(names_of(item).iter().map(|name| within(module, name)));
            match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
                    self.add(&within(module, ident), inner)
                }
                Item::Trait(definition) => {
                    self.traits.insert(within(module, &definition.ident), definition.items.clone());
                }
                Item::Type(alias) => drop(self.aliases.insert(within(module, &alias.ident))),
                Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                    self.macros.entry(name.to_string()).or_default().extend(mac.tokens.clone());
                }
                Item::Use(import) => {
                    retain_imports(&mut import.tree.clone(), &[], &mut |path, name| {
                        match name {
                            "*" => {
                                self.globs.entry(module.to_vec()).or_default().push(path.to_vec())
                            }
                            _ => drop(self.imports.insert(within(module, &name), path.to_vec())),
                        }
                        true
                    });
                }
                _ => {}
            }
        }
    }

    /// The item that `path` means in `module`, if it is one of the bundle's. Each item and import
    /// on the way is added to `trail`.
    pub fn resolve(
        &self,
        module: &[String],
        path: &[String],
        trail: &mut Vec<Place>,
    ) -> Option<Place> {
        let (last, steps) = path.split_last()?;
        let mut scope = module.to_vec();
        for name in steps {
            // On the way, a module wins over a function that is imported under its name.
            let child = within(&scope, name);
            if self.modules.contains(&child) {
                scope = child;
            } else {
                scope = self.look_up(&scope, name, trail)?;
            }
        }
        self.look_up(&scope, last, trail)
    }

    fn look_up(&self, scope: &[String], name: &str, trail: &mut Vec<Place>) -> Option<Place> {
        let place = within(scope, &name);
        match name {
            "crate" => return Some(Vec::new()),
            "self" => return Some(scope.to_vec()),
            "super" => return Some(scope.split_last()?.1.to_vec()),
            // Imports can lead in a circle.
            _ if trail.len() > LONGEST_TRAIL => return None,
            _ => trail.push(place.clone()),
        }
        // A function may be imported under the name of its module, so both count.
        let imported = self.imports.get(&place).and_then(|path| self.resolve(scope, path, trail));
        self.items.get(&place).cloned().or(imported).or_else(|| {
            let mut sources = self.globs.get(scope)?.iter();
            sources.find_map(|path| self.resolve(scope, &within(path, &name), trail))
        })
    }
}
