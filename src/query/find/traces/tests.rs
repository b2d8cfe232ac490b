//! The traces are those that each language's runtime prints for such a program, with other folders in their paths.

use std::time::{Duration, Instant};

use super::trace;
use crate::query::find::ask;
use crate::query::snapshot::Snapshot;

/// The frames, the number of those outside, and the message.
fn summary(snapshot: &Snapshot, text: &str) -> String {
    let Some(trace) = trace(snapshot, text).unwrap() else { return "no trace".into() };
    let frames = trace.frames.iter().map(|frame| match frame.line {
        Some(line) => format!("{}:{line}", frame.symbol.qualified),
        None => frame.symbol.qualified.clone(),
    });
    format!("{} | {} | {}", frames.collect::<Vec<_>>().join(" "), trace.outside, trace.message.replace('\n', " / "))
}

/// Checks a trace as it is printed, and as each kind of log changes it. Joined lines may lengthen the message.
fn check(files: &[(&str, &str)], text: &str, expected: &str) {
    let prefixed = |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    let forms = [
        text.to_owned(),
        prefixed("    "),
        text.replace('\n', "\r\n"),
        text.replace('\n', "#012"),
        serde_json::json!({ "level": "error", "stack": text, "time": 17 }).to_string(),
    ];
    let lossy = [prefixed("web-1  | 2024-05-01T10:00:00Z "), text.split_whitespace().collect::<Vec<_>>().join(" ")];
    ask(files, |snapshot| {
        for form in &forms {
            assert_eq!(summary(snapshot, form), expected, "\n{form}");
        }
        let (frames, message) = (expected.split(" | ").next().unwrap(), expected.rsplit(" | ").next().unwrap());
        for form in &lossy {
            let found = summary(snapshot, form);
            assert_eq!(found.split(" | ").next(), Some(frames), "\n{form}");
            assert!(found.contains(message.split(" / ").next().unwrap()), "{found}\n{form}");
        }
    });
}

const PYTHON: [(&str, &str); 1] = [(
    "shop/models.py",
    "class Cart:\n  def total(self):\n    def inner():\n      return [1/x for x in [0]]\n    return inner()\n\
     class Till:\n  def total(self):\n    pass\nCart().total()\n",
)];

#[test]
fn python() {
    let text = r#"Traceback (most recent call last):
  File "/opt/app/shop/models.py", line 5, in total
    return inner()
           ^^^^^^^
  File "/opt/app/shop/models.py", line 4, in <listcomp>
    return [1/x for x in [0]]
ZeroDivisionError: division by zero

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "/opt/app/shop/models.py", line 9, in <module>
    Cart().total()
  File "/opt/venv/lib/python3.11/site-packages/django/models.py", line 3, in total
    raise ValueError("Bad: %s" % cart)
shop.errors.OutOfStock: bad cart 7"#;
    check(&PYTHON, text, "Cart.total.inner:4 Cart.total:5 shop/models.py:9 | 1 | division by zero / bad cart 7");
}

#[test]
fn javascript() {
    let source = "function View(){}\nView.prototype.render = function(){\n [1].forEach(() => new Cart().total) }\n\
        class Cart {\n get total(){ return o.go() }\n constructor(){ o.go() } }\nconst o = {\n go(){ throw 1 } }\n\
        async function main(){\n on({ click() { new View().render() } }) }\n";
    let files = [("src/(shop)/a.js", source)];
    let v8 = "TypeError: bad cart 7
    at Object.go (/app/src/(shop)/a.js:8:25)
    at get total [as total] (webpack:///./src/(shop)/a.js:5:36)
    at new Cart (C:\\new\\src\\(shop)\\a.js:6:3)
    at /app/src/(shop)/a.js:3:66
    at Array.forEach (<anonymous>)
    at View.render (/app/node_modules/express/a.js:2:41)
    at Object.click (file:///app/src/(shop)/a.js:10:24)
    at Module._compile (node:internal/modules/cjs/loader:1521:14)";
    check(&files, v8, "o.go:8 Cart.total:5 Cart.constructor:6 View.render:3 main.click:10 | 3 | bad cart 7");
    let firefox = "Error: bad cart 7
go@http://localhost:3000/src/(shop)/a.js?t=17:8:25
View.prototype.render/<@http://localhost:3000/src/(shop)/a.js:3:9
async*main@http://localhost:3000/src/(shop)/a.js:10:9";
    check(&files, firefox, "o.go:8 View.render:3 main:10 | 0 | bad cart 7");
}

#[test]
fn go() {
    let source = "package cart\ntype Cart[T any] struct{}\ntype Till struct{}\n\
        func (c *Cart[T]) Total(n int) { func() { Till{}.Open() }() }\nfunc (t Till) Open() {}\nfunc Run() {}\n";
    let text = "panic: bad cart 7

goroutine 7 [running]:
example.com/shop/cart.Till.Open({}, {0x0?, 0x0?})
\t/build/cart/cart.go:5 +0x53
example.com/shop/cart.(*Cart[...]).Total.func1()
\texample.com/shop@v1.2.0/cart/cart.go:4 +0x1f
example.com/other/cart.Run(...)
\t/go/pkg/mod/example.com/other@v1.0.0/cart/cart.go:6
created by example.com/shop/cart.Run in goroutine 1
\t/build/cart/cart.go:6 +0x2d";
    let files = [("go.mod", "module example.com/shop\n"), ("cart/cart.go", source)];
    check(&files, text, "Till.Open:5 Cart.Total:4 Run:6 | 1 | bad cart 7");
}

#[test]
fn rust() {
    let source = "struct Cart<T>(T);\nimpl<T> Total for Cart<T> {\n fn total(&self) { (|| self.sum())() } }\n\
        impl<T> Cart<T> {\n fn sum(&self) { panic!() } }\nfn main() {}\n";
    let files = [("Cargo.toml", "[package]\nname = \"my-shop\"\n"), ("src/main.rs", source)];
    let text = "thread 'main' (21592) panicked at src/main.rs:5:35:
bad cart 7
stack backtrace:
   0: std::panicking::begin_panic::<&str>
             at /rustc/59807616e1fa/library/std/src/main.rs:6:5
   1: my_shop::Cart<T>::sum
             at ./src/main.rs:5:35
   2:     0x560ff3c26bde - <my_shop::Cart<T> as my_shop::Total>::total::{{closure}}::h49032eccec2d27a3
                               at /build/src/main.rs:3:63
   3: my_shop[c1f1a4ba060b9bfa]::main
   4: core::ops::function::FnOnce::call_once
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.";
    check(&files, text, "Cart.sum:5 Cart.total:3 main | 2 | bad cart 7");
    check(&files, "thread 'main' panicked at 'bad cart', src/main.rs:5:35", "Cart.sum:5 | 0 | bad cart");
}

#[test]
fn java() {
    let source = "package shop;\nclass A {\n static class In {\n In() {\n run(() -> new Object() {\n void go() {} }); } }\n\
        void add(int n) {}\n void add(String s) {}\n static void main(String[] a) {} }\n";
    let text = "Exception in thread \"main\" java.lang.RuntimeException: wrap
\tat shop.A$$SpringCGLIB$$0.main(<generated>)
\tat shop.A.main(A.java:9) ~[classes/:na]
\tat org.other.A.add(A.java:7)
Caused by: java.lang.IllegalStateException: bad cart 7
\tat shop.A$In$1.go(A.java:6)
\tat shop.A$In.lambda$new$0(A.java:5)
\tat app//shop.A$In.<init>(A.java:4)
\tat shop.A.lambda$add$1(A.java:8)
\tat java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
\t... 2 more";
    let expected = "A.In.In.go:6 A.In.In.<anonymous>:5 A.In.In:4 A.add:8 A.main:9 | 2 | bad cart 7 / wrap";
    check(&[("src/A.java", source)], text, expected);
}

#[test]
#[cfg(feature = "all-languages")]
fn kotlin() {
    let source = "package shop\nclass Cart {\n  val size: Int\n    get() = 1\n  suspend fun load(a: Int = 1) {\n    \
        run { size }\n  }\n}\nfun top() {}\n";
    let text = "java.lang.IllegalStateException: bad cart 7
\tat shop.Cart.getSize(Cart.kt:4)
\tat shop.Cart$load$2.invokeSuspend(Cart.kt:6)
\tat shop.Cart.load$default(Cart.kt:5)
\tat shop.CartKt.top(Cart.kt:9)";
    check(&[("src/Cart.kt", source)], text, "Cart.size:4 Cart.load:6 Cart.load:5 top:9 | 0 | bad cart 7");
}

#[test]
#[cfg(feature = "all-languages")]
fn csharp() {
    let source = "namespace Shop;\nclass Cart<T> {\n Cart() {}\n int Count { get { return 1; } }\n void Add(string s) {}\n\
        void Add(int n, List<T> more) {\n void Check() {} }\n async Task RunAsync<U>() {} }\n";
    let text = r"Unhandled exception. System.AggregateException: One or more errors occurred.
 ---> System.InvalidOperationException: bad cart 1
   at Shop.Cart`1.<>c__DisplayClass4_0.<Add>g__Check|0() in C:\my src\Shop\Cart.cs:line 7
   at Shop.Cart`1.<>c__DisplayClass4_0.<Add>b__1() in /src/Shop/Cart.cs:line 6
   at Shop.Cart`1.Add(Int32 n, List`1 more)
   at Shop.Cart`1.get_Count() in /src/Shop/Cart.cs:line 4
   at Shop.Cart`1..ctor() in /src/Shop/Cart.cs:line 3
   at Shop.Cart`1.<RunAsync>d__5`1.MoveNext()
   --- End of inner exception stack trace ---
   at System.Threading.Tasks.Task.Wait(Int32 millisecondsTimeout, CancellationToken cancellationToken)";
    let frames = "Shop.Cart.Add.Check:7 Shop.Cart.Add:6 Shop.Cart.Count:4 Shop.Cart.Cart:3 Shop.Cart.RunAsync";
    check(&[("Shop/Cart.cs", source)], text, &format!("{frames} | 1 | One or more errors occurred. / bad cart 1"));
}

#[test]
#[cfg(feature = "all-languages")]
fn ruby() {
    let source = "module Shop\n class Cart\n  def total\n   [1].each { Cart.empty? }\n  end\n  def self.empty?\n   \
        raise\n  end\n end\nend\nShop::Cart.new\n";
    let text = "/app/lib/cart.rb:7:in 'Shop::Cart.empty?': bad cart 1 (ArgumentError)
\tfrom /app/lib/cart.rb:4:in 'block (2 levels) in Shop::Cart#total'
\tfrom /app/lib/cart.rb:4:in 'Array#each'
\tfrom /usr/local/bundle/gems/rack-3.0.1/lib/cart.rb:3:in `total'
\tfrom lib/cart.rb:11:in `<main>'";
    check(&[("lib/cart.rb", source)], text, "Shop.Cart.empty?:7 Shop.Cart.total:4 lib/cart.rb:11 | 1 | bad cart 1");
}

#[test]
#[cfg(feature = "all-languages")]
fn php() {
    let source = "<?php\nnamespace App\\Models;\nclass Cart {\n function __construct() {}\n function total() {}\n \
        static function sum() {}\n}\nnew Cart();\n";
    let text = r"PHP Fatal error:  Uncaught LogicException: bad cart 1 in /var/www/app/Cart.php:6
Stack trace:
#0 /var/www/app/Cart.php(5): App\Models\Cart::sum(1)
#1 [internal function]: App\Models\Cart->{closure:App\Models\Cart::total():5}(1)
#2 /var/www/vendor/laravel/framework/app/Cart.php(5): array_map(Object(Closure), Array)
#3 /var/www/app/Cart.php(4): Illuminate\Cart->total('a (b', Array)
#4 /var/www/app/Cart.php(8): App\Models\Cart->__construct()
#5 {main}
  thrown in /var/www/app/Cart.php on line 6";
    check(
        &[("app/Cart.php", source)],
        text,
        "Cart.sum:6 Cart.total:5 Cart.__construct:4 app/Cart.php:8 | 2 | bad cart 1",
    );
}

#[test]
fn the_name_wins_over_a_line_of_an_older_build() {
    ask(&PYTHON, |snapshot| {
        let frame = |line, name| summary(snapshot, &format!("File \"/a/shop/models.py\", line {line}, in {name}"));
        assert_eq!(frame(8, "inner"), "Cart.total.inner | 0 | ");
        assert_eq!(frame(8, "total"), "Till.total:8 | 0 | ");
        assert_eq!(frame(8, "removed"), "shop/models.py | 0 | ");
    });
}

#[test]
fn a_question_is_no_trace() {
    let questions = [
        "models.py:10 foo bar",
        "look at src/a.ts:3:9 and Cart.total()",
        "what happens at Cart.total() in app/Cart.php:10",
        "Cart.total() cart.go:10",
        "mail to bob@example.com:25:1",
    ];
    ask(&PYTHON, |snapshot| {
        questions.iter().for_each(|text| assert_eq!(summary(snapshot, text), "no trace", "{text}"))
    });
}

#[test]
fn a_long_paste_takes_little_time() {
    let frames = (0..4000).map(|line| format!("  File \"/a/shop/models.py\", line {line}, in total\n    total()\n"));
    let pieces = ["at a.b(", "1: a::b<", "a.b(1) ", "#1 a.php(1): f('", "File \"", "a@/b:1", "\\n ", "at A.b.c() in "];
    let texts: Vec<_> =
        pieces.iter().map(|it| it.repeat((256 << 10) / it.len()) + "1.").chain([frames.collect()]).collect();
    ask(&PYTHON, |snapshot| {
        for text in &texts {
            let start = Instant::now();
            trace(snapshot, text).unwrap();
            assert!(start.elapsed() < Duration::from_secs(10), "{:?} for {}", start.elapsed(), &text[..40]);
        }
    });
}
