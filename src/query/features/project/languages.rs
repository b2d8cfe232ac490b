//! The languages that can be indexed, and what each gets.

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use crate::base::RelPath;
use crate::extract::code_in;
use crate::index::servers_of;
use crate::language::{Adapters, Origin};
use crate::workspace::{Disclosure, decode};

#[derive(Debug, Serialize)]
pub struct Languages {
    pub languages: Vec<LanguageSupport>,
}

#[derive(Debug, Serialize)]
pub struct LanguageSupport {
    pub name: String,
    pub title: String,
    pub built_in: bool,
    pub files: Vec<String>,
    pub gets: String,
    /// How that was checked.
    pub checked: String,
    pub servers: Vec<ServerSupport>,
}

#[derive(Debug, Serialize)]
pub struct ServerSupport {
    pub name: String,
    pub tested: bool,
    /// If not, it is only named as the language's usual server.
    pub is_started: bool,
}

pub fn languages(adapters: &Adapters) -> Result<Languages> {
    let mut languages = Vec::new();
    for language in adapters.languages() {
        let (spec, about) = (language.spec(), &language.spec().about);
        let extensions = spec.extensions.keys().map(|extension| format!(".{extension}"));
        let reads_it = |name: &str| match &spec.own_server {
            Some(own) => own == name,
            None => !spec.syntax_only && !language.adapter.is_own_server(name),
        };
        let servers = servers_of(language.adapter)?.into_iter().filter(|server| reads_it(&server.name));
        let usual = about.server.clone().map(|name| ServerSupport { name, tested: false, is_started: false });
        languages.push(LanguageSupport {
            name: spec.name.clone(),
            title: about.title.clone().unwrap_or_else(|| spec.name.clone()),
            built_in: language.adapter.origin() == Origin::BuiltIn,
            files: extensions.chain(spec.names.iter().cloned()).collect(),
            gets: about.gets.clone(),
            checked: about.checked.clone(),
            servers: servers
                .map(|spec| ServerSupport { name: spec.name, tested: spec.tested, is_started: true })
                .chain(usual)
                .collect(),
        });
    }
    languages.sort_by_key(|language| (language.built_in, language.title.to_lowercase()));
    Ok(Languages { languages })
}

/// The nodes of a file as queries see them, for whoever writes an adapter.
pub fn syntax_tree(adapters: &Adapters, path: &std::path::Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = decode(bytes).with_context(|| format!("{} is not text", path.display()))?;
    // A template's folder may tell its language.
    let whole = std::path::absolute(path)?.to_string_lossy().replace('\\', "/");
    let whole = RelPath::new(whole.trim_start_matches('/'));
    let (name, adapter) =
        (whole.file_name(), adapters.for_text(whole, text.as_str()).or_else(|| adapters.for_file(whole)));
    let language = adapter.and_then(|adapter| adapter.language_of(whole, text.as_str()));
    let language = language.with_context(|| format!("no language claims {name}; add one to callweave.toml"))?;
    let syntax = language.syntax()?;
    let paths = [path, &path.canonicalize()?].map(|path| path.to_string_lossy().replace('\\', "/"));
    let Ok(Disclosure::Text(text)) = Disclosure::of(&paths.each_ref().map(|path| RelPath::new(path)), text, adapters)
    else {
        bail!("{name} may hold secrets, which its tree would show; try a file of source code");
    };
    let code = code_in(whole, text.as_str(), language);
    let code = code.map_err(|reason| anyhow!("{name}: {reason}"))?;
    syntax.draw(code.as_ref().map_or(text.as_str(), |code| &code.text))
}
