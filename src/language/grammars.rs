//! The tree-sitter grammars that are linked into the binary, and those that are loaded from a library.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tree_sitter::{LANGUAGE_VERSION, Language, MIN_COMPATIBLE_LANGUAGE_VERSION};
use tree_sitter_language::LanguageFn;

const CORE: &[(&str, LanguageFn)] = &[
    ("c", tree_sitter_c::LANGUAGE),
    ("cpp", tree_sitter_cpp::LANGUAGE),
    ("embedded_template", tree_sitter_embedded_template::LANGUAGE),
    ("go", tree_sitter_go::LANGUAGE),
    ("html", tree_sitter_html::LANGUAGE),
    ("java", tree_sitter_java::LANGUAGE),
    ("javascript", tree_sitter_javascript::LANGUAGE),
    ("jinja", tree_sitter_jinja_dialects::LANGUAGE),
    ("python", tree_sitter_python::LANGUAGE),
    ("rust", tree_sitter_rust::LANGUAGE),
    ("tsx", tree_sitter_typescript::LANGUAGE_TSX),
    ("typescript", tree_sitter_typescript::LANGUAGE_TYPESCRIPT),
    ("xml", tree_sitter_xml::LANGUAGE_XML),
];

#[cfg(not(feature = "all-languages"))]
const OPTIONAL: &[(&str, LanguageFn)] = &[];

#[cfg(feature = "all-languages")]
const OPTIONAL: &[(&str, LanguageFn)] = &[
    ("bash", tree_sitter_bash::LANGUAGE),
    ("csharp", tree_sitter_c_sharp::LANGUAGE),
    ("dart", tree_sitter_dart::LANGUAGE),
    ("elixir", tree_sitter_elixir::LANGUAGE),
    ("erlang", tree_sitter_erlang::LANGUAGE),
    ("gdscript", tree_sitter_gdscript::LANGUAGE),
    ("haskell", tree_sitter_haskell::LANGUAGE),
    ("hcl", tree_sitter_hcl::LANGUAGE),
    ("julia", tree_sitter_julia::LANGUAGE),
    ("kotlin", tree_sitter_kotlin_ng::LANGUAGE),
    ("lua", tree_sitter_lua::LANGUAGE),
    ("nix", tree_sitter_nix::LANGUAGE),
    ("objc", tree_sitter_objc::LANGUAGE),
    ("ocaml", tree_sitter_ocaml::LANGUAGE_OCAML),
    ("ocaml_interface", tree_sitter_ocaml::LANGUAGE_OCAML_INTERFACE),
    ("perl", ts_parser_perl::LANGUAGE),
    ("php", tree_sitter_php::LANGUAGE_PHP),
    ("php_only", tree_sitter_php::LANGUAGE_PHP_ONLY),
    ("powershell", tree_sitter_powershell::LANGUAGE),
    ("r", tree_sitter_r::LANGUAGE),
    ("rescript", arborium_rescript::language()),
    ("ruby", tree_sitter_ruby::LANGUAGE),
    ("scala", tree_sitter_scala::LANGUAGE),
    ("solidity", tree_sitter_solidity::LANGUAGE),
    ("sql", tree_sitter_sequel::LANGUAGE),
    ("swift", tree_sitter_swift::LANGUAGE),
    ("verilog", tree_sitter_systemverilog::LANGUAGE),
    ("zig", tree_sitter_zig::LANGUAGE),
];

pub fn bundled(name: &str) -> Option<Language> {
    CORE.iter().chain(OPTIONAL).find(|(known, _)| *known == name).map(|&(_, grammar)| grammar.into())
}

/// The grammar of that name, from `library` if one is given. Loading a library runs its code.
pub fn grammar(name: &str, library: Option<&Path>) -> Result<Language> {
    if let Some(library) = library {
        return from_library(name, library).with_context(|| format!("cannot load {}", library.display()));
    }
    bundled(name).with_context(|| {
        let mut names: Vec<_> = CORE.iter().chain(OPTIONAL).map(|(name, _)| *name).collect();
        names.sort_unstable();
        format!("there is no grammar `{name}`, only {}", names.join(", "))
    })
}

fn from_library(name: &str, path: &Path) -> Result<Language> {
    // A loaded library must not change, and its author will build it again while we run.
    let copy = tempfile::Builder::new().suffix(std::env::consts::DLL_SUFFIX).tempfile()?.into_temp_path();
    std::fs::copy(path, &copy)?;
    // SAFETY: the user vouches that this is a tree-sitter grammar, whose entry point has this signature.
    // The library is never unloaded.
    let grammar = Language::new(unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(&*copy)?));
        LanguageFn::from_raw(*library.get(format!("tree_sitter_{name}").as_bytes())?)
    });
    let version = grammar.abi_version();
    ensure!(
        (MIN_COMPATIBLE_LANGUAGE_VERSION..=LANGUAGE_VERSION).contains(&version),
        "it has ABI {version}, and needs `tree-sitter generate --abi {LANGUAGE_VERSION}`"
    );
    Ok(grammar)
}
