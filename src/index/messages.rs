//! Says which messages a file builds and takes, from the targets that linking has given their names.

use rustc_hash::FxHashMap;

use crate::base::{FileId, Position, Role, SymbolId, Use, Via};
use crate::ir::wiring::messages::MessageName;
use crate::resolve::File;
use crate::store::{Links, MessageArm, MessageBuild, MessageSite};

/// `links` must have all of the file's uses.
pub fn add_to(links: &mut Links, file: &File, id: FileId) {
    let wiring = &file.facts.wiring;
    if wiring.builds.is_empty() && wiring.arms.is_empty() {
        return;
    }
    let namer = Namer::new(file, id, &links.uses);
    (links.builds, links.arms) = (namer.builds(), namer.arms());
}

struct Namer<'a> {
    file: &'a File,
    id: FileId,
    named: FxHashMap<Position, &'a Use>,
}

impl<'a> Namer<'a> {
    fn new(file: &'a File, id: FileId, uses: &'a [Use]) -> Self {
        let mut named = FxHashMap::default();
        for found in uses.iter().filter(|found| found.via == Via::Direct && found.target.file().is_some()) {
            let first = named.entry(found.position).or_insert(found);
            // The message is the class, and not its constructor.
            if found.role == Role::Construction {
                *first = found;
            }
        }
        Self { file, id, named }
    }

    /// `None` for a name that is not the project's, such as `Some`.
    fn site(&self, name: MessageName, caller: u32) -> Option<MessageSite> {
        let position = self.file.facts.lines.position(name.at);
        let (message, is_certain) = match name.tag {
            Some(tag) => (SymbolId::tag(self.file.adapter.family(), self.file.facts.name(tag).text), true),
            None => self.named.get(&position).map(|found| (found.target, found.evidence.is_certain()))?,
        };
        Some(MessageSite { caller: SymbolId::new(self.id, caller), position, message, inner: None, is_certain })
    }

    fn builds(&self) -> Vec<MessageBuild> {
        let written = self.file.facts.wiring.builds.iter();
        let mut named: Vec<_> = written.filter_map(|it| Some((it, self.site(it.name, it.caller)?))).collect();
        named.sort_by_key(|(build, _)| (build.extent.start, std::cmp::Reverse(build.extent.end)));
        named.dedup_by_key(|(_, site)| site.position);
        let (mut builds, mut sent_until) = (Vec::new(), 0);
        for (index, &(build, site)) in named.iter().enumerate() {
            let inner = named.get(index + 1).filter(|(next, _)| next.extent.start < build.extent.end);
            // What a sent message holds is only its data.
            let is_sent = build.is_sent && build.extent.start >= sent_until;
            if is_sent {
                sent_until = build.extent.end;
            }
            let site = MessageSite { inner: inner.map(|(_, inner)| inner.message), ..site };
            builds.push(MessageBuild { site, is_sent, prefers_own_file: build.prefers_own_file });
        }
        builds
    }

    fn arms(&self) -> Vec<MessageArm> {
        let (lines, mut arms) = (&self.file.facts.lines, Vec::new());
        for arm in &self.file.facts.wiring.arms {
            let sites: Vec<_> = arm.names.iter().filter_map(|&name| self.site(name, arm.caller)).collect();
            arms.extend(sites.iter().enumerate().map(|(index, &site)| MessageArm {
                site: MessageSite { inner: sites.get(index + 1).map(|next| next.message), ..site },
                body: lines.position(arm.body.start)..lines.position(arm.body.end),
                takes_only_sent: arm.takes_only_sent,
            }));
        }
        arms
    }
}
