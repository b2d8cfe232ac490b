use crate::common::Project;
use crate::{assert_runs, commands, installed, shell};

/// Runs methods as subtests, as testify's package of this name does.
const SUITE: &str = r#"package suite
import ("reflect"; "strings"; "testing")
var T *testing.T
func Run(t *testing.T, s any) {
	value := reflect.ValueOf(s)
	for i := range value.NumMethod() {
		if name := value.Type().Method(i).Name; strings.HasPrefix(name, "Test") {
			t.Run(name, func(t *testing.T) { T = t; value.Method(i).Call(nil) })
		}
	}
}
"#;
const TESTS: &str = r#"package shop
import ("testing"; "inner/suite")
func TestCheap(t *testing.T) { Price(t, "plain") }
func TestCheaper(t *testing.T) { Other(t, "longer") }
func TestTable(t *testing.T) { t.Run("a b/(c)", func(t *testing.T) { Price(t, "subtest") }) }
type Prices struct{}
func (s *Prices) TestOne() { Price(suite.T, "method") }
func (s *Prices) TestTwo() { Other(suite.T, "method") }
func TestPrices(t *testing.T) { suite.Run(t, new(Prices)) }
"#;

#[test]
fn each_module_runs_its_functions_subtests_and_suites() {
    let Some(bin) = installed("CALLWEAVE_SERVERS", "gopls/bin") else { return };
    let shop = "package shop\nimport \"testing\"\nfunc Price(t *testing.T, name string) { t.Error(\"hit\" + \":\" + name) }\n\
        func Other(t *testing.T, name string) { t.Error(\"miss\" + \":\" + name) }\n";
    let tagged = "//go:build slow && !windows\n\npackage shop\nimport \"testing\"\nfunc TestSlow(t *testing.T) { Price(t, \"tagged\") }\n";
    let project = Project::new(&[
        ("go.mod", "module outer\ngo 1.22\n"),
        ("go.work", "go 1.22\nuse .\n"),
        ("svc/go.mod", "module inner\ngo 1.22\n"),
        ("svc/suite/suite.go", SUITE),
        ("svc/shop/shop.go", shop),
        ("svc/shop/shop_test.go", TESTS),
        ("svc/shop/slow_test.go", tagged),
    ]);
    let mut shell = shell(&project, &[bin]);
    shell.env("GOTOOLCHAIN", "local").env("GOPROXY", "off").env("CGO_ENABLED", "0").env("HOME", project.beside("home"));
    shell.env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go-build"));
    let hits = ["hit:plain", "hit:subtest", "hit:method", "hit:tagged"];
    assert_runs(&mut shell, &commands(&project, "Price"), &hits);
    assert_runs(&mut shell, &commands(&project, "svc/go.mod"), &[&hits[..], &["miss:longer", "miss:method"]].concat());
}
