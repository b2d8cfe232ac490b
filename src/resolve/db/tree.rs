//! Puts questions to the adapter's module resolver, and shows it the project's files.

use super::{Db, DefRef, FileRef, Key};
use crate::base::{RelPath, RelPathBuf};
use crate::ir::facts::{DefKind, ScopeId, Site};
use crate::language::modules::{Loading, Resolved, Resolver, Tree, first_step};

impl Db<'_> {
    pub fn ask_resolver(&self, ask: impl FnOnce(&dyn Resolver, &mut dyn Tree) -> Resolved) -> Resolved {
        let resolver = self.program.resolver(self.home().adapter());
        resolver.map_or(Resolved::Missing, |resolver| ask(resolver, &mut RecordingTree(self)))
    }

    /// What the module specifier at a site names.
    pub fn resolve_specifier(&self, file: FileRef, site: &Site) -> Resolved {
        let modules = file.owners_around(site.scope).filter(|owner| owner.kind() == DefKind::Module);
        let mut modules: Vec<_> = modules.map(|module| module.name().text).collect();
        modules.reverse();
        self.ask_resolver(|resolver, tree| {
            resolver.resolve_within(tree, file.path(), &modules, file.name(site.name).text)
        })
    }

    /// Whether a package comes with the language. It follows from the name alone, so nothing is read.
    pub fn is_standard_package(&self, package: &str) -> bool {
        self.program.resolver(self.home().adapter()).is_some_and(|resolver| resolver.is_standard(package))
    }

    /// The package that a library's module belongs to. It follows from the specifier alone, so nothing is read.
    pub fn package_of<'s>(&self, specifier: &'s str) -> &'s str {
        let resolver = self.program.resolver(self.home().adapter());
        resolver.map_or_else(|| first_step(specifier), |resolver| resolver.package_of(specifier))
    }

    /// Whether the manifests or the imports of `from` let its code reach that of `to`.
    pub fn can_reach(&self, from: FileRef, to: FileRef) -> bool {
        let foreign = self.program.resolver(from.adapter()).and_then(|it| it.foreign_project(from.path(), to.path()));
        foreign.is_none_or(|folder| self.imported_by(from).iter().any(|file| file.path().starts_with(folder)))
    }

    /// The files that a file imports itself. A header is included by many, so the answer is shared.
    pub fn imported_by(&self, file: FileRef) -> Vec<FileRef<'_>> {
        let resolve = |db: &Db| {
            let Some(file) = db.view_of(&file.0.file) else { return Vec::new() };
            let imported = file.module_sites().filter_map(|site| match db.resolve_specifier(file, site) {
                Resolved::File(path) => db.program.index_at(&path),
                _ => None,
            });
            imported.collect()
        };
        let key = (self.home().adapter().name, file.path_hash());
        let imported = self.shared(&self.program.shared.imports, key, self.home(), resolve);
        imported.iter().filter_map(|&index| self.file(index)).collect()
    }

    /// Whether the project's class loader takes a top-level type from its file, when `from` names the type.
    pub fn loading(&self, from: FileRef, def: DefRef) -> Option<Loading> {
        let file = def.file();
        let package = file.package().filter(|_| def.kind().has_members() && def.scope() == ScopeId::FILE)?;
        self.program.resolver(from.adapter())?.loading(from.path(), file.path(), package.text, def.name().text)
    }
}

struct RecordingTree<'a>(&'a Db<'a>);

impl Tree for RecordingTree<'_> {
    fn has_file(&mut self, path: &RelPath) -> bool {
        self.0.depend_on(Key::path(path));
        self.0.program.index_at(path).is_some()
    }

    fn has_folder(&mut self, path: &RelPath) -> bool {
        self.0.depend_on(Key::path(path));
        self.0.program.has_folder(path)
    }

    fn files_named(&mut self, name: &str) -> Vec<RelPathBuf> {
        self.0.depend_on(Key::file_name(name));
        self.0.program.files_named(name)
    }

    fn folders_named(&mut self, name: &str) -> Vec<RelPathBuf> {
        self.0.depend_on(Key::file_name(name));
        self.0.program.folders_named(name)
    }

    fn has_import(&mut self, path: &RelPath, specifier: &str) -> bool {
        let Some(file) = self.0.file_at(path) else { return false };
        file.module_sites().any(|site| file.name(site.name).text == specifier)
    }
}
