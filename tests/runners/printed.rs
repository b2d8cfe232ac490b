//! The commands for the runners that are not installed.

use crate::commands;
use crate::common::Project;

#[track_caller]
fn assert_prints(files: &[(&str, &str)], expected: &[&str]) {
    let answer = Project::new(files).json(&["tests", "price"]);
    assert_eq!(answer["matches"][0]["commands"], serde_json::json!(expected));
}

#[test]
fn gradle_is_given_the_project_and_the_whole_class_name() {
    let test = "package shop;\nclass ShopTest {\n  static void price() {}\n  static void testData() { price(); }\n  \
        @Nested class Inner {\n    @Test void cheap() { testData(); }\n  }\n}\n";
    assert_prints(
        &[("gradlew", ""), ("settings.gradle", "include 'app'"), ("app/src/test/java/shop/ShopTest.java", test)],
        &["./gradlew -p app test '--tests=shop.ShopTest$Inner.cheap'"],
    );
}

#[test]
fn cmake_builds_before_ctest_runs() {
    assert_prints(
        &[
            ("CMakeLists.txt", "gtest_discover_tests(t)"),
            ("a_test.cc", "void price() {}\nTEST_P(Shop, Cheap) { price(); }\n"),
        ],
        &[
            "cmake -B ./build && cmake --build ./build && ctest --test-dir ./build --no-tests=error -R '^(.*/)?(Shop[.]Cheap)(/|$)'",
        ],
    );
}

#[cfg(feature = "all-languages")]
#[test]
fn each_runner_takes_several_tests_its_own_way() {
    let contract =
        "contract ShopTest {\n  function price() internal {}\n  function testCheap() public { price(); }\n}\n";
    assert_prints(
        &[("test/Shop.t.sol", contract)],
        &["forge test --match-contract '^ShopTest$' --match-test '^(testCheap)($|[(])'"],
    );
    let zig = "const std = @import(\"std\");\nfn price() void {}\ntest \"cheap\" { price(); }\n";
    assert_prints(&[("a.zig", zig), ("b.zig", zig)], &["zig test a.zig", "zig test b.zig"]);
    let class = "namespace Shop;\nclass Tests {\n  static void price() {}\n  class Inner {\n    [Fact] void Cheap() { price(); }\n  }\n}\n";
    assert_prints(
        &[("t/t.csproj", ""), ("t/Tests.cs", class)],
        &["(cd ./t && dotnet test --filter 'FullyQualifiedName~Shop.Tests+Inner.Cheap')"],
    );
    let pester = "function price {}\nIt 'is cheap' { price }\n";
    let project = Project::new(&[("a.Tests.ps1", pester), ("it's.Tests.ps1", pester)]);
    let code =
        "if ((Invoke-Pester -PassThru -Path './a.Tests.ps1','./it''s.Tests.ps1').Result -ne 'Passed') { exit 1 }";
    assert_eq!(shlex::split(&commands(&project, "price")).unwrap(), ["pwsh", "-NoProfile", "-Command", code]);
}
