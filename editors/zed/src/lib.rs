//! Starts callweave in Zed: as a language server beside the built-in ones, and as a context server for the agent.

use zed_extension_api::serde_json::{Value, json};
use zed_extension_api::{self as zed, Command, ContextServerId, LanguageServerId, Os, Project, Result, Worktree};

const PROGRAM: &str = "callweave";

struct Callweave;

// Zed itself lays the user's `lsp.callweave` settings over these answers.
impl zed::Extension for Callweave {
    fn new() -> Self {
        Self
    }

    fn language_server_command(&mut self, _: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        let program = worktree.which(PROGRAM).ok_or(
            "callweave is not on PATH. In a clone of its repository, run `cargo install --locked --path .`, \
             or name the program in the setting lsp.callweave.binary",
        )?;
        Ok(Command::new(program).args(["lsp", "--companion"]).envs(worktree.shell_env()))
    }

    fn language_server_initialization_options(&mut self, _: &LanguageServerId, _: &Worktree) -> Result<Option<Value>> {
        // Zed lists lenses among the code actions, where each would then be twice.
        Ok(Some(json!({ "codeLenses": false, "markdownMessages": true })))
    }

    fn context_server_command(&mut self, _: &ContextServerId, _: &Project) -> Result<Command> {
        // Zed would look for a bare name in the extension's own folder, and offers no search of PATH here.
        match zed::current_platform().0 {
            Os::Linux | Os::Mac => Ok(Command::new("/usr/bin/env").args([PROGRAM, "mcp"])),
            Os::Windows => Err("on Windows, run `callweave install --host zed` to add the context server".into()),
        }
    }
}

zed::register_extension!(Callweave);
