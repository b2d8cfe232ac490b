//! Which servers a project may use, and what is remembered of how they did.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::language::{Adapter, Adapters, SERVERS};
use crate::servers::{Problem, ServerOverrides, ServerSpec, parse_servers};
use crate::workspace::Config;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerReport {
    /// The name and version of the server whose answers are used.
    pub server: Option<String>,
    pub problems: Vec<Problem>,
}

pub struct ServerChoice {
    pub spec: ServerSpec,
    /// To be used only in a trusted project.
    pub overrides: Option<ServerOverrides>,
}

/// An adapter's servers in the order to try them. Any mistake in the settings of servers is an error.
pub fn server_choices(adapters: &Adapters, adapter: &Adapter, config: &Config) -> Result<Vec<ServerChoice>> {
    check_names(adapters, config)?;
    let mut specs = servers_of(adapter)?;
    let is_ours = |language: &str| adapters.named(language).is_some_and(|named| named.name == adapter.name);
    if let Some((_, chosen)) = config.servers.iter().find(|(language, _)| is_ours(language.get_ref())) {
        specs =
            chosen.iter().filter_map(|name| specs.iter().find(|spec| spec.name == *name.get_ref()).cloned()).collect();
    }
    let with_overrides = |spec: ServerSpec| {
        let table = config.server.iter().find(|(name, _)| *name.get_ref() == spec.name);
        let overrides = table.map(|(name, table)| {
            table
                .clone()
                .try_into()
                .map_err(|error: toml::de::Error| config.error_at(name.span().start, error.message()))
        });
        Ok(ServerChoice { overrides: overrides.transpose()?, spec })
    };
    specs.into_iter().map(with_overrides).collect()
}

/// All that an adapter describes.
pub fn servers_of(adapter: &Adapter) -> Result<Vec<ServerSpec>> {
    let Ok(text) = adapter.file(SERVERS) else { return Ok(Vec::new()) };
    let mut specs = parse_servers(text).map_err(|error| adapter.error_in(SERVERS, &error))?;
    if !adapter.origin().may_run_code() {
        specs.iter_mut().for_each(ServerSpec::distrust);
    }
    Ok(specs)
}

fn check_names(adapters: &Adapters, config: &Config) -> Result<()> {
    let names_of = |adapter| anyhow::Ok(servers_of(adapter)?.into_iter().map(|spec| spec.name).collect::<Vec<_>>());
    let require = |name: &toml::Spanned<String>, what: &str, known: &[String]| {
        let message = format!("there is no {what} `{}`, only {}", name.get_ref(), known.join(", "));
        if known.contains(name.get_ref()) { Ok(()) } else { Err(config.error_at(name.span().start, &message)) }
    };
    for (language, servers) in &config.servers {
        match adapters.named(language.get_ref()) {
            Some(adapter) => {
                servers.iter().try_for_each(|server| require(server, "such server as", &names_of(adapter)?))?
            }
            None => require(
                language,
                "language",
                &adapters.iter().map(|adapter| adapter.name.to_owned()).collect::<Vec<_>>(),
            )?,
        }
    }
    for server in config.server.keys() {
        require(server, "server", &adapters.iter().map(names_of).collect::<Result<Vec<_>>>()?.concat())?;
    }
    Ok(())
}
