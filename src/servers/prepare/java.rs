//! Writes an Eclipse project that links to the Java sources, so that no build is imported and nothing is written there.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::{PrepareContext, Prepared, read, text_of};

const BUILD_FILES: &[&str] = &["pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];
const LIBRARY_FOLDERS: &[&str] = &["lib", "libs", "target/dependency"];

/// Sets `${data}` to the server's own workspace folder.
pub fn eclipse_project(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    let builds = context.folders_with(BUILD_FILES);
    if context.full_build && !builds.is_empty() {
        // Eclipse refuses to import a project that holds its workspace.
        let name = format!("{:016x}", xxh3_64(context.root().as_os_str().as_encoded_bytes()));
        let cache =
            dirs::cache_dir().map_or(context.scratch.path().to_owned(), |cache| cache.join("callweave/eclipse"));
        prepared.set("data", text_of(&cache.join(name)));
        return Ok(prepared);
    }

    let roots = source_roots(context);
    let jars = jars(context, &builds);
    let (project, classpath) = (project_file(context, &roots), classpath_file(&roots, &jars));
    prepared.layout = format!("{project}{classpath}");
    // The server remembers a project's links, and would not take in new ones.
    if !context.is_running && !context.scratch.holds("layout", &prepared.layout)? {
        context.scratch.empty_folder("linked")?;
        context.scratch.empty_folder("project")?;
        context.scratch.write("project/.project", &project)?;
        context.scratch.write("project/.classpath", &classpath)?;
        context.scratch.write("layout", &prepared.layout)?;
    }
    prepared.set("data", text_of(&context.scratch.folder("linked")?));
    prepared.workspace = Some(context.scratch.folder("project")?);
    if !context.policy.trusted {
        prepared.env.insert("JDK_JAVA_OPTIONS".to_owned(), options_to_write_in_scratch(context)?);
    }

    let declares_dependencies = |folder: &PathBuf| {
        BUILD_FILES.iter().filter_map(|name| read(&folder.join(name))).any(|text| text.contains("dependencies"))
    };
    if jars.is_empty() && builds.iter().any(declares_dependencies) {
        prepared.warn(
            "the Maven or Gradle build is not imported, so calls through the types of its dependencies stay unanswered",
            "run `callweave trust` with a build that works, or `mvn dependency:copy-dependencies`",
        );
    }
    Ok(prepared)
}

/// Java heeds neither `HOME` nor `TMPDIR`, and Eclipse keeps its state where it is installed.
///
/// Unlike the server's arguments, these options also reach the `java -version` that its launcher runs.
fn options_to_write_in_scratch(context: &PrepareContext) -> io::Result<String> {
    let mut options = vec!["-XX:-UsePerfData".to_owned()];
    for (property, folder) in [("java.io.tmpdir", "tmp"), ("user.home", "home"), ("osgi.configuration.area", "osgi")] {
        // Nothing can be escaped here, but one kind of quotes may hold the other.
        let folder = text_of(&context.scratch.folder(folder)?).replace('"', r#""'"'""#);
        options.push(format!("-D{property}=\"{folder}\""));
    }
    Ok(options.join(" "))
}

/// The folders at which the files' packages start.
fn source_roots(context: &PrepareContext) -> BTreeSet<PathBuf> {
    let root_of = |file: PathBuf| {
        let text = read(&file).filter(|_| !file.ends_with("module-info.java"))?;
        let package: PathBuf = package_of(&text).split('.').map(str::trim).collect();
        let folder = file.parent()?;
        let root = folder.ancestors().nth(package.iter().count()).filter(|_| folder.ends_with(&package));
        // A file that does not lie where its package says is still worth reading.
        Some(root.filter(|root| root.starts_with(context.root())).unwrap_or(folder).to_owned())
    };
    context.sources().filter_map(root_of).collect()
}

/// The declared package; empty for the default one.
fn package_of(source: &str) -> &str {
    let mut rest = source.trim_start();
    loop {
        let after = match rest.get(..2) {
            Some("/*") => rest.split_once("*/"),
            Some("//") => rest.split_once('\n'),
            _ if rest.starts_with('@') || rest.starts_with("import") => rest.split_once('\n'),
            _ => break,
        };
        rest = after.map_or("", |(_, after)| after.trim_start());
    }
    rest.strip_prefix("package").and_then(|rest| rest.split_once(';')).map_or("", |(name, _)| name.trim())
}

/// The libraries that the project keeps with it. They are read, never run.
fn jars(context: &PrepareContext, builds: &[PathBuf]) -> BTreeSet<PathBuf> {
    let builds = builds.iter().map(PathBuf::as_path).chain([context.root()]);
    let folders = builds.flat_map(|build| LIBRARY_FOLDERS.iter().map(|name| build.join(name)));
    let files = folders.flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.is_file() && file.extension().is_some_and(|extension| extension == "jar")).collect()
}

fn project_file(context: &PrepareContext, roots: &BTreeSet<PathBuf>) -> String {
    let link = |name: String, target: &Path| {
        let (name, kind) = (escaped(Path::new(&name)), if target.is_dir() { 2 } else { 1 });
        format!("<link><name>{name}</name><type>{kind}</type><location>{}</location></link>\n", escaped(target))
    };
    let mut links = String::new();
    for (number, root) in roots.iter().enumerate() {
        if context.scratch.path().starts_with(root) {
            // Eclipse refuses a link to a folder that holds the project itself.
            let children = BTreeSet::from_iter(context.files_below(root).filter_map(|file| file.components().next()));
            links.extend(children.iter().map(|child| link(format!("src{number}/{child}"), &root.join(child))));
        } else {
            links += &link(format!("src{number}"), root);
        }
    }
    format!(
        "<projectDescription><name>sources</name>\n\
         <natures><nature>org.eclipse.jdt.core.javanature</nature></natures>\n\
         <linkedResources>\n{links}</linkedResources></projectDescription>\n"
    )
}

fn classpath_file(roots: &BTreeSet<PathBuf>, jars: &BTreeSet<PathBuf>) -> String {
    let source = |(number, root): (usize, &PathBuf)| {
        let nested = roots.iter().filter(|other| *other != root).filter_map(|other| other.strip_prefix(root).ok());
        let nested: String = nested.map(|folder| escaped(folder) + "/|").collect();
        // All modules are merged into one project, which can have no module declaration.
        format!("<classpathentry kind=\"src\" path=\"src{number}\" excluding=\"{nested}**/module-info.java\"/>\n")
    };
    let library = |jar: &PathBuf| format!("<classpathentry kind=\"lib\" path=\"{}\"/>\n", escaped(jar));
    let entries: String = roots.iter().enumerate().map(source).chain(jars.iter().map(library)).collect();
    format!(
        "<classpath>\n{entries}\
         <classpathentry kind=\"con\" path=\"org.eclipse.jdt.launching.JRE_CONTAINER\"/>\n\
         <classpathentry kind=\"output\" path=\"bin\"/>\n</classpath>\n"
    )
}

fn escaped(path: &Path) -> String {
    text_of(path).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_package_is_found_after_comments_and_annotations() {
        assert_eq!(package_of("/* package no; */\n// package no;\n@Deprecated\npackage a.b ;\nclass C {}"), "a.b");
        assert_eq!(package_of("import a.B;\nclass C { String s = \"package no;\"; }"), "");
        assert_eq!(package_of("/* never closed"), "");
    }
}
