//! A call as it is written, and how its arguments line up with a function's parameters.

use crate::ir::facts::{DefKind, Expr, ExprId, ExprNode, Flags, Lookup, Name, Site};
use crate::language::spec::Strategy;
use crate::resolve::db::{DefRef, Defs, FileRef};
use crate::resolve::strategies::swift;
use crate::resolve::value::{Candidate, Value};

#[derive(Clone, Copy)]
pub struct Call<'p> {
    pub file: FileRef<'p>,
    pub id: ExprId,
    pub callee: Expr,
    pub arguments: &'p [Expr],
    pub type_arguments: &'p [Expr],
    /// It is flagged `new`.
    pub constructs: bool,
}

impl<'p> Call<'p> {
    /// `None` if the expression is no call.
    pub fn at(file: FileRef<'p>, id: ExprId) -> Option<Self> {
        let &ExprNode::Call { callee, ref arguments, ref type_arguments, constructs } = file.node(id) else {
            return None;
        };
        Some(Self { file, id, callee, arguments, type_arguments, constructs })
    }

    /// The call whose callee a site names.
    pub fn of(file: FileRef<'p>, site: &Site) -> Option<Self> {
        Self::at(file, site.call?)
    }

    /// Each argument with the parameter that it is for, as far as that can be told.
    pub fn pairs(self, function: &Candidate<'p>) -> Vec<(Expr, DefRef<'p>)> {
        let spec = self.file.spec();
        if spec.uses(Strategy::SwiftArgumentLabels) {
            return swift::pairs(self, function).unwrap_or_default();
        }
        let parameters = written_parameters(function);
        let mut pairs = Vec::new();
        for (index, &argument) in self.arguments.iter().enumerate().take_while(|(_, it)| !self.is_spread(**it)) {
            let is_trailing = spec.uses(Strategy::KotlinTrailingLambdas) && index + 1 == self.arguments.len();
            let variadic = || parameters.iter().take(index + 1).find(|parameter| parameter.is(Flags::VARIADIC));
            let (value, parameter) = match self.keyword(argument) {
                Some((name, value)) => (value, parameters.iter().find(|parameter| parameter.name() == name)),
                None if is_trailing && self.is_closure(argument) => (argument, parameters.last()),
                None => (argument, variadic().or(parameters.get(index))),
            };
            pairs.extend(parameter.map(|&parameter| (value, parameter)));
        }
        pairs
    }

    /// Whether a function takes the number and the keywords of these arguments. Their types do not count.
    pub fn suits(self, function: &Candidate<'p>) -> bool {
        if self.file.spec().uses(Strategy::SwiftArgumentLabels) {
            return swift::pairs(self, function).is_some();
        }
        let parameters = written_parameters(function);
        let is_variadic = parameters.iter().any(|parameter| parameter.is(Flags::VARIADIC));
        let mut keywords = self.arguments.iter().filter_map(|&argument| self.keyword(argument));
        let is_unknown = |(keyword, _): (Name, Expr)| parameters.iter().all(|it| it.name() != keyword);
        if self.file.spec().types.overloading && !is_variadic && keywords.any(is_unknown) {
            return false;
        }
        let is_marked = |argument: Expr| matches!(self.node(argument), Some(ExprNode::ByReference(_)));
        let mut in_place = self.arguments.iter().take_while(|&&it| self.keyword(it).is_none()).zip(&parameters);
        let is_passed_right = |(&argument, parameter): (&Expr, &DefRef)| {
            parameter.is(Flags::READ_ONLY) || is_marked(argument) == parameter.is(Flags::BY_REFERENCE)
        };
        if !in_place.all(is_passed_right) {
            return false;
        }
        self.arguments.iter().any(|&it| self.is_spread(it)) || takes(parameters.iter().copied(), self.arguments.len())
    }

    /// The name and the value of a keyword argument.
    pub fn keyword(self, argument: Expr) -> Option<(Name<'p>, Expr)> {
        if let &ExprNode::Keyword { name, value } = self.node(argument)? {
            Some((self.file.name(name), value))
        } else {
            None
        }
    }

    pub fn is_spread(self, argument: Expr) -> bool {
        matches!(self.node(argument), Some(ExprNode::Spread(_)))
    }

    pub fn is_closure(self, argument: Expr) -> bool {
        matches!(argument, Expr::Def(id) if self.file.def(id).kind() == DefKind::Function)
    }

    /// The member of the expected type that an argument is or calls, as in `paint(.red)`.
    pub fn shorthand(self, argument: Expr) -> Option<&'p Site> {
        let named = if let Some(&ExprNode::Call { callee, .. }) = self.node(argument) { callee } else { argument };
        let Expr::Site(site) = named else { return None };
        let site = self.file.site(site);
        let Lookup::Member(object) = site.lookup else { return None };
        matches!(self.node(object), Some(ExprNode::Expected { .. })).then_some(site)
    }

    pub fn is_in_constant_method(self) -> bool {
        let scope = self.file.head_of(self.callee).map(|site| self.file.site(site).scope);
        scope.is_some_and(|scope| self.file.owners_around(scope).any(|owner| owner.is(Flags::CONST_RECEIVER)))
    }

    fn node(self, expr: Expr) -> Option<&'p ExprNode> {
        if let Expr::Node(id) = expr { Some(self.file.node(id)) } else { None }
    }
}

/// The parameters that a call of `function` writes arguments for.
pub fn written_parameters<'p>(function: &Candidate<'p>) -> Defs<'p> {
    let def = function.def;
    let takes_receiver = match &function.receiver {
        // Called through its type, a method is given its receiver like any other argument.
        Some(Value::Type(_)) => !def.is(Flags::CLASS_METHOD),
        // So is an extension that is called by its bare name, inside the static type that holds it.
        Some(Value::Instance(of)) => def.receiver().is_some() && of.def.is(Flags::STATIC),
        _ => false,
    };
    def.parameters().filter(|parameter| takes_receiver || !parameter.is(Flags::RECEIVER)).collect()
}

/// Whether a function can be called with this many arguments.
pub fn has_arity(function: DefRef, arity: usize) -> bool {
    takes(function.parameters(), arity)
}

fn takes<'p>(mut parameters: impl ExactSizeIterator<Item = DefRef<'p>> + Clone, count: usize) -> bool {
    parameters.clone().filter(|parameter| !parameter.is(Flags::OPTIONAL | Flags::VARIADIC)).count() <= count
        && (count <= parameters.len() || parameters.any(|parameter| parameter.is(Flags::VARIADIC)))
}
