//! Builds the command that starts a server, or a tool on its behalf, with all the guards that a lack of trust asks for.

pub mod environment;
pub mod find;
pub mod install;
pub mod policy;
pub mod run;
pub mod scratch;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::ServerSpec;
use super::settings::{Variables, fill_text};
use crate::base::platform::{self, Confinement, Restrictions};
use policy::Policy;
use scratch::ScratchFolder;

/// The variables by which programs choose where to write, and the subfolder of the server's own that each names.
const REDIRECTED: [(&str, &str); 5] =
    [("TMPDIR", "tmp"), ("TMP", "tmp"), ("TEMP", "tmp"), ("XDG_CACHE_HOME", "cache"), ("XDG_STATE_HOME", "state")];

/// How far the system confines the servers of a project that is not trusted.
pub fn confinement() -> Confinement {
    if env::var_os("CALLWEAVE_CONFINE").is_some_and(|value| value == "0") {
        Confinement::Off
    } else {
        platform::available_confinement()
    }
}

/// Starts programs for one server in one project.
#[derive(Clone, Copy)]
pub struct Launcher<'a> {
    pub policy: &'a Policy,
    pub spec: &'a ServerSpec,
    pub scratch: &'a ScratchFolder,
}

impl Launcher<'_> {
    /// Makes the server's folder ready for a start.
    pub fn set_up_scratch(self) -> io::Result<()> {
        // The output of a trusted build may hold links of its own.
        if !self.policy.trusted {
            self.scratch.remove_links()?;
            // A server that is killed leaves its temporary files behind.
            self.scratch.empty_folder("tmp")?;
        }
        self.spec.files.iter().try_for_each(|(name, text)| self.scratch.write(name, text).map(drop))
    }

    /// The placeholders that are known before the project is prepared.
    pub fn variables(self) -> Variables {
        let folders = [
            ("scratch", Some(self.scratch.path().to_owned())),
            ("user_cache", dirs::cache_dir().filter(|folder| self.policy.permits(folder))),
            ("user_config", dirs::config_dir().filter(|folder| self.policy.permits(folder))),
        ];
        let text = |folder: Option<PathBuf>| folder.as_deref().unwrap_or(self.scratch.path()).to_string_lossy().into();
        folders.into_iter().map(|(name, folder)| (name.to_owned(), text(folder))).collect()
    }

    /// A command for the server itself. Without trust, `toolchain` is searched for programs before `PATH`.
    pub fn server(self, program: &Path, toolchain: Option<&PathBuf>) -> io::Result<Command> {
        if self.policy.trusted {
            return Ok(self.policy.command(program));
        }
        let path = toolchain.into_iter().chain(&self.policy.path).cloned().collect();
        let policy = Policy { path, ..self.policy.clone() };
        let mut command = policy.command(program);
        command.env_clear().envs(self.environment()?).env("PATH", policy.path_variable());
        if confinement() != Confinement::Off {
            let known = policy.search_path().cloned().chain(dirs::home_dir()).chain([program.to_owned()]);
            let restrictions = Restrictions {
                project: &policy.root,
                servers: policy.own_servers(),
                program_folders: &known.collect::<Vec<_>>(),
                writable: self.scratch.path(),
            };
            platform::confine(&mut command, &restrictions)?;
        }
        Ok(command)
    }

    /// A command for a probe or a companion. The safe environment keeps a toolchain manager from downloading.
    pub fn tool(self, program: &Path) -> io::Result<Command> {
        let mut command = self.server(program, None)?;
        // Placeholders move a tool's files into our folder, which a trusted project has no need of.
        let variables = if self.policy.trusted { Variables::new() } else { self.variables() };
        let env = self.spec.settings.env.iter().chain(&self.spec.safe.env);
        command.envs(env.filter_map(|(name, value)| Some((name, fill_text(value, &variables).ok()?))));
        Ok(command)
    }

    /// Of two entries with one name, the later counts.
    fn environment(self) -> io::Result<Vec<(String, std::ffi::OsString)>> {
        let mut environment = vec![
            // The user's home is inherited in place of this, unless it lies in the project.
            ("HOME".to_owned(), self.scratch.path().into()),
            // Many launchers are written in Python.
            ("PYTHONDONTWRITEBYTECODE".to_owned(), "1".into()),
        ];
        let variables = self.variables();
        for (name, value) in &self.spec.inherit_env.defaults {
            let unknown = |placeholder| io::Error::other(format!("{name} uses the unknown ${{{placeholder}}}"));
            environment.push((name.clone(), fill_text(value, &variables).map_err(unknown)?.into()));
        }
        environment.extend(environment::select(&self.spec.inherit_env, env::vars_os(), self.policy));
        for (name, folder) in REDIRECTED {
            environment.push((name.to_owned(), self.scratch.folder(folder)?.into()));
        }
        Ok(environment)
    }
}
