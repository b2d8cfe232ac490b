//! The languages that can be indexed, and what each gets.

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use crate::index::servers_of;
use crate::language::{Adapters, Origin};
use crate::workspace::{Disclosure, decode};

#[derive(Debug, Serialize)]
pub struct Languages {
    pub languages: Vec<Support>,
}

#[derive(Debug, Serialize)]
pub struct Support {
    pub name: String,
    pub title: String,
    pub built_in: bool,
    pub files: Vec<String>,
    pub gets: String,
    /// How that was checked.
    pub checked: String,
    pub servers: Vec<Server>,
}

#[derive(Debug, Serialize)]
pub struct Server {
    pub name: String,
    pub tested: bool,
    /// If not, it is only named as the language's usual server.
    pub is_started: bool,
}

pub fn languages(adapters: &Adapters) -> Result<Languages> {
    let mut languages = Vec::new();
    for language in adapters.languages() {
        let (manifest, about) = (language.spec(), &language.spec().about);
        let extensions = manifest.extensions.keys().map(|extension| format!(".{extension}"));
        let servers = servers_of(language.adapter)?.into_iter().filter(|_| !manifest.syntax_only);
        let usual = about.server.clone().map(|name| Server { name, tested: false, is_started: false });
        languages.push(Support {
            name: manifest.name.clone(),
            title: about.title.clone().unwrap_or_else(|| manifest.name.clone()),
            built_in: language.adapter.origin() == Origin::BuiltIn,
            files: extensions.chain(manifest.names.iter().cloned()).collect(),
            gets: about.gets.clone(),
            checked: about.checked.clone(),
            servers: servers
                .map(|spec| Server { name: spec.name, tested: spec.tested, is_started: true })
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
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let language = adapters.for_file(&name).and_then(|adapter| adapter.language_of(&name, text.as_str()));
    let language = language.with_context(|| format!("no language claims {name}; add one to callweave.toml"))?;
    let syntax = language.syntax()?;
    let paths = [path, &path.canonicalize()?].map(|path| path.to_string_lossy().replace('\\', "/"));
    let Ok(Disclosure::Text(text)) = Disclosure::of(&paths.each_ref().map(String::as_str), text, adapters) else {
        bail!("{name} may hold secrets, which its tree would show; try a file of source code");
    };
    let code = language.spec().container.map(|container| container.unpack(&name, text.as_str())).transpose();
    let code = code.map_err(|reason| anyhow!("{name}: {reason}"))?;
    syntax.draw(code.as_ref().map_or(text.as_str(), |code| &code.text))
}

impl Display for Server {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.tested, self.is_started) {
            (true, _) => write!(out, "{}", self.name),
            (false, true) => write!(out, "{} (untested)", self.name),
            (false, false) => write!(out, "{} (untested, never started)", self.name),
        }
    }
}

impl Display for Languages {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for Support { name, title, built_in, files, gets, checked, servers } in &self.languages {
            writeln!(out, "{title} ({name}{}): {}", if *built_in { "" } else { ", added" }, files.join(" "))?;
            let servers = servers.iter().map(Server::to_string).collect::<Vec<_>>().join(", ");
            let rows = [("gets", gets), ("checked", checked), ("servers", &servers)];
            let mut rows = rows.into_iter().filter(|(_, text)| !text.is_empty());
            rows.try_for_each(|(label, text)| writeln!(out, "  {label:<9}{text}"))?;
        }
        Ok(())
    }
}
