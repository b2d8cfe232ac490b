//! Code inside components and notebooks, through the real binary.

mod common;

use common::{Project, assert_contains, assert_lacks, column};
use serde_json::{Value, json};

const PRICES: (&str, &str) = ("prices.ts", "export function price() {}\n");
const TABLES: (&str, &str) = ("tables.py", "def load():\n    pass\n");

fn code(lines: &[&str]) -> Value {
    json!({ "cell_type": "code", "outputs": [], "source": lines })
}

fn cells() -> Vec<Value> {
    vec![
        code(&["from tables import load"]),
        json!({ "cell_type": "markdown", "source": ["def in_prose(): load()"] }),
        code(&["def prepare():\n", "    return \"x\", load()"]),
        json!({
            "cell_type": "code",
            "source": "%time prepare()",
            "outputs": [{ "output_type": "stream", "text": ["def in_output(): load()\n"], "source": ["load()"] }],
        }),
    ]
}

fn notebook(cells: &[Value]) -> String {
    format!("{:#}\n", json!({ "cells": cells, "nbformat": 4 }))
}

fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

/// Each use of a symbol, as these fields with colons between them.
fn uses(project: &Project, symbol: &str, fields: &[&str]) -> Vec<String> {
    let answer = project.json(&["refs", symbol]);
    let items = answer["matches"][0]["references"]["items"].as_array().unwrap().iter();
    items.map(|item| fields.iter().map(|field| item[field].to_string()).collect::<Vec<_>>().join(":")).collect()
}

#[test]
fn a_component_has_the_lines_and_columns_of_its_file() {
    let vue = "<template>\n  <p :a=\"1 &lt; price()\" />\n</template>\n<script setup>\nimport { price } from './prices'\n</script>\n";
    let svelte = "<script>\n  import { price } from './prices'\n</script>\n\n{#if price()}<p>{price()}</p>{/if}\n";
    let astro = "---\nimport { price } from './prices'\n---\n{[1].map(() => <p>{price()}</p>)}\n";
    for (path, text, places) in [
        ("Till.vue", vue, &["2:17", "5:10"][..]),
        ("Till.svelte", svelte, &["2:12", "5:6", "5:18"]),
        ("Till.astro", astro, &["2:10", "4:20"]),
    ] {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            let project = Project::new(&[PRICES, (path, &text)]);
            assert_eq!(uses(&project, "price", &["line", "column"]), places, "{path}");
        }
    }
}

#[test]
fn a_tag_is_a_call_and_a_hook_runs_where_it_is_written() {
    let page = "<template>\n  <price-tag />\n</template>\n<script>\nimport PriceTag from './price-tag.vue'\n\
        export default {\n  components: { PriceTag },\n  mounted() {},\n}\n</script>\n";
    let project = Project::new(&[("price-tag.vue", "<template><b /></template>\n"), ("Page.vue", page)]);
    assert_contains(&project.text(&["callers", "PriceTag"]), "  Page.vue\n    2 Page: <price-tag />\n");
    assert_contains(&project.text(&["callers", "mounted"]), "    8 Page [callback, rule]: mounted() {},\n");
    assert_contains(&project.text(&["read", "Page.vue:Page"]), "1\t<template>\n2\t  <price-tag />\n");
}

#[test]
fn answers_name_the_cell() {
    let text = notebook(&cells());
    let project = Project::new(&[TABLES, ("report.ipynb", &text)]);
    let [defined, loads, runs] = ["def prepare", "return", "%time"].map(|part| line_of(&text, part));
    assert_contains(&project.text(&["callers", "load"]), &format!("{loads} [cell 3] prepare: return \"x\", load()\n"));
    assert_contains(&project.text(&["refs", "prepare"]), &format!("{runs} [cell 4]: %time prepare()\n"));
    assert_contains(&project.text(&["read", "prepare"]), &format!("[cell 3]\n{defined}\tdef prepare():\n"));
    assert_contains(&project.text(&["deps", "report.ipynb"]), " [cell 1])");

    // A column counts in the cell's line, which is the one that is shown.
    assert_eq!(uses(&project, "load", &["cell", "column"]), ["1:20", "3:17"]);
    assert_eq!(column(&project.json(&["symbol", "prepare"])["matches"], "/cell"), ["3"]);
    assert_eq!(project.json(&["symbol", "load"])["matches"][0].get("cell"), None);

    let edges = project.text(&["export", "--format", "edges"]);
    let edges: Vec<Value> = edges.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(edges.len(), 2);
    assert_eq!(edges[1]["from"], json!({ "file": "report.ipynb", "line": runs, "cell": 4 }));
    assert_eq!(edges[1]["to"], json!({ "file": "report.ipynb", "line": defined, "cell": 3, "name": "prepare" }));
}

#[test]
fn cells_on_one_line_of_the_file_are_told_apart() {
    let project = Project::new(&[TABLES, ("report.ipynb", &json!({ "cells": cells() }).to_string())]);
    assert_eq!(uses(&project, "load", &["line", "cell", "column"]), ["1:1:20", "1:3:17"]);
    assert_contains(&project.text(&["read", "prepare"]), "[cell 3]\n1\tdef prepare():\n1\t    return \"x\", load()\n");
}

#[test]
fn a_databricks_notebook_has_cells_too() {
    let text = "# Databricks notebook source\nfrom tables import load\n\n# COMMAND ----------\n\n# MAGIC %sql load()\n\n\
        # COMMAND ----------\n\n# MAGIC %python\n# MAGIC load()\n";
    let project = Project::new(&[TABLES, ("daily.py", text)]);
    assert_eq!(uses(&project, "load", &["line", "cell", "column"]), ["2:1:20", "11:3:9"]);
}

#[test]
fn outputs_and_prose_stay_out_of_the_index() {
    let project = Project::new(&[TABLES, ("report.ipynb", &notebook(&cells()))]);
    let shown = project.text(&["read", "report.ipynb"]) + &project.text(&["export", "--format", "json"]);
    let entries = std::fs::read_dir(project.root.join(".callweave")).unwrap();
    let stored: Vec<u8> = entries.flat_map(|entry| std::fs::read(entry.unwrap().path()).unwrap_or_default()).collect();
    for text in [shown.as_str(), &String::from_utf8_lossy(&stored)] {
        assert!(text.contains("prepare") && !text.contains("in_output") && !text.contains("in_prose"));
    }
}

#[test]
fn an_edit_to_a_notebook_is_seen() {
    let mut cells = cells();
    let project = Project::new(&[TABLES, ("report.ipynb", &notebook(&cells))]);
    assert_eq!(uses(&project, "load", &["cell"]), ["1", "3"]);

    // The code is as it was, and only its place changes.
    cells.insert(0, json!({ "cell_type": "markdown", "source": ["# Report"] }));
    project.write("report.ipynb", notebook(&cells));
    assert_eq!(uses(&project, "load", &["cell"]), ["2", "4"]);

    cells[3] = code(&["def prepare(): pass"]);
    cells.push(code(&["load()"]));
    project.write("report.ipynb", notebook(&cells));
    assert_eq!(uses(&project, "load", &["cell"]), ["2", "6"]);
}

#[test]
fn a_notebook_that_cannot_be_read_gets_a_note() {
    let whole = notebook(&cells());
    let in_r = json!({ "cells": cells(), "metadata": { "kernelspec": { "language": "R" } } }).to_string();
    let project = Project::new(&[
        TABLES,
        ("cut.ipynb", &whole[..whole.len() / 2]),
        ("list.ipynb", "[1, 2]"),
        ("other.ipynb", &in_r),
        ("open.ipynb", &notebook(&[code(&["from tables import load"]), code(&["x = ("]), code(&["load()"])])),
    ]);
    let status = project.text(&["index", "--syntax-only"]);
    assert_contains(&status, "cut.ipynb: skipped: not a notebook, as its JSON is broken on line");
    assert_contains(&status, "list.ipynb: skipped: not a notebook, as it has no list of cells");
    assert_contains(&status, "other.ipynb: skipped: a notebook in R");
    assert_contains(&status, "open.ipynb: syntax error on line");
    assert_eq!(uses(&project, "load", &["cell"]), ["1", "3"]);
    assert_lacks(&project.run(&["read", "cut.ipynb"]).stderr, "panicked");
}

#[test]
fn broken_markup_gets_a_note_and_does_not_cost_the_script() {
    let script = "import { price } from './prices'\nprice()\n";
    let project = Project::new(&[
        PRICES,
        ("A.vue", &format!("<template>\n<p>{{{{ open </p>\n</template>\n<script setup>\n{script}</script>\n")),
        ("B.svelte", &format!("<script>\n{script}</script>\n<p title={{open(")),
        ("C.astro", &format!("---\n{script}---\n<p title=\"open")),
        ("D.vue", "<script lang=\"coffee\">\nprice()\n</script>\n"),
    ]);
    let status = project.text(&["index", "--syntax-only"]);
    assert_contains(&status, "A.vue: syntax error on line 2");
    assert_contains(&status, "B.svelte: syntax error on line 5");
    assert_contains(&status, "C.astro: syntax error on line 5");
    assert_contains(&status, "D.vue: skipped: its script is neither JavaScript nor TypeScript");
    let callers = project.json(&["callers", "price"]);
    assert_eq!(column(&callers["matches"][0]["callers"]["items"], "/file"), ["A.vue", "B.svelte", "C.astro"]);
}

#[test]
fn a_template_in_another_language_gets_a_note_and_costs_no_script() {
    let text = "<template lang=\"pug\">\np {{ price() }}\n</template>\n<script setup>\nfunction price() {}\nprice()\n</script>\n";
    let project = Project::new(&[("Till.vue", text)]);
    assert_eq!(uses(&project, "price", &["line"]), ["6"]);
    assert_contains(&project.text(&["status"]), "Till.vue: syntax error on line 1");
}

#[test]
fn the_lines_of_a_version_3_notebook_need_no_line_ends() {
    for end in ["", "\\n"] {
        let cell =
            format!(r#"{{"cell_type": "code", "input": ["def load(): pass{end}", "def run():{end}", "    load()"]}}"#);
        let project =
            Project::new(&[("old.ipynb", &format!(r#"{{"nbformat": 3, "worksheets": [{{"cells": [{cell}]}}]}}"#))]);
        assert_contains(&project.text(&["callers", "load"]), "run: load()");
    }
}
