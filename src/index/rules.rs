//! Checks a project's own rules, and adds them to the adapters.

use anyhow::Result;

use crate::adapter::Adapters;
use crate::adapter::vocabulary::CompiledQuery;
use crate::workspace::{Config, Workspace};

pub fn adapters_for(workspace: &Workspace) -> Result<&'static Adapters> {
    let (config, built_in) = (Config::load(&workspace.root)?, Adapters::built_in()?);
    let languages = || built_in.iter().flat_map(|adapter| adapter.languages());
    let mut rules = Vec::new();
    for rule in &config.rules {
        let (name, query) = (rule.language.get_ref(), rule.query.get_ref());
        let Some(language) = languages().find(|language| language.manifest().name == *name) else {
            let known: Vec<_> = languages().map(|language| language.manifest().name.as_str()).collect();
            return Err(
                config.mistake(rule.language.span().start, &format!("`{name}` is none of {}", known.join(", ")))
            );
        };
        CompiledQuery::new(&language.syntax()?.grammar, query).map_err(|mistake| {
            // Counted from the end, since TOML drops a line end after the opening quotes.
            let after = query.len() - mistake.offset + "'''".len();
            let span = rule.query.span();
            config.mistake(span.end.saturating_sub(after).max(span.start), &mistake.message)
        })?;
        rules.push((name.clone(), query.clone()));
    }
    Adapters::with_rules(rules)
}
