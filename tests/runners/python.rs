use crate::common::Project;
use crate::{assert_runs, commands, runner, shell};

const SHOP: &str = "def price(name):\n    raise AssertionError('hit' + ':' + name)\n\n\
    def other(name):\n    raise AssertionError('miss' + ':' + name)\n";

#[test]
fn pytest_is_given_only_names_that_it_finds() {
    let Some(bin) = runner("pytest/bin") else { return };
    let tests = r#"import abc
import pytest
from shop import other, price
from mixins import Contract

@pytest.fixture
def test_client():
    price("fixture")

def test_with_fixture(test_client): pass

@pytest.mark.parametrize("name", ["one", "two"])
def test_each(name):
    price(name)

def test_each_other():
    other("plain")

class Base:
    def test_inherited(self):
        price("heir" if type(self) is TestHeir else "wrong")

class TestHeir(Base): pass

class TestOverrides(Base):
    def test_inherited(self):
        other("override")

class TestDisabled(Base):
    __test__ = False

class TestConstructed(Base):
    def __init__(self): pass

class TestAbstract(Base, abc.ABC):
    @abc.abstractmethod
    def make(self): pass

class TestOuter:
    class TestInner:
        def test_nested(self):
            price("nested")

class TestHooked(Contract):
    def make(self):
        price("hook")

class TestUnhooked(Contract):
    def make(self):
        other("hook")

class TestPrepared(Contract):
    def setup_method(self):
        price("setup")
"#;
    let project = Project::new(&[
        ("shop.py", SHOP),
        ("tests/test_shop.py", tests),
        (
            "tests/mixins.py",
            "class Contract:\n    def make(self): pass\n    def test_made(self):\n        self.make()\n",
        ),
        ("tests/testing.py", "from shop import price\ndef test_helper(missing):\n    price('helper')\n"),
    ]);
    let hits = ["hit:fixture", "hit:one", "hit:two", "hit:heir", "hit:nested", "hit:hook", "hit:setup"];
    let mut shell = shell(&project, &[bin]);
    assert_runs(&mut shell, &commands(&project, "price"), &hits);
    let ids = project.text(&["tests", "price"]);
    assert_runs(&mut shell, &format!("python -m pytest {}", ids.replace('\n', " ")), &hits);
}

#[test]
fn a_suite_is_run_once_with_the_files_that_pytest_would_not_find() {
    let Some(bin) = runner("pytest/bin") else { return };
    let project = Project::new(&[
        ("pytest.ini", ""),
        ("shop.py", SHOP),
        ("tests/conftest.py", "import pytest, shop\n@pytest.fixture\ndef cart():\n    shop.price('fixture')\n"),
        ("tests/test_cart.py", "def test_cart(cart): pass\n"),
        ("tests/tests.py", "from shop import other\ndef test_other():\n    other('unlisted')\n"),
    ]);
    let mut shell = shell(&project, &[bin]);
    assert_runs(&mut shell, &commands(&project, "price"), &["hit:fixture"]);
    assert_runs(&mut shell, &commands(&project, "tests/conftest.py"), &["hit:fixture", "miss:unlisted"]);
}

#[test]
fn pytest_runs_in_each_package_by_its_own_settings_whatever_the_paths() {
    let Some(bin) = runner("pytest/bin") else { return };
    let test = |name| format!("from shop import price\ndef test_it():\n    price('{name}')\n");
    let classes = "from shop import other, price\nclass ShopSuite:\n    def test_it(self):\n        price('suite')\n\
        class TestIgnored:\n    def test_it(self):\n        price('ignored')\n";
    let project = Project::new(&[
        ("it's $(a) b/pyproject.toml", "[tool.pytest.ini_options]\npython_classes = [\n  \"*Suite\",\n]\n"),
        ("it's $(a) b/src/shop/__init__.py", SHOP),
        ("it's $(a) b/tests/test_classes.py", classes),
        ("it's $(a) b/tests/test_\"`x` y.py", &test("quoted")),
        ("it's $(a) b/tests/more/[id]/test_brackets.py", &test("brackets")),
    ]);
    assert_runs(
        &mut shell(&project, &[bin]),
        &commands(&project, "price"),
        &["hit:suite", "hit:quoted", "hit:brackets"],
    );
}

/// Django's environment has no pytest.
#[test]
fn unittest_runs_a_project_that_has_no_pytest() {
    let Some(bin) = runner("django/bin") else { return };
    let tests = "import unittest\nfrom shop import other, price\nclass Mixin:\n    def test_mixed(self):\n        price('mixin')\n\
        class Prices(Mixin, unittest.TestCase):\n    def test_own(self):\n        price('own')\n    def test_own_other(self):\n        other('own')\n";
    let project = Project::new(&[("src/shop.py", SHOP), ("test/test_shop.py", tests), ("requirements.txt", "six\n")]);
    let mut shell = shell(&project, &[bin]);
    assert_runs(&mut shell, &commands(&project, "price"), &["hit:mixin", "hit:own"]);
    assert_runs(&mut shell, &commands(&project, "requirements.txt"), &["hit:mixin", "hit:own", "miss:own"]);
}

#[test]
fn django_runs_its_own_tests() {
    let Some(bin) = runner("django/bin") else { return };
    let manage = "import os, sys\nfrom django.core.management import execute_from_command_line\n\
        os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'\nexecute_from_command_line(sys.argv)\n";
    let settings = "SECRET_KEY = 'x'\nINSTALLED_APPS = ['store']\nDATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3'}}\n";
    let tests = "from django.test import TestCase\nfrom .shop import other, price\nclass Prices(TestCase):\n    \
        def test_price(self):\n        price('django')\n    def test_other(self):\n        other('django')\n";
    let project = Project::new(&[
        ("site/manage.py", manage),
        ("site/settings.py", settings),
        ("site/store/__init__.py", ""),
        ("site/store/shop.py", SHOP),
        ("site/store/tests.py", tests),
        ("site/store/templates/list.html", "<p>"),
    ]);
    let mut shell = shell(&project, &[bin]);
    assert_runs(&mut shell, &commands(&project, "price"), &["hit:django"]);
    assert_runs(&mut shell, &commands(&project, "site/store/templates/list.html"), &["hit:django", "miss:django"]);
}

#[test]
fn a_module_that_is_imported_from_a_package_hides_no_standard_one() {
    let Some(bin) = runner("pytest/bin") else { return };
    let test = "from shop import inspect\n\ndef test_price():\n    inspect.price('it')\n";
    let project = Project::new(&[("shop/__init__.py", ""), ("shop/inspect.py", SHOP), ("tests/test_shop.py", test)]);
    assert_runs(&mut shell(&project, &[bin]), &commands(&project, "price"), &["hit:it"]);
}
