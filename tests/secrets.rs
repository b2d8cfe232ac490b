//! Credentials are not read out, and the value of a constant stays in its file.

mod common;

use common::dump::{database, dump_tables};
use common::{Project, assert_contains, assert_lacks};

const SECRET: &str = "zqx";
const SECRET_NUMBER: &str = "918273645";

const CREDENTIALS: &[(&str, &str)] = &[
    (".aws/credentials", "[default]\naws_secret_access_key = zqx\n"),
    (".kube/config", "users:\n- user:\n    token: zqx\n"),
    ("ops/admin.conf", "apiVersion: v1\nkind: Config\nusers:\n- user:\n    token: zqx\n"),
    (".docker/config.json", r#"{"auths": {"host": {"auth": "zqx"}}}"#),
    (".streamlit/secrets.toml", "token = 'zqx'\n"),
    ("client_secret.json", r#"{"web": {"client_secret": "zqx"}}"#),
    ("secrets/db_password.txt", "zqx\n"),
    ("terraform.tfstate", r#"{"outputs": {"pw": {"value": "zqx"}}}"#),
    ("terraform.tfstate.backup", r#"{"outputs": {"pw": {"value": "zqx"}}}"#),
    ("saved.json", r#"{"terraform_version": "1.9.0", "lineage": "a", "outputs": {"pw": {"value": "zqx"}}}"#),
    ("prod.tfvars", "db_password = \"zqx\"\n"),
    (".dev.vars", "TOKEN=zqx\n"),
    (".flaskenv", "TOKEN=zqx\n"),
    (".my.cnf", "[client]\npassword=zqx\n"),
];

/// Each has constants whose names hold `token`, in the ways in which the language writes them.
const CONSTANTS: &[(&str, &str)] = &[
    (
        "a.py",
        "# token_a = \"zqx\"\ntoken_a = \"zqx\"\ntoken_b: str = f\"zqx{token_a}\"\ntoken_c = token_d = 918273645\n\
         token_e, token_f = \"zqx\", \"zqx\"\ntoken_g = {\"k\": \"zqx\"}\ntoken_h = get(\"K\", \"zqx\")\n\
         class A:\n    token_i = b\"zqx\"\n    def __init__(self): self.token_j = \"zqx\"\n",
    ),
    (
        "a.ts",
        "export const token_a = 'zqx', token_b: string = `zqx`;\nexport const token_c = { token_d: 'zqx', token_e: 918273645 };\n\
         export enum E { token_f = 'zqx' }\nexport class A { static readonly token_g = 'zqx' }\n\
         export const { token_h = 'zqx', token_i } = load('zqx');\nexport const token_j = new Client('zqx');\n",
    ),
    ("a.js", "exports.token_a = 'zqx';\nmodule.exports.token_b = { key: 'zqx' };\nvar token_c = 918273645;\n"),
    ("b.js", "module.exports = { token_a: 'zqx' };\n"),
    ("c.js", "export default { token_a: 'zqx' };\n"),
    (
        "a.go",
        "package a\nconst token_a = \"zqx\"\nvar token_b, token_c = \"zqx\", `zqx`\nconst (\n\ttoken_d int = 918273645\n)\n",
    ),
    (
        "a.rs",
        "pub const token_a: &str = \"zqx\";\nstatic token_b: [u8; 3] = *b\"zqx\";\nenum E { token_c = 918273645 }\n",
    ),
    (
        "A.java",
        "class A {\n  static final String token_a = \"zqx\", token_b = \"zqx\";\n  int token_c = 918273645;\n\
         enum E { token_d(\"zqx\"), token_e(918273645) }\n}\n",
    ),
    (
        "a.c",
        "#define token_a \"zqx\"\n#define token_b (918273645)\nconst char *token_c = \"zqx\", *token_d = \"zqx\";\n\
         char token_e[] = \"zqx\";\nenum { token_f = 918273645 };\n",
    ),
    ("a.cpp", "const std::string token_a{\"zqx\"};\nstruct A { static constexpr auto token_b = \"zqx\"; };\n"),
    (
        "A.cs",
        "class A {\n  const string token_a = \"zqx\";\n  string token_b { get; } = \"zqx\";\n  string token_c => \"zqx\";\n}\n",
    ),
    (
        "a.kt",
        "const val token_a = \"zqx\"\nval token_b by lazy { \"zqx\" }\nobject A { val token_c: String get() = \"zqx\" }\n",
    ),
    (
        "a.swift",
        "let token_a = \"zqx\"\nenum E: String { case token_b = \"zqx\" }\nstruct A { static let token_c = \"zqx\" }\n",
    ),
    ("a.scala", "object A {\n  val token_a = \"zqx\"\n  def token_b = \"zqx\"\n}\n"),
    ("a.dart", "const token_a = 'zqx';\nclass A { static const String token_b = 'zqx'; }\n"),
    (
        "a.php",
        "<?php\nconst token_a = 'zqx';\ndefine('token_b', 'zqx');\nclass A { const token_c = 'zqx'; public $token_d = 'zqx'; }\n",
    ),
    (
        "a.rb",
        "Token_a = 'zqx'\nclass A\n  Token_b = 'zqx'.freeze\n  def initialize\n    @token_c = 'zqx'\n  end\nend\n",
    ),
    ("a.lua", "local M = { token_a = 'zqx' }\nM.token_b = 'zqx'\ntoken_c = 'zqx'\nreturn M\n"),
    ("a.sh", "token_a=zqx\nexport token_b=\"zqx\"\nreadonly token_c=zqx\n"),
    ("a.ps1", "$token_a = 'zqx'\nclass A { [string]$token_b = 'zqx' }\n"),
    (
        "a.pl",
        "our $token_a = 'zqx';\nuse constant token_b => 'zqx';\nuse constant { token_c => 'zqx', token_d => 'zqx' };\n",
    ),
    ("a.r", "token_a <- 'zqx'\n'zqx' -> token_b\ntoken_c = list(k = 'zqx')\n"),
    ("a.ex", "defmodule A do\n  @token_a \"zqx\"\n  def token_b, do: \"zqx\"\n  defstruct token_c: \"zqx\"\nend\n"),
    ("a.erl", "-module(a).\n-define(token_a, \"zqx\").\n-record(r, {token_b = \"zqx\"}).\n"),
    ("A.hs", "module A where\ntoken_a :: String\ntoken_a = \"zqx\"\ntoken_b = \"zqx\"\n"),
    ("a.ml", "let token_a = \"zqx\"\n"),
    ("A.res", "let token_a = \"zqx\"\n"),
    ("a.jl", "const token_a = \"zqx\"\ntoken_b = \"zqx\"\n"),
    ("a.nix", "{ token_a = \"zqx\"; token_b = { token_c = \"zqx\"; }; }\n"),
    ("a.zig", "pub const token_a = \"zqx\";\nconst A = struct { token_b: []const u8 = \"zqx\" };\n"),
    ("a.gd", "const token_a = \"zqx\"\nvar token_b := \"zqx\"\n"),
    ("a.sol", "contract A { string constant token_a = \"zqx\"; }\n"),
    ("a.sql", "CREATE TABLE t (\n  token_a text DEFAULT 'zqx'\n);\n"),
    ("a.m", "static NSString *const token_a = @\"zqx\";\n"),
    ("a.sv", "module m;\n  localparam token_a = 918273645;\nendmodule\n`define token_b \"zqx\"\n"),
    ("a.tf", "variable \"token_a\" { default = \"zqx\" }\nlocals {\n  token_b = \"zqx\"\n}\n"),
    // Values that stand elsewhere than behind the name.
    ("c.py", "class S:\n    token_a: Annotated[str, Field(default='zqx')]\n"),
    ("b.ts", "export const token_a = 'zqx', f = () => 1;\nconst o = {\n  // token_b: 'zqx',\n  token_b: 1,\n};\n"),
    ("B.java", "class B {\n  @Value(\"${token:zqx}\") String token_a;\n}\n"),
    ("B.cs", "class B {\n  [DefaultValue(\"zqx\")] string token_a { get; set; }\n}\n"),
    ("b.kt", "enum class E(val s: String) {\n  token_a(\"zqx\") {\n    fun f() {}\n  }\n}\n"),
    ("b.c", "#define token_a(x) x \"zqx\"\n"),
    ("b.cpp", "struct B { std::string token_a; B(); B(int) : token_a(\"zqx\") {} };\nB::B() : token_a{\"zqx\"} {}\n"),
    ("b.dart", "class B { final token_a; B() : token_a = 'zqx'; }\n"),
    ("b.sh", "# export token_a=zqx\nexport token_a=1\n"),
    ("a.vue", "<script setup>\nconst token_a = 'zqx'\n</script>\n"),
];

#[test]
fn files_of_credentials_and_state_are_not_shown() {
    let project = Project::new(CREDENTIALS);
    project.write("main.tf", "variable \"db_password\" {}\n");
    for (path, _) in CREDENTIALS {
        for command in [&["read", path][..], &["explore", path], &["languages", "--tree", path]] {
            let run = project.run(command);
            assert_lacks(&(run.stdout + &run.stderr), SECRET);
        }
        let read = project.run(&["read", path]).stdout;
        assert!(read.contains("so it is not read") || read.contains("Only their names are shown"), "{read}");
    }
    assert_lacks(&dump_tables(&database(&project)), SECRET);

    // The use is still in the graph, and its line shows the name alone.
    let references = project.text(&["refs", "var.db_password"]);
    assert_contains(&references, "prod.tfvars");
    assert_lacks(&references, SECRET);
}

#[test]
fn code_that_handles_credentials_is_shown() {
    let code = [
        ("secrets/vault.py", "def unseal(): pass\n"),
        ("packages/credentials/package.json", r#"{"name": "unseal"}"#),
        ("README.md", "To unseal, give a file that starts with `-----BEGIN PRIVATE KEY-----`.\n"),
        ("app/views/credentials/index.html", "<p>unseal</p>\n"),
    ];
    let project = Project::new(&code);
    for (path, _) in code {
        assert_contains(&project.text(&["read", path]), "unseal");
    }
}

#[cfg(feature = "all-languages")]
#[test]
fn the_value_of_a_constant_is_neither_stored_nor_exported() {
    let project = Project::new(CONSTANTS);
    project.write("b.py", "from a import A, token_a\nA()\n");
    let is_leak = |line: &&str| line.contains(SECRET) || line.contains(SECRET_NUMBER);
    let stored = dump_tables(&database(&project));
    assert_eq!(stored.lines().filter(is_leak).collect::<Vec<_>>(), [""; 0]);
    let exports =
        ["json", "edges", "dot", "mermaid", "graphml", "scip"].map(|format| vec!["export", "--format", format]);
    for command in exports.into_iter().chain([vec!["view", "--output", "-"], vec!["impact", "a.py", "--json"]]) {
        let output = project.command(&command).output().unwrap();
        assert!(output.status.success() && !output.stdout.is_empty(), "{command:?}");
        assert!(!String::from_utf8_lossy(&output.stdout).lines().any(|line| is_leak(&line)), "{command:?}");
    }
}

#[test]
fn a_constant_keeps_its_declaration_and_can_be_read() {
    let project = Project::new(CONSTANTS);
    let declarations = [
        ("a.py:token_b", "token_b: str"),
        ("a.ts:token_b", "export const token_b: string"),
        ("a.rs:token_a", "pub const token_a: &str"),
        ("A.java:token_b", "static final String token_b"),
        ("a.c:token_a", "#define token_a"),
        ("a.php:token_b", "define('token_b'"),
        ("B.java:token_a", "@Value(…) String token_a"),
    ];
    for (name, signature) in declarations {
        assert_eq!(project.json(&["symbol", name])["matches"][0]["signature"], signature);
    }
    assert_contains(&project.text(&["read", "a.py:token_a"]), "token_a = \"zqx\"");
}
