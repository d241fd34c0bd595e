//! One source file from a solution and the parts of prob-core that it uses.
//!
//! The libraries are loaded as modules, without docs, tests or features (`load`). What the program
//! cannot reach is dropped (`shake`), modules are merged and names shortened if the rest is still too
//! large (`flatten`, `rename`), and it is written without spaces (`compact`). No step changes what the
//! program answers.
//!
//! This crate serves the `prob` binary, and may change in any release.

mod calls;
mod compact;
mod flatten;
mod floats;
mod imports;
mod load;
mod own_file;
mod rename;
mod scopes;
mod shake;
mod tokens;
mod variants;

use load::{load_library, load_module, module_file, Build};
use own_file::OwnFile;
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::collections::{BTreeSet, HashSet};
use syn::visit_mut::VisitMut;
use syn::{parse_quote, Item, Visibility};
use tokens::{each_token, mentions, names_after, words_after, Mention};

/// Luogu takes 50,000 bytes, and the caller adds a heading.
const SOLUTION_BYTES: usize = 49_900;

/// An error says in one line why the code cannot be bundled.
pub type Result<T> = std::result::Result<T, String>;

/// A folder of source: the text of the file at a path such as `chain/mod.rs`, if there is one.
pub type Sources<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// A program with the given `main`, which finds the `solution.rs` of the folder `problem` as
/// `problem::solution`. That may import its siblings, prob-models and prob-core.
pub fn of_solution(main: &str, problem: Sources, models: Sources, core: Sources) -> Result<String> {
    let main: syn::File = syn::parse_str(main).map_err(syntax_error)?;
    let (mut own, mut seen) = (Vec::new(), BTreeSet::new());
    let mut wanted = vec!["solution".to_owned()];
    while let Some(name) = wanted.pop() {
        if seen.insert(name.clone()) {
            let module = load_module(problem, &name)?;
            wanted.extend(names_after(&module.to_token_stream(), "super"));
            own.push(module);
        }
    }
    let mut items = vec![
        parse_quote!(#[allow(unused)] mod problem { #(#own)* }),
        load_library(models, "prob_models", Build::Whole)?,
        load_library(core, "prob_core", Build::Whole)?,
    ];
    shake::shake(&mut items, main.to_token_stream());
    let library = items.pop();
    let own = syn::File { items: [main.items, items].concat(), ..main };
    Ok(assembled(&readable(&own), &own.to_token_stream(), library, SOLUTION_BYTES))
}

/// A contestant's program with its library.
pub struct Bundle {
    pub text: String,
    /// Whether it fits only without the dense kernels, so that large chains and games are slower.
    pub is_lean: bool,
}

/// A contestant's own program, as it is written, and what it uses of prob-core: in less than
/// `most_bytes`, if that can be done.
///
/// The parser recurses, so the stack must suit the length of `text`.
pub fn of_file(text: &str, core: Sources, most_bytes: usize) -> Result<Bundle> {
    let OwnFile { text, code } = OwnFile::read(text, core)?;
    let bundle = |build: Build| -> Result<Bundle> {
        let mut items = vec![load_library(core, "prob_core", build)?];
        shake::shake(&mut items, anything_named_in(code.clone(), core));
        // Names are shortened early, which leaves a contestant room to add to it.
        let text = assembled(&text, &code, items.pop(), most_bytes / 8 * 7);
        Ok(Bundle { text, is_lean: build == Build::Lean })
    };
    let whole = bundle(Build::Whole)?;
    if whole.text.len() < most_bytes {
        return Ok(whole);
    }
    Ok(Some(bundle(Build::Lean)?).filter(|lean| lean.text.len() < most_bytes).unwrap_or(whole))
}

/// The user's code, and an import of each of its names from every module of prob-core that it
/// names, which spares us following their own imports.
fn anything_named_in(code: TokenStream, core: Sources) -> TokenStream {
    let last = |mention| if let Mention::Path(mut path) = mention { path.pop() } else { None };
    let names: BTreeSet<String> = mentions(code.clone()).into_iter().filter_map(last).collect();
    // Another crate, such as proconio, may parse our numbers out of our sight.
    let known = ["std", "core", "prob_core", "crate", "self", "super"];
    let is_other_crate =
        |root: &String| root.starts_with(char::is_lowercase) && !known.contains(&root.as_str());
    let parses = words_after(code.clone(), &["use", "extern"]).iter().any(is_other_crate)
        || code.to_string().contains("proconio");
    let parsing = parses.then(|| quote!(FromStr;));

    let names: Vec<syn::Ident> =
        names.iter().filter_map(|name| syn::parse_str(name).ok()).collect();
    let modules = names.iter().filter(|name| module_file(core, &name.to_string()).is_some());
    let every_name = quote!({ #(#names),* });
    quote!(#code #parsing prob_core::#every_name; #(prob_core::#modules::#every_name;)*)
}

fn syntax_error(error: syn::Error) -> String {
    format!("line {}: {error}", error.span().start().line)
}

/// The solution's own code, indented by tabs.
fn readable(file: &syn::File) -> String {
    let with_tabs = |line: &str| {
        let code = line.trim_start();
        format!("{}{code}\n", "\t".repeat((line.len() - code.len()) / 4))
    };
    prettyplease::unparse(file).lines().map(with_tabs).collect()
}

/// The program's own text, then the library, which is laid out for size as judges count bytes. It
/// keeps as many of its names as there is room for.
fn assembled(own_text: &str, own_code: &TokenStream, library: Option<Item>, room: usize) -> String {
    let Some(mut library) = library else { return own_text.to_owned() };
    let written = |library: &Item, shared: Visibility| {
        let mut text = format!(
            "{}\n\n// The parts of prob-core {} used above, under the MIT licence.\n",
            own_text.trim_end(),
            env!("CARGO_PKG_VERSION")
        );
        let mut library = library.clone();
        imports::merge_imports(&mut library);
        rename::Unrestricted(shared).visit_item_mut(&mut library);
        compact::write_compact(library.to_token_stream(), &mut text);
        text
    };
    let if_it_fits = |library: &Item| {
        Some(written(library, parse_quote!(pub))).filter(|text| text.len() <= room)
    };
    if let Some(text) = if_it_fits(&library) {
        return text;
    }
    rename::shorten_variables(&mut library);
    if_it_fits(&library).unwrap_or_else(|| {
        let mut own_words = HashSet::new();
        each_token(own_code.clone(), &mut |level, index| {
            _ = own_words.insert(level[index].to_string())
        });
        flatten::flatten(&mut library, &own_words);
        rename::shorten_items(&mut library, own_code);
        written(&library, Visibility::Inherited)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;
    use std::process::{Command, Stdio};

    /// The library's part of a bundle, where `library` stands in for prob-core.
    fn carried(library: &str, program: &str) -> String {
        let bundle = of_file(program, &|path| (path == "lib.rs").then_some(library), usize::MAX)
            .unwrap()
            .text;
        let (_, part) = bundle.split_once("pub mod prob_core{").unwrap();
        part.replace('\n', "").strip_suffix('}').unwrap().to_owned()
    }

    #[test]
    fn only_what_is_reached_is_carried() {
        let library = "
            /// A die.
            pub struct Die(pub u8);
            impl Die {
                #[inline]
                pub fn mean(&self) -> u8 { crate::half(self.0) }
                pub fn most(&self) -> u8 { self.0 }
            }
            fn half(value: u8) -> u8 {
                #[cfg(feature = \"exact\")]
                unused();
                value / 2
            }
            fn unused() {}
            #[cfg(test)]
            mod tests;";
        assert_eq!(
            carried(library, "fn main() { prob_core::Die(6).mean(); }"),
            "pub struct Die(pub u8);impl Die{pub fn mean(&self)->u8{crate::prob_core::half(self.0)}}\
             fn half(value:u8)->u8{value/2}"
        );
    }

    /// Any bundle is a part of this one, so no name that it shortens is the standard library's.
    #[test]
    fn all_of_prob_core_compiles_with_every_name_shortened() {
        let read = |path: &str| {
            let path = format!("{}/../prob-core/src/{path}", env!("CARGO_MANIFEST_DIR"));
            Some(&*std::fs::read_to_string(path).ok()?.leak())
        };
        let library = load_library(&read, "prob_core", Build::Whole).unwrap();
        let own = "#[allow(unused)] use prob_core::{budget, series::product, Wide}; fn main() {}";
        let text = assembled(own, &own.parse().unwrap(), Some(library), 0);
        let mut rustc = Command::new("rustc")
            .args(["--edition=2021", "--emit=metadata=-", "--error-format=short", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        rustc.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(rustc.wait().unwrap().success());
    }

    #[test]
    fn a_variant_that_nothing_builds_goes_with_its_arm() {
        let library = "
            #[non_exhaustive]
            pub enum Size { Short(u8), Long(u64) }
            pub fn bits(size: Size) -> u8 { match size { Size::Short(_) => 8, Size::Long(_) => 64 } }";
        assert_eq!(
            carried(library, "use prob_core::*; fn main() { bits(Size::Short(1)); }"),
            "pub enum Size{Short(u8)}pub fn bits(size:Size)->u8{match size{Size::Short(_)=>8}}"
        );
    }
}
