//! Python's imports: relative ones, packages, namespace packages, and the layouts that manifests describe.

mod project;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{ManifestFile, Resolved, Resolver, Tree, files_ending_in, folders_ending_in, is_listed};
use crate::base::{RelPath, RelPathBuf};
pub use project::fields_read;
use project::{PythonProject, normalised};

/// The top-level modules of Python 3.10 to 3.14.
const STANDARD: &str = "__future__ __main__ _thread _typeshed \
    abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb \
    binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections \
    colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes \
    curses dataclasses datetime dbm decimal difflib dis distutils doctest dummy_threading email encodings ensurepip \
    enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass \
    gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io \
    ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes \
    mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator \
    optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath \
    pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib \
    resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr \
    socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep \
    struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this \
    threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types \
    typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib \
    xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";

/// Common distributions whose names do not tell what they are imported as.
const IMPORT_NAMES: [(&str, &str); 12] = [
    ("attrs", "attr"),
    ("beautifulsoup4", "bs4"),
    ("djangorestframework", "rest_framework"),
    ("grpcio", "grpc"),
    ("opencv_python", "cv2"),
    ("pillow", "pil"),
    ("psycopg2_binary", "psycopg2"),
    ("pyjwt", "jwt"),
    ("python_dateutil", "dateutil"),
    ("python_dotenv", "dotenv"),
    ("pyyaml", "yaml"),
    ("scikit_learn", "sklearn"),
];

pub struct PythonResolver {
    /// Each with the folder of its manifest.
    projects: Vec<(RelPathBuf, PythonProject)>,
    /// The top-level names of the dependencies that come from outside the project.
    libraries: FxHashSet<String>,
}

impl PythonResolver {
    pub fn new(manifests: &[ManifestFile]) -> Self {
        let project_of = |manifest: &ManifestFile| {
            let project = match PythonProject::deserialize(&manifest.fields) {
                Ok(project) if !manifest.is_broken() => project,
                _ => PythonProject { has_unknown_layout: true, ..PythonProject::usual(&manifest.path) },
            };
            (manifest.folder().to_owned(), project)
        };
        let mut projects: Vec<_> = manifests.iter().map(project_of).collect();
        projects.push((RelPathBuf::default(), PythonProject::usual(RelPath::new("pyproject.toml"))));
        let all = || projects.iter().map(|(_, project)| project);
        let own: FxHashSet<_> = all().flat_map(|project| project.name.iter().chain(&project.linked)).collect();
        let import_name = |name: &String| {
            IMPORT_NAMES.iter().find(|(known, _)| known == name).map_or_else(|| name.clone(), |(_, it)| it.to_string())
        };
        let required = all().flat_map(|project| &project.required).filter(|name| !own.contains(name));
        Self { libraries: required.map(import_name).collect(), projects }
    }

    fn absolute(&self, tree: &mut dyn Tree, from: &RelPath, path: &RelPath) -> Resolved {
        let top = top_of(path);
        let is_library = || is_listed(STANDARD, top) || self.libraries.contains(&normalised(top));
        let (mut own, others): (Vec<_>, Vec<_>) =
            self.projects.iter().partition(|(folder, _)| from.starts_with(folder));
        own.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.as_str().len()));

        // A script or test sees its neighbours; a module inside a package does not.
        let nearby: Vec<_> = from.parents().filter(|folder| !is_package(tree, folder)).collect();
        let roots =
            nearby.iter().map(|&folder| folder.to_owned()).chain(nearby.iter().map(|folder| folder.join("src")));
        let searched = own.iter().flat_map(|(_, project)| project.search_path.iter().cloned());
        let mut search = ModuleSearch { path, partial: None, is_in_own_package: false };
        let found = roots.chain(searched).find_map(|root| search.in_root(tree, &root));
        if let Some(found) = found.or_else(|| own.iter().find_map(|(_, project)| search.in_project(tree, project))) {
            return found;
        }
        if !search.is_in_own_package && is_library() {
            // Several distributions may share a namespace package, in which a folder is then the project's part.
            return search.partial.filter(|_| path.as_str() != top).unwrap_or(Resolved::Library);
        }
        if let Some(found) = search.in_nearest(tree, from, &others).or(search.partial) {
            return found;
        }
        // Code and tools can put any folder on the search path.
        let mut candidates = [".py", ".pyi"].map(|ending| files_ending_in(tree, &path.with_suffix(ending))).concat();
        candidates.retain(|file| file != from);
        let folders = folders_ending_in(tree, path);
        candidates.extend(folders.iter().map(|folder| folder.join("__init__.py")).filter(|file| tree.has_file(file)));
        let is_open = search.is_in_own_package || own.iter().any(|(_, project)| project.has_unknown_layout);
        if is_open || !folders.is_empty() {
            Resolved::Unresolved(candidates)
        } else {
            Resolved::library_unless(candidates)
        }
    }
}

/// The search for one absolute module, whose dots are written as slashes.
struct ModuleSearch<'p> {
    path: &'p RelPath,
    /// A namespace package: a folder without `__init__.py`. Any other module of that name takes precedence.
    partial: Option<Resolved>,
    /// The first part of the name is a module of the project, so the rest is no library's even if it is not there.
    is_in_own_package: bool,
}

impl ModuleSearch<'_> {
    fn in_root(&mut self, tree: &mut dyn Tree, root: &RelPath) -> Option<Resolved> {
        let package = module_at(tree, &root.join(top_of(self.path)));
        if package == Resolved::Missing {
            return None;
        }
        match (package, module_at(tree, &root.join(self.path))) {
            (_, found @ Resolved::File(_)) | (Resolved::File(_), found @ Resolved::Folder(_)) => return Some(found),
            (_, folder @ Resolved::Folder(_)) => drop(self.partial.get_or_insert(folder)),
            (Resolved::File(file), _) => self.is_in_own_package |= file.file_name().starts_with("__init__."),
            _ => {}
        }
        None
    }

    /// Looks among the modules that a project installs.
    fn in_project(&mut self, tree: &mut dyn Tree, project: &PythonProject) -> Option<Resolved> {
        let mapped =
            project.packages.iter().filter_map(|(package, folder)| Some((self.path.strip_prefix(package)?, folder)));
        if let Some((rest, folder)) = mapped.min_by_key(|(rest, _)| rest.as_str().len()) {
            self.is_in_own_package = true;
            return Some(module_at(tree, &folder.join(rest))).filter(|found| *found != Resolved::Missing);
        }
        // Old projects have a `setup.py` in each package, whose modules do not hide the standard ones.
        let is_standard = is_listed(STANDARD, top_of(self.path));
        let mut search =
            |root: &RelPathBuf| (!is_standard || !is_package(tree, root)).then(|| self.in_root(tree, root))?;
        project.roots.iter().find_map(&mut search)
    }

    /// Looks in the projects that do not hold the importing file. If the two nearest disagree, it is unresolved.
    fn in_nearest(
        &mut self,
        tree: &mut dyn Tree,
        from: &RelPath,
        projects: &[&(RelPathBuf, PythonProject)],
    ) -> Option<Resolved> {
        let mut found: Vec<_> = projects
            .iter()
            .filter_map(|(at, it)| Some((at.shared_components(from), self.in_project(tree, it)?)))
            .collect();
        let nearest = found.iter().map(|(nearness, _)| *nearness).max()?;
        found.retain(|(nearness, _)| *nearness == nearest);
        if found.iter().all(|other| *other == found[0]) {
            return found.pop().map(|(_, module)| module);
        }
        let file = |(_, module)| if let Resolved::File(file) = module { Some(file) } else { None };
        Some(Resolved::Unresolved(found.into_iter().filter_map(file).collect()))
    }
}

fn top_of(path: &RelPath) -> &str {
    path.components().next().unwrap_or_default()
}

impl Resolver for PythonResolver {
    fn is_standard(&self, package: &str) -> bool {
        is_listed(STANDARD, package)
    }

    fn resolve(&self, tree: &mut dyn Tree, from: &RelPath, specifier: &str) -> Resolved {
        // Only a notebook's `%run` names a file, and it may leave out the ending.
        if let Some(path) = specifier.contains('/').then(|| from.parent().join(specifier)) {
            let mut files = ["", ".py", ".ipynb"].into_iter().map(|ending| path.with_suffix(ending));
            return files
                .find(|file| !specifier.starts_with('/') && tree.has_file(file))
                .map_or(Resolved::Missing, Resolved::File);
        }
        let dotted: String = specifier.split_whitespace().collect();
        let path = dotted.trim_start_matches('.').replace('.', "/");
        match dotted.len() - path.len() {
            0 => self.absolute(tree, from, RelPath::new(&path)),
            dots => match from.parents().nth(dots - 1) {
                Some(package) => module_at(tree, &package.join(&path)),
                None => Resolved::Missing,
            },
        }
    }

    fn foreign_project<'p>(&'p self, from: &'p RelPath, to: &'p RelPath) -> Option<&'p RelPath> {
        let folder_of = |file: &RelPath| {
            let around = self.projects.iter().map(|(folder, _)| folder).filter(|folder| file.starts_with(folder));
            around.max_by_key(|folder| folder.as_str().len())
        };
        let (own, other) = (folder_of(from)?, folder_of(to)?);
        let in_folder =
            |folder: &'p RelPathBuf| self.projects.iter().filter(move |(at, _)| at == folder).map(|(_, it)| it);
        let is_required = |name: &String| in_folder(own).any(|project| project.required.contains(name));
        let is_used = || in_folder(other).filter_map(|project| project.name.as_ref()).any(is_required);
        (!from.starts_with(other) && !to.starts_with(own) && !is_used()).then_some(other)
    }

    fn child(&self, tree: &mut dyn Tree, parent: &RelPath, name: &str) -> Resolved {
        let folder = if parent.file_name().starts_with("__init__.") { parent.parent() } else { parent };
        module_at(tree, &folder.join(name))
    }
}

fn is_package(tree: &mut dyn Tree, folder: &RelPath) -> bool {
    tree.has_file(&folder.join("__init__.py"))
}

fn module_at(tree: &mut dyn Tree, path: &RelPath) -> Resolved {
    let is_folder = tree.has_folder(path);
    for ending in [".py", ".pyi"] {
        let package = is_folder.then(|| path.join(["__init__", ending].concat()));
        if let Some(file) = package.into_iter().chain([path.with_suffix(ending)]).find(|file| tree.has_file(file)) {
            return Resolved::File(file);
        }
    }
    if is_folder { Resolved::Folder(path.to_owned()) } else { Resolved::Missing }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::modules::ResolverKind;

    const FILES: &[&str] =
        &["src/shop/__init__.py", "src/shop/json.py", "src/shop/cart.py", "tests/helpers.py", "plugins/pay/card.py"];

    fn resolve(from: &str, specifier: &str) -> Resolved {
        PythonResolver::new(&[]).resolve(&mut { FILES }, from.into(), specifier)
    }

    #[test]
    fn finds_src_layouts_neighbours_and_namespace_packages() {
        assert_eq!(resolve("tests/test_cart.py", "shop.cart"), Resolved::File("src/shop/cart.py".into()));
        assert_eq!(resolve("tests/test_cart.py", "helpers"), Resolved::File("tests/helpers.py".into()));
        assert_eq!(resolve("tests/test_cart.py", "plugins.pay"), Resolved::Folder("plugins/pay".into()));
    }

    #[test]
    fn a_package_member_does_not_hide_a_library() {
        assert_eq!(resolve("src/shop/cart.py", "json"), Resolved::Library);
        assert_eq!(resolve("src/shop/cart.py", ".json"), Resolved::File("src/shop/json.py".into()));
        assert_eq!(resolve("src/shop/cart.py", "....json"), Resolved::Missing);
    }

    fn resolve_with(manifests: &[(&str, &str)], mut files: &[&str], specifier: &str) -> Resolved {
        let manifests: Vec<_> =
            manifests.iter().map(|(path, text)| ManifestFile::read(ResolverKind::Python, path, text)).collect();
        PythonResolver::new(&manifests).resolve(&mut files, "kit/tests/test_till.py".into(), specifier)
    }

    #[test]
    fn each_tools_layout_is_followed() {
        let layouts = [
            ("pyproject.toml", "tool.setuptools.package-dir = { '' = 'python' }"),
            ("pyproject.toml", "tool.setuptools.package-dir = { shop = 'python/shop' }"),
            ("pyproject.toml", "tool.setuptools.packages.find.where = ['python']"),
            ("pyproject.toml", "tool.maturin.python-source = 'python'"),
            ("pyproject.toml", "tool.poetry.packages = [{ include = 'shop', from = 'python' }]"),
            ("pyproject.toml", "tool.hatch.build.targets.wheel.packages = ['python/shop']"),
            ("pyproject.toml", "tool.hatch.build.sources = ['python']"),
            ("pyproject.toml", "tool.hatch.build.targets.wheel.sources = { 'python/shop' = 'shop' }"),
            ("hatch.toml", "build.targets.wheel.packages = ['python/shop']"),
            ("pyproject.toml", "tool.pdm.build.package-dir = 'python'"),
            ("pyproject.toml", "tool.uv.build-backend.module-root = 'python'"),
            ("pyproject.toml", "tool.scikit-build.wheel.packages = ['python/shop']"),
            ("pyproject.toml", "tool.pytest.ini_options.pythonpath = '. python'"),
            ("pyproject.toml", "tool.pytest.pythonpath = ['python']"),
            ("pytest.toml", "pytest.pythonpath = ['python']"),
            ("pytest.ini", "[pytest]\r\npythonpath = . python\r\n"),
            ("tox.ini", "[pytest]\npythonpath =\n  python\n"),
            ("setup.cfg", "[tool:pytest]\npythonpath: python\n"),
            ("setup.cfg", "[options]\npackage_dir =\n    # here\n    = python\n"),
            ("setup.cfg", "[options.packages.find]\nwhere = python\n"),
            ("setup.py", "setup(package_dir={\n  '': \"python\",\n})"),
            ("setup.py", "setup(packages=find_packages(where='python'))"),
        ];
        let files = ["kit/python/shop/__init__.py", "kit/python/shop/till.py"];
        for (name, text) in layouts {
            let found = resolve_with(&[(&format!("kit/{name}"), text)], &files, "shop.till");
            assert_eq!(found, Resolved::File(files[1].into()), "{text}");
        }
        assert_eq!(resolve_with(&[], &files, "shop.till"), Resolved::Unresolved(vec![files[1].into()]));
    }

    #[test]
    fn a_project_beside_this_one_is_installed_unless_a_library_has_the_name() {
        let (files, nested) = (["other/src/requests.py"], ("other/setup.py", "setup()"));
        assert_eq!(resolve_with(&[nested], &files, "requests"), Resolved::File(files[0].into()));
        let declarations = [
            ("pyproject.toml", "project.dependencies = ['Requests[socks] >= 2']"),
            ("pyproject.toml", "dependency-groups.dev = ['requests @ https://user:secret@a.test/r.zip']"),
            ("pyproject.toml", "tool.poetry.group.dev.dependencies.requests = { git = 'secret' }"),
            ("Pipfile", "[packages]\nrequests = '*'"),
            (
                "requirements-dev.txt",
                "--index-url https://secret@a.test\nhttps://secret@a.test/b\nrequests==2 # secret",
            ),
            ("setup.cfg", "[options]\ninstall_requires =\n  requests>=2\n"),
            ("setup.py", "setup(install_requires=['a[b]', 'requests'], password='secret')"),
        ];
        for (path, text) in declarations {
            assert_eq!(resolve_with(&[(path, text), nested], &files, "requests"), Resolved::Library, "{text}");
            assert!(
                !ManifestFile::read(ResolverKind::Python, path, text).fields.to_string().contains("secret"),
                "{text}"
            );
        }
        let linked = ("pyproject.toml", "project.dependencies = ['requests']\ntool.uv.sources.requests.path = 'other'");
        assert_eq!(resolve_with(&[linked, nested], &files, "requests"), Resolved::File(files[0].into()));
    }

    #[test]
    fn what_may_be_the_projects_is_unresolved() {
        let unresolved = Resolved::Unresolved(Vec::new());
        assert_eq!(resolve_with(&[], FILES, "shop.cart_pb2"), unresolved);
        assert_eq!(resolve_with(&[], FILES, "numpy"), Resolved::Library);
        for manifest in [("pyproject.toml", "[tool"), ("setup.py", "setup(package_dir=FOLDERS)")] {
            assert_eq!(resolve_with(&[manifest], FILES, "till"), unresolved);
            assert_eq!(resolve_with(&[manifest], FILES, "os.path"), Resolved::Library);
        }
        let (twins, files) = ([("a/setup.py", "setup()"), ("b/setup.cfg", "")], ["a/till.py", "b/till.py"]);
        assert_eq!(resolve_with(&twins, &files, "till"), Resolved::Unresolved(files.map(RelPathBuf::from).into()));
    }
}
