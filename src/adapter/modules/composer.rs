//! PHP: the classes that Composer's autoloader finds, the files that are required by path, and Blade's views.

use serde_json::{Value, json};

use super::{Loading, ManifestFile, Resolved, Resolver, Tree, fields, folder_of, folders_around, join, name_of};

const SECTIONS: [&str; 2] = ["autoload", "autoload-dev"];
const VIEW_FOLDERS: [&str; 3] = ["resources/views", "Resources/views", "views"];
const COMPONENT_FOLDERS: [&str; 2] = ["app/View/Components", "src/View/Components"];

pub struct Composer {
    packages: Vec<Package>,
}

struct Package {
    folder: String,
    /// Each namespace prefix, with the folder that the rest of a class's name starts in.
    prefixes: Vec<(String, String)>,
    /// Files and folders whose classes are found whatever they are called.
    listed: Vec<String>,
    /// Of the packages that it requires, in lower case and without hyphens.
    vendors: Vec<String>,
}

/// The autoloading rules, and of the required packages only who makes them.
pub fn fields_read(path: &str, text: &str) -> Value {
    let all = fields::pick(path, text, &["autoload", "autoload-dev", "require", "require-dev"]);
    let required = ["require", "require-dev"].into_iter().filter_map(|section| all[section].as_object()).flatten();
    let vendors: Vec<_> = required.filter_map(|(package, _)| Some(package.split_once('/')?.0)).collect();
    let mut kept = json!({ "vendors": vendors });
    for section in SECTIONS {
        for rule in ["psr-4", "psr-0", "classmap", "files"].into_iter().filter(|rule| !all[section][rule].is_null()) {
            kept[section][rule] = all[section][rule].clone();
        }
    }
    kept
}

/// A string, or each in a list.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

impl Package {
    fn new(ManifestFile { path, fields }: &ManifestFile) -> Self {
        let (folder, mut prefixes, mut listed) = (folder_of(path), Vec::new(), Vec::new());
        for rules in SECTIONS.map(|section| &fields[section]) {
            for standard in ["psr-4", "psr-0"] {
                for (prefix, folders) in rules[standard].as_object().into_iter().flatten() {
                    let prefix = prefix.trim_matches('\\').replace('\\', "/");
                    // PSR-0 repeats the prefix in the path.
                    let below = if standard == "psr-0" { prefix.as_str() } else { "" };
                    prefixes.extend(strings(folders).map(|start| (prefix.clone(), join(&join(folder, start), below))));
                }
            }
            listed.extend(strings(&rules["classmap"]).chain(strings(&rules["files"])).map(|it| join(folder, it)));
        }
        let vendors = strings(&fields["vendors"]).map(|vendor| vendor.replace('-', "").to_lowercase());
        // Laravel publishes its classes under another name.
        let vendors = vendors.map(|vendor| if vendor == "laravel" { "illuminate".into() } else { vendor }).collect();
        Self { folder: folder.to_owned(), prefixes, listed, vendors }
    }

    /// `class` is a full name, with `/` between its parts.
    fn loads(&self, class: &str, path: &str) -> bool {
        let stem = path.strip_suffix(".php").unwrap_or(path);
        let is_mapped = |(prefix, folder): &(String, String)| {
            below(class, prefix).is_some_and(|rest| below(stem, folder) == Some(rest))
        };
        self.prefixes.iter().any(is_mapped) || self.listed.iter().any(|listed| below(path, listed).is_some())
    }
}

/// What is left of a path that is `start` or lies in it.
fn below<'a>(path: &'a str, start: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(start)?;
    if start.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

impl Composer {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        Self { packages: manifests.iter().map(Package::new).collect() }
    }
}

impl Resolver for Composer {
    /// A specifier is a component's tag, a path, or a view's name. A path that begins with `/` follows `__DIR__`.
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        let found = if let Some(tag) = specifier.strip_prefix("x-") {
            component(tree, from, tag)
        } else if specifier.starts_with('/') || specifier.starts_with("../") {
            Some(join(folder_of(from), specifier)).filter(|path| tree.has_file(path))
        } else if [".php", ".inc", ".phtml"].iter().any(|ending| specifier.ends_with(ending)) {
            // The include path usually holds the folder of the script that was started, which is one of these.
            folders_around(from).map(|folder| join(folder, specifier)).find(|path| tree.has_file(path))
        } else {
            view(tree, from, specifier, "")
        };
        found.map_or(Resolved::Library, Resolved::File)
    }

    fn loading(&self, from: &str, path: &str, namespace: &str, name: &str) -> Option<Loading> {
        let own = folders_around(from).find_map(|folder| self.packages.iter().find(|it| it.folder == folder))?;
        let class = format!("{}/{name}", namespace.replace('\\', "/"));
        if own.loads(&class, path) {
            return Some(Loading::ThisFile);
        }
        let vendor = class.split('/').next()?;
        let is_required = own.vendors.iter().any(|required| required.eq_ignore_ascii_case(vendor));
        let is_claimed = |package: &Package| {
            package.loads(&class, path) || package.prefixes.iter().any(|(prefix, _)| below(prefix, vendor).is_some())
        };
        let has_rules = !own.prefixes.is_empty();
        (is_required && has_rules && !self.packages.iter().any(is_claimed)).then_some(Loading::Library)
    }
}

/// The template of `a.b`, or of `package::a.b`, in the folder `inside` of the views.
fn view(tree: &mut dyn Tree, from: &str, name: &str, inside: &str) -> Option<String> {
    let (package, name) = name.split_once("::").map_or((None, name), |(package, name)| (Some(package), name));
    let stem = join(inside, &name.replace('.', "/"));
    let Some(package) = package else {
        let starts = folders_around(from).flat_map(|folder| VIEW_FOLDERS.map(|views| join(folder, views)));
        let paths = starts.flat_map(|start| [".blade.php", ".php"].map(|ending| join(&start, &stem) + ending));
        return paths.into_iter().find(|path| tree.has_file(path));
    };
    // Only code says where a package's views are, so the path must name the package, or else it must be this one.
    let (file, package) = (format!("/{stem}.blade.php"), package.to_lowercase());
    let named = tree.files_named(name_of(&file));
    let published = named.iter().find(|path| path.ends_with(&format!("views/vendor/{package}{file}")));
    let is_its_own = |path: &&String| {
        let Some(home) = path.strip_suffix(&file) else { return false };
        let Some(home) = VIEW_FOLDERS.iter().find_map(|views| home.strip_suffix(views)) else { return false };
        home.to_lowercase().split('/').any(|folder| folder == package) || from.starts_with(&format!("{home}src/"))
    };
    published.or_else(|| named.iter().find(is_its_own)).cloned()
}

/// The class of `<x-forms.text-input>`, or else its template.
fn component(tree: &mut dyn Tree, from: &str, tag: &str) -> Option<String> {
    let capitalised = |word: &str| -> String {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let class: Vec<String> = tag.split('.').map(|part| part.split('-').map(capitalised).collect()).collect();
    let starts = folders_around(from).flat_map(|folder| COMPONENT_FOLDERS.map(|classes| join(folder, classes)));
    let class = starts.map(|start| join(&start, &class.join("/")) + ".php").find(|path| tree.has_file(path));
    let last = tag.rsplit(['.', ':']).next().unwrap_or_default();
    let names = [tag.to_owned(), format!("{tag}.index"), format!("{tag}.{last}")];
    class.or_else(|| names.iter().find_map(|name| view(tree, from, name, "components")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MANIFEST: &str = r#"{
        "description": "secret", "require": {"php": "^8.1", "acme-labs/mail": "dev-secret"},
        "autoload": {"psr-4": {"Shop\\": ["src/"]}, "psr-0": {"Old\\": "lib"}, "classmap": ["seeds"]}
    }"#;

    #[test]
    fn the_rules_choose_a_file_and_leave_required_namespaces_to_libraries() {
        let manifest = ManifestFile::read("composer", "shop/composer.json", MANIFEST);
        assert!(!manifest.fields.to_string().contains("secret"));
        let composer = Composer::new(&[manifest]);
        let loading = |path, namespace| composer.loading("shop/src/Main.php", path, namespace, "Cart");
        assert_eq!(loading("shop/src/Sales/Cart.php", "Shop\\Sales"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/lib/Old/Cart.php", "Old"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/seeds/all.php", "Seeds"), Some(Loading::ThisFile));
        assert_eq!(loading("shop/src/Copy/Cart.php", "Shop\\Sales"), None);
        assert_eq!(loading("shop/stubs/mail.php", "AcmeLabs\\Mail"), Some(Loading::Library));
    }

    #[test]
    fn a_manifest_of_any_shape_is_read() {
        for text in ["[1]", "7", r#"{"autoload": 1, "require": []}"#, r#"{"autoload": {"psr-4": [], "files": {}}}"#] {
            let composer = Composer::new(&[ManifestFile::read("composer", "composer.json", text)]);
            assert_eq!(composer.loading("a.php", "b.php", "A", "B"), None, "{text}");
        }
    }
}
