//! Questions about an application: its routes, templates, tables and generated members.

mod common;
mod comparison;

use common::{Project, assert_contains, assert_lacks, column};
use comparison::assert_equals_fresh_build;

const SHOP: &[(&str, &str)] = &[
    ("site/urls.py", "from django.urls import include, path\n\nurlpatterns = [path('shop/', include('shop.urls'))]\n"),
    (
        "shop/urls.py",
        "from django.urls import path\nfrom shop import views\n\nurlpatterns = [\n    \
         path('orders/<int:pk>/', views.show, name='order'),\n    path('checkout/', views.checkout),\n]\n",
    ),
    (
        "shop/views.py",
        "from django.shortcuts import render\nfrom shop.models import Order\n\n\
         def show(request, pk):\n    return render(request, 'shop/order.html', {'order': Order.objects.get(pk=pk)})\n\n\
         def checkout(request):\n    Order.objects.create()\n",
    ),
    (
        "shop/models.py",
        "from django.db import models\n\nclass Order(models.Model):\n    price = models.IntegerField()\n\n    \
         def gross_price(self):\n        return self.price\n\n    def spare_price(self):\n        return 0\n",
    ),
    ("shop/templates/shop/order.html", "<p>{{ order.gross_price }}</p>\n"),
    (
        "shop/tests.py",
        "from django.test import TestCase\n\nclass Pages(TestCase):\n    def test_order(self):\n        self.client.get('/shop/orders/7/')\n",
    ),
];

fn routes(project: &Project, arguments: &[&str]) -> Vec<String> {
    let found = project.json(&[&["routes"], arguments].concat());
    let routes = &found["matches"][0]["routes"]["items"];
    let both = column(routes, "/path").into_iter().zip(column(routes, "/handlers/0/qualified"));
    both.map(|(path, handler)| format!("{path} {handler}")).collect()
}

fn replace(project: &Project, path: &str, old: &str, new: &str) {
    let text = std::fs::read_to_string(project.root.join(path)).unwrap();
    assert_contains(&text, old);
    project.write(path, text.replace(old, new));
}

#[test]
fn routes_are_listed_whole_and_narrowed_by_a_folder_or_a_url() {
    let project = Project::new(SHOP);
    let (checkout, order) = ("/shop/checkout/ checkout", "/shop/orders/<int:pk>/ show");
    assert_eq!(routes(&project, &[]), [checkout, order]);
    assert_eq!(routes(&project, &["shop"]), [checkout, order]);
    assert_eq!(routes(&project, &["/shop/check"]), [checkout]);
    assert_eq!(routes(&project, &["/shop/orders/7"]), [order]);
    assert_eq!(routes(&project, &["/shop/orders/seven"]), [""; 0]);
    assert_contains(&project.text(&["routes"]), "ANY /shop/orders/<int:pk>/ (order) -> show shop/views.py:4");
}

#[test]
fn a_path_leads_from_a_url_to_a_table_and_reads_are_told_from_writes() {
    let project = Project::new(SHOP);
    assert_contains(&project.text(&["path", "POST /shop/checkout/", "shop_order"]), "checkout");
    let within = |role| {
        column(&project.json(&["refs", "shop_order", "--role", role])["matches"][0]["references"]["items"], "/within")
    };
    assert_eq!(within("write"), ["checkout"]);
    assert_eq!(within("read"), ["show"]);
}

#[test]
fn a_test_reaches_what_the_requested_page_shows() {
    assert_contains(&Project::new(SHOP).text(&["tests", "Order.gross_price"]), "test_order");
}

#[test]
fn what_a_template_or_a_route_uses_is_not_unused() {
    let found = Project::new(SHOP).json(&["unused"]);
    assert_eq!(column(&found["matches"][0]["unused"]["symbols"]["items"], "/symbol/qualified"), ["Order.spare_price"]);
}

#[test]
fn edits_to_prefixes_templates_and_tables_reach_the_other_files() {
    let project = Project::new(SHOP);
    let edit = |path, old, new, question: &[&str]| {
        let before = project.text(question);
        replace(&project, path, old, new);
        assert_ne!(project.run(question).stdout, before, "{question:?}");
        assert_equals_fresh_build(&project);
    };
    edit("site/urls.py", "'shop/'", "'store/'", &["routes"]);
    edit("shop/views.py", "{'order'", "{'item'", &["callees", "shop/views.py"]);
    edit(
        "shop/models.py",
        "IntegerField()\n",
        "IntegerField()\n\n    class Meta:\n        db_table = 'orders'\n",
        &["callees", "checkout"],
    );

    std::fs::rename(project.root.join("shop/templates"), project.root.join("shop/drafts")).unwrap();
    assert_lacks(&project.text(&["callees", "show"]), "order.html (");
    assert_equals_fresh_build(&project);
}

#[test]
fn a_generated_member_can_be_asked_about_and_is_in_no_outline() {
    let project = Project::new(&[
        ("Cart.java", "import lombok.Data;\n@Data\nclass Cart {\n  private int total;\n}\n"),
        ("Till.java", "class Till {\n  int due(Cart cart) { return cart.getTotal(); }\n}\n"),
    ]);
    assert_contains(&project.text(&["callers", "Cart.getTotal"]), "Till.due");
    assert_contains(&project.text(&["refs", "Cart.total"]), "cart.getTotal()");
    assert_eq!(project.text(&["read", "Cart.java", "--symbols-only"]).matches("total").count(), 1);
    assert_lacks(&project.text(&["unused"]), "setTotal");
}

#[test]
fn a_renamed_getter_leaves_its_uses_in_templates_dangling() {
    let project = Project::new(&[
        ("src/main/java/Owner.java", "public class Owner {\n  public String getTelephone() { return \"\"; }\n}\n"),
        (
            "src/main/java/Pages.java",
            "import org.springframework.ui.Model;\nimport org.springframework.web.bind.annotation.GetMapping;\n\
             @Controller\nclass Pages {\n  @GetMapping(\"/owner\")\n  String show(Model model) {\n    \
             model.addAttribute(\"owner\", new Owner());\n    return \"owner\";\n  }\n}\n",
        ),
        ("src/main/resources/templates/owner.html", "<p th:text=\"${owner.telephone}\"></p>\n"),
    ]);
    let diff = "--- a/src/main/java/Owner.java\n+++ b/src/main/java/Owner.java\n@@ -2 +2 @@\n\
        -  public String getTelephone() { return \"\"; }\n+  public String getPhone() { return \"\"; }\n";
    let diff = project.write(project.beside("rename.diff"), diff);
    let answer = project.run(&["impact", "--diff", diff.to_str().unwrap(), "--fail-on-risk", "0.8"]).exits(1).stdout;
    assert_contains(&answer, "owner.html");
}

#[test]
fn production_code_never_dispatches_into_a_double() {
    let project = Project::new(&[
        ("store.py", "class Store:\n    def save(self): pass\n\ndef place(store: Store):\n    store.save()\n"),
        (
            "test_store.py",
            "from store import Store\n\nclass Fake(Store):\n    def save(self): pass\n\n\
             def test_it(store: Store):\n    store.save()\n",
        ),
    ]);
    assert_lacks(&project.text(&["callees", "place"]), "Fake.save");
    let callers = project.text(&["callers", "Fake.save"]);
    assert_contains(&callers, "test_it");
    assert_lacks(&callers, "5 place");
}

#[test]
fn a_test_requests_the_application_that_it_imports() {
    let app = |name| {
        format!(
            "const app = require('express')();\nfunction {name}(req, res) {{}}\napp.get('/items', {name});\nmodule.exports = app;\n"
        )
    };
    let test = "const request = require('supertest');\nconst app = require('../blog');\n\
        it('lists', () => request(app).get('/items'));\n";
    let project = Project::new(&[("blog.js", &app("posts")), ("shop.js", &app("goods")), ("test/blog.test.js", test)]);
    assert_contains(&project.text(&["tests", "posts"]), "blog.test.js");
    assert_lacks(&project.text(&["callers", "goods", "--depth", "2"]), "blog.test.js");
}

#[test]
fn a_module_that_is_called_with_a_router_gets_its_prefix() {
    let project = Project::new(&[
        (
            "app.js",
            "const express = require('express');\nconst app = express();\nconst router = express.Router();\n\
             require('./reports')(router);\napp.use('/admin', router);\n",
        ),
        (
            "reports.js",
            "function list(req, res) {}\nmodule.exports = function (router) {\n  router.get('/reports', list);\n};\n",
        ),
    ]);
    assert_eq!(routes(&project, &[]), ["/admin/reports list"]);
}

#[test]
fn markup_that_no_framework_claims_is_no_source() {
    let key =
        "<key>\n-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAplanted\n-----END RSA PRIVATE KEY-----\n</key>\n";
    let project =
        Project::new(&[("a.py", "pass\n"), ("site/page.html", "<p>quarterly figures</p>\n"), ("mapper/key.xml", key)]);
    assert_eq!(project.json(&["architecture"])["matches"][0]["languages"], serde_json::json!([["python", 1]]));
    assert_contains(&project.text(&["explore", "quarterly figures"]), "page.html");
    assert_lacks(&project.run(&["read", "mapper/key.xml"]).stdout, "planted");
}

#[test]
fn a_template_is_called_by_the_views_that_render_it() {
    assert_contains(&Project::new(SHOP).text(&["callers", "order.html"]), "5 show [callback, rule]");
}

#[test]
fn a_link_to_a_route_runs_nothing_of_it_and_dangles_once_the_name_is_gone() {
    let project = Project::new(SHOP);
    replace(&project, "shop/urls.py", "views.checkout)", "views.checkout, name='pay')");
    replace(&project, "shop/templates/shop/order.html", "</p>", "</p><a href=\"{% url 'pay' %}\"></a>");
    assert_lacks(&project.run(&["tests", "checkout"]).stdout, "test_order");

    let line = "    path('checkout/', views.checkout, name='pay'),";
    let diff =
        format!("--- a/shop/urls.py\n+++ b/shop/urls.py\n@@ -6 +6 @@\n-{line}\n+{}\n", line.replace("pay", "buy"));
    let diff = project.write(project.beside("rename.diff"), diff);
    let impact = || project.run(&["impact", "--diff", diff.to_str().unwrap(), "--fail-on-risk", "0.8"]).exits(1).stdout;
    assert_contains(&impact(), "order.html");
    replace(&project, "shop/urls.py", "'pay'", "'buy'");
    assert_contains(&impact(), "order.html");
}

#[test]
fn rails_gives_no_segment_to_a_canonical_action_or_a_nil_path() {
    let config = "Rails.application.routes.draw do\n  namespace :api, :path => nil do\n    resources :tags, only: [] do\n      \
        collection do\n        delete :destroy\n        get :search\n      end\n    end\n  end\nend\n";
    let controller = "module Api\n  class TagsController\n    def destroy; end\n    def search; end\n  end\nend\n";
    let project = Project::new(&[("config/routes.rb", config), ("app/controllers/api/tags_controller.rb", controller)]);
    assert_eq!(routes(&project, &[]), ["/tags Api.TagsController.destroy", "/tags/search Api.TagsController.search"]);
}
