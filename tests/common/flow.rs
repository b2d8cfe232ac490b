//! A small language of a project's own, by node types and as an adapter.

pub const LISTED: &str = "[[language]]\nname = 'flow'\nextensions = ['flow']\ngrammar = 'python'\n\
    functions = ['function_definition']\nclasses = ['class_definition']\nimports = ['import_statement']\ncalls = ['call']\n";
pub const MANIFEST: &str =
    "[[language]]\nname = 'flow'\ngrammar = 'python'\nextensions = { flow = 'flow' }\nqueries = ['flow.scm']\n";
pub const DEFINITIONS: &str = "(function_definition name: (_) @name) @define.function\n";
pub const CALLS: &str = "(call function: (identifier) @name) @call\n";
