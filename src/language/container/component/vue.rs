//! Vue's blocks, tags and directives.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::markup::lexer::{Lexer, TokenKind, is_path, words};
use super::markup::{Attribute, Dialect, MarkupNode, MarkupReader, Tag};
use super::options::ComponentOptions;
use super::template::TemplateWriter;
use super::{ITSELF, component_name, define, is_code, pascal_case};
use crate::base::RelPath;
use crate::language::container::Code;

/// The tags of HTML, SVG and Vue itself. These never refer to a variable of the same name.
const NATIVE_TAGS: &str = "a abbr address animate animateMotion animateTransform area article aside audio b base bdi \
    bdo blockquote body br button canvas caption circle cite clipPath code col colgroup component data datalist dd defs \
    del desc details dfn dialog div dl dt ellipse em embed fieldset figcaption figure filter footer foreignObject form g \
    h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd keep-alive label legend li line \
    linearGradient link main map mark marker mask math menu meta metadata meter mpath nav noscript object ol optgroup \
    option output p param path pattern picture polygon polyline pre progress q radialGradient rect rp rt ruby s samp \
    script search section select set slot small source span stop strong style sub summary sup suspense svg switch symbol \
    table tbody td teleport template text textarea textPath tfoot th thead time title tr track transition \
    transition-group tspan u ul use var video view wbr Component KeepAlive Suspense Teleport Transition TransitionGroup";

/// Words that a template can use without any script defining them.
const RESERVED: &str = "as async await break case catch class const continue debugger default delete do else enum export \
    extends false finally for function if import in instanceof let new null of return super switch this throw true try \
    typeof undefined var void while with yield";

#[derive(Default)]
struct Blocks {
    script: Range<usize>,
    setup: Option<Range<usize>>,
    template: Range<usize>,
    /// The `src` of a script that is a file of its own.
    elsewhere: Option<Range<usize>>,
    flaw: Option<usize>,
}

struct VueReader<'t> {
    template: TemplateWriter<'t>,
    own_name: String,
    /// A superset of the names that the scripts make visible to the template.
    known: FxHashSet<String>,
}

pub fn vue<'t>(path: &RelPath, text: &'t str) -> Result<Code<'t>, String> {
    let blocks = Blocks::of(text)?;
    let (mut module, mut body) = (Code::new(text), Code::new(text));
    if let Some(source) = blocks.elsewhere {
        module.write("import \"").copy(source).write("\";\n");
    }
    let options = ComponentOptions::split(blocks.script.clone(), &mut module);
    let shared: BTreeSet<&str> = names_in(text, blocks.script).collect();
    let known = match &blocks.setup {
        Some(setup) => names_in(text, setup.clone()).chain(shared.iter().copied()).map(str::to_owned).collect(),
        None => options.components.into_iter().collect(),
    };
    let mut reader =
        VueReader { template: TemplateWriter::new(text, Dialect::Vue), own_name: component_name(path), known };
    reader.markup(blocks.template);
    let template = reader.template.finish();

    body.copy(blocks.setup.clone().unwrap_or_default()).write("\n;\n").append(options.definition).write("{\n");
    if blocks.setup.is_none() {
        // The template sees the instance, and nothing of the module.
        let used: BTreeSet<&str> = words(&template.text).filter(|word| !word.starts_with('$')).collect();
        used.intersection(&shared)
            .filter(|name| !is_among(name, RESERVED))
            .for_each(|name| _ = body.write(&format!("let {name};\n")));
    }
    body.write("{\n").append(options.members).append(template).write("} }").note_flaw(blocks.flaw);
    global_names(path).for_each(|name| _ = body.replace(0..0, &format!("\n$registered: \"{name}\";")));
    define(&mut module, path, body);
    Ok(module)
}

/// The words of a script outside its comments and strings.
fn names_in(text: &str, script: Range<usize>) -> impl Iterator<Item = &str> {
    let tokens = Lexer::new(text, script, Dialect::Plain, 0);
    tokens.filter(|token| token.kind == TokenKind::Word).flat_map(|token| words(token.text))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The tags under which tools register what is in a `components` folder. Nuxt puts the folders below that first.
fn global_names(path: &RelPath) -> impl Iterator<Item = String> {
    let folders: Vec<&str> = path.parent().components().rev().collect();
    let names = folders.iter().position(|folder| *folder == "components").map(|depth| {
        let prefixed = folders[..depth].iter().map(|folder| pascal_case(folder));
        [
            component_name(path),
            prefixed.fold(
                component_name(path),
                |name, folder| if name.starts_with(&folder) { name } else { folder + &name },
            ),
        ]
    });
    names.into_iter().flat_map(BTreeSet::from)
}

impl Blocks {
    fn of(text: &str) -> Result<Self, String> {
        let (mut blocks, mut markup) = (Self::default(), MarkupReader::new(text, 0..text.len(), Dialect::Plain, 0));
        while let Some(node) = markup.next() {
            let MarkupNode::Open(tag) = node else { continue };
            match tag.name {
                "script" if !is_code(&tag)? => {}
                "script" if tag.value_of("setup").is_some() => blocks.setup = Some(tag.raw),
                "script" => {
                    blocks.elsewhere = tag.attributes.iter().find(|it| it.name == "src").map(Attribute::value_range);
                    blocks.script = tag.raw;
                }
                _ if tag.is_complete => {}
                "template" if tag.value_of("lang").is_none_or(|language| language == "html") => {
                    let start = markup.at;
                    blocks.template = start..markup.skip_element(tag.name, Dialect::Vue);
                    if let Some(flaw) = markup.flaw.take().filter(|_| blocks.flaw.is_none()) {
                        // A syntax error in the template must not hide the scripts after it.
                        (blocks.flaw, markup.at) = (Some(flaw), text.rfind("</template").unwrap_or(0).max(flaw + 1));
                    }
                }
                "template" => {
                    // A template in another language, such as Pug, is left out, and the user is told.
                    blocks.flaw.get_or_insert(markup.at);
                    markup.skip_raw(tag.name);
                }
                other => _ = markup.skip_raw(other),
            }
        }
        Ok(Self { flaw: blocks.flaw.or(markup.flaw), ..blocks })
    }
}

impl<'t> VueReader<'t> {
    fn markup(&mut self, range: Range<usize>) {
        for node in MarkupReader::new(self.template.code.file, range, Dialect::Vue, 0) {
            match node {
                MarkupNode::Open(tag) if tag.value_of("v-pre").is_some() => {}
                MarkupNode::Open(tag) => self.element(&tag),
                MarkupNode::Close(name) => _ = self.template.close(name),
                MarkupNode::Code(range) => {
                    let tokens = self.template.tokens(range);
                    self.template.value(&tokens);
                }
            }
        }
    }

    fn element(&mut self, tag: &Tag<'t>) {
        self.component(tag);
        self.template.open(tag.name);
        // A loop covers the element itself, as does Vue 2's slot. What `v-slot` binds is only for the children.
        let mut attributes: Vec<_> = tag.attributes.iter().collect();
        attributes.sort_by_key(|attribute| match attribute.name {
            "v-for" | "slot-scope" => 0,
            name if is_slot(name) => 2,
            _ => 1,
        });
        attributes.into_iter().for_each(|attribute| self.attribute(tag, attribute));
        if tag.is_complete {
            self.template.close(tag.name);
        }
    }

    fn component(&mut self, tag: &Tag) {
        if is_among(tag.name, NATIVE_TAGS)
            || tag.name.starts_with("fe") && !tag.name.contains('-') && tag.name.contains(char::is_uppercase)
        {
            return;
        }
        if tag.name.contains('.') {
            return self.template.call(tag.name_range(), tag.name);
        }
        let pascal = pascal_case(tag.name);
        let first_word = tag.name.split('-').next().unwrap_or_default();
        let camel = format!("{first_word}{}", pascal_case(&tag.name[first_word.len()..]));
        match [&pascal, &camel].into_iter().find(|name| self.known.contains(*name)) {
            Some(name) => self.template.call(tag.name_range(), name),
            None if pascal == self.own_name => self.template.call(tag.name_range(), ITSELF),
            None if is_path(&pascal) => {
                self.template.code.write("$global: ");
                self.template.call(tag.name_range(), &pascal);
            }
            None => {}
        }
    }

    fn attribute(&mut self, tag: &Tag, attribute: &Attribute) {
        let (name, template) = (attribute.name, &mut self.template);
        let is_scope = is_slot(name) || name == "slot-scope" || (tag.name, name) == ("template", "scope");
        if !is_scope && !name.starts_with(['@', ':', '.']) && !name.starts_with("v-") {
            return;
        }
        let tokens = template.tokens(attribute.value_range());
        if is_scope {
            template.bind(&tokens);
        } else if name == "v-for" {
            let Some(at) = tokens.iter().skip(1).position(|token| ["in", "of"].contains(&token.text)) else { return };
            let names =
                if tokens[0].is_group('(') { template.tokens(tokens[0].inside()) } else { tokens[..=at].to_vec() };
            template.iterate(&names, &tokens[at + 2..]);
        } else if name.starts_with('@') || name.starts_with("v-on:") {
            let is_statements = tokens.first().is_some_and(|first| first.text == "if")
                || tokens.iter().any(|token| token.kind == TokenKind::Mark && token.text == ";")
                || attribute.value.trim().contains('\n')
                    && tokens.iter().all(|token| !["function", "async"].contains(&token.text));
            if is_statements { _ = template.wrap("{ ", &tokens, " }\n") } else { template.handler(&tokens) }
        } else if name.ends_with(":is") {
            template.handler(&tokens);
        } else {
            template.value(&tokens);
            self.name_in(attribute);
        }
    }

    /// `:size` is short for `:size="size"`, and `v-focus` runs the script's `vFocus`.
    fn name_in(&mut self, attribute: &Attribute) {
        let (skipped, rest) = attribute.name.strip_prefix(':').map_or((0, attribute.name), |rest| (1, rest));
        let written = rest.split([':', '.']).next().unwrap_or_default();
        let (first, later) = written.split_once('-').unwrap_or((written, ""));
        let name = format!("{first}{}", pascal_case(later));
        let is_named = if skipped == 1 { attribute.value.is_empty() } else { self.known.contains(&name) };
        if is_named && is_path(&name) && !is_among(&name, RESERVED) {
            let start = attribute.at + skipped;
            self.template.code.replace(start..start + written.len(), &name).write(";\n");
        }
    }
}

fn is_slot(attribute: &str) -> bool {
    attribute.starts_with('#') || attribute.starts_with("v-slot")
}
