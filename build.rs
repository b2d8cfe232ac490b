//! Gives the program a digest of its own code, by which it knows the indexes that it made.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

/// All that decides what an index holds. The adapters are embedded by a macro, which cannot tell Cargo that it read them.
const INPUTS: [&str; 4] = ["Cargo.lock", "Cargo.toml", "adapters", "src"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    env::var_os("CARGO_CFG_FEATURE").hash(&mut hasher);
    for input in INPUTS.map(Path::new).into_iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        add(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=CALLWEAVE_CODE={:016x}", hasher.finish());
    Ok(())
}

fn add(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| add(entry, hasher))?;
    } else if path.is_file() {
        (path, fs::read(path)?).hash(hasher);
    }
    Ok(())
}
