//! From the name that a view renders to the template's file.

use crate::base::{Evidence, RelPath, Role, SymbolId, Via};
use crate::resolve::context::Context;
use crate::resolve::db::{FileRef, Key};
use crate::resolve::resolution::Target;

/// Templates that fit a name equally well, past which it tells too little.
const MAX_TEMPLATES: usize = 8;

/// How a name leads to a template, from the least sure to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The template's path merely ends in it.
    Ending,
    /// It starts at the folder of templates.
    Rooted,
    /// It starts at the folder of the file that writes it.
    Beside,
}

/// All formats of the template that fits best, and of several such the nearest.
pub fn rendered(cx: &Context, name: &str, is_underscored: bool) -> Vec<Target> {
    let (home, name) = (cx.home(), name.trim_start_matches(['~', '@']));
    let nearness =
        |file: FileRef| home.path().components().zip(file.path().components()).take_while(|(a, b)| a == b).count();
    let fitting = cx.publishers_near(Key::template(name), home).filter(|&file| home.is_test() || !file.is_test());
    let ranked = fitting.filter_map(|file| {
        let fit = fit(home, file, name, is_underscored)?;
        // A template that extends a namesake means another one.
        let is_itself = file == home;
        Some(((!is_itself, file.path().file_name().starts_with('_') == is_underscored, fit, nearness(file)), file))
    });
    let mut ranked: Vec<_> = ranked.collect();
    let Some(best @ (_, _, fit, _)) = ranked.iter().map(|(rank, _)| *rank).max() else { return Vec::new() };
    ranked.retain(|(rank, _)| *rank == best);
    let is_sure =
        fit != Fit::Ending && ranked.iter().all(|(_, file)| file.path().parent() == ranked[0].1.path().parent());
    let evidence = if is_sure { Evidence::Rule } else { Evidence::Inferred };
    let ids = ranked.iter().filter(|_| ranked.len() <= MAX_TEMPLATES).filter_map(|(_, file)| file.id());
    ids.map(|id| Target { via: Via::Callback, ..Target::direct(SymbolId::of_file(id), Role::Call, evidence) }).collect()
}

fn fit(home: FileRef, template: FileRef, name: &str, is_underscored: bool) -> Option<Fit> {
    let (written, path) = (RelPath::new(name.trim_start_matches('/')), template.path());
    let is_named = |file_name: &str| {
        file_name
            .strip_prefix(written.file_name())
            .is_some_and(|extensions| extensions.is_empty() || extensions.starts_with('.'))
    };
    if !is_named(path.file_name())
        && !path.file_name().strip_prefix('_').is_some_and(|it| is_underscored && is_named(it))
    {
        return None;
    }
    let (folder, root) = (written.parent(), RelPath::new(template.template_name()?).parent());
    let is_relative = name.starts_with('.') || folder == RelPath::ROOT && root != RelPath::ROOT;
    match () {
        () if is_relative && *home.path().parent().join(folder) == *path.parent() => Some(Fit::Beside),
        () if folder == root => Some(Fit::Rooted),
        () => (folder == RelPath::ROOT || path.parent().ends_with(folder)).then_some(Fit::Ending),
    }
}
