//! The part of the user's environment that a server sees in a project that is not trusted.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};

use super::policy::Policy;
use crate::servers::spec::InheritedEnv;

/// What any program may need, and what names no code.
const GENERAL_VALUES: &[&str] = &["LANG", "LANGUAGE", "LOGNAME", "PATHEXT", "SYSTEMDRIVE", "TZ", "USER", "USERNAME"];
/// Where the system, version managers and runtimes keep their files.
const GENERAL_PATHS: &[&str] = &[
    "APPDATA",
    "ASDF_DATA_DIR",
    "ASDF_DIR",
    "CARGO_HOME",
    "COMSPEC",
    "CONDA_PREFIX",
    "DEVELOPER_DIR",
    "DOTNET_ROOT",
    "DYLD_LIBRARY_PATH",
    "GEM_HOME",
    "GEM_PATH",
    "HOME",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "LOCALAPPDATA",
    "LOCALE_ARCHIVE",
    "MISE_CONFIG_DIR",
    "MISE_DATA_DIR",
    "NIX_LD",
    "NIX_LD_LIBRARY_PATH",
    "NVM_DIR",
    "PYENV_ROOT",
    "RUSTUP_HOME",
    "SDKROOT",
    "SYSTEMROOT",
    "USERPROFILE",
    "VOLTA_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
];

/// Those of `variables` that the server may see.
pub fn select(
    inherited: &InheritedEnv,
    variables: impl IntoIterator<Item = (OsString, OsString)>,
    policy: &Policy,
) -> BTreeMap<String, OsString> {
    let passed_on = |(name, value): (OsString, OsString)| {
        let name = name.into_string().ok()?;
        let name = if cfg!(windows) { name.to_uppercase() } else { name };
        let value = if inherited.values.contains(&name) || is_general_value(&name) {
            value
        } else if inherited.paths.contains(&name) || GENERAL_PATHS.contains(&name.as_str()) {
            outside_project(&value, policy)?
        } else {
            return None;
        };
        Some((name, value))
    };
    variables.into_iter().filter_map(passed_on).collect()
}

/// Version managers take the choice of a version from `PYENV_VERSION`, `ASDF_NODEJS_VERSION` and the like.
fn is_general_value(name: &str) -> bool {
    GENERAL_VALUES.contains(&name) || name.starts_with("LC_") || name.ends_with("_VERSION")
}

/// `None` if no entry is left, since an empty list often means the working folder.
fn outside_project(list: &OsStr, policy: &Policy) -> Option<OsString> {
    let kept = env::split_paths(list).filter(|path| path.is_absolute() && policy.permits(path));
    env::join_paths(kept).ok().filter(|list| !list.is_empty())
}
