//! Reads a library's modules, without docs, tests or optional features.

use crate::tokens::{is_punct, replace_words};
use crate::{syntax_error, Result, Sources};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, Item, ItemMod, Meta, Token, UseTree};

/// Which of the judges' builds is meant. As a visitor, it strips the code for that one.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Whole,
    /// With `cfg(lean)`, under which prob-core trades its dense kernels for room.
    Lean,
}

/// A whole crate as a module of its name.
pub fn load_library(sources: Sources, name: &str, build: Build) -> Result<Item> {
    let ident = format_ident!("{name}");
    let mut module: ItemMod = parse_quote!(#[allow(unused)] pub mod #ident {});
    module.content = Some((Default::default(), load_items(sources, "", name, build)?));
    Ok(Item::Mod(module))
}

/// One of a problem's modules.
pub fn load_module(sources: Sources, name: &str) -> Result<Item> {
    let (ident, items) =
        (format_ident!("{name}"), load_items(sources, name, "problem", Build::Whole)?);
    Ok(parse_quote!(pub mod #ident { #(#items)* }))
}

/// The text of the module at `path`, which has no extension, and is empty for the crate's root.
pub fn module_file<'a>(sources: Sources<'a>, path: &str) -> Option<&'a str> {
    match path {
        "" => sources("lib.rs"),
        _ => sources(&format!("{path}.rs")).or_else(|| sources(&format!("{path}/mod.rs"))),
    }
}

/// The items of a module of the crate `own_crate`, with its submodules in place.
fn load_items(
    sources: Sources,
    path: &str,
    own_crate: &str,
    mut build: Build,
) -> Result<Vec<Item>> {
    let text =
        module_file(sources, path).ok_or(format!("the module {path:?} cannot be bundled"))?;
    // Tests and docs are half of the text, and would be parsed only to be dropped.
    let text = text
        .split_once("\nmod tests {")
        .map_or(text.into(), |(code, _)| format!("{code}\nmod tests;"));
    let code = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("///"));
    let tokens = syn::parse_str(&String::from_iter(code)).map_err(syntax_error)?;
    let mut parsed: syn::File = syn::parse2(rerooted(tokens, own_crate)).map_err(syntax_error)?;
    build.visit_file_mut(&mut parsed);
    let mut children = Vec::new();
    for item in &mut parsed.items {
        if let Item::Mod(module) = item {
            children.push(module.ident.clone());
            if module.semi.take().is_some() {
                let child = format!("{path}/{}", module.ident);
                let items = load_items(sources, child.trim_start_matches('/'), own_crate, build)?;
                module.content = Some((Default::default(), items));
            }
        }
    }
    // With `self::` spelled out, the bundle also compiles when rustc is given no edition.
    for item in &mut parsed.items {
        if let Item::Use(syn::ItemUse { tree, .. }) = item {
            if matches!(tree, UseTree::Path(path) if children.contains(&path.ident)) {
                *tree = parse_quote!(self::#tree);
            }
        }
    }
    Ok(parsed.items)
}

/// In a bundle each crate is a module at the top, so each path that starts at a crate changes.
fn rerooted(tokens: TokenStream, own_crate: &str) -> TokenStream {
    replace_words(tokens, &|word, level, index| {
        let is_crate = word == "crate" || word == "prob_core" || word == "prob_models";
        (is_crate && is_punct(level.get(index + 1), ':')).then(|| {
            let module = if word == "crate" { format_ident!("{own_crate}") } else { word.clone() };
            quote!(crate::#module)
        })
    })
}

/// Whether a `cfg` condition holds, if it is the same on every judge. A judge has no tests, no
/// features and no build script.
fn holds(condition: &Meta, build: Build) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    let Meta::List(list) = condition else {
        let is_known = ["test", "feature", "avx512", "lean"].contains(&name.as_str());
        return is_known.then_some(name == "lean" && build == Build::Lean);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let parts = Vec::from_iter(parts.iter().map(|part| holds(part, build)));
    // One part that is `decisive` settles the whole.
    let joined = |decisive: bool| match parts.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!parts.contains(&None)).then_some(!decisive),
    };
    match name.as_str() {
        "cfg" | "all" => joined(false),
        "any" => joined(true),
        "not" => joined(true).map(|holds| !holds),
        _ => None,
    }
}

/// Keeps the nodes that a judge compiles. A node's own attributes are the first that `visit` meets.
fn retain_compiled<T, List>(nodes: &mut List, build: Build, visit: fn(&mut FirstAttributes, &mut T))
where
    List: Default + IntoIterator<Item = T> + FromIterator<T>,
{
    let if_compiled = |mut node| {
        let mut first = FirstAttributes { build, is_compiled: None };
        visit(&mut first, &mut node);
        (first.is_compiled != Some(false)).then_some(node)
    };
    *nodes = std::mem::take(nodes).into_iter().filter_map(if_compiled).collect();
}

struct FirstAttributes {
    build: Build,
    is_compiled: Option<bool>,
}

impl VisitMut for FirstAttributes {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let build = self.build;
        let excludes =
            |one: &Attribute| one.path().is_ident("cfg") && holds(&one.meta, build) == Some(false);
        self.is_compiled.get_or_insert_with(|| !attributes.iter().any(excludes));
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}

/// Removes what a judge would not compile, and the attributes that change nothing there.
pub fn strip(file: &mut syn::File) {
    Build::Whole.visit_file_mut(file);
}

/// For each kind of node: its visitor, its list of parts, and a part's visitor.
macro_rules! strip_lists {
    ($($visit:ident($node:ident) $list:ident $visit_part:ident;)*) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            retain_compiled(&mut node.$list, *self, VisitMut::$visit_part);
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Build {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        // Within one crate `inline` changes little, but `inline(always)` carries AVX2.
        attributes.retain(|attribute| match &attribute.meta {
            Meta::Path(path) => !path.is_ident("inline") && !path.is_ident("must_use"),
            Meta::List(list) if list.path.is_ident("cfg") => {
                holds(&attribute.meta, *self) != Some(true)
            }
            Meta::List(list) if list.path.is_ident("inline") => list.tokens.to_string() != "never",
            Meta::List(list) if list.tokens.to_string().starts_with("clippy") => false,
            other => !other.path().is_ident("doc"),
        });
    }

    strip_lists! {
        visit_file_mut(File) items visit_item_mut;
        visit_item_impl_mut(ItemImpl) items visit_impl_item_mut;
        visit_item_trait_mut(ItemTrait) items visit_trait_item_mut;
        visit_item_enum_mut(ItemEnum) variants visit_variant_mut;
        visit_fields_named_mut(FieldsNamed) named visit_field_mut;
        visit_block_mut(Block) stmts visit_stmt_mut;
        visit_expr_match_mut(ExprMatch) arms visit_arm_mut;
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            retain_compiled(items, *self, VisitMut::visit_item_mut);
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_expr_struct_mut(&mut self, value: &mut syn::ExprStruct) {
        retain_compiled(&mut value.fields, *self, VisitMut::visit_field_value_mut);
        if value.rest.is_some() && !value.fields.empty_or_trailing() {
            value.fields.push_punct(Default::default());
        }
        visit_mut::visit_expr_struct_mut(self, value);
    }
}
