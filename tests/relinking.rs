//! An edit links again only the files that it can affect. Each test names exactly those.

mod common;
mod comparison;

use common::{Project, Run};
use comparison::assert_equals_fresh_build;

/// An indexed project, in which edits are made one after another.
struct Edits(Project);

impl Edits {
    fn of(files: &[(&str, &str)]) -> Self {
        let edits = Self(Project::new(files));
        assert!(edits.update().len() > 1, "the log names no linked files");
        edits
    }

    /// Returns the files that were linked for it, in order.
    fn replace(&self, path: &str, old: &str, new: &str) -> Vec<String> {
        let text = std::fs::read_to_string(self.0.root.join(path)).unwrap();
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, &text.replacen(old, new, 1))
    }

    fn write(&self, path: &str, text: &str) -> Vec<String> {
        self.0.write(path, text);
        self.update()
    }

    fn remove(&self, path: &str) -> Vec<String> {
        std::fs::remove_file(self.0.root.join(path)).unwrap();
        self.update()
    }

    fn update(&self) -> Vec<String> {
        let mut index = self.0.command(&["index", "--syntax-only"]);
        let log = Run::of(index.env("CALLWEAVE_LOG", "callweave::index=trace")).exits(0).stderr;
        // Linking too little would be as cheap as linking the right files.
        assert_equals_fresh_build(&self.0);
        let mut linked: Vec<_> =
            log.lines().filter_map(|line| Some(line.split_once(" linking ")?.1.to_owned())).collect();
        linked.sort();
        linked
    }
}

fn python_shop() -> Edits {
    Edits::of(&[
        ("prices.py", "def net(price) -> int:\n    return price\n\ndef gross(price) -> int:\n    return price * 2\n"),
        ("cart.py", "from prices import net\ndef total() -> int:\n    return net(1)\n"),
        ("invoice.py", "from prices import gross\ndef amount() -> int:\n    return gross(1)\n"),
        ("app.py", "from cart import total\nimport coupons\ndef main():\n    total()\n"),
    ])
}

#[test]
fn nothing_is_linked_if_no_text_has_changed() {
    let shop = python_shop();
    assert_eq!(shop.update(), [""; 0]);
    assert_eq!(shop.replace("prices.py", "net", "net"), [""; 0]);
}

#[test]
fn a_body_or_a_moved_line_links_only_its_own_file() {
    let shop = python_shop();
    assert_eq!(shop.replace("prices.py", "price * 2", "price * 3"), ["prices.py"]);
    assert_eq!(shop.replace("prices.py", "def net", "# Without tax.\n\n\ndef net"), ["prices.py"]);
}

#[test]
fn a_signature_links_its_users_and_not_all_importers_of_the_file() {
    let shop = python_shop();
    assert_eq!(shop.replace("prices.py", "net(price)", "net(price, tax=0)"), ["cart.py", "prices.py"]);
    assert_eq!(shop.replace("prices.py", "def gross", "def with_tax"), ["invoice.py", "prices.py"]);
    assert_eq!(shop.replace("prices.py", "def net", "def unused(): pass\ndef net"), ["prices.py"]);
}

#[test]
fn a_file_that_comes_or_goes_links_those_that_looked_for_it() {
    let shop = python_shop();
    assert_eq!(shop.write("reports.py", "def monthly(): pass\n"), ["reports.py"]);
    assert_eq!(shop.write("coupons.py", "def redeem(): pass\n"), ["app.py", "coupons.py"]);
    assert_eq!(shop.remove("cart.py"), ["app.py"]);
}

#[test]
fn a_new_subtype_links_no_caller() {
    let shapes = Edits::of(&[
        ("Shape.java", "package app;\ninterface Shape { int area(); }\n"),
        ("Square.java", "package app;\nclass Square implements Shape { public int area() { return 1; } }\n"),
        ("Canvas.java", "package app;\nclass Canvas { int draw(Shape shape) { return shape.area(); } }\n"),
        ("Log.java", "package app;\nclass Log { void write() {} }\n"),
    ]);
    let circle = "package app;\nclass Circle implements Shape { public int area() { return 3; } }\n";
    assert_eq!(shapes.write("Circle.java", circle), ["Circle.java"]);
    let users = ["Canvas.java", "Circle.java", "Shape.java", "Square.java"];
    assert_eq!(shapes.replace("Shape.java", "area()", "area(int scale)"), users);
}

#[test]
fn a_new_function_in_a_package_links_only_those_that_name_it() {
    let package = Edits::of(&[
        ("go.mod", "module example.com/shop\n"),
        ("cart.go", "package shop\nfunc Total() int { return tax() }\n"),
        ("user.go", "package shop\nfunc Name() string { return \"\" }\n"),
    ]);
    assert_eq!(package.write("tax.go", "package shop\nfunc tax() int { return 1 }\n"), ["cart.go", "tax.go"]);
}

#[test]
fn an_edit_behind_a_barrel_links_only_the_users_of_that_name() {
    const MODULES: usize = 40;
    let mut files = vec![("index.ts".to_owned(), (0..MODULES).map(|n| format!("export * from './m{n}';\n")).collect())];
    for n in 0..MODULES {
        files.push((format!("m{n}.ts"), format!("export function f{n}(): void {{}}\n")));
        files.push((format!("user{n}.ts"), format!("import {{ f{n} }} from './index';\nf{n}();\n")));
    }
    let barrel = Edits::of(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
    assert_eq!(barrel.replace("m7.ts", "f7()", "f7(size?: number)"), ["m7.ts", "user7.ts"]);
}

#[test]
fn a_header_links_only_those_that_use_what_changed() {
    let program = Edits::of(&[
        ("io.h", "int read_all(void);\nint write_all(void);\n"),
        ("reader.c", "#include \"io.h\"\nint load(void) { return read_all(); }\n"),
        ("writer.c", "#include \"io.h\"\nint save(void) { return write_all(); }\n"),
    ]);
    assert_eq!(program.replace("io.h", "int read_all(void)", "long read_all(void)"), ["io.h", "reader.c"]);
}

#[test]
fn a_move_to_another_block_of_the_same_name_links_the_files_readers() {
    let (first, second) = ("impl crate::a::S {\n", "}\nimpl crate::b::S {\n");
    let method = "    pub fn save(&self) {}\n";
    let package = Edits::of(&[
        ("Cargo.toml", "[package]\nname = \"shop\"\nversion = \"0.1.0\"\n"),
        ("src/lib.rs", "pub mod a { pub struct S; }\npub mod b { pub struct S; }\nmod app;\nmod methods;\n"),
        ("src/methods.rs", &format!("{first}{method}{second}}}\n")),
        ("src/app.rs", "fn run(store: crate::a::S) { store.save(); }\n"),
    ]);
    let linked = package.write("src/methods.rs", &format!("{first}{second}{method}}}\n"));
    assert!(linked.contains(&"src/app.rs".to_owned()), "{linked:?}");
}

#[test]
fn a_move_past_what_a_name_means_links_the_files_readers() {
    let (local, user) = ("local function helper() end\n", "function M.get() return helper end\n");
    let scripts = Edits::of(&[
        ("lib.lua", &format!("local M = {{}}\n{local}{user}return M\n")),
        ("globals.lua", "function helper() end\n"),
        ("app.lua", "local lib = require('lib')\nlocal function main()\n  local f = lib.get()\n  f()\nend\n"),
    ]);
    let linked = scripts.replace("lib.lua", &format!("{local}{user}"), &format!("{user}{local}"));
    assert_eq!(linked, ["app.lua", "lib.lua"]);
}

#[test]
fn a_type_in_a_doc_comment_is_part_of_the_signature() {
    let classes = "export class A { run() {} }\nexport class B { run() {} }\n";
    let modules = Edits::of(&[
        ("lib.js", &format!("{classes}/** @param {{A}} x */\nexport function same(x) {{ return x; }}\n")),
        ("app.js", "import { same } from './lib.js';\nexport function main(given) { same(given).run(); }\n"),
    ]);
    assert_eq!(modules.replace("lib.js", "{A}", "{B}"), ["app.js", "lib.js"]);
}

#[test]
fn a_new_subclass_links_the_mixin_that_relies_on_it() {
    let edits = Edits::of(&[
        ("parts.py", "class Reorders:\n    def reorder(self):\n        return self.stock()\n"),
        ("bases.py", "class Counter:\n    def stock(self): pass\n\n\nclass Depot:\n    def stock(self): pass\n"),
        ("shop.py", "from bases import Counter, Depot\nfrom parts import Reorders\n\n\nclass Kiosk(Counter): pass\n"),
        ("other.py", "def alone(): pass\n"),
    ]);
    assert_eq!(edits.replace("shop.py", "(Counter)", "(Reorders, Counter)"), ["parts.py", "shop.py"]);
    assert_eq!(edits.replace("shop.py", "Reorders, Counter", "Reorders, Depot"), ["parts.py", "shop.py"]);
    assert_eq!(edits.write("other.py", "class Apart(dict): pass\n"), ["other.py"]);
}

#[test]
fn a_method_that_is_assigned_to_an_object_links_its_users() {
    let edits = Edits::of(&[
        ("state.js", "export function make() {\n  const state = {};\n  return state;\n}\n"),
        ("main.js", "import { make } from './state.js';\nmake().peek();\n"),
    ]);
    assert_eq!(edits.replace("state.js", "  return", "  state.peek = () => 1;\n  return"), ["main.js", "state.js"]);
    assert_eq!(edits.replace("state.js", "state = {}", "state = load()"), ["main.js", "state.js"]);
}
