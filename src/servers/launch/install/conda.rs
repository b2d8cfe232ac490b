//! Installs a server from conda-forge, with a script that starts it in its environment.

use std::io;
use std::path::Path;

use super::{MAX_INSTALL_TIME, with_prefix};
use crate::servers::ServerSpec;
use crate::servers::launch::policy::Policy;
use crate::servers::launch::run::output_of;
use crate::servers::launch::scratch::ScratchFolder;
use crate::servers::spec::CondaPackages;

/// The quickest comes first.
pub const MANAGERS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// Installs into the policy's root. The error reads as the end of a sentence about `manager`.
pub fn install(spec: &ServerSpec, conda: &CondaPackages, policy: &Policy, manager: &Path) -> Result<(), String> {
    let program = spec.programs.first().ok_or("is given no program to install")?;
    let cannot_write = |error: io::Error| format!("cannot write in {}: {error}", policy.root.display());
    let folder = ScratchFolder::open(&policy.root).map_err(cannot_write)?;
    // A failure must not leave the script of an earlier install, which would count as the server.
    folder.empty_folder("bin").map_err(cannot_write)?;
    // A manager refuses a folder that an interrupted install has left.
    let prefix = folder.empty_folder("conda").map_err(cannot_write)?;
    std::fs::remove_dir(&prefix).map_err(cannot_write)?;

    let mut command = policy.command(manager);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    output_of(command.arg(&prefix).args(&conda.packages), MAX_INSTALL_TIME)?;

    for (name, text) in &conda.files {
        folder.write(&format!("conda/{name}"), text).map_err(cannot_write)?;
    }
    let quoted = |text: &str| with_prefix(text, &prefix).map(|text| format!("'{}'", text.replace('\'', r"'\''")));
    let mut script = format!("#!/bin/sh\nexport PATH={}:\"$PATH\"\n", quoted("${prefix}/bin")?);
    for (name, value) in &conda.env {
        script += &format!("export {name}={}\n", quoted(value)?);
    }
    let real = conda.program.clone().unwrap_or_else(|| format!("bin/{program}"));
    script += &format!("exec {} \"$@\"\n", quoted(&format!("${{prefix}}/{real}"))?);
    folder.write_script(&format!("bin/{program}"), &script).map_err(cannot_write)
}
