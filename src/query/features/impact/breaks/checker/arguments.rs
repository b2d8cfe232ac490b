//! Decides whether a call whose arguments fitted before the change now fits no signature.

use super::SiteChecker;
use super::old_version::{OldVersion, spelling};
use crate::ir::facts::SiteId;
use crate::language::spec::Arguments;
use crate::query::features::impact::breaks::broken_use::{Breakage, BrokenTarget};
use crate::query::features::impact::breaks::removals::id_of;
use crate::resolve::Signature;

impl<'p> SiteChecker<'p> {
    /// `now` has the signatures that the call resolves to after the change. If there are none, they are guessed.
    pub(super) fn signature_mismatch(
        &self,
        id: SiteId,
        mut now: Vec<Signature<'p>>,
    ) -> Option<(BrokenTarget, Breakage)> {
        let (file, rule) = (self.file, self.arguments?);
        file.facts[id].call?;
        let (accepts, is_guessed) = (|signature: &Signature<'p>| self.after.fits(id, signature, rule), now.is_empty());
        if is_guessed {
            now = self.after.guess(id)?.signatures;
        }
        if now.is_empty() || now.iter().any(accepts) {
            return None;
        }
        let direct = if is_guessed { self.before.guess(id) } else { Some(self.before.site(id)) };
        let mut earlier: Vec<_> = direct.into_iter().chain(self.counterparts(id)).collect();
        if is_guessed && let Some(old) = &self.old {
            earlier.extend(old.like(&file.facts, id).into_iter().filter_map(|site| old.prober.guess(site)));
        }
        let Some((was, fitted)) =
            earlier.iter().find_map(|was| Some((was, was.signatures.iter().find(|it| accepts(it))?)))
        else {
            let (callee, def) = now[0].definition();
            let target = BrokenTarget::Symbol(id_of((callee, Some(def)))?);
            return (!is_guessed && self.fitted_before_edit(id, rule)).then_some((target, Breakage::SignatureMismatch));
        };
        let (old_file, old_def) = fitted.definition();
        let is_rewritten = now.iter().map(Signature::definition).any(|(file, def)| {
            let is_same_kind = file.facts[def].kind.has_members() == old_file.facts[old_def].kind.has_members();
            let known =
                if is_same_kind { self.removals.rewriting_lines((old_file, Some(old_def)), true) } else { Vec::new() };
            self.removals.rewriting_lines((file, Some(def)), false).iter().any(|line| !known.contains(line))
        });
        let target = id_of((old_file, Some(old_def))).or_else(|| id_of(*was.named.first()?))?;
        (!is_rewritten).then_some((BrokenTarget::Symbol(target), Breakage::SignatureMismatch))
    }

    /// Whether a call is an edit of one that fitted. A call that is new may be meant to fail, as in a test.
    fn fitted_before_edit(&self, id: SiteId, rule: Arguments) -> bool {
        let facts = &self.file.facts;
        let place = |site: SiteId| (spelling(facts, site), facts[site].caller);
        let Some(OldVersion { prober, by_caller, .. }) = &self.old else { return false };
        let earlier = by_caller.get(&place(id)).map_or(&[][..], Vec::as_slice);
        let fitted = |site: SiteId| prober.site(site).signatures.iter().any(|it| prober.fits(site, it, rule));
        !earlier.is_empty()
            && earlier.iter().all(|&site| fitted(site))
            && facts.site_ids().filter(|&site| place(site) == place(id)).count() <= earlier.len()
    }
}
