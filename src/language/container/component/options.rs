//! The object that a Vue script exports, laid out as its instance is: with methods and computed values side by side.

use std::ops::Range;

use super::markup::Dialect;
use super::markup::lexer::{Lexer, Token, TokenKind, is_path};
use super::pascal_case;
use crate::language::container::Code;

/// The options that Vue calls.
const HOOKS: [&str; 17] = [
    "$data",
    "activated",
    "beforeCreate",
    "beforeDestroy",
    "beforeMount",
    "beforeUnmount",
    "beforeUpdate",
    "created",
    "deactivated",
    "destroyed",
    "errorCaptured",
    "mounted",
    "provide",
    "render",
    "setup",
    "unmounted",
    "updated",
];

pub struct ComponentOptions<'t> {
    /// Defines `$options`.
    pub definition: Code<'t>,
    /// Brings the instance's members into scope.
    pub members: Code<'t>,
    /// The tags that it registers, in PascalCase.
    pub components: Vec<String>,
}

/// One entry of an object literal.
struct OptionEntry<'a, 't> {
    /// With the comments before it.
    range: Range<usize>,
    key: Token<'t>,
    /// The key as it is written, or for a `get`, `set` or `handler` that of the entry around it.
    subject: &'t str,
    /// What follows the key.
    rest: &'a [Token<'t>],
}

impl<'t> ComponentOptions<'t> {
    /// Adds a script to `module` without its default export, which the component's function replaces.
    pub fn split(script: Range<usize>, module: &mut Code<'t>) -> Self {
        let file = module.file;
        let mut options = Self { definition: Code::new(file), members: Code::new(file), components: Vec::new() };
        let tokens = tokens_in(file, script.clone());
        let Some(at) = tokens.windows(2).position(|pair| (pair[0].text, pair[1].text) == ("export", "default")) else {
            module.copy(script);
            return options;
        };
        let (after, value) = (tokens[at + 1].end(), &tokens[at + 2..]);
        module.copy(script.start..tokens[at].start);
        if let [keyword, name, ..] = value
            && keyword.text == "class"
            && name.kind == TokenKind::Word
            && name.text != "extends"
        {
            options.members.write("$members: (0 as ").copy(name.range()).write(");\n");
            module.copy(after..script.end);
        } else if let Some(object) = object_in(file, value) {
            options.lay_out(object);
            module.write(";").copy(after..object.start).write("0").copy(object.end()..script.end);
        } else {
            module.write(";").copy(after..script.end);
        }
        options
    }

    fn lay_out(&mut self, object: Token<'t>) {
        let file = self.definition.file;
        self.definition.replace(object.start..object.start, "const $options = {");
        self.members.write("$setup: $options;\n$data: $options;\n$members: $options;\n");
        let tokens = tokens_in(file, object.inside());
        for option in entries(&tokens, object.inside().start) {
            match (option.key.text, option.rest) {
                (group @ ("methods" | "computed" | "filters" | "components" | "watch"), [_, value])
                    if value.is_group('{') =>
                {
                    let tokens = tokens_in(file, value.inside());
                    entries(&tokens, value.inside().start).for_each(|entry| self.add_parts(group, &entry));
                }
                ("mixins", [_, list]) if list.is_group('[') => self.inherit(&tokens_in(file, list.inside())),
                _ => self.add("", &option),
            }
        }
        self.definition.write("};\n");
    }

    /// Lists the type of each mixin's `methods`. The last mixin wins, so it comes first.
    fn inherit(&mut self, mixins: &[Token]) {
        self.definition.write("$mixins: [");
        for mixin in mixins.rsplit(|token| token.text == ",") {
            if let (Some(first), Some(last)) = (mixin.first(), mixin.last()) {
                self.definition.copy(first.start..last.end()).write(".methods.constructor,");
            }
        }
        self.definition.write("],");
    }

    /// The methods of `total: { get() {} }` and `total: { handler() {} }` have the instance as their `this` too.
    fn add_parts(&mut self, group: &str, entry: &OptionEntry) {
        let keys: &[&str] = match group {
            "computed" => &["get", "set"],
            "watch" => &["handler"],
            _ => &[],
        };
        let inside = match entry.rest {
            [_, value] if value.is_group('{') && !keys.is_empty() && entry.rest[0].text == ":" => value.inside(),
            _ => return self.add(group, entry),
        };
        let tokens = tokens_in(self.definition.file, inside.clone());
        let parts: Vec<_> = entries(&tokens, inside.start).filter(|part| keys.contains(&part.key.text)).collect();
        if parts.is_empty() || !parts.iter().all(|part| part.rest.first().is_some_and(|next| next.is_group('('))) {
            return self.add(group, entry);
        }
        for OptionEntry { range, key, rest, .. } in parts {
            self.add(group, &OptionEntry { range, key, subject: entry.subject, rest });
        }
    }

    /// `group` is the option that the entry is in, if any.
    fn add(&mut self, group: &str, OptionEntry { range, key, subject, rest }: &OptionEntry) {
        let written = subject.trim_matches(['"', '\'']);
        let is_method = rest.first().is_some_and(|next| next.is_group('('));
        let (before, name) = match group {
            _ if !matches!(key.kind, TokenKind::Word | TokenKind::Literal) => ("", key.text.to_owned()),
            // These would be taken for a prop or a value of the same name.
            "" if written == "data" => ("", "$data".to_owned()),
            "watch" => ("", format!("watch{}", pascal_case(written))),
            "components" if is_path(&pascal_case(written)) => ("", pascal_case(written)),
            "computed" if is_method && !self.definition.file[..key.start].trim_end().ends_with("async") => {
                (if key.text == "set" && written != "set" { "set " } else { "get " }, (*subject).to_owned())
            }
            _ => ("", (*subject).to_owned()),
        };
        self.definition.copy(range.start..key.start).write(before);
        if rest.is_empty() && name != key.text {
            self.definition.write(&format!("{name}: ")).copy(key.range());
        } else {
            self.definition.replace(key.range(), &name);
        }
        match rest {
            // The template sees what `setup` returns, however loose its written result is.
            [parameters, colon, _, .., body] if is_method && (group, written, colon.text) == ("", "setup", ":") => {
                self.definition.copy(key.end()..parameters.end()).copy(body.range());
                self.members.write("0 as ").copy(colon.end()..body.start).write(";\n");
            }
            _ => _ = self.definition.copy(key.end()..range.end),
        }
        self.definition.write(",");
        if group == "watch" && is_method || group.is_empty() && HOOKS.contains(&name.as_str()) {
            self.members.replace(key.start..key.start, "$handler: $options.").replace(key.range(), &name).write(";\n");
        }
        self.components.extend((group == "components").then_some(name));
    }
}

fn tokens_in(file: &str, range: Range<usize>) -> Vec<Token<'_>> {
    Lexer::new(file, range, Dialect::Plain, 0).outermost().unwrap_or_default()
}

/// The literal in `{ ... }`, `defineComponent({ ... })` or `Vue.extend({ ... })`.
fn object_in<'t>(file: &'t str, value: &[Token<'t>]) -> Option<Token<'t>> {
    let group = value.iter().find(|token| token.kind != TokenKind::Word && token.text != ".")?;
    let first = if group.is_group('(') { *tokens_in(file, group.inside()).first()? } else { *group };
    first.is_group('{').then_some(first)
}

/// `start` is where the literal's inside starts.
fn entries<'a, 't>(tokens: &'a [Token<'t>], mut start: usize) -> impl Iterator<Item = OptionEntry<'a, 't>> {
    // A comma in a function's written result, as in `Map<K, V>`, ends nothing.
    let mut open_angles = 0_usize;
    let is_separator = move |token: &Token| {
        match token.text {
            "<" => open_angles += 1,
            ">" => open_angles = open_angles.saturating_sub(1),
            _ if token.is_group('{') => open_angles = 0,
            _ => {}
        }
        token.text == "," && open_angles == 0
    };
    tokens.split_inclusive(is_separator).filter_map(move |tokens| {
        let from = std::mem::replace(&mut start, tokens.last()?.end());
        let tokens = if tokens.last()?.text == "," { &tokens[..tokens.len() - 1] } else { tokens };
        let has_modifier =
            matches!(tokens, [first, second, ..] if first.text == "async" && second.kind == TokenKind::Word);
        let (key, rest) = tokens[usize::from(has_modifier)..].split_first()?;
        Some(OptionEntry { range: from..tokens.last()?.end(), key: *key, subject: key.text, rest })
    })
}
