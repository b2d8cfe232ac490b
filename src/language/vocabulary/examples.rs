//! One example of each construct, for the reference. A test holds each to its grammar and to the code beside it.

use super::constructs::Construct::{self, *};
use super::constructs::DefinitionKind::*;
use super::constructs::TokenKind;

pub struct Example {
    pub grammar: &'static str,
    /// Code that the query matches.
    pub code: &'static str,
    pub query: &'static str,
}

#[rustfmt::skip]
pub fn example_of(construct: Construct) -> Example {
    let (grammar, code, query) = match construct {
        Define(Module) => ("rust", "mod shop {}", "(mod_item name: (_) @name body: (_) @body) @define.module"),
        Define(Class) => ("python", "class Cart(Base): pass",
            "(class_definition name: (_) @name superclasses: (_)? @supertypes body: (_) @body) @define.class"),
        Define(Interface) => ("rust", "trait Priced {}", "(trait_item name: (_) @name body: (_) @body) @define.interface"),
        Define(Enum) => ("rust", "enum Size { Small }", "(enum_item name: (_) @name body: (_) @body) @define.enum"),
        Define(Variant) => ("rust", "enum Size { Small }", "(enum_variant name: (_) @name) @define.variant"),
        Define(Object) => ("typescript", "cart = { total() {} }", "(object) @define.object"),
        Define(Extension) => ("rust", "impl Priced for Cart {}",
            "(impl_item trait: (_)? @supertype type: (_) @owner body: (_) @body) @define.extension"),
        Define(Type) => ("rust", "type Price = u32;", "(type_item name: (_) @name type: (_) @type) @define.type"),
        Define(TypeParameter) => ("typescript", "class Box<T extends Item> {}",
            "(type_parameter name: (_) @name constraint: (_ (_) @type)?) @define.type_parameter"),
        Define(Function) => ("python", "def total() -> int: pass",
            "(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @define.function"),
        Define(Constructor) => ("java", "class Cart { Cart() {} }",
            "(constructor_declaration name: (_) @name body: (_) @body) @define.constructor"),
        Define(Property) => ("typescript", "class Cart { set size(value) {} }",
            "((method_definition \"set\" name: (_) @name body: (_) @body) @define.property (#set! setter))"),
        Define(Macro) => ("rust", "macro_rules! log { () => {} }",
            "((macro_definition name: (_) @name) @define.macro (#set! macro))"),
        Define(Field) => ("rust", "struct Cart { owner: User }",
            "(field_declaration name: (_) @name type: (_) @type) @define.field"),
        Define(Variable) => ("python", "for item in cart: pass",
            "((for_statement left: (_) @pattern @define.variable right: (_) @value) (#set! iterates))"),
        Define(Parameter) => ("python", "def add(count=1): pass",
            "((default_parameter name: (_) @name value: (_) @value) @define.parameter (#set! optional))"),
        Define(Alias) => ("python", "import numpy as np",
            "(aliased_import name: (_) @value alias: (_) @name) @define.alias"),
        Define(Glob) => ("python", "from shop import *",
            "(import_from_statement module_name: (_) @value (wildcard_import)) @define.glob"),
        Amend => ("typescript", "export function total() {}",
            "((export_statement declaration: (_) @amend) @span (#set! exported))"),

        Reference => ("python", "cart", "(identifier) @reference"),
        TypeReference => ("rust", "fn empty(cart: Cart) {}", "(type_identifier) @reference.type"),
        Member => ("python", "cart.total", "(attribute object: (_) @object attribute: (_) @name) @member"),
        Call => ("python", "add(item, 2)", "(call function: (_) @callee arguments: (_) @arguments) @call"),
        Keyword => ("python", "add(count=2)", "(keyword_argument name: (_) @name value: (_) @value) @keyword"),
        Spread => ("python", "add(*items)", "(list_splat (_) @value) @spread"),
        Index => ("python", "items[0]", "(subscript value: (_) @object subscript: (_) @argument) @index"),
        Element => ("go", "func f() { item := <-items }",
            "(unary_expression operator: \"<-\" operand: (_) @value) @element"),
        Same => ("python", "(cart)", "(parenthesized_expression (_) @value) @same"),
        Either => ("python", "cart or spare", "(boolean_operator left: (_) @value right: (_) @value) @either"),
        Tuple => ("python", "(cart, user)", "(tuple) @values @tuple"),
        Cast => ("typescript", "value as Cart", "(as_expression (_) @type .) @cast"),
        TypeOf => ("typescript", "let spare: typeof cart", "(type_query (_) @value) @type_of"),
        Literal => ("python", "[first, second]", "((list) @values @literal (#set! type \"list\"))"),
        Builtin => ("typescript", "let items: Item[]", "((array_type (_) @argument) @builtin (#set! type \"Array\"))"),
        Nothing => ("python", "None", "(none) @nothing"),
        This => ("typescript", "this.total()", "(this) @self"),
        Super => ("typescript", "super.total()", "(super) @super"),
        Prefixed => ("typescript", "this[\"on\" + name]",
            "(subscript_expression object: (_) @object index: (binary_expression left: (string (_) @key))) @prefixed"),
        ModuleSpecifier => ("typescript", "import \"./cart\"", "(import_statement source: (_) @module)"),
        ThisModule => ("rust", "use self::cart;", "(scoped_identifier path: (self) @module.self)"),
        ParentModule => ("rust", "use super::cart;", "(scoped_identifier path: (super) @module.super)"),

        Scope => ("rust", "fn f() { let cart = 1; }", "(block) @scope"),
        Branch => ("python", "if ready: cart = Cart()", "(if_statement consequence: (_) @branch)"),
        Return => ("python", "return cart", "(return_statement (_) @value) @return"),
        Effect => ("typescript", "log(cart);", "(expression_statement (call_expression)) @effect"),
        Narrow => ("typescript", "if (item instanceof Book) {}",
            "(if_statement\n  condition: (_ (binary_expression left: (_) @value \"instanceof\" right: (_) @type))\n  \
            consequence: (_) @body) @narrow"),
        Static => ("ruby", "class << self; end", "(singleton_class value: (self)) @static"),
        Prefix => ("rust", "use shop::{Cart, Item};", "(scoped_use_list path: (_) @path list: (_) @body) @prefix"),
        Outer => ("python", "nonlocal count", "(nonlocal_statement) @values @outer"),
        Label => ("typescript", "cart = { size: 2 }", "(pair key: (property_identifier) @label)"),
        Package => ("go", "package shop", "(package_clause (_) @package)"),
        Typing => ("python", "size: maybe(count)", "(type) @typing"),
        Reparse => ("rust", "fn f() { assert!(ready()); }", "(macro_invocation (token_tree) @reparse)"),
        Words => ("rust", "fn f() { println!(\"{cart}\"); }",
            "((token_tree (string_literal) @words) (#set! name_pattern \"[{]([a-z_]+)[}]\"))"),
        Ignore => ("rust", "#[inline] fn f() {}", "(attribute_item) @ignore"),

        Invoke => ("python", "queue.enqueue(send)",
            "((call function: (_ attribute: (_) @_method) arguments: (_ . (_) @value)) @invoke\n \
            (#eq? @_method \"enqueue\")\n (#set! requires \"rq\"))"),
        Store => ("python", "hooks.append(send)",
            "((call function: (_ object: (_) @object attribute: (_) @_method) arguments: (_ (_) @value)) @store\n \
            (#eq? @_method \"append\")\n (#set! into_container))"),
        Implicit => ("python", "price + tax", "(binary_operator left: (_) @object operator: _ @operator) @implicit"),
        Listen => ("python", "subscribe(\"saved\", send)",
            "((call function: (_) @_function arguments: (_ . (string) @key . (_) @value)) @listen\n \
            (#eq? @_function \"subscribe\")\n (#set! channel \"topics\"))"),
        Emit => ("python", "publish(\"saved\")",
            "((call function: (_) @_function arguments: (_ . (string) @key)) @emit\n \
            (#eq? @_function \"publish\")\n (#set! channel \"topics\"))"),
        Message => ("go", "package shop; var next = Reload{}", "(composite_literal type: (_) @name) @message"),
        Send => ("go", "package shop; func f() { queue <- next }", "(send_statement value: (_) @send)"),
        Arm => ("rust", "fn f() { match next { Command::Quit => quit() } }", "(match_arm pattern: (_) @pattern) @arm"),
        Annotate => ("python", "def empty(cart): \":type cart: Cart\"",
            "((function_definition body: (_ . (_) @doc)) @annotate\n \
            (#set! name_pattern \":type (?<name>[a-z_]+): (?<type>[A-Za-z.]+)\"))"),
        Test => ("typescript", "it(\"adds\", () => {})",
            "((call_expression function: (_) @_function arguments: (_ . (string) @key)) @test\n \
            (#eq? @_function \"it\"))"),
        Route => ("python", "app.get(\"/orders\", list_orders)",
            "((call function: (_ object: (_) @object attribute: (_) @verb) arguments: (_ . (string) @key . (_) @value)) \
            @route\n (#any-of? @verb \"get\" \"post\"))"),
        Action => ("ruby", "get \"cart\" => \"carts#show\"",
            "((call method: (_) @verb arguments: (_ (pair key: (_) @key value: (_) @controller))) @action\n \
            (#any-of? @verb \"get\" \"post\"))"),
        Mount => ("python", "app.mount(\"/api\", router)",
            "((call function: (_ object: (_) @object attribute: (_) @_method) arguments: (_ . (string) @key . (_) @value)) \
            @mount\n (#eq? @_method \"mount\"))"),
        Request => ("typescript", "fetch(\"/orders\")",
            "((call_expression function: (_) @_function arguments: (_ . (string) @key .)) @request\n \
            (#eq? @_function \"fetch\")\n (#set! verb \"GET\"))"),

        Provided => ("python", "locate(\"mailer\")",
            "((call function: (_) @_function arguments: (_ . (string) @key)) @provided\n \
            (#eq? @_function \"locate\")\n (#set! channel \"services\"))"),
        Ambient => ("python", "price(item)", "((module) @ambient (#set! channel \"helpers\") (#set! file \"^views/\"))"),
        Render => ("python", "render(\"cart.html\")",
            "((call function: (_) @_function arguments: (_ . (string) @key)) @render\n (#eq? @_function \"render\"))"),
        Table => ("python", "Table(\"orders\")",
            "((call function: (_) @_function arguments: (_ . (string) @key)) @table\n (#eq? @_function \"Table\"))"),
        Model => ("python", "class OrderLine(Record): pass",
            "((class_definition name: (_) @key) @model (#set! key \"{snake|plural}\") (#set! file \"^models/\"))"),
        Access => ("python", "order.save()",
            "((call function: (_ object: (_) @object attribute: (_) @_method)) @access\n \
            (#eq? @_method \"save\")\n (#set! writes))"),

        Token(TokenKind::String) => ("python", "\"cart\"", "(string) @token.string"),
        Token(TokenKind::Comment) => ("python", "\"\"\"Holds the cart.\"\"\"",
            "(module . (expression_statement (string) @token.comment))"),
        Token(TokenKind::Keyword) => ("python", "True", "[(true) (false)] @token.keyword"),
        Token(TokenKind::Name) => ("go", "func f() { break search }", "(label_name) @token.name"),
        Token(TokenKind::Written) => ("python", "cart.size += 1", "(augmented_assignment left: (_) @token.written)"),
        Token(TokenKind::Matched) => ("typescript", "state === \"paid\"",
            "(binary_expression left: (_) @token.matched operator: \"===\" right: (_) @token.matched)"),
    };
    Example { grammar, code, query }
}

#[cfg(feature = "all-languages")]
#[test]
fn each_example_finds_its_construct_in_its_code() {
    use super::compile::{Capture, CompiledQuery};
    use crate::base::Budget;
    use crate::language::grammars::grammar;
    use crate::language::pattern::FlatTree;
    use crate::language::spec::Routing;

    let finds = |construct| {
        let Example { grammar: name, code, query } = example_of(construct);
        let grammar = grammar(name, None).unwrap();
        let compiled = CompiledQuery::new(&grammar, query, &Routing::default()).map_err(|error| error.message)?;
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar).unwrap();
        let mut tree = FlatTree::default();
        let nodes = tree.append(&parser.parse(code, None).unwrap(), usize::MAX).unwrap();
        let (budget, mut captured) = (Budget::start(std::time::Duration::from_secs(10)), Vec::new());
        let searched = compiled.query.search(&tree, nodes, code.as_bytes(), &[true], budget, |found| {
            captured.extend(found.captures.iter().map(|&(capture, _)| compiled.patterns[0].captures[capture]));
        });
        let is_found = searched.is_ok() && captured.contains(&Capture::Construct(construct));
        is_found.then_some(()).ok_or("no match".to_owned())
    };
    let failures = Construct::entries().filter_map(|&(construct, name, _)| Some((name, finds(construct).err()?)));
    assert_eq!(failures.collect::<Vec<_>>(), []);
}
