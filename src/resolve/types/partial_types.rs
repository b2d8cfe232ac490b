//! Types whose members are spread over several declarations. One part stands for the whole, and the rest extend it.

use super::extensions::Addition;
use crate::ir::facts::Flags;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::Defs;
use crate::resolve::value::DefRef;

impl<'p> Linker<'p> {
    /// The part that stands for a partial type: the first with a supertype, or else the first. Anything else is itself.
    pub fn whole(&mut self, part: DefRef<'p>) -> DefRef<'p> {
        if !is_part(part) {
            return part;
        }
        self.once_as_written(|memory| &mut memory.wholes, part, || part, |linker| linker.first_part(part))
    }

    fn first_part(&mut self, part: DefRef<'p>) -> DefRef<'p> {
        self.read_header(part);
        let identity = part.file.identity_of(part.id);
        let first = [Addition::Supertypes, Addition::Anything].into_iter().find_map(|addition| {
            let file = self.publishers(Key::extension(part.file, addition.to(identity))).next()?;
            self.read_in(file, || Key::binding(file, part.name().hash));
            Some(DefRef { file, id: *file.extensions(addition.to(identity)).first()? })
        });
        first.unwrap_or(part)
    }

    /// Leaves one definition for all the parts of each type.
    pub fn join_parts(&mut self, defs: &mut Defs<'p>) {
        if !defs.iter().any(|&def| is_part(def)) {
            return;
        }
        for def in std::mem::take(defs) {
            let whole = self.whole(def);
            if !defs.contains(&whole) {
                defs.push(whole);
            }
        }
    }

    /// The other parts of a type that make an addition to it.
    pub fn other_parts(&mut self, whole: DefRef<'p>, addition: Addition) -> Defs<'p> {
        let mut parts = Defs::new();
        if !is_part(whole) {
            return parts;
        }
        let addition = addition.to(whole.file.identity_of(whole.id));
        let key = Key::extension(whole.file, addition);
        for file in self.publishers_near(key, whole.file) {
            self.read_in(file, || Key::binding(file, whole.name().hash));
            parts.extend(file.extensions(addition).iter().map(|&id| DefRef { file, id }).filter(|&part| part != whole));
        }
        parts
    }
}

pub fn is_part(def: DefRef) -> bool {
    def.is(Flags::PARTIAL) && def.kind.has_members() && !def.is_stub()
}
