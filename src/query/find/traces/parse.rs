//! Finds the frames and the messages in the text of a trace, by the adapters' expressions.

use std::cmp::Reverse;
use std::ops::Range;

use crate::language::{Adapter, Adapters};

/// A frame as the trace spells it.
#[derive(Clone)]
pub struct WrittenFrame<'t> {
    pub adapter: &'static Adapter,
    pub function: Option<&'t str>,
    pub file: Option<&'t str>,
    /// The file's name, where the trace gives no folders.
    pub file_name: Option<&'t str>,
    pub line: Option<u32>,
    callee: Option<&'t str>,
    message: Option<&'t str>,
    span: Range<usize>,
}

/// A text with at least one frame.
pub struct WrittenTrace<'t> {
    text: &'t str,
    /// The one that has found the most frames.
    adapter: &'static Adapter,
    /// In the order of the text.
    frames: Vec<WrittenFrame<'t>>,
}

impl<'t> WrittenTrace<'t> {
    pub fn parse(adapters: &'static Adapters, text: &'t str) -> Option<Self> {
        let mut frames: Vec<_> = adapters.iter().flat_map(|adapter| frames_of(adapter, text)).collect();
        // Of two readings of one place, that which takes more of the text has understood more.
        frames.sort_by_key(|frame| (frame.span.start, Reverse(frame.span.end)));
        frames.dedup_by(|later, earlier| {
            let overlaps = later.span.start < earlier.span.end;
            if overlaps && later.span.end > earlier.span.end && later.span.len() > earlier.span.len() {
                std::mem::swap(later, earlier);
            }
            overlaps
        });
        let count = |adapter: &&Adapter| frames.iter().filter(|frame| frame.adapter.name == adapter.name).count();
        let adapter = adapters.iter().max_by_key(count).filter(|_| !frames.is_empty())?;
        Some(Self { text, adapter, frames })
    }

    /// Whether the text is one frame and no word more.
    pub fn is_one_frame(&self) -> bool {
        self.frames.len() == 1 && self.gaps().all(|gap| !gap.contains(char::is_alphabetic))
    }

    /// The frames of the first cause come first, and those of each error from the innermost outwards.
    pub fn innermost_first(&self) -> Vec<WrittenFrame<'t>> {
        let spec = &self.adapter.spec.traces;
        let mut errors: Vec<Vec<WrittenFrame>> = vec![Vec::new()];
        for (frame, gap) in self.frames.iter().zip(self.gaps()) {
            // PHP's heading stands between the place of an error and the frame that names its function.
            if frame.callee.is_none() && spec.separator.as_ref().is_some_and(|separator| separator.is_match(gap)) {
                errors.push(Vec::new());
            }
            let Some(frames) = errors.last_mut() else { continue };
            match (frame.callee, frames.last_mut()) {
                (None, _) => {}
                (function, Some(before)) => before.function = function,
                (function, None) => frames.push(WrittenFrame { function, file: None, line: None, ..frame.clone() }),
            }
            frames.push(frame.clone());
        }
        if spec.outermost_first {
            errors.iter_mut().for_each(|frames| frames.reverse());
        }
        if spec.causes_last {
            errors.reverse();
        }
        errors.concat()
    }

    /// The text of each error on a line of its own.
    pub fn message(&self) -> String {
        let spec = &self.adapter.spec.traces;
        let separator = spec.separator.as_ref().and_then(|separator| separator.regex());
        let pieces = |gap: &'t str| separator.map_or_else(|| vec![gap], |separator| separator.split(gap).collect());
        let mut messages: Vec<_> = self.frames.iter().filter_map(|frame| frame.message).collect();
        for (at, gap) in self.gaps().enumerate() {
            let pieces = pieces(gap);
            // Before the end of such a trace, the lines between frames are source.
            if spec.outermost_first && at < self.frames.len() && pieces.len() == 1 {
                continue;
            }
            messages.extend(pieces.into_iter().filter_map(|piece| {
                spec.messages.iter().find_map(|it| Some(it.regex()?.captures(piece)?.name("message")?.as_str()))
            }));
        }
        if messages.is_empty() {
            let before = self.gaps().next().map(pieces).unwrap_or_default();
            let lines = before.into_iter().flat_map(str::lines);
            messages.extend(lines.rev().find(|line| line.trim().contains(' ') || !line.is_ascii()));
        }
        if spec.causes_last {
            messages.reverse();
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = messages.into_iter().map(str::trim).filter(|text| !text.is_empty() && seen.insert(*text));
        distinct.collect::<Vec<_>>().join("\n")
    }

    /// The text before each frame, and that after the last.
    fn gaps(&self) -> impl Iterator<Item = &'t str> {
        let starts = std::iter::once(0).chain(self.frames.iter().map(|frame| frame.span.end));
        let ends = self.frames.iter().map(|frame| frame.span.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| self.text.get(start..end).unwrap_or_default())
    }
}

fn frames_of<'t>(adapter: &'static Adapter, text: &'t str) -> impl Iterator<Item = WrittenFrame<'t>> {
    let expressions = adapter.spec.traces.frames.iter().filter_map(|frame| frame.regex());
    expressions.flat_map(move |frame| frame.captures_iter(text)).filter_map(move |groups| {
        let group = |name| groups.name(name).map(|group| group.as_str());
        Some(WrittenFrame {
            adapter,
            function: group("function"),
            file: group("file"),
            file_name: group("file_name"),
            line: group("line").and_then(|line| line.parse().ok()),
            callee: group("callee"),
            message: group("message"),
            span: Some(groups.get(0)?.range()).filter(|span| !span.is_empty())?,
        })
    })
}
