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
    ("a.cu", "return", "void defined() { read(\"text\"); read.written = 1; return; } // comment\n"),
    ("a.ino", "return", "void defined() { read(\"text\"); read.written = 1; return; } // comment\n"),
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
    ("a.blade.php", "null", "{{-- comment --}} <p>unread {{ $read->read('text', null) }}</p> @if($read == 'matched') unread @endif"),
    ("a.c", "return", r#"#include "read/read.h"
int defined(Read *defined2) { /* comment */
    Read initial = { .written = "text" }; read->written++; *read = 1; read.read[0] = 1; written = 2;
    return strcmp(read, "matched");
}"#),
    ("a.cpp", "class", r#"class Defined { int defined; Defined(int defined2) : written(1) { // comment
    this->written = R"(text)"; Read::written = read == "matched"; } };"#),
    ("a.m", "if", "#import \"read.h\"\nvoid defined() { read.written = @\"text\"; if ([read read]) {} } // comment\n"),
    ("a.sh", "case", r#"defined() { # comment
  read "text $(read) text" 'text' text
  if [[ "text" && $1 == "matched" ]]; then :; fi
  case $1 in matched | "matched2") ;; esac
}
initial=text
"#),
    ("a.dart", "switch", r#"/// comment
class Defined { int initial = 1; void defined(Read defined2) {
  read.written = 'text $read'; written++; --read.written; read.read[0] = Read(written: 1);
  if (read == 'matched' || read.startsWith('matched')) switch (read) { case 'matched': break; }
} }
"#),
    ("a.ex", "def", r#"defmodule Defined do # comment
  @doc "comment"
  def defined(:matched, defined2) do
    initial = Read.read("text #{read()}", :text, text: 1)
    case read() in ["matched"] do "matched" -> read() == :matched end
  end
end
"#),
    ("a.erl", "case", r#"% comment
defined({matched, _}) -> case read("text", text) of "matched" -> read:read() =:= matched end.
"#),
    ("a.gd", "match", r#"var initial = "text" # comment
func defined(defined2):
    read.written = read.read("text")
    written += 1
    if read == "matched" or read in ["matched"] or read.begins_with("matched"): pass
    match read:
        "matched": pass
"#),
    ("a.hs", "case", r#"-- | comment
defined "matched" = read { written = "text" } -- comment
defined2 defined3 = case read == "matched" of "matched" -> read
"#),
    ("a.tf", "null", r#"# comment
variable "defined" { default = var.read == "matched" ? "text ${var.read}" : null }
"#),
    ("a.jl", "function", r#""comment"
function defined(defined2) # comment
    initial = "text $(read)"
    read.written += read(:text)
    read == "matched" || read in ("matched",) || startswith(read, "matched")
end
"#),
    ("a.kt", "when", r#"/** comment */
fun defined(defined2: Read) {
    val initial = "text ${read}" // comment
    read.written = Read(written = 1)
    written++
    when (read) { "matched" -> read == "matched" || read.startsWith("matched") || read in listOf("matched") }
}
"#),
    ("a.lua", "local", r#"local function defined(defined2) -- comment
  local initial = "text"
  read.read.written, read.read[1] = 1, 2
  return read == "matched" or read:find("matched")
end
"#),
    ("a.nix", "let", r#"let initial = "text ${read}"; in read == "matched" # comment
"#),
    ("a.ml", "match", r#"(* comment *)
let defined defined2 = read "text"; match read = "matched" with "matched" | "matched2" -> read
"#),
    ("a.mli", "val", r#"(** comment *)
val defined : read -> read
"#),
    ("a.pl", "sub", r#"sub defined2 { # comment
  my $initial = "text";
  return read2('text') eq 'matched' || /matched/;
}

=pod

comment

=cut
"#),
    ("a.ps1", "switch", r#"function Defined { # comment
  $initial = Read "text" text
  $initial2 = 1; $Read.Written += 1
  if ((Read) -eq 'matched') { switch (1) { 'matched' { } } }
}
"#),
    ("a.r", "function", r#"initial <- function(defined2) { # comment
  initial <- "text"
  read$written <- read("text")
  if (read == "matched" || read %in% c("matched")) read
}
"#),
    ("a.res", "switch", r#"let defined = defined2 => { // comment
  read.written = `text ${read}`
  switch read == "matched" { | "matched" | "matched2" => "text" }
}
"#),
    ("a.rb", "when", r#"def defined(defined2) # comment
  initial = "text #{read}"
  read.written, read.read[0] = :text, <<~A
    text
  A
  read.written += 1
  case read when "matched", :matched then read == "matched" || %w[matched].include?(read) end
end
"#),
    ("a.scala", "match", r#"/** comment */
def defined(defined2: Read) = { // comment
  val initial = s"text $read"
  read.written = 1
  written += 1
  read match { case "matched" | Read("matched") => read == "matched" || read.startsWith("matched") }
}
"#),
    ("a.sol", "contract", r#"/// comment
contract Defined { function defined(Read defined2) public { read.written = "text"; written++; read.read[0] = 1; } }
"#),
    ("a.sql", "table", r#"-- comment
CREATE TABLE defined (defined2 int DEFAULT 'text');
SELECT read('text') FROM read; /* comment */
"#),
    ("a.swift", "switch", r#"/** comment */
func defined(defined2: Read) { // comment
  let initial = "text \(read)"
  read.written = Read(written: 1)
  switch read { case "matched": read(read == "matched", read.hasPrefix("matched")) }
}
"#),
    ("a.sv", "module", r#"module defined; // comment
  function void defined2(); written = read("text"); if (read() == "matched") ; endfunction
endmodule
"#),
    ("a.zig", "fn", r#"/// comment
fn defined(defined2: Read) void {
    const initial = "text";
    read.written = read.eql(u8, read, "matched");
    written += 1;
}
"#),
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
fn every_grammar_has_a_sample() {
    let sampled: Vec<_> = SAMPLES.iter().map(|(path, _, text)| &language_of(path, text).spec().name).collect();
    let specs = Adapters::built_in().unwrap().languages().map(|language| language.spec());
    // Most words of a template are its markup's, which is never read.
    let specs = specs.filter(|spec| !spec.is_embedded() && spec.markup.is_none());
    let missing: Vec<_> = specs.filter(|spec| spec.format.is_none() && !sampled.contains(&&spec.name)).collect();
    assert!(missing.is_empty(), "{:?}", missing.iter().map(|spec| &spec.name).collect::<Vec<_>>());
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
