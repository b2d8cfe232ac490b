use std::fs;

use crate::common::Project;
use crate::{assert_runs, commands, runner, shell};

/// In the versions that Debian's repository has.
fn parent(repository: &std::path::Path) -> String {
    let plugin = |name: &str| {
        let versions = fs::read_dir(repository.join("org/apache/maven/plugins").join(name)).unwrap();
        let numbers = |version: &String| version.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
        let newest = versions.map(|entry| entry.unwrap().file_name().into_string().unwrap()).max_by_key(numbers);
        format!("<plugin><artifactId>{name}</artifactId><version>{}</version></plugin>", newest.unwrap())
    };
    let plugins = ["maven-resources-plugin", "maven-compiler-plugin", "maven-surefire-plugin"].map(plugin).concat();
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>all</artifactId><version>1</version>\
        <packaging>pom</packaging><modules><module>core</module><module>app</module></modules>\
        <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>\
        <build><plugins>{plugins}</plugins></build></project>"
    )
}

fn module(name: &str, dependencies: &[[&str; 3]]) -> String {
    let dependency = |[group, name, version]: &[&str; 3]| {
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version></dependency>"
        )
    };
    format!(
        "<project><modelVersion>4.0.0</modelVersion><artifactId>{name}</artifactId>\
        <parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>\
        <dependencies>{}</dependencies></project>",
        dependencies.iter().map(dependency).collect::<String>()
    )
}

const SHOP: &str = r#"package shop;
public class Shop {
    public static void price(String name) { throw new AssertionError("hit" + ":" + name); }
    public static void other(String name) { throw new AssertionError("miss" + ":" + name); }
}
"#;
const TESTS: &str = r#"package shop;
import org.junit.jupiter.api.*;
abstract class Contract {
    @Test void inherited() { Shop.price("inherited"); }
}
class PriceTest extends Contract {
    @Test void cheap() { Shop.price("plain"); }
    @Test void cheaper() { Shop.other("longer"); }
    @RepeatedTest(2) void often() { Shop.price("repeated"); }
    @Nested class Inner {
        @Test void deep() { Shop.price("nested"); }
        @Test void deeper() { Shop.other("nested"); }
    }
}
"#;
const NAMESAKE: &str = r#"package elsewhere;
class PriceTest { @org.junit.jupiter.api.Test void cheap() { shop.Shop.other("namesake"); } }
"#;

#[test]
fn a_module_of_a_reactor_runs_its_nested_and_inherited_tests() {
    let Some(repository) = runner("maven/repository") else { return };
    let dependencies = [["shop", "core", "1"], ["org.junit.jupiter", "junit-jupiter-engine", "debian"]];
    let project = Project::new(&[
        ("pom.xml", &parent(&repository)),
        (".mvn/maven.config", &format!("--offline\n--batch-mode\n-Dmaven.repo.local={}\n", repository.display())),
        ("core/pom.xml", &module("core", &[])),
        ("core/src/main/java/shop/Shop.java", SHOP),
        ("app/pom.xml", &module("app", &dependencies)),
        ("app/src/test/java/shop/PriceTest.java", TESTS),
        ("app/src/test/java/elsewhere/PriceTest.java", NAMESAKE),
    ]);
    let hits = ["hit:plain", "hit:inherited", "hit:repeated", "hit:nested"];
    assert_runs(&mut shell(&project, &[]), &commands(&project, "price"), &hits);
}
