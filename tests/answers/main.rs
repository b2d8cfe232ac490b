//! Answers that leave nothing for a second call: `refs`, `grep`, `explore`, `read`, `hierarchy`, and the filters.

#[path = "../common/mod.rs"]
mod common;
mod explore;
mod filters;
mod grep;
mod hierarchy;
mod read;
mod references;

use serde_json::Value;

use common::Project;

const MODELS: &str = r#"class Site:
    zone = "UTC"
    fields = ("zone", "name")

    def move(self, zone):
        """Sets the zone."""
        self.zone = zone

    def label(self):
        return self.zone  # the zone as text


class Clock:
    zone = 0
"#;
const VIEWS: &str = r#"from models import Clock, Site


def show(site: Site, clock: Clock, anything):
    site.zone += "!"
    print(site.zone, clock.zone)
    anything.zone.strip()
    return find(zone__in=[1], ozone=2)
"#;

fn shop() -> Project {
    Project::new(&[
        ("app/models.py", MODELS),
        ("app/views.py", VIEWS),
        ("app/test_site.py", "from models import Site\n\ndef test_zone():\n    assert Site().zone\n"),
        ("templates/site.liquid", "<p>{{ site.zone }}</p>\n"),
        ("README.md", "Each site has a zone.\n"),
    ])
}

/// Each object of an answer that has a `file` and a `line`, as `FILE:LINE`.
fn places(answer: &Value) -> Vec<String> {
    let own = answer["file"].as_str().zip(answer["line"].as_u64()).map(|(file, line)| format!("{file}:{line}"));
    let inner: Vec<_> = match answer {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    };
    own.into_iter().chain(inner.into_iter().flat_map(places)).collect()
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}
