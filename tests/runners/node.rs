use crate::common::Project;
use crate::{assert_runs, commands, runner, shell};

const SHOP: &str = "export function price(name) { throw new Error('hit' + ':' + name); }\n\
    export function other(name) { throw new Error('miss' + ':' + name); }\n";

fn test(from: &str, function: &str, name: &str) -> String {
    format!("import {{ {function} }} from '{from}shop.js';\nit('works', () => {function}('{name}'));\n")
}

#[test]
fn each_package_of_a_monorepo_has_its_own_runner() {
    let Some(modules) = runner("node/node_modules") else { return };
    let jest = r#"{ "type": "module", "scripts": { "test": "NODE_OPTIONS=--experimental-vm-modules jest -i" }, "jest": { "transform": {} } }"#;
    let shared = "import { price } from '../../../shop.js';\nexport function behaves() { it('works', () => price('shared')); }\n";
    let vitest = |function, name| format!("import {{ it }} from 'vitest';\n{}", test("../../", function, name));
    let project = Project::new(&[
        (
            "package.json",
            r#"{ "type": "module", "workspaces": ["apps/*"], "scripts": { "test": "npm test --workspaces" } }"#,
        ),
        ("shop.js", SHOP),
        ("apps/web/package.json", jest),
        ("apps/web/(shop)/[id]/it's $p+.test.js", &test("../../../../", "price", "jest")),
        ("apps/web/other.test.js", &test("../../", "other", "jest")),
        ("apps/web/test/behaviour.js", shared),
        ("apps/web/test/user.test.js", "import { behaves } from './behaviour.js';\nbehaves();\n"),
        ("apps/ui/package.json", r#"{ "type": "module", "scripts": { "test": "vitest" } }"#),
        ("apps/ui/[a] (b).test.js", &vitest("price", "vitest")),
        ("apps/ui/other.test.js", &vitest("other", "vitest")),
        ("apps/api/package.json", r#"{ "type": "module", "scripts": { "test": "mocha 'test/*.js'" } }"#),
        ("apps/api/test/[a].js", &test("../../../", "price", "mocha")),
        ("apps/api/test/other.js", &test("../../../", "other", "mocha")),
        ("apps/cli/package.json", r#"{ "type": "module" }"#),
        ("apps/cli/a.test.js", &format!("import {{ it }} from 'node:test';\n{}", test("../../", "price", "node"))),
    ]);
    std::os::unix::fs::symlink(modules, project.root.join("node_modules")).unwrap();
    let mut shell = shell(&project, &[]);
    shell.env("npm_config_offline", "true").env("npm_config_update_notifier", "false");
    let hits = ["hit:jest", "hit:shared", "hit:vitest", "hit:mocha", "hit:node"];
    assert_runs(&mut shell, &commands(&project, "price"), &hits);
    assert_runs(&mut shell, &commands(&project, "apps/ui/package.json"), &["hit:vitest", "miss:vitest"]);
}
