//! Gives Kotlin's server a standard library where the project's build names none.

use std::path::PathBuf;
use std::{env, fs, io};

use super::{PrepareContext, Prepared};

/// The server looks for the library beside a `kotlinc` on `PATH`, which it never runs. So it is shown a stand-in, after
/// any real one, beside a copy of the library that the server itself runs on.
pub fn stdlib(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    let Some(jar) = own_library(context) else { return Ok(prepared) };
    let bin = context.scratch.folder("kotlin/bin")?;
    if !context.is_running {
        fs::copy(jar, context.scratch.empty_folder("kotlin/lib")?.join("kotlin-stdlib.jar"))?;
        context.scratch.write_script("kotlin/bin/kotlinc", "#!/bin/sh\nexit 127\n")?;
    }
    let path = env::join_paths(context.policy.search_path().chain([&bin])).ok();
    prepared.env.extend(path.and_then(|path| Some(("PATH".to_owned(), path.into_string().ok()?))));
    Ok(prepared)
}

/// Beside `kotlin-stdlib-2.1.0.jar` lie others, such as `kotlin-stdlib-jdk8-2.1.0.jar`.
fn own_library(context: &PrepareContext) -> Option<PathBuf> {
    let is_library =
        |name: &str| name.strip_prefix("kotlin-stdlib-").is_some_and(|it| it.starts_with(char::is_numeric));
    let entries = fs::read_dir(context.companions.get("libraries")?).ok()?.flatten();
    entries.filter(|entry| entry.file_name().to_str().is_some_and(is_library)).map(|entry| entry.path()).max()
}
