//! The text of a path, with the values of the constants that it names.

use crate::base::Route;
use crate::ir::facts::Expr;
use crate::ir::wiring::routing::PathPiece;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::names;

/// Constants that are looked up for one path. They may be made of each other, each of several.
const MAX_CONSTANTS: usize = 32;

pub fn of_route<'p>(cx: &Context<'p>, file: FileRef<'p>, path: &[PathPiece]) -> String {
    Speller { cx, room: MAX_CONSTANTS, unknown: Route::unknown_part }.path(file, path)
}

/// What a client computes is a parameter.
pub fn of_request<'p>(cx: &Context<'p>, file: FileRef<'p>, path: &[PathPiece]) -> String {
    Speller { cx, room: MAX_CONSTANTS, unknown: |_| "{}".to_owned() }.path(file, path)
}

/// The one variable or field that an expression names.
pub fn variable<'p>(cx: &Context<'p>, file: FileRef<'p>, value: Expr) -> Option<DefRef<'p>> {
    let Expr::Site(site) = value else { return None };
    match &names::candidates(cx, file, site).found[..] {
        [only] => Some(only.def).filter(|def| def.kind().holds_a_value() && !def.is_stub()),
        _ => None,
    }
}

struct Speller<'a, 'p> {
    cx: &'a Context<'p>,
    room: usize,
    unknown: fn(&str) -> String,
}

impl<'p> Speller<'_, 'p> {
    fn path(&mut self, file: FileRef<'p>, path: &[PathPiece]) -> String {
        let text = |&piece: &PathPiece| match piece {
            PathPiece::Text(text) => file.name(text).text.to_owned(),
            PathPiece::Value(value) => self.value(file, value).unwrap_or_else(|| {
                (self.unknown)(file.head_of(value).map_or("", |site| file.name(file.site(site).name).text))
            }),
        };
        path.iter().map(text).collect()
    }

    fn value(&mut self, file: FileRef<'p>, value: Expr) -> Option<String> {
        self.room = self.room.checked_sub(1)?;
        let def = variable(self.cx, file, value)?;
        match def.path() {
            Some(path) => Some(self.path(def.file(), path)),
            None => self.value(def.file(), def.value()?),
        }
    }
}
