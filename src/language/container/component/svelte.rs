//! Svelte's scripts, blocks and directives.

use std::ops::Range;

use super::markup::lexer::{Token, TokenKind, is_path};
use super::markup::{Attribute, Dialect, MarkupNode, MarkupReader, Tag};
use super::template::TemplateWriter;
use super::{ITSELF, define, is_code};
use crate::base::RelPath;
use crate::language::container::Code;

/// It cannot be the name of an element.
const BLOCK: &str = "#";

pub fn svelte<'t>(path: &RelPath, text: &'t str) -> Result<Code<'t>, String> {
    let (mut module, mut body) = (Code::new(text), Code::new(text));
    let mut template = TemplateWriter::new(text, Dialect::Svelte);
    let mut markup = MarkupReader::new(text, 0..text.len(), Dialect::Svelte, 0);
    for node in &mut markup {
        match node {
            MarkupNode::Open(tag) if tag.name == "script" && template.innermost().is_none() => {
                let is_shared = tag.value_of("module").is_some() || tag.value_of("context") == Some("module");
                if is_code(&tag)? {
                    if is_shared { &mut module } else { &mut body }.copy(tag.raw).write("\n;\n");
                }
            }
            MarkupNode::Open(tag) => element(&mut template, &tag),
            MarkupNode::Close(name) => _ = template.close(name),
            MarkupNode::Code(range) => braces(&mut template, range),
        }
    }
    body.write("{\n").append(template.finish()).write("}").note_flaw(markup.flaw);
    define(&mut module, path, body);
    Ok(module)
}

fn is_component(name: &str) -> bool {
    name.starts_with(char::is_uppercase) || name.contains('.') || ["svelte:self", "svelte:component"].contains(&name)
}

fn element<'t>(template: &mut TemplateWriter<'t>, tag: &Tag<'t>) {
    if is_component(tag.name) {
        template.call(tag.name_range(), if tag.name == "svelte:self" { ITSELF } else { tag.name });
    }
    template.open(tag.name);
    let (lets, others): (Vec<_>, Vec<_>) = tag.attributes.iter().partition(|it| it.name.starts_with("let:"));
    let bind = |template: &mut TemplateWriter| {
        for attribute in &lets {
            let name = attribute.at + "let:".len()..attribute.at + attribute.name.len();
            let pattern = template.tokens(attribute.code.first().cloned().unwrap_or(name));
            template.bind(&pattern);
        }
    };
    // What fills a named slot sees the slot's values itself. Otherwise only the children do.
    let fills_a_slot = tag.value_of("slot").is_some();
    if fills_a_slot {
        bind(template);
    }
    others.into_iter().for_each(|other| attribute(template, tag, other));
    if !fills_a_slot {
        bind(template);
    }
    if tag.is_complete {
        template.close(tag.name);
    } else {
        begin_block(template);
    }
}

fn attribute(template: &mut TemplateWriter, tag: &Tag, attribute: &Attribute) {
    let (directive, subject) = attribute.name.split_once(':').unwrap_or_default();
    let (subject, start) = (subject.split('|').next().unwrap_or_default(), attribute.at + directive.len() + 1);
    if is_path(subject) {
        let name = template.tokens(start..start + subject.len());
        match directive {
            "use" | "transition" | "in" | "out" | "animate" => template.handler(&name),
            "bind" | "class" | "style" if attribute.value.is_empty() => template.value(&name),
            _ => {}
        }
    }
    for range in &attribute.code {
        let tokens = template.tokens(range.clone());
        let name = tokens.first().filter(|_| attribute.name.is_empty()).map_or(attribute.name, |first| first.text);
        match &tokens[..] {
            [at, word, rest @ ..] if (at.text, word.text) == ("@", "attach") => template.handler(rest),
            _ if name.starts_with("on") || (tag.name, name) == ("svelte:component", "this") => {
                template.handler(&tokens)
            }
            _ => template.value(&tokens),
        }
    }
}

fn begin_block(template: &mut TemplateWriter) {
    template.code.write("{\n");
    template.close_with("}\n");
}

fn braces(template: &mut TemplateWriter, range: Range<usize>) {
    let written = &template.code.file[range.clone()];
    if written.strip_prefix('/').is_some_and(|name| is_path(name.trim_end())) {
        // A snippet's function ends here.
        template.code.replace(range.end + 1..range.end + 1, "\n");
        template.close(BLOCK);
        return;
    }
    let tokens = template.tokens(range);
    let (mark, keyword, rest) = match &tokens[..] {
        [mark, keyword, rest @ ..] if ["#", ":", "@"].contains(&mark.text) => (mark, keyword.text, rest),
        [keyword, _, ..] if ["let", "const"].contains(&keyword.text) => {
            template.wrap("", &tokens, ";\n");
            return;
        }
        _ => return template.value(&tokens),
    };
    let parent = template.innermost();
    if mark.text == "#" || mark.text == ":" && template.close(BLOCK) {
        template.open(BLOCK);
    } else if mark.text == ":" {
        return template.code.note_flaw(Some(mark.start));
    }
    match keyword {
        "const" => _ = template.wrap("const ", rest, ";\n"),
        "else" => template.value(rest.get(1..).unwrap_or_default()),
        "each" => each(template, rest),
        "await" => {
            let mut parts = split_at_last(rest, &["then", "catch"]).into_iter();
            template.value(parts.next().unwrap_or_default());
            template.bind(parts.next().unwrap_or_default());
        }
        "then" | "catch" => template.bind(rest),
        "snippet" if mark.text == "#" => return snippet(template, mark, rest, parent.is_some_and(is_component)),
        _ => template.value(rest),
    }
    if mark.text != "@" {
        begin_block(template);
    }
}

/// `list as item, index (key)`, of which only the list is needed.
fn each(template: &mut TemplateWriter, tokens: &[Token]) {
    let [list, names] = split_at_last(tokens, &["as"]);
    if names.is_empty() {
        let [list, index] = split_at_last(tokens, &[","]);
        template.value(list);
        return template.bind(index);
    }
    let (names, key) = names.split_at(names.len() - usize::from(names.last().is_some_and(|last| last.is_group('('))));
    template.iterate(names, list);
    template.value(key);
}

/// A snippet that is a direct child of a component is passed to that component.
fn snippet(template: &mut TemplateWriter, mark: &Token, header: &[Token], is_handed_over: bool) {
    let [name @ Token { kind: TokenKind::Word, .. }, .., parameters] = header else { return begin_block(template) };
    if is_handed_over {
        template.handler(&[*name]);
    }
    template.code.replace(mark.start - 1..name.start, "function ").copy(name.start..parameters.end()).write(" {\n");
    template.close_with("}\n");
}

/// Splits the tokens at the last of these keywords. One that follows a dot is a member's name, and is skipped.
fn split_at_last<'a, 't>(tokens: &'a [Token<'t>], words: &[&str]) -> [&'a [Token<'t>]; 2] {
    let before = tokens.windows(2).rposition(|pair| pair[0].text != "." && words.contains(&pair[1].text));
    before.map_or([tokens, &[]], |before| [&tokens[..=before], &tokens[before + 2..]])
}
