use std::collections::BTreeSet;

use regex::Regex;

use crate::base::SourceText;
use crate::extract::extract;
use crate::ir::tokens::{Token, Tokens};
use crate::language::{Adapters, Language};

/// A file's name, a keyword in it, and its text. The words that [`class_of`] can give say what they must be.
#[rustfmt::skip]
const SAMPLES: &[(&str, &str, &str)] = &[
    ("a.py", "del", r#""""comment"""
from read import defined
__all__ = ["read"]
def defined(defined2, defined3=1):  # comment
    """comment"""
    initial = f"text {read} text"
    read.written, (read.written2, *read.written3) = read(written="text")
    read.read[read] = read.read[1:] = getattr(read, "read") + "read_.read"
    read.written += 1
    del read.written
    if read == "matched" or read in ("matched", "matched") or read.startswith("matched") or read("text") != 1: pass
    match read:
        case "matched" | ["matched"]: return "text"
"#),
    ("a.ts", "typeof", r#"import { defined } from "./read/read"; // comment
class Defined { #initial = /text/; defined(defined2: Read) { this.#written++; delete read.written; } }
const initial = { written: `text ${read + "text"} text` };
[read.written, { read: read.written }] = typeof read.read;
read.read[read] = 1;
switch (read) { case "matched": read.on("matched", read); }
if (read === "matched" || ["matched"].includes(read) || read.startsWith("matched")) read.emit("text");
"#),
    ("a.tsx", "const", r#"const initial = <Read written="text">text {read} {/* comment */}</Read>;"#),
    ("a.js", "let", "let initial = 1; /** comment */ written = read; written += 'text';"),
    ("a.vue", "const", r#"<template><p>unread é {{ read + 'text' }}</p><Read v-if="read === 'matched'" /></template>
<script setup>
const initial = "text"; // comment
</script>"#),
    ("a.svelte", "let", "<p>unread {read('text')}</p><script>let initial = 1; read.written = 2; // comment\n</script>"),
    ("a.astro", "const", "---\nconst initial = 'text'; // comment\n---\n<p>unread {read === 'matched'}</p>"),
    ("a.ipynb", "if", r##"{"cells": [{"cell_type": "markdown", "source": ["unread"]}, {"cell_type": "code",
"source": ["initial = \"text\" # comment\n", "if read == \"matched\": read.written = 1"]}]}"##),
    ("databricks.py", "if", "# Databricks notebook source\ninitial = 'text'  # comment\nif read == 'matched': pass\n"),
    ("a.rs", "match", r##"/// comment
fn defined(defined2: Read) { // comment
    let initial = Read { written: r#"text"# };
    (read.written, read.read[0]) = read!("text {READ}", read == "matched");
    *read += 1;
    read.written += 1;
    match read { "matched" | Some("matched") => "text", _ => read.starts_with("matched") };
}"##),
    ("a.go", "switch", r#"package read
import "read/read" // comment
type Defined struct { Defined2 int `text:"text"` }
func defined() {
    initial := Read{Written: "text", Written2: map[int]int{read: 1}}
    read.written, read.read[0], *read = 1, 2, 3
    read.written++
    switch read { case "matched", "matched2": read.HasPrefix(read, "matched") }
}"#),
    ("A.java", "switch", r#"/** comment */ class Defined { int initial = 1; void defined(Read defined2) {
    this.written = "text"; read.written++; written += 1; read.read[0] = 1;
    switch (read) { case "matched": "matched".equals(read); read.startsWith("matched"); }
} }"#),
    ("A.cs", "switch", r#"/// comment
class Defined { int initial = 1; void Defined2(Read defined) {
    read.Written = $"text {read}"; ++written; read.Read[0] = new Read { Written = @"text" }; Read(out written, read!);
    switch (read) { case "matched": read.Equals("matched"); break; }
    if (read is "matched" or "matched2" || read != "matched") {}
} }"#),
    ("a.php", "echo", r#"<p>text</p><?php /** comment */ function defined($defined2) {
    $read->written = "text $read"; Read::$written .= 'text'; [$read->written, $read->read[0]] = $read; # comment
    echo match ($read) { 'matched' => 'text' }, $read === 'matched', in_array($read, ['matched']);
} ?> text"#),
    ("a.blade.php", "null", "<p>unread {{ $read->read('text', null) }}</p> @if($read == 'matched') unread @endif"),
    ("a.c", "return", r#"#include "read/read.h"
int defined(Read *defined2) { /* comment */
    Read initial = { .written = "text" }; read->written++; *read = 1; read.read[0] = 1; written = 2;
    return strcmp(read, "matched");
}"#),
    ("a.cpp", "class", r#"class Defined { int defined; Defined(int defined2) : written(1) { // comment
    this->written = R"(text)"; Read::written = read == "matched"; } };"#),
    ("a.m", "if", "#import \"read.h\"\nvoid defined() { read.written = @\"text\"; if ([read read]) {} } // comment\n"),
];

fn class_of(token: &Token) -> &'static str {
    match token {
        Token::Name { is_written: false, is_definition: false } => "read",
        Token::Name { is_written: true, is_definition: false } => "written",
        Token::Name { is_written: false, is_definition: true } => "defined",
        Token::Name { is_written: true, is_definition: true } => "initial",
        Token::String { is_matched: false, .. } => "text",
        Token::String { is_matched: true, .. } => "matched",
        Token::Comment => "comment",
        Token::Keyword => "keyword",
        Token::Unread => "unread",
    }
}

fn language_of(path: &str, text: &str) -> Language<'static> {
    Adapters::built_in().unwrap().for_source(path.into()).unwrap().language_of(path.into(), text).unwrap()
}

fn tokens_of(path: &str, text: &str) -> Tokens {
    extract(path.into(), &SourceText::new(text.to_owned()), language_of(path, text)).unwrap().tokens
}

#[test]
fn each_word_is_what_it_says() {
    let mut wrong = BTreeSet::new();
    for &(path, keyword, text) in SAMPLES {
        let classes = "read|written|defined|initial|text|matched|comment|unread";
        let words = Regex::new(&format!(r"(?i)[$#]?\b(?:({classes})\d*|{keyword})\b")).unwrap();
        let tokens = tokens_of(path, text);
        for word in words.captures_iter(text) {
            let (expected, word) = (word.get(1).map_or("keyword", |class| class.as_str()), word.get_match());
            let mut found = word.range().map(|offset| class_of(&tokens.at(offset as u32)));
            if let Some(found) = found.find(|found| !found.eq_ignore_ascii_case(expected)) {
                let line = text[word.start()..].lines().next().unwrap();
                wrong.insert(format!("{path}: {found} at `{line}`"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_string_is_the_whole_literal_around_a_word() {
    for (path, text, literal) in [
        ("a.py", r#"x = f"a {b} word""#, r#"f"a {b} word""#),
        ("a.ts", "x = `a ${f('word')} b`", "'word'"),
        ("a.ts", "x = `a ${f('b')} word`", "`a ${f('b')} word`"),
        ("a.vue", "<template><p :a=\"f('a word')\" /></template><script>f()</script>", "'a word'"),
        ("a.ipynb", r#"{"cells": [{"cell_type": "code", "source": ["f(\"\u00e9 word\")"]}]}"#, r#"\"\u00e9 word\""#),
    ] {
        let token = tokens_of(path, text).at(text.find("word").unwrap() as u32);
        let Token::String { range, .. } = token else { panic!("{text}: {token:?}") };
        assert_eq!(&text[range.start as usize..range.end as usize], literal);
    }
}

#[test]
fn a_keyword_that_did_not_parse_is_unread() {
    let text = "package a\nvar x = 1 + + } type ) 3\n";
    let found = ["var", "type"].map(|word| tokens_of("a.go", text).at(text.find(word).unwrap() as u32));
    assert_eq!(found, [Token::Keyword, Token::Unread]);
}
