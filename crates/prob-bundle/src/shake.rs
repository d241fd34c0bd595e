//! Drops the items that nothing reachable uses.
//!
//! Paths are resolved, but types are not known here, so the rest goes by name. It may keep too
//! much, but never too little.
//!
//! To *follow* code is to note every item, call and word that it names. To *sift* a module is to keep
//! what has been noted, and follow that in turn. Notes are only ever added, so sifting again and again
//! comes to a round that adds none, and that round's items are the bundle.

use crate::calls::{Calls, Form};
use crate::floats::{is_kernels, Floats};
use crate::scopes::{is_public, member_name, names_of, retain_imports, within, Place, Scopes};
use crate::tokens::{each_token, is_group, is_word, mentions, words_after, Mention};
use crate::variants::Choices;
use proc_macro2::{Delimiter, TokenStream};
use quote::{quote, ToTokens};
use std::collections::{BTreeSet, HashSet};
use syn::{ImplItem, Item, TraitItem};

/// The parts of the standard library with no trait whose methods are called without naming it.
const WITHOUT_TRAITS: [&str; 9] =
    ["array", "cell", "collections", "fs", "marker", "mem", "num", "process", "rc"];

const OPERATORS: [&str; 5] = ["Add", "Sub", "Mul", "Div", "Neg"];

/// Keeps what `root`, which is code at the top of the same file, needs of `items`. The last of
/// those is prob-core.
pub fn shake(items: &mut Vec<Item>, root: TokenStream) {
    let callers = &items[..items.len() - 1];
    let mut reach = Reach {
        choices: Choices::among(items),
        aliases: words_after(quote!(#root #(#items)*), &["type", "as"]),
        names_double_double: quote!(#root #(#callers)*).to_string().contains("DoubleDouble"),
        has_root_glob: root.to_string().replace(' ', "").contains("::*"),
        ..Reach::default()
    };
    reach.scopes.add(&[], items);
    reach.floats.learn(items);
    reach.has_floats = reach.floats.may_arise_in(root.clone());
    reach.follow(&[], root, Source::Opaque);
    loop {
        let known = reach.size();
        let kept = reach.sift(&[], items);
        if reach.size() == known {
            reach.words.extend(reach.choices.last_resorts(&reach.words));
        }
        if reach.size() == known {
            *items = kept;
            return;
        }
    }
}

/// What kind of code is being followed.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// An item that we have sifted, with the name that `Self` stands for in it.
    Sifted(Option<&'a str>),
    /// The root or a macro, which stays whole.
    Opaque,
}

#[derive(Default)]
struct Reach {
    scopes: Scopes,
    choices: Choices,
    floats: Floats,
    /// Whether `f64` is used as a `Number`.
    has_floats: bool,
    /// Names that may stand for a type of another name.
    aliases: BTreeSet<String>,
    /// Whether the root may call a trait's methods and never name the trait.
    has_root_glob: bool,
    /// prob-core computes in `DoubleDouble`, but only a caller who names it can read or print one.
    names_double_double: bool,
    /// Items and imports.
    used: HashSet<Place>,
    calls: Calls,
    /// Every name in the kept code. Variants, macros, and associated types and constants go by it.
    words: HashSet<String>,
    /// Each macro with the modules that call it, where its text is looked up.
    expanded: HashSet<Place>,
    /// Each item that has been followed, with how many members and variants were known by then.
    followed: HashSet<(*const Item, usize, usize)>,
}

impl Reach {
    fn size(&self) -> usize {
        self.used.len() + self.calls.count() + self.words.len() + usize::from(self.has_floats)
    }

    fn meaning(&self, module: &[String], path: &[String]) -> Option<Place> {
        self.scopes.resolve(module, path, &mut Vec::new())
    }

    fn mark(&mut self, module: &[String], path: &[String]) -> bool {
        let mut trail = Vec::new();
        let is_item = self.scopes.resolve(module, path, &mut trail).is_some();
        self.used.extend(trail);
        is_item
    }

    fn follow(&mut self, module: &[String], code: TokenStream, source: Source) {
        for mention in mentions(code) {
            match mention {
                Mention::Path(path) => self.follow_path(module, &path, source),
                Mention::Method { name, has_arguments } => {
                    self.calls.add(name, Form::Method { has_arguments }, module);
                }
                Mention::Associated { owner, name } => {
                    self.words.insert(name.clone());
                    self.calls.add(name, self.through(owner.as_deref(), source), module);
                }
                Mention::Definition(name) if matches!(source, Source::Opaque) => {
                    self.calls.add(name, Form::Implementation, module);
                }
                Mention::Definition(_) => {}
            }
        }
    }

    fn follow_path(&mut self, module: &[String], path: &[String], source: Source) {
        let Some((name, before)) = path.split_last() else { return };
        self.words.insert(name.clone());
        if let Some(body) = self.scopes.macros.get(name).cloned() {
            if self.expanded.insert(within(module, name)) {
                self.follow(module, body, Source::Opaque);
            }
        }
        if self.mark(module, path) || before.is_empty() {
            return;
        }
        if !self.meaning(module, before).is_some_and(|place| self.scopes.modules.contains(&place)) {
            let form = self.through(before.last().map(String::as_str), source);
            self.calls.add(name.clone(), form, module);
        }
    }

    /// The form of a call `Owner::name`.
    fn through(&self, owner: Option<&str>, source: Source) -> Form {
        let owner = match (owner, source) {
            (Some("Self"), Source::Sifted(own_type)) => own_type,
            (Some("Self"), Source::Opaque) => None,
            _ => owner,
        };
        Form::Path { owner: owner.filter(|name| !self.aliases.contains(*name)).map(String::from) }
    }

    /// The part of a module that is known to be needed, whose own needs become known in turn.
    fn sift(&mut self, module: &[String], items: &[Item]) -> Vec<Item> {
        let mut kept: Vec<Item> =
            items.iter().filter_map(|item| self.needed_part(module, item)).collect();
        if kept.iter().all(|item| matches!(item, Item::Use(_))) && !self.used.contains(module) {
            kept.clear();
        }
        kept
    }

    fn needed_part(&mut self, module: &[String], item: &Item) -> Option<Item> {
        let names = names_of(item);
        let is_named = names.iter().any(|name| self.used.contains(&within(module, name)));
        let original: *const Item = item;
        let mut item = match item {
            Item::Mod(syn::ItemMod { attrs, vis, ident, content: Some((_, inner)), .. }) => {
                let inner = self.sift(&within(module, ident), inner);
                let mut shell: syn::ItemMod = syn::parse_quote!(#(#attrs)* #vis mod #ident {});
                let is_needed = is_named || !inner.is_empty();
                shell.content = Some((Default::default(), inner));
                return is_needed.then_some(Item::Mod(shell));
            }
            Item::Use(import) => {
                let mut import = import.clone();
                let is_public = is_public(&import.vis);
                let mut keep =
                    |path: &[String], name: &str| self.needs_import(module, path, name, is_public);
                return retain_imports(&mut import.tree, &[], &mut keep)
                    .then_some(Item::Use(import));
            }
            // Its text is followed where it is called.
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                return self.words.contains(&name.to_string()).then(|| item.clone());
            }
            Item::Macro(call) if names.is_empty() && !self.needs_expansion(module, &call.mac) => {
                return None
            }
            Item::Impl(block) => {
                let block = self.sift_impl(module, block)?;
                (self.has_floats || !self.floats.own(&block)).then_some(Item::Impl(block))?
            }
            _ if is_named || names.is_empty() => item.clone(),
            _ => return None,
        };
        if let Item::Trait(definition) = &mut item {
            definition.items.retain(|member| self.needs_member(member));
            let bounds = std::mem::take(&mut definition.supertraits).into_iter();
            definition.supertraits =
                bounds.filter(|bound| !self.is_idle_bound(module, bound)).collect();
        }
        self.choices.thin(&mut item, &self.words);
        let members = match &item {
            Item::Impl(block) => block.items.len(),
            Item::Trait(definition) => definition.items.len() + definition.supertraits.len(),
            _ => 0,
        };
        if !self.followed.insert((original, members, self.choices.count_kept(&self.words))) {
            return Some(item);
        }
        self.has_floats = self.has_floats
            || match module.first() {
                Some(tree) if tree == "prob_core" => self.floats.are_numbers_in(&item),
                _ => self.floats.may_arise_in(item.to_token_stream()),
            };
        let own_type = if let Item::Impl(block) = &item { self.type_name(block) } else { None };
        let source = match item {
            Item::Macro(_) => Source::Opaque,
            _ => Source::Sifted(own_type.as_deref()),
        };
        self.follow(module, item.to_token_stream(), source);
        Some(item)
    }

    fn needs_member(&self, member: &TraitItem) -> bool {
        match member {
            TraitItem::Fn(function) => self.calls.reach_in_trait(&function.sig),
            _ => member_name(member).map_or(true, |name| self.words.contains(&name)),
        }
    }

    /// Whether this is a trait of hooks, none of which is called.
    fn is_idle_bound(&self, module: &[String], bound: &syn::TypeParamBound) -> bool {
        let syn::TypeParamBound::Trait(bound) = bound else { return false };
        let name = bound.path.get_ident().filter(|name| is_kernels(name));
        let place = name.and_then(|name| self.meaning(module, &[name.to_string()]));
        let hooks = place.and_then(|place| self.scopes.traits.get(&place));
        hooks.is_some_and(|hooks| !hooks.iter().any(|hook| self.needs_member(hook)))
    }

    /// A trait is imported for its methods without being named, and most imports of std's may be one.
    fn needs_import(
        &mut self,
        module: &[String],
        path: &[String],
        name: &str,
        is_public: bool,
    ) -> bool {
        let is_named = self.used.contains(&within(module, &name));
        let Some(target) = self.meaning(module, path) else {
            let may_be_trait = !name.starts_with(char::is_lowercase)
                && path.get(1).is_some_and(|part| !WITHOUT_TRAITS.contains(&part.as_str()))
                && !self.is_idle_operator(path);
            return is_named || (path[0] == "std" && (name == "*" || may_be_trait));
        };
        if name == "*" {
            return self.used.contains(&target)
                || self.scopes.modules.contains(&target) && module.starts_with(&target);
        }
        let is_called = |member| {
            self.calls.reach_from(module, member)
                || (is_public && self.has_root_glob && self.calls.reach_from(&[], member))
        };
        if self.scopes.traits.get(&target).is_some_and(|members| members.iter().any(is_called)) {
            self.mark(module, &[name.to_owned()]);
        }
        self.used.contains(&within(module, &name))
    }

    /// Whether this is a trait such as `AddAssign`, and nothing calls its one method by name.
    fn is_idle_operator(&self, path: &[String]) -> bool {
        let [_, part, name] = path else { return false };
        let is_operator = (part == "ops" && OPERATORS.contains(&name.trim_end_matches("Assign")))
            || ["Sum", "Product"].contains(&name.as_str());
        is_operator && !self.calls.has(&name.replace("Assign", "_assign").to_lowercase())
    }

    /// The bundle's own items that `code` names.
    fn ours(&self, module: &[String], code: TokenStream) -> Vec<Place> {
        let place = |mention| match mention {
            Mention::Path(path) => self.meaning(module, &path),
            _ => None,
        };
        let places = mentions(code).into_iter().filter_map(place);
        places.filter(|place| !self.scopes.modules.contains(place)).collect()
    }

    fn may_be_used(&self, place: &Place) -> bool {
        self.scopes.aliases.contains(place) || self.used.contains(place)
    }

    /// Whether some code may come to use an `impl` with this trait and type.
    fn may_apply(&self, module: &[String], header: TokenStream) -> bool {
        self.ours(module, header).iter().all(|place| self.may_be_used(place))
    }

    /// A macro that only writes `impl`s is needed if one of them may apply to one of its arguments.
    fn needs_expansion(&self, module: &[String], call: &syn::Macro) -> bool {
        let name = call.path.get_ident().map(ToString::to_string).unwrap_or_default();
        let Some(body) = self.scopes.macros.get(&name) else { return true };
        let (mut headers, mut defines_more) = (Vec::new(), false);
        each_token(body.clone(), &mut |level, index| {
            defines_more |=
                is_word(level.get(index), &["struct", "enum", "trait", "mod", "static"]);
            if is_word(level.get(index), &["impl"]) {
                let header =
                    level[index..].iter().take_while(|t| !is_group(Some(t), Delimiter::Brace));
                headers.push(header.cloned().collect());
            }
        });
        let mut types = self.ours(module, call.tokens.clone());
        types.retain(|place| !self.scopes.traits.contains_key(place));
        let has_subject = types.is_empty() || types.iter().any(|place| self.may_be_used(place));
        defines_more
            || headers.is_empty()
            || (has_subject && headers.into_iter().any(|header| self.may_apply(module, header)))
    }

    fn type_name(&self, block: &syn::ItemImpl) -> Option<String> {
        let syn::Type::Path(own_type) = &*block.self_ty else { return None };
        let name = own_type.path.segments.last()?.ident.to_string();
        (!self.aliases.contains(&name)).then_some(name)
    }

    fn sift_impl(&self, module: &[String], block: &syn::ItemImpl) -> Option<syn::ItemImpl> {
        let (owner, implemented) = (&block.self_ty, block.trait_.as_ref().map(|(_, path, _)| path));
        let is_of = |name: &str| {
            implemented.and_then(|path| path.segments.last()).is_some_and(|last| last.ident == name)
        };
        let is_unseen = !self.names_double_double && quote!(#owner).to_string() == "DoubleDouble";
        if !self.may_apply(module, quote!(#owner #implemented))
            || (is_of("FromStr") && !self.words.contains("FromStr"))
            || (is_unseen && (is_of("Display") || is_of("Readable")))
        {
            return None;
        }
        let is_ours = |place: &Place| self.scopes.traits.contains_key(place);
        // The methods of the standard library's traits are called without being named.
        if implemented.is_some() && !self.ours(module, quote!(#implemented)).iter().any(is_ours) {
            return Some(block.clone());
        }
        let (mut block, type_name) = (block.clone(), self.type_name(block));
        block.items.retain(|member| match member {
            ImplItem::Fn(function) if implemented.is_some() => {
                self.calls.reach_in_trait(&function.sig)
            }
            ImplItem::Fn(function) => {
                self.calls.reach_in_type(function, type_name.as_deref(), module)
            }
            ImplItem::Const(constant) => self.words.contains(&constant.ident.to_string()),
            ImplItem::Type(alias) => self.words.contains(&alias.ident.to_string()),
            _ => true,
        });
        (implemented.is_some() || !block.items.is_empty()).then_some(block)
    }
}
