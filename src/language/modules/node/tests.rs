use super::*;
use crate::language::modules::ResolverKind;

fn resolve(manifests: &[(&str, &str)], mut files: &[&str], from: &str, specifier: &str) -> Resolved {
    let manifests: Vec<_> =
        manifests.iter().map(|&(path, text)| ManifestFile::read(ResolverKind::Node, path, text)).collect();
    NodeResolver::new(&manifests).resolve(&mut files, from.into(), specifier)
}

fn file(path: &str) -> Resolved {
    Resolved::File(path.into())
}

#[test]
fn relative_imports_prefer_source_to_output_and_declarations() {
    let files = ["a/b.js", "a/b.ts", "a/c.d.ts", "a/c.js", "a/index.tsx", "a.ts"];
    assert_eq!(resolve(&[], &files, "a/x.ts", "./b.js"), file("a/b.ts"));
    assert_eq!(resolve(&[], &files, "a/x.ts", "./c"), file("a/c.js"));
    assert_eq!(resolve(&[], &files, "a/x.ts", "."), file("a/index.tsx"));
    assert_eq!(resolve(&[], &files, "a/x.ts", "../../a"), Resolved::Missing);
}

#[test]
fn paths_are_relative_to_the_config_that_wrote_them() {
    let manifests = [
        ("config/tsconfig.base.json", r#"{"compilerOptions": {"paths": {"~/*": ["../lib/*"],}}} // shared"#),
        ("app/tsconfig.json", r#"{"extends": ["../config/tsconfig.base", "./tsconfig.json"]}"#),
        ("old/jsconfig.json", r#"{"compilerOptions": {"baseUrl": "src"}}"#),
    ];
    let files = ["lib/time.ts", "old/src/util.js"];
    assert_eq!(resolve(&manifests, &files, "app/x.ts", "~/time"), file("lib/time.ts"));
    assert_eq!(resolve(&manifests, &files, "old/src/x.js", "util"), file("old/src/util.js"));
    assert_eq!(resolve(&manifests, &files, "app/x.ts", "util"), Resolved::Library);
}

#[test]
fn a_workspace_package_leads_to_its_source() {
    let package = r#"{"name": "@shop/ui", "exports": {".": {"import": "./dist/esm/main.js"}, "./*": "./dist/*.js"}}"#;
    let manifests = [("package.json", r#"{"workspaces": ["*"]}"#), ("ui/package.json", package)];
    let files = ["ui/src/main.ts", "ui/src/menu.tsx"];
    assert_eq!(resolve(&manifests, &files, "app/x.ts", "@shop/ui"), file("ui/src/main.ts"));
    assert_eq!(resolve(&manifests, &files, "app/x.ts", "@shop/ui/menu"), file("ui/src/menu.tsx"));
}

fn unresolved(files: &[&str]) -> Resolved {
    Resolved::Unresolved(files.iter().map(|&file| file.into()).collect())
}

#[test]
fn a_config_extends_files_of_any_name_and_packages() {
    let paths = |to: &str| format!(r#"{{"compilerOptions": {{"paths": {{"@lib/*": ["{to}/*"]}}}}}}"#);
    let (wrong, right) = (paths("../old"), paths("${configDir}/lib"));
    for extends in
        [r#""../kit/base""#, r#"["../kit/old.json", "../kit/base.json"]"#, r#""kit/base.json""#, r#""kit/web""#]
    {
        let config = format!(r#"{{"extends": {extends}}}"#);
        let manifests = [
            ("app/package.json", r#"{"devDependencies": {"kit": "workspace:*"}}"#),
            ("app/tsconfig.json", &config),
            ("kit/base.json", &right),
            ("kit/old.json", &wrong),
            ("kit/package.json", r#"{"name": "kit", "exports": {"./web": "./base.json"}}"#),
        ];
        let found = resolve(&manifests, &["app/lib/oven.ts", "old/oven.ts"], "app/x.ts", "@lib/oven");
        assert_eq!(found, file("app/lib/oven.ts"), "{extends}");
    }
}

#[test]
fn the_pattern_with_the_longest_start_wins() {
    let config = r#"{"compilerOptions": {"paths": {"*/long-name": ["a/x"], "k/*": ["b/*"]}}}"#;
    let found = resolve(&[("tsconfig.json", config)], &["a/x.ts", "b/long-name.ts"], "x.ts", "k/long-name");
    assert_eq!(found, file("b/long-name.ts"));
}

#[test]
fn root_dirs_are_one_folder() {
    let manifests = [("tsconfig.json", r#"{"compilerOptions": {"rootDirs": ["src", "src/made"]}}"#)];
    let files = ["src/made/views/page.ts", "src/views/menu.ts"];
    assert_eq!(resolve(&manifests, &files, "src/views/menu.ts", "./page"), file(files[0]));
    assert_eq!(resolve(&manifests, &files, "src/made/views/page.ts", "./menu"), file(files[1]));
}

#[test]
fn a_file_has_the_options_of_the_referenced_project_that_includes_it() {
    let manifests = [
        (
            "tsconfig.json",
            r#"{"files": [], "references": [{"path": "./conf/web.json"}, {"path": "./tsconfig.api.json"}]}"#,
        ),
        ("conf/web.json", r#"{"include": ["../web"], "compilerOptions": {"paths": {"my/*": ["../web/*"]}}}"#),
        ("tsconfig.api.json", r#"{"include": ["api/**/*"], "compilerOptions": {"paths": {"my/*": ["api/*"]}}}"#),
        ("core/tsconfig.json", r#"{"compilerOptions": {"rootDir": "code", "outDir": "../out/core"}}"#),
    ];
    let files = ["web/log.ts", "api/log.ts", "core/code/sum.ts"];
    assert_eq!(resolve(&manifests, &files, "web/x.ts", "my/log"), file("web/log.ts"));
    assert_eq!(resolve(&manifests, &files, "api/x.ts", "my/log"), file("api/log.ts"));
    assert_eq!(resolve(&manifests, &files, "api/x.ts", "../out/core/sum.js"), file("core/code/sum.ts"));
}

#[test]
fn a_dependency_leads_where_the_package_manager_takes_it_from() {
    let (npm, pnpm) = (("package.json", r#"{"workspaces": ["*"]}"#), ("pnpm-workspace.yaml", "packages: ['*']"));
    let (linked, alone) = (|| file("ui/index.js"), ("package.json", "{}"));
    let cases = [
        (pnpm, "kit", "workspace:ui@*", linked()),
        (pnpm, "kit", "workspace:../ui", linked()),
        (pnpm, "ui", "workspace:^", linked()),
        (pnpm, "ui", "^2", unresolved(&["ui/index.js"])),
        (("pnpm-workspace.yaml", "packages: ['*']\nlinkWorkspacePackages: true"), "ui", "^2", linked()),
        (("pnpm-workspace.yaml", "packages: ['*', '!ui/**']"), "ui", "^2", Resolved::Library),
        (("lerna.json", r#"{"packages": ["ui"]}"#), "ui", "^2.1.0", linked()),
        (("package.json", r#"{"resolutions": {"ui": "link:ui"}}"#), "ui", "^1", linked()),
        (npm, "ui", "*", linked()),
        (npm, "ui", "^1.0.0", Resolved::Library),
        (npm, "ui", "npm:other@2", Resolved::Library),
        (npm, "ui", "git+https://user:secret@a.test/ui.git", Resolved::Library),
        (alone, "ui", "^2", Resolved::Library),
        (alone, "kit", "file:../ui", linked()),
        (alone, "kit", "link:../ui", linked()),
        (alone, "kit", "file:../../ui", Resolved::Library),
        (("package.json", "{ broken"), "ui", "^2", unresolved(&["ui/index.js"])),
    ];
    for (root, name, value, expected) in cases {
        let app = format!(r#"{{"dependencies": {{"{name}": "{value}"}}}}"#);
        let manifests =
            [root, ("app/package.json", &app), ("ui/package.json", r#"{"name": "ui", "version": "2.1.0"}"#)];
        assert_eq!(resolve(&manifests, &["ui/index.js"], "app/x.js", name), expected, "{root:?} {value}");
        assert!(
            !ManifestFile::read(ResolverKind::Node, "app/package.json", &app).fields.to_string().contains("secret")
        );
    }
}

#[test]
fn conditions_are_tried_in_the_order_in_which_they_are_written() {
    let files = ["b.js", "n.js", "r.js"];
    let cases = [
        (r#"{"browser": "./b.js", "default": "./n.js"}"#, "x.mjs", file("n.js")),
        (r#"{"node": "./n.js", "import": "./b.js"}"#, "x.mjs", file("n.js")),
        (r#"{"node": {"require": "./r.js"}, "default": "./n.js"}"#, "x.mjs", file("n.js")),
        (r#"{"import": "./n.js", "require": "./r.js"}"#, "x.cjs", file("r.js")),
        (r#"{"import": "./n.js", "require": "./r.js"}"#, "x.js", unresolved(&["r.js", "n.js"])),
        (r#"{"source": "./n.js", "default": "./dist/bundle.js"}"#, "x.ts", file("n.js")),
        (r#"{"own": "./b.js", "default": "./n.js"}"#, "x.ts", file("b.js")),
    ];
    for (map, from, expected) in cases {
        let package = format!(r##"{{"name": "kit", "exports": {map}, "imports": {{"#kit": {map}, "#fs": "fs"}}}}"##);
        let manifests =
            [("package.json", &*package), ("tsconfig.json", r#"{"compilerOptions": {"customConditions": ["own"]}}"#)];
        assert_eq!(resolve(&manifests, &files, from, "kit"), expected, "{map}");
        assert_eq!(resolve(&manifests, &files, from, "#kit"), expected, "{map}");
        assert_eq!(resolve(&manifests, &files, from, "#fs"), Resolved::Library);
    }
}

#[test]
fn a_module_is_a_librarys_only_on_evidence() {
    let package = ("package.json", r#"{"dependencies": {"axios": "1"}}"#);
    let files = ["web/axios.ts", "web/parts/menu.ts", "web/path.ts"];
    let with = |other: &[(&str, &str)], specifier| resolve(&[&[package], other].concat(), &files, "x.ts", specifier);
    for specifier in ["axios", "path", "node:test", "lodash", "@/logo.svg"] {
        assert_eq!(with(&[], specifier), Resolved::Library, "{specifier}");
    }
    for specifier in ["@/parts/menu", "~/parts/menu", "parts/menu", "@parts/menu", "#parts/menu.js"] {
        assert_eq!(with(&[], specifier), unresolved(&[files[1]]), "{specifier}");
    }
    assert_eq!(with(&[], "#imports"), unresolved(&[]));
    for other in [("vite.config.ts", ""), ("tsconfig.json", "{ x"), ("tsconfig.json", r#"{"extends": "./.made/a"}"#)] {
        assert_eq!(with(&[other], "shop"), unresolved(&[]), "{other:?}");
        assert_eq!(with(&[other], "axios"), Resolved::Library, "{other:?}");
    }
}
