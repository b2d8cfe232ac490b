//! `servers install`, which chooses the language servers that a project needs and installs them.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::base::RelPathBuf;
use crate::cli::project::adapters_at;
use crate::index::{server_choices, servers_of};
use crate::language::{Adapter, Adapters};
use crate::servers::{self, ServerSpec};
use crate::workspace::{Config, Workspace};

pub fn install(root: Option<&Path>, names: &[String]) -> Result<ExitCode> {
    let adapters = adapters_at(root)?;
    let specs = if names.is_empty() {
        for_project(adapters, &Workspace::open(root)?)?
    } else {
        names.iter().map(|name| named(adapters, name)).collect::<Result<Vec<_>>>()?.concat()
    };
    if specs.is_empty() {
        bail!(
            "this project has no source that a language server could read; name a language, as in `callweave servers install python`"
        );
    }
    let mut status = ExitCode::SUCCESS;
    let mut seen = BTreeSet::new();
    for spec in specs.into_iter().filter(|spec| seen.insert(spec.name.clone())) {
        if let Some(licence) = &spec.install.licence {
            writeln!(std::io::stderr(), "{licence}")?;
            // To install it is to accept its terms, which only the user can do.
            if names.is_empty() {
                writeln!(std::io::stderr(), "If you accept that, run `callweave servers install {}`.", spec.name)?;
                continue;
            }
        }
        writeln!(std::io::stderr(), "installing {}", spec.name)?;
        match servers::install(&spec) {
            Ok(found) => writeln!(std::io::stdout(), "{} is at {}", found.label(&spec.name), found.program.display())?,
            Err(problem) => {
                writeln!(std::io::stderr(), "callweave: {problem}")?;
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn for_project(adapters: &'static Adapters, workspace: &Workspace) -> Result<Vec<ServerSpec>> {
    let config = Config::load(&workspace.root)?;
    let files = workspace.scan(&config, adapters)?.files;
    let mut specs = Vec::new();
    for adapter in adapters.iter() {
        let is_its = |path: &&RelPathBuf| adapters.for_source(path).is_some_and(|of| of.name == adapter.name);
        let readers = files.iter().map(|file| &file.path).filter(is_its).map(|path| adapter.own_server_of(path));
        let readers: BTreeSet<_> = readers.collect();
        if !readers.is_empty() {
            specs.extend(needed(adapters, adapter, &config, &Vec::from_iter(readers.into_iter().flatten()))?);
        }
    }
    // A stray script must not make the command fail for want of a server that we know only by name.
    if specs.iter().any(|spec| spec.tested) {
        specs.retain(|spec| spec.tested || spec.is_installable());
    }
    Ok(specs)
}

/// An adapter's first usual server, and those of `own_servers`, which run only beside one.
fn needed(adapters: &Adapters, adapter: &Adapter, config: &Config, own_servers: &[&str]) -> Result<Vec<ServerSpec>> {
    let specs = server_choices(adapters, adapter, config)?.into_iter().map(|choice| choice.spec);
    let (own, usual): (Vec<_>, Vec<_>) = specs.partition(|spec| adapter.is_own_server(&spec.name));
    Ok(usual.into_iter().take(1).chain(own.into_iter().filter(|spec| own_servers.contains(&&*spec.name))).collect())
}

/// The servers that a language needs, or a server by its own name.
fn named(adapters: &Adapters, name: &str) -> Result<Vec<ServerSpec>> {
    if let Some(adapter) = adapters.named(name).filter(|adapter| adapter.has_servers()) {
        let language = adapter.languages().map(|language| language.spec()).find(|spec| spec.name == name);
        let own_server = language.and_then(|language| language.own_server.as_deref());
        return needed(adapters, adapter, &Config::default(), own_server.as_slice());
    }
    for adapter in adapters.iter() {
        if let Some(spec) = servers_of(adapter)?.into_iter().find(|spec| spec.name == name) {
            return Ok(vec![spec]);
        }
    }
    let known: Vec<_> = adapters.iter().filter(|adapter| adapter.has_servers()).map(|adapter| adapter.name).collect();
    bail!("there is no language or server named `{name}`; the languages are {}", known.join(", "))
}
