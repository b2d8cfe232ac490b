//! `servers install`, which chooses the language servers that a project needs and installs them.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::cli::project::adapters_at;
use crate::index::server_choices;
use crate::language::{Adapter, Adapters};
use crate::servers::{self, ServerSpec};
use crate::workspace::{Config, Workspace};

pub fn install(root: Option<&Path>, names: &[String]) -> Result<ExitCode> {
    let adapters = adapters_at(root)?;
    let specs = if names.is_empty() {
        for_project(adapters, &Workspace::open(root)?)?
    } else {
        names.iter().map(|name| named(adapters, name)).collect::<Result<_>>()?
    };
    if specs.is_empty() {
        bail!(
            "this project has no source that a language server could read; name a language, as in `callweave servers install python`"
        );
    }
    let mut status = ExitCode::SUCCESS;
    for spec in specs {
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
    let is_used = |adapter: &&Adapter| {
        files.iter().any(|file| adapters.for_source(&file.path).is_some_and(|of| of.name == adapter.name))
    };
    let first_choice =
        |adapter| Ok(server_choices(adapters, adapter, &config)?.into_iter().next().map(|choice| choice.spec));
    let specs = adapters.iter().filter(is_used).filter_map(|adapter| first_choice(adapter).transpose());
    let mut specs: Vec<ServerSpec> = specs.collect::<Result<_>>()?;
    // A stray script must not make the command fail for want of a server that we know only by name.
    if specs.iter().any(|spec| spec.tested) {
        specs.retain(|spec| spec.tested || spec.is_installable());
    }
    Ok(specs)
}

/// A server by its own name, or the first one of a language.
fn named(adapters: &Adapters, name: &str) -> Result<ServerSpec> {
    let language = adapters.named(name).map(|adapter| adapter.name);
    for adapter in adapters.iter() {
        let mut specs = server_choices(adapters, adapter, &Config::default())?.into_iter().map(|choice| choice.spec);
        if let Some(spec) = specs.find(|spec| spec.name == name || language == Some(adapter.name)) {
            return Ok(spec);
        }
    }
    let known: Vec<_> = adapters.iter().filter(|adapter| adapter.has_servers()).map(|adapter| adapter.name).collect();
    bail!("there is no language or server named `{name}`; the languages are {}", known.join(", "))
}
