//! Gathers each module's imports into as few bytes as can be.

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::collections::BTreeMap;
use syn::{Ident, Item, UseTree};

/// Imports that start alike.
#[derive(Default)]
struct Branch {
    leaves: Vec<TokenStream>,
    branches: BTreeMap<Ident, Branch>,
}

impl Branch {
    fn add(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Group(group) => group.items.iter().for_each(|entry| self.add(entry)),
            UseTree::Path(step) => {
                self.branches.entry(step.ident.clone()).or_default().add(&step.tree)
            }
            UseTree::Rename(syn::UseRename { ident, rename, .. }) if ident == rename => {
                self.leaves.push(ident.to_token_stream())
            }
            leaf => self.leaves.push(leaf.to_token_stream()),
        }
    }

    fn written(self) -> TokenStream {
        let mut entries = self.leaves;
        for (name, branch) in self.branches {
            let rest = branch.written();
            entries.push(quote!(#name::#rest));
        }
        match &entries[..] {
            [only] if !only.to_string().starts_with("self") || only.to_string().contains("::") => {
                only.clone()
            }
            _ => quote!({ #(#entries),* }),
        }
    }
}

/// `self::Wide as Wide`, which is left where a name was not shortened after all.
fn is_own_name(import: &UseTree) -> bool {
    let UseTree::Path(syn::UsePath { ident, tree, .. }) = import else { return false };
    ident == "self" && matches!(&**tree, UseTree::Rename(name) if name.ident == name.rename)
}

/// Leaves one `use` for each visibility, in this module and all inside it.
pub fn merge_imports(module: &mut Item) {
    let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = module else { return };
    let mut merged: BTreeMap<String, Branch> = BTreeMap::new();
    items.retain(|item| match item {
        Item::Use(import) if is_own_name(&import.tree) => false,
        Item::Use(import) if import.attrs.is_empty() && import.leading_colon.is_none() => {
            merged.entry(import.vis.to_token_stream().to_string()).or_default().add(&import.tree);
            false
        }
        _ => true,
    });
    items.iter_mut().for_each(merge_imports);
    for (visibility, branch) in merged {
        let import = format!("{visibility} use {};", branch.written());
        items.push(syn::parse_str(&import).expect("it was an import before"));
    }
}
