//! Whether a call's arguments fit a signature. Only their number and their keywords count, not their types.

use super::Signature;
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Site};
use crate::language::spec::{Arguments, Strategy};
use crate::resolve::calls::Call;
use crate::resolve::db::FileRef;
use crate::resolve::flow::ArgumentCounts;

pub fn fit<'p>(file: FileRef<'p>, site: &Site, signature: &Signature<'p>, rule: Arguments) -> bool {
    let Some((call, parameters)) = Call::of(file, site).zip(signature.parameters.as_ref()) else { return true };
    if file.spec().uses(Strategy::SwiftArgumentLabels) {
        return call.suits(&signature.callee);
    }
    let (mut arguments, mut parameters) = (call.arguments, &parameters[..]);
    if let ([others @ .., closure], [rest @ .., last]) = (arguments, parameters)
        && file.spec().uses(Strategy::KotlinTrailingLambdas)
        && call.is_closure(*closure)
        && !last.is(Flags::VARIADIC)
        && ArgumentCounts::by(call, others).fits(rest, rule, false)
    {
        (arguments, parameters) = (others, rest);
    }
    let mut given = ArgumentCounts::by(call, arguments);
    // A bare `super` passes on the arguments of its method.
    let is_super = matches!(site.lookup, Lookup::Member(Expr::Super(_)));
    given.has_spread |= rule == Arguments::Ruby && is_super && arguments.is_empty();
    // A field that is only named in a constructor's calls takes no position.
    let has_fields = parameters.iter().any(|parameter| parameter.kind() == DefKind::Field);
    given.fits(parameters, rule, rule == Arguments::Ruby || has_fields)
}
