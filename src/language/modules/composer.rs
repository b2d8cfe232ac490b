//! PHP: the classes that Composer's autoloader finds, the files that are required by path, and Blade's views.

use globset::GlobMatcher;
use serde_json::{Value, json};

use super::fields::{self, ManifestError, entries, glob, strings};
use super::{Loading, ManifestFile, Resolved, Resolver, Tree, files_ending_in};
use crate::base::{RelPath, RelPathBuf};

const SECTIONS: [&str; 2] = ["autoload", "autoload-dev"];
const VIEW_FOLDERS: [&str; 3] = ["resources/views", "Resources/views", "views"];
const COMPONENT_FOLDERS: [&str; 2] = ["app/View/Components", "src/View/Components"];

/// Packages whose classes go by another name than theirs.
const RENAMED: [(&str, &str); 1] = [("laravel/framework", "Illuminate")];

/// In a namespace, a package's name comes at most this many parts after its vendor's, as in
/// `Symfony\Component\Console`.
const MAX_PRODUCT_DEPTH: usize = 2;

pub struct ComposerResolver {
    packages: Vec<ComposerPackage>,
}

struct ComposerPackage {
    folder: RelPathBuf,
    name: String,
    is_broken: bool,
    /// Each prefix of a class's name, with the folder that the rest of the name starts in.
    psr4: Vec<(String, RelPathBuf)>,
    /// Each prefix, with the folder that the whole name starts in.
    psr0: Vec<(String, RelPathBuf)>,
    /// Files and folders whose classes are found whatever they are called, and the exceptions to those.
    listed: Vec<GlobMatcher>,
    excluded: Vec<GlobMatcher>,
    required: Vec<String>,
}

/// The autoloading rules, and of the required packages only their names.
pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    let all = fields::parse(path, text)?;
    let required = ["require", "require-dev"].into_iter().flat_map(|section| entries(&all[section]));
    let required: Vec<_> = required.map(|(name, _)| name).filter(|name| name.contains('/')).collect();
    let mut kept = json!({ "name": all["name"].as_str(), "required": required });
    for section in SECTIONS {
        let rules = ["psr-4", "psr-0", "classmap", "files", "exclude-from-classmap"];
        for rule in rules.into_iter().filter(|rule| !all[section][rule].is_null()) {
            kept[section][rule] = all[section][rule].clone();
        }
    }
    Ok(kept)
}

impl ComposerPackage {
    fn new(manifest: &ManifestFile) -> Self {
        let (folder, fields) = (manifest.folder(), &manifest.fields);
        let prefixes = |standard: &str| {
            let rules = SECTIONS.into_iter().flat_map(|section| entries(&fields[section][standard]));
            let rules = rules.flat_map(|(prefix, starts)| strings(starts).map(move |start| (prefix, start)));
            rules
                .map(|(prefix, start)| (prefix.trim_start_matches('\\').replace('\\', "/"), folder.join(start)))
                .collect()
        };
        let globs = |rules: &[&str]| {
            let lists = SECTIONS.iter().flat_map(|section| rules.iter().map(move |rule| &fields[section][rule]));
            lists.flat_map(strings).filter_map(|pattern| glob(folder, pattern)).collect()
        };
        Self {
            folder: folder.to_owned(),
            name: fields["name"].as_str().unwrap_or_default().to_lowercase(),
            is_broken: manifest.is_broken(),
            psr4: prefixes("psr-4"),
            psr0: prefixes("psr-0"),
            listed: globs(&["classmap", "files"]),
            excluded: globs(&["exclude-from-classmap"]),
            required: strings(&fields["required"]).map(str::to_lowercase).collect(),
        }
    }

    /// `class` is a full name, with `/` between its parts.
    fn loads(&self, class: &str, path: &RelPath) -> bool {
        let stem = path.strip_suffix(".php").unwrap_or(path);
        let class_path = RelPath::new(class);
        let by_psr4 = |(prefix, folder): &(String, RelPathBuf)| {
            let rest = class_path.strip_prefix(RelPath::new(prefix.trim_end_matches('/')));
            rest.is_some_and(|rest| stem.strip_prefix(folder) == Some(rest))
        };
        // PSR-0 also makes a folder of each underscore in the last part of the name.
        let by_psr0 = |(prefix, folder): &(String, RelPathBuf)| {
            class.starts_with(prefix)
                && stem == folder.join(class_path.parent()).join(class_path.file_name().replace('_', "/"))
        };
        let is_in =
            |globs: &[GlobMatcher]| path.ancestors().any(|path| globs.iter().any(|glob| glob.is_match(path.as_str())));
        self.psr4.iter().any(by_psr4) || self.psr0.iter().any(by_psr0) || is_in(&self.listed) && !is_in(&self.excluded)
    }

    /// Whether a rule is for the namespace that holds `class`.
    fn claims(&self, class: &str) -> bool {
        self.psr4.iter().chain(&self.psr0).any(|(prefix, _)| !prefix.is_empty() && class.starts_with(prefix))
    }
}

/// Guesses from the name of a required package whether it provides a class that none of the project's rules loads.
fn loading_by_name(package: &str, class: &str) -> Option<Loading> {
    let (vendor, product) = package.split_once('/')?;
    let is_same = |word: &str, part: &str| word.replace(['-', '_'], "").eq_ignore_ascii_case(part);
    let mut parts = class.split('/');
    let top = parts.next()?;
    if RENAMED.contains(&(package, top)) {
        return Some(Loading::Library);
    }
    // One vendor has many packages, and the project may be another of them.
    let names_product = is_same(product, top) || parts.take(MAX_PRODUCT_DEPTH).any(|part| is_same(product, part));
    is_same(vendor, top).then_some(if names_product { Loading::Library } else { Loading::Doubtful })
}

impl ComposerResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        Self { packages: manifests.iter().map(ComposerPackage::new).collect() }
    }
}

impl Resolver for ComposerResolver {
    /// A specifier is a component's tag, a path, or a view's name. A path that begins with `/` follows `__DIR__`.
    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        if let Some(tag) = specifier.strip_prefix("x-") {
            return component(tree, from, tag).map_or(Resolved::Library, Resolved::File);
        }
        if specifier.starts_with('/') || specifier.starts_with("../") {
            let path = from.parent().join(specifier);
            return if tree.has_file(&path) { Resolved::File(path) } else { Resolved::Missing };
        }
        if ![".php", ".inc", ".phtml"].iter().any(|ending| specifier.ends_with(ending)) {
            return view(tree, from, specifier, "").map_or(Resolved::Library, Resolved::File);
        }
        // The include path usually holds the folder of the script that was started, which is one of these.
        let nearby = from.parents().map(|folder| folder.join(specifier)).find(|path| tree.has_file(path));
        nearby.map_or_else(
            || Resolved::library_unless(files_ending_in(tree, &RelPath::ROOT.join(specifier))),
            Resolved::File,
        )
    }

    fn loading(&self, from: &RelPath, path: &RelPath, namespace: &str, name: &str) -> Option<Loading> {
        let own = from.parents().find_map(|folder| self.packages.iter().find(|it| it.folder == folder))?;
        let class = format!("{}/{name}", namespace.replace('\\', "/"));
        // A required package that lies in the project comes from a path repository.
        let mut linked = self.packages.iter().filter(|package| own.required.contains(&package.name));
        if own.loads(&class, path) || linked.any(|package| package.loads(&class, path)) {
            return Some(Loading::ThisFile);
        }
        if self.packages.iter().any(|package| package.loads(&class, path) || package.claims(&class)) {
            return None;
        }
        let loadings = own.required.iter().filter_map(|required| Some((required, loading_by_name(required, &class)?)));
        let (required, loading) = loadings.max_by_key(|(_, loading)| *loading == Loading::Library)?;
        let may_load_it = |package: &ComposerPackage| {
            package.name == *required || package.is_broken && path.starts_with(&package.folder)
        };
        // A project with no rules has a loader of its own.
        let has_rules = !(own.psr4.is_empty() && own.psr0.is_empty() && own.listed.is_empty());
        Some(if has_rules && !self.packages.iter().any(may_load_it) { loading } else { Loading::Doubtful })
    }
}

/// The template of `a.b`, or of `package::a.b`, in the folder `inside` of the views.
fn view(tree: &mut dyn Tree, from: &RelPath, name: &str, inside: &str) -> Option<RelPathBuf> {
    let (package, name) = name.split_once("::").map_or((None, name), |(package, name)| (Some(package), name));
    let stem = RelPath::new(inside).join(name.replace('.', "/"));
    let Some(package) = package else {
        let starts = from.parents().flat_map(|folder| VIEW_FOLDERS.map(|views| folder.join(views)));
        let paths = starts.flat_map(|start| [".blade.php", ".php"].map(|ending| start.join(&stem).with_suffix(ending)));
        return paths.into_iter().find(|path| tree.has_file(path));
    };
    // A package registers its views in code. So take a folder named after the package, or the importing file's package.
    let (file, package) = (format!("/{stem}.blade.php"), package.to_lowercase());
    let named = tree.files_named(RelPath::new(&file).file_name());
    let published = named.iter().find(|path| path.as_str().ends_with(&format!("views/vendor/{package}{file}")));
    let is_its_own = |path: &&RelPathBuf| {
        let Some(home) = path.as_str().strip_suffix(&file) else { return false };
        let Some(home) = VIEW_FOLDERS.iter().find_map(|views| home.strip_suffix(views)) else { return false };
        home.to_lowercase().split('/').any(|folder| folder == package)
            || from.as_str().starts_with(&format!("{home}src/"))
    };
    published.or_else(|| named.iter().find(is_its_own)).cloned()
}

/// The class of `<x-forms.text-input>`, or else its template.
fn component(tree: &mut dyn Tree, from: &RelPath, tag: &str) -> Option<RelPathBuf> {
    let capitalised = |word: &str| -> String {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let class: Vec<String> = tag.split('.').map(|part| part.split('-').map(capitalised).collect()).collect();
    let starts = from.parents().flat_map(|folder| COMPONENT_FOLDERS.map(|classes| folder.join(classes)));
    let class = starts.map(|start| start.join(class.join("/")).with_suffix(".php")).find(|path| tree.has_file(path));
    let last = tag.rsplit(['.', ':']).next().unwrap_or_default();
    let names = [tag.to_owned(), format!("{tag}.index"), format!("{tag}.{last}")];
    class.or_else(|| names.iter().find_map(|name| view(tree, from, name, "components")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    const MANIFEST: &str = r#"{
        "description": "secret", "require": {"php": "^8.1", "acme-labs/mail": "dev-secret"},
        "autoload": {"psr-4": {"Shop\\": ["src/"]}, "psr-0": {"Old\\": "lib"}, "classmap": ["seeds"]}
    }"#;

    #[test]
    fn the_rules_choose_a_file_and_leave_required_namespaces_to_libraries() {
        let manifest = ManifestFile::read(ResolverKind::Composer, "shop/composer.json", MANIFEST);
        assert!(!manifest.fields.to_string().contains("secret"));
        let composer = ComposerResolver::new(&[manifest]);
        let loading =
            |path, namespace| composer.loading("shop/src/Main.php".into(), RelPath::new(path), namespace, "Cart");
        assert_eq!(loading("shop/src/Sales/Cart.php", "Shop\\Sales"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/lib/Old/Cart.php", "Old"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/seeds/all.php", "Seeds"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/src/Copy/Cart.php", "Shop\\Sales"), None);
        assert_eq!(loading("shop/stubs/mail.php", "AcmeLabs\\Mail"), Some(Loading::Library));
    }

    #[test]
    fn every_kind_of_rule_loads_a_class() {
        let cases = [
            (r#""autoload": {"psr-4": {"Acme\\Mail\\": ["a/", "b/"]}}"#, "b/Old_Box.php"),
            (r#""autoload": {"psr-4": {"": "src/"}}"#, "src/Acme/Mail/Old_Box.php"),
            (r#""autoload": {"psr-4": {"Acme\\": ""}}"#, "Mail/Old_Box.php"),
            (r#""autoload": {"psr-0": {"Acme": "lib"}}"#, "lib/Acme/Mail/Old/Box.php"),
            (r#""autoload": {"psr-0": {"": "lib"}}"#, "lib/Acme/Mail/Old/Box.php"),
            (r#""autoload": {"classmap": ["addons/*/lib/"]}"#, "addons/post/lib/deep/all.php"),
            (r#""autoload": {"classmap": ["."]}"#, "all.php"),
            (r#""autoload": {"files": ["./boot.php"]}"#, "boot.php"),
            (r#""autoload-dev": {"psr-4": {"Acme\\Mail\\": "tests"}}"#, "tests/Old_Box.php"),
        ];
        for (rules, path) in cases {
            let text = format!(r#"{{"require": {{"acme/mail": "*"}}, {rules}}}"#);
            let composer = ComposerResolver::new(&[ManifestFile::read(ResolverKind::Composer, "composer.json", &text)]);
            assert_eq!(
                composer.loading("a.php".into(), path.into(), "Acme\\Mail", "Old_Box"),
                Some(Loading::ThisFile),
                "{rules}"
            );
        }
    }

    #[test]
    fn a_class_is_a_librarys_only_if_a_package_from_elsewhere_has_its_name() {
        let loading = |other: &str, namespace| {
            let manifests = [("composer.json", MANIFEST), ("mail/composer.json", other)];
            let composer = ComposerResolver::new(
                &manifests.map(|(path, text)| ManifestFile::read(ResolverKind::Composer, path, text)),
            );
            composer.loading("src/Main.php".into(), "mail/src/Box.php".into(), namespace, "Box")
        };
        let linked = r#"{"name": "acme-labs/mail", "autoload": {"classmap": ["src"]}}"#;
        assert_eq!(loading(linked, "AcmeLabs\\Mail"), Some(Loading::ThisFile));
        assert_eq!(loading("{}", "AcmeLabs\\Mail"), Some(Loading::Library));
        assert_eq!(loading("{}", "AcmeLabs\\Post"), Some(Loading::Doubtful));
        assert_eq!(loading("{ broken", "AcmeLabs\\Mail"), Some(Loading::Doubtful));
    }

    #[test]
    fn a_manifest_of_any_shape_is_read() {
        for text in ["[1]", "7", r#"{"autoload": 1, "require": []}"#, r#"{"autoload": {"psr-4": [], "files": {}}}"#] {
            let composer = ComposerResolver::new(&[ManifestFile::read(ResolverKind::Composer, "composer.json", text)]);
            assert_eq!(composer.loading("a.php".into(), "b.php".into(), "A", "B"), None, "{text}");
        }
    }
}
