//! Go's import paths, by the `module` and `replace` lines of each `go.mod`, and by `go.work`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fields::{CONFLICT_END, CONFLICT_START, ManifestError, refuse_conflict};
use super::{FAULT, ManifestFile, Resolved, Resolver, Tree, folders_ending_in, is_listed};
use crate::base::{RelPath, RelPathBuf};

/// How the standard library's import paths start.
const STANDARD: &str = "C archive bufio builtin bytes cmp compress container context crypto database debug embed \
    encoding errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect \
    regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak";

/// What one `go.mod` or `go.work` says.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Directives {
    module: Option<String>,
    /// Each module's path, with the folder that takes its place, or `None` for another published module.
    replace: Vec<(String, Option<String>)>,
    /// The required modules whose paths lie below this one's own, such as its next major version.
    nested: Vec<String>,
    /// The folders of a workspace's modules.
    members: Vec<String>,
}

/// Each line stands alone, so a file with a syntax error or a conflict still gives the directives on its other lines.
pub fn fields_read(text: &str) -> Value {
    let (mut directives, mut error) = (Directives::default(), refuse_conflict(text).err());
    let (mut block, mut is_in_conflict, mut required) = (None, false, Vec::new());
    for (at, line) in text.lines().enumerate() {
        is_in_conflict |= line.starts_with(CONFLICT_START);
        if is_in_conflict {
            is_in_conflict = !line.starts_with(CONFLICT_END);
            continue;
        }
        let code = line.split("//").next().unwrap_or_default().replace('(', " ( ").replace('`', "\"");
        let words = shlex::split(&code.replace('\\', "/")).unwrap_or_default();
        let verb = block.as_ref().map(|(verb, _): &(String, usize)| verb.clone());
        let words: Vec<&str> = verb.iter().chain(&words).map(String::as_str).collect();
        match words[..] {
            [_, ")"] => block = None,
            [verb, "("] => block = Some((verb.to_owned(), at)),
            ["module", path] => directives.module = Some(path.to_owned()),
            ["require", path, _] => required.push(path.to_owned()),
            ["use", folder] => directives.members.push(folder.to_owned()),
            ["replace", path, "=>", new, ..] | ["replace", path, _, "=>", new, ..] => {
                directives.replace.push((path.to_owned(), new.starts_with('.').then(|| new.to_owned())));
            }
            ["module" | "require" | "use" | "replace", _, ..] if !words.contains(&"(") => {
                error = error.or(Some(ManifestError::Syntax { line: at + 1 }));
            }
            [] | [_] if block.is_some() || words.is_empty() => {}
            [verb, ..] if is_listed("go toolchain godebug tool ignore exclude retract require use replace", verb) => {}
            _ => error = error.or(Some(ManifestError::Syntax { line: at + 1 })),
        }
    }
    required.retain(|path| directives.module.as_ref().is_some_and(|own| is_in_module(path, own)));
    let mut fields = json!(Directives { nested: required, ..directives });
    if let Some(error) = error.or(block.map(|(_, at)| ManifestError::Syntax { line: at + 1 })) {
        fields[FAULT] = error.to_string().into();
    }
    fields
}

struct GoManifest {
    folder: RelPathBuf,
    is_broken: bool,
    directives: Directives,
}

pub struct GoResolver {
    modules: Vec<GoManifest>,
    workspaces: Vec<GoManifest>,
}

impl GoResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let named = |name: &str| {
            let manifest = |file: &ManifestFile| GoManifest {
                folder: file.folder().to_owned(),
                is_broken: file.is_broken(),
                directives: Directives::deserialize(&file.fields).unwrap_or_default(),
            };
            manifests.iter().filter(|file| file.path.file_name() == name).map(manifest).collect()
        };
        Self { modules: named("go.mod"), workspaces: named("go.work") }
    }

    /// The modules that could hold `specifier`, best first: each one's path, and its folder if it is the project's.
    fn providers<'g>(&'g self, from: &RelPath, specifier: &str) -> Vec<(&'g str, Option<RelPathBuf>)> {
        let (own, workspace) = (around(&self.modules, from), around(&self.workspaces, from));
        let is_member = |module: &&GoManifest| {
            workspace.is_some_and(|it| it.directives.members.iter().any(|used| it.folder.join(used) == module.folder))
        };
        let members = || own.into_iter().chain(self.modules.iter().filter(is_member));
        let local = |module: &'g GoManifest| Some((module.directives.module.as_deref()?, Some(module.folder.clone())));
        let replaced = workspace.into_iter().chain(members()).flat_map(|manifest| {
            let folder = |new: &String| Some(manifest.folder.join(new)).filter(|it| !it.is_outside());
            manifest.directives.replace.iter().map(move |(path, new)| (path.as_str(), new.as_ref().and_then(folder)))
        });
        let published = own.into_iter().flat_map(|own| &own.directives.nested).map(|path| (path.as_str(), None));
        let all = members().filter_map(local).chain(replaced).chain(self.modules.iter().filter_map(local));
        let mut providers: Vec<_> = all.chain(published).filter(|(path, _)| is_in_module(specifier, path)).collect();
        providers.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        providers.dedup_by_key(|(path, _)| *path);
        providers
    }
}

/// Whether an import path is that of `module`, or of a package below it.
fn is_in_module(import: &str, module: &str) -> bool {
    RelPath::new(import).starts_with(RelPath::new(module))
}

fn around<'m>(manifests: &'m [GoManifest], from: &RelPath) -> Option<&'m GoManifest> {
    from.parents().find_map(|folder| manifests.iter().find(|manifest| manifest.folder == folder))
}

impl Resolver for GoResolver {
    fn package_of<'s>(&self, specifier: &'s str) -> &'s str {
        specifier
    }

    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        let providers = self.providers(from, specifier);
        for (path, folder) in &providers {
            let Some(folder) = folder else { return Resolved::Library };
            let package = folder.join(&specifier[path.len()..]);
            if tree.has_folder(&package) {
                return Resolved::Folder(package);
            }
        }
        let top = specifier.split('/').next().unwrap_or_default();
        if is_listed(STANDARD, top) {
            return Resolved::Library;
        }
        // Without a go.mod, the project's own path is some unknown start of a path that names a host.
        if self.modules.is_empty() && top.contains('.') {
            let mut folders = specifier.match_indices('/').map(|(at, _)| RelPath::new(&specifier[at + 1..]));
            if let Some(folder) = folders.find(|folder| tree.has_folder(folder)) {
                return Resolved::Folder(folder.to_owned());
            }
        }
        let (own, workspace) = (around(&self.modules, from), around(&self.workspaces, from));
        let is_nameless = |module: &GoManifest| module.is_broken && module.directives.module.is_none();
        let may_be_redirected =
            own.into_iter().chain(workspace).any(|it| it.is_broken) || self.modules.iter().any(is_nameless);
        let package_name = RelPath::new(specifier.rsplit('/').next().unwrap_or_default());
        let mut could_be_here = || !top.contains('.') || !folders_ending_in(tree, package_name).is_empty();
        if !providers.is_empty() || may_be_redirected || own.is_none() && could_be_here() {
            Resolved::Unresolved(Vec::new())
        } else {
            Resolved::Library
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    #[test]
    fn an_import_path_leads_into_the_module_that_owns_it() {
        let manifests = [("go.mod", "module shop.test/app // main\n"), ("tools/go.mod", "module shop.test/app/kit\n")];
        let go = GoResolver::new(&manifests.map(|(path, text)| ManifestFile::read(ResolverKind::Go, path, text)));
        let resolve =
            |specifier| go.resolve(&mut ["cart/cart.go", "tools/lint/lint.go"].as_slice(), "main.go".into(), specifier);
        assert_eq!(resolve("shop.test/app/cart"), Resolved::Folder("cart".into()));
        assert_eq!(resolve("shop.test/app/kit/lint"), Resolved::Folder("tools/lint".into()));
        assert_eq!(resolve("shop.test/apple/cart"), Resolved::Library);
    }

    const FILES: &[&str] = &["app/cart/cart.go", "fork/lib.go", "my lib/text/text.go", "old/lib.go"];

    fn resolve(manifests: &[(&str, &str)], specifier: &str) -> Resolved {
        let manifests: Vec<_> =
            manifests.iter().map(|(path, text)| ManifestFile::read(ResolverKind::Go, path, text)).collect();
        GoResolver::new(&manifests).resolve(&mut { FILES }, "app/main.go".into(), specifier)
    }

    #[test]
    fn a_replacement_wins_and_a_workspace_has_the_last_word() {
        let app = "module a.test/app\r\nrequire a.test/app/v2 v2.0.0\r\nreplace (\r\n\ta.test/lib v1.0.0 => ../fork // x\r\n\
                   \ta.test/kit => \"../my lib\"\r\n\ta.test/old => b.test/new v1.0.0\r\n)\r\n";
        let mut manifests = vec![("app/go.mod", app), ("old/go.mod", "module a.test/old")];
        assert_eq!(resolve(&manifests, "a.test/lib"), Resolved::Folder("fork".into()));
        assert_eq!(resolve(&manifests, "a.test/kit/text"), Resolved::Folder("my lib/text".into()));
        assert_eq!(resolve(&manifests, "a.test/old"), Resolved::Library);
        assert_eq!(resolve(&manifests, "a.test/app/v2/cart"), Resolved::Library);
        assert_eq!(resolve(&manifests, "a.test/app/generated"), Resolved::Unresolved(Vec::new()));
        manifests.push(("go.work", "go 1.22\nuse (\n./app\n./old\n)\nreplace a.test/lib => ./old\n"));
        assert_eq!(resolve(&manifests, "a.test/lib"), Resolved::Folder("old".into()));
        assert_eq!(resolve(&manifests, "a.test/old"), Resolved::Folder("old".into()));
    }

    #[test]
    fn a_conflict_leaves_in_doubt_only_what_it_could_change() {
        let text = "module a.test/app\n<<<<<<< a\nreplace a.test/lib => ../fork\n=======\n>>>>>>> b\n";
        let manifests = [("app/go.mod", text)];
        assert_eq!(resolve(&manifests, "a.test/app/cart"), Resolved::Folder("app/cart".into()));
        assert_eq!(resolve(&manifests, "a.test/lib"), Resolved::Unresolved(Vec::new()));
        assert_eq!(resolve(&manifests, "net/http"), Resolved::Library);
        assert_eq!(fields_read("modul a.test/app\n")[FAULT], "has a syntax error on line 1");
    }
}
