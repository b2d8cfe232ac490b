//! The fifth step: makes a site or a label of every use of a name that no definition has led to.

use rustc_hash::FxHashSet;

use super::definitions::{Defined, DefiningNames};
use super::expressions::Lowerer;
use super::writer::Writer;
use crate::ir::facts::{DefKind, Expr};
use crate::language::spec::Strategy;
use crate::language::vocabulary::Construct;

/// A file in which every written use of a name has its site.
pub struct Lowered<'a>(pub Lowerer<'a>);

pub fn complete(Defined { mut lowerer, defining }: Defined) -> Lowered {
    lower_remaining(&mut lowerer, &defining);
    label_keys(&mut lowerer.out);
    label_lost_names(&mut lowerer.out);
    Lowered(lowerer)
}

fn lower_remaining(lowerer: &mut Lowerer, defining: &DefiningNames) {
    let source = lowerer.out.source();
    for found in source.matches() {
        let names_something = match found.construct {
            Construct::Reference | Construct::TypeReference => !defining.covers(found.node),
            Construct::Member | Construct::Call | Construct::ModuleSpecifier | Construct::Prefixed => true,
            // The number of arguments then tells which type a name means.
            Construct::Index => source.spec.uses(Strategy::CsharpGenericArity),
            _ => false,
        };
        if names_something {
            lowerer.lower(found.node);
        }
    }
}

fn label_keys(out: &mut Writer) {
    let source = out.source();
    for key in source.all(Construct::Label) {
        let name = match key.picked_in(source.text_of(key.node)) {
            Some(picked) => key.node.within(picked),
            None if key.settings.name_pattern.is_none() => key.node,
            None => continue,
        };
        let object = out.owners_around(key.node.start).find(|&owner| out[owner].kind == DefKind::Object);
        out.add_label(name, object.map_or(Expr::Unknown, Expr::Def));
    }
}

/// A macro's arguments need not be code. A name that parsing them has lost stays a possible use, and so does one that
/// only a broken parse takes for a definition.
fn label_lost_names(out: &mut Writer) {
    let source = out.source();
    if source.reparsed_names().next().is_none() {
        return;
    }
    let mut used: FxHashSet<_> =
        out.sites.iter().map(|site| site.at).chain(out.labels.iter().map(|it| it.at)).collect();
    let defined: FxHashSet<_> = out.defs.iter().map(|def| def.at).collect();
    for (name, is_code) in source.reparsed_names() {
        if !(is_code && defined.contains(&name.start)) && used.insert(name.start) {
            out.add_label(name, Expr::Unknown);
        }
    }
}
