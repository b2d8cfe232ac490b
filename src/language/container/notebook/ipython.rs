//! Turns a cell into plain Python: magics and shell lines go, and `%run` becomes `exec "PATH"`.

use super::{NotebookCell, SourceLine};
use crate::language::container::Code;

/// The magics that run Python: what follows them on the line, or with `%%` the rest of the cell.
const RUN_PYTHON: [&str; 10] =
    ["time", "timeit", "capture", "prun", "memit", "debug", "python", "pyspark", "px", "snakeviz"];
/// The magics by which Databricks gives a cell another language.
const LANGUAGES: [&str; 8] = ["md", "md-sandbox", "sql", "scala", "r", "sh", "fs", "skip"];
/// The commands that IPython is often given without their `%`.
const AUTOMAGICS: [&str; 7] = ["pip", "conda", "cd", "ls", "cat", "mkdir", "run"];

/// The brackets and strings that are still open at the end of a line of Python.
#[derive(Default)]
struct LineContinuation {
    brackets: usize,
    quote: Option<&'static str>,
    has_backslash: bool,
}

pub fn add_cell(program: &mut Code, cell: &NotebookCell, has_language_magics: bool) {
    let is_code = |line: &SourceLine| !line.text.trim().is_empty() && !line.text.trim_start().starts_with('#');
    let Some(first) = cell.lines().find(is_code) else { return };
    let opening = first.text.split_whitespace().next().unwrap_or_default();
    let is_foreign = match opening.strip_prefix("%%") {
        Some(magic) => !RUN_PYTHON.contains(&magic),
        None => {
            let names_a_language = opening.strip_prefix('%').is_some_and(|magic| LANGUAGES.contains(&magic));
            names_a_language && (has_language_magics || first.text.trim() == opening)
        }
    };
    if is_foreign {
        return;
    }
    // IPython takes the first line's indentation off every line.
    let margin = &first.text[..first.text.len() - first.text.trim_start().len()];
    let (mut code, mut open, mut lines) = (Code::new(program.file), LineContinuation::default(), cell.lines());
    while let Some(line) = lines.next() {
        let from = if line.text.starts_with(margin) { margin.len() } else { 0 };
        match escape_in(line.text).filter(|_| open.is_nothing()) {
            Some(at) => {
                line.copy(from.min(at)..at, &mut code);
                add_command(&mut code, &line, at, &mut lines, &mut open);
            }
            None => add_python(&mut code, &line, from, &mut open),
        }
        code.write("\n");
    }
    // A cell that is unfinished cannot run, and would swallow the next.
    if open.is_nothing() {
        program.append(code).write("\n");
    } else {
        program.note_flaw(Some(first.place().start as usize));
    }
}

fn add_python(code: &mut Code, line: &SourceLine, from: usize, open: &mut LineContinuation) {
    open.read(&line.text[from..]);
    line.copy(from..line.text.len(), code);
}

/// The column at which a line stops being Python: its start, or after the `=` of `files = !ls`.
fn escape_in(line: &str) -> Option<usize> {
    let (statement, is_in_name) = (line.trim(), |letter: char| letter.is_alphanumeric() || letter == '_');
    let (word, arguments) = statement.split_once(' ').unwrap_or_default();
    let is_automagic = AUTOMAGICS.contains(&word)
        && arguments.starts_with(|first| is_in_name(first) || "./~-".contains(first))
        && !["if", "in", "is", "and", "or", "not", "-", "/", "-=", "/="].contains(&arguments.split(' ').next()?);
    let asks_for_help = statement.ends_with('?') && statement.chars().all(|it| is_in_name(it) || ".*?".contains(it));
    if statement.starts_with(['%', '!', '?']) || is_automagic || asks_for_help {
        return Some(line.len() - line.trim_start().len());
    }
    let (names, value) = line.split_once('=')?;
    let is_captured =
        value.trim_start().starts_with(['%', '!']) && names.chars().all(|it| is_in_name(it) || " \t,.()".contains(it));
    is_captured.then(|| line.len() - value.trim_start().len())
}

/// Adds an expression in the place of the command at column `at`, so that no block is left empty.
fn add_command<'n>(
    code: &mut Code,
    line: &SourceLine<'n>,
    at: usize,
    later: &mut impl Iterator<Item = SourceLine<'n>>,
    open: &mut LineContinuation,
) {
    let (command, arguments) = line.text[at..].split_once([' ', '\t']).unwrap_or((&line.text[at..], ""));
    let is_statement = line.text[..at].trim().is_empty();
    if is_statement && ["%run", "run"].contains(&command) {
        // Databricks allows the path on a line of its own.
        let below = arguments.trim().is_empty().then(|| later.find(|line| !line.text.trim().is_empty())).flatten();
        if add_run(code, below.as_ref().unwrap_or(line), below.as_ref().map_or(arguments, |below| below.text)) {
            return;
        }
    }
    let statement = without_options(arguments);
    let runs_python = command.strip_prefix('%').is_some_and(|magic| RUN_PYTHON.contains(&magic));
    let is_python = runs_python && !statement.trim().is_empty() && escape_in(statement).is_none();
    if is_python {
        return add_python(code, line, line.text.len() - statement.len(), open);
    }
    code.write("...");
    if line.text.ends_with('\\') {
        later.find(|line| !line.text.ends_with('\\'));
    }
}

/// Drops options such as `-q`, `-n10` and `-r 3`.
fn without_options(arguments: &str) -> &str {
    let mut rest = arguments.trim_start();
    while rest.starts_with('-') {
        let (option, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let takes_a_value = ["-n", "-r", "-p", "-l", "-s", "-T", "-D"].contains(&option);
        rest =
            if takes_a_value { after.trim_start().split_once(' ').unwrap_or_default().1 } else { after }.trim_start();
    }
    rest
}

/// `arguments` is the end of `line`. Returns whether they name a file.
fn add_run(code: &mut Code, line: &SourceLine, arguments: &str) -> bool {
    let arguments = arguments.trim_start();
    let rest = arguments.strip_prefix("-i ").unwrap_or(arguments).trim_start();
    let quote = rest.chars().next().filter(|first| "\"'".contains(*first));
    let rest = &rest[usize::from(quote.is_some())..];
    let path = rest.split(|letter: char| quote.map_or(letter.is_whitespace(), |quote| letter == quote)).next();
    let Some(path) = path.filter(|it| !it.is_empty() && !it.starts_with('-') && !it.contains(['"', '\\', '{', '$']))
    else {
        return false;
    };
    let start = line.cell.origins.start_in_file((line.start + line.text.len() - rest.len()) as u32) as usize;
    let folder = if ["/", "./", "../"].iter().any(|start| path.starts_with(start)) { "" } else { "./" };
    code.write("exec ").replace(start..start + path.len(), &format!("\"{folder}{path}\""));
    true
}

impl LineContinuation {
    fn is_nothing(&self) -> bool {
        self.brackets == 0 && self.quote.is_none() && !self.has_backslash
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        self.has_backslash = false;
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match (self.quote, byte) {
                (_, b'\\') => (self.has_backslash, length) = (rest.len() == 1, 2),
                (Some(quote), _) if rest.starts_with(quote.as_bytes()) => (self.quote, length) = (None, quote.len()),
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => {
                    self.quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it.as_bytes()));
                    length = self.quote.map_or(1, str::len);
                }
            }
            rest = rest.get(length..).unwrap_or_default();
        }
        self.quote = self.quote.filter(|quote| quote.len() > 1 || self.has_backslash);
    }
}
