//! Reads one template, and follows what each expression gives, to find the names that mean nothing.

use minijinja::machinery::ast::{BinOpKind, Call, CallArg, Expr, Filter, ForLoop, Macro, Stmt};
use minijinja::machinery::{Span, parse};
use minijinja::{Environment, ErrorKind};

use super::shape::{ANY, Kind, PLAIN, Record, Shape, one};
use super::{Gravity, Known, MOST_LISTED, Slip};
use crate::report::phrases::refuse_endless;
use crate::text::excerpt;

/// MiniJinja's own and wardiary's, for suggestions only: the environment says which there are.
const FILTERS: &str = "figure ordinal times duration percent a the bare plural past words small s text of share inches \
    name or safe escape lower upper title capitalize replace length count items reverse trim join split default round \
    abs int float attr first last min max sort list string batch slice sum select reject selectattr rejectattr map unique";
const TESTS: &str = "defined undefined none odd even divisibleby number integer string sequence mapping startingwith \
    endingwith lower upper eq equalto ne lt lessthan le gt greaterthan ge in true false";

static OF_LOOP: Record = Record {
    called: "a loop",
    fields: &[
        ("index index0 revindex revindex0 first last length depth depth0", PLAIN),
        ("previtem nextitem cycle changed", ANY),
    ],
    has_facts: false,
};

/// What a template is given.
pub(super) struct Scope<'a> {
    pub environment: &'a Environment<'a>,
    /// Later names hide earlier ones.
    pub variables: Vec<(&'a str, Shape)>,
    /// The game's moments and facts, for a phrase.
    pub known: Option<&'a Known>,
    /// What a macro is taken to be passed.
    pub parameter: Shape,
}

struct Reader<'a> {
    scope: &'a Scope<'a>,
    source: &'a str,
    /// What the template has named itself.
    locals: Vec<(&'a str, Shape)>,
    slips: Vec<Slip>,
}

pub(super) fn slips(source: &str, scope: &Scope) -> Vec<Slip> {
    let mut reader = Reader { scope, source, locals: Vec::new(), slips: Vec::new() };
    if let Err(message) = refuse_endless(source, scope.environment) {
        return vec![Slip::new(Gravity::Unreadable, "", message)];
    }
    match parse(source, "template", scope.environment.syntax().clone()) {
        Ok(template) => reader.statement(&template),
        Err(cause) => {
            let at = cause.range().unwrap_or_default();
            let message = cause.detail().unwrap_or("bad syntax").to_owned();
            let word = source.get(at.clone()).unwrap_or_default();
            reader.slips.push(Slip { offset: at.start, ..Slip::new(Gravity::Unreadable, word, message) });
        }
    }
    reader.slips
}

impl<'a> Reader<'a> {
    /// `span` ends with the slip's word, or else begins with it.
    fn note(&mut self, slip: Slip, span: Span) {
        let (start, end) = (span.start_offset as usize, span.end_offset as usize);
        let within = self.source.get(start..end).and_then(|text| text.rfind(&slip.word));
        self.slips.push(Slip { offset: start + within.unwrap_or_default(), ..slip });
    }

    fn body(&mut self, statements: &[Stmt<'a>]) {
        // A macro can call one that is defined after it.
        for statement in statements {
            if let Stmt::Macro(defined) = statement {
                self.locals.push((defined.name, ANY));
            }
        }
        for statement in statements {
            if self.slips.len() < MOST_LISTED {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        match statement {
            Stmt::Template(template) => self.body(&template.children),
            Stmt::EmitExpr(emit) => _ = self.shape(&emit.expr),
            Stmt::EmitRaw(_) => {}
            Stmt::ForLoop(each) => self.for_loop(each),
            Stmt::IfCond(choice) => {
                self.shape(&choice.expr);
                self.body(&choice.true_body);
                self.body(&choice.false_body);
            }
            Stmt::WithBlock(with) => {
                let outer = self.locals.len();
                with.assignments.iter().for_each(|(target, value)| self.assign(target, value));
                self.body(&with.body);
                self.locals.truncate(outer);
            }
            Stmt::Set(set) => self.assign(&set.target, &set.expr),
            Stmt::SetBlock(set) => {
                self.body(&set.body);
                set.filter.iter().for_each(|filter| _ = self.shape(filter));
                self.bind(&set.target, ANY);
            }
            Stmt::AutoEscape(block) => self.body(&block.body),
            Stmt::FilterBlock(block) => {
                self.shape(&block.filter);
                self.body(&block.body);
            }
            Stmt::Block(block) => self.body(&block.body),
            Stmt::Macro(defined) => self.macro_body(defined),
            Stmt::CallBlock(block) => {
                self.call(&block.call);
                self.macro_body(&block.macro_decl);
            }
            Stmt::Do(done) => self.call(&done.call),
            Stmt::Import(other) => self.other_template(&other.expr),
            Stmt::FromImport(other) => self.other_template(&other.expr),
            Stmt::Extends(other) => self.other_template(&other.name),
            Stmt::Include(other) if other.ignore_missing => {}
            Stmt::Include(other) => self.other_template(&other.name),
        }
    }

    fn other_template(&mut self, name: &Expr<'a>) {
        let word = name.as_const().map(|name| name.to_string()).unwrap_or_default();
        self.note(Slip::new(Gravity::Mistake, &word, "a template cannot use another file".to_owned()), name.span());
    }

    fn for_loop(&mut self, each: &ForLoop<'a>) {
        let (outer, over) = (self.locals.len(), self.shape(&each.iter));
        self.bind(&each.target, if over == self.scope.parameter { over } else { over.item() });
        each.filter_expr.iter().for_each(|filter| _ = self.shape(filter));
        self.locals.push(("loop", one(&OF_LOOP)));
        self.body(&each.body);
        self.locals.truncate(outer);
        self.body(&each.else_body);
    }

    fn macro_body(&mut self, defined: &Macro<'a>) {
        let outer = self.locals.len();
        defined.defaults.iter().for_each(|default| _ = self.shape(default));
        defined.args.iter().for_each(|parameter| self.bind(parameter, self.scope.parameter));
        self.locals.push(("caller", ANY));
        self.body(&defined.body);
        self.locals.truncate(outer);
    }

    /// The branch that sets a name again may not be taken, so it keeps a shape only if both agree.
    fn assign(&mut self, target: &Expr<'a>, value: &Expr<'a>) {
        let shape = self.shape(value);
        let earlier = if let Expr::Var(variable) = target { self.variable(variable.id) } else { None };
        self.bind(target, earlier.map_or(shape, |earlier| earlier.or(shape)));
    }

    fn bind(&mut self, target: &Expr<'a>, shape: Shape) {
        match target {
            Expr::Var(variable) => self.locals.push((variable.id, shape)),
            Expr::List(list) => list.items.iter().for_each(|item| self.bind(item, ANY)),
            Expr::Tuple(tuple) => tuple.items.iter().for_each(|item| self.bind(item, ANY)),
            _ => {}
        }
    }

    fn names(&self) -> impl Iterator<Item = (&'a str, Shape)> + Clone {
        self.locals.iter().rev().chain(self.scope.variables.iter().rev()).copied()
    }

    fn facts(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.scope.known.into_iter().flat_map(Known::facts)
    }

    fn variable(&self, name: &str) -> Option<Shape> {
        let own = self.names().find(|(own, _)| *own == name).map(|(_, shape)| shape);
        let is_global = || name == "self" || self.scope.environment.globals().any(|(own, _)| own == name);
        own.or_else(|| (self.facts().any(|fact| fact == name) || is_global()).then_some(ANY))
    }

    fn shape(&mut self, expression: &Expr<'a>) -> Shape {
        match expression {
            Expr::Var(variable) => self.variable(variable.id).unwrap_or_else(|| {
                let names = self.names().map(|(name, _)| name).chain(self.facts());
                let slip = Slip::unknown("variable here", variable.id, names, true);
                self.note(slip, variable.span());
                ANY
            }),
            Expr::GetAttr(get) => {
                let owner = self.shape(&get.expr);
                self.field(owner, get.name, get.span())
            }
            Expr::GetItem(get) => {
                let owner = self.shape(&get.expr);
                self.shape(&get.subscript_expr);
                match (owner, get.subscript_expr.as_const().as_ref().and_then(|key| key.as_str())) {
                    (_, Some(name)) => self.field(owner, name, get.span()),
                    (Shape::List(kind) | Shape::ByMoment(kind) | Shape::ByName(kind), None) => Shape::One(kind),
                    (Shape::One(_), None) => ANY,
                }
            }
            Expr::Slice(slice) => {
                self.all([&slice.start, &slice.stop, &slice.step].into_iter().flatten());
                self.shape(&slice.expr)
            }
            Expr::BinOp(both) => {
                let either = self.shape(&both.left).or(self.shape(&both.right));
                if matches!(both.op, BinOpKind::ScOr | BinOpKind::ScAnd | BinOpKind::Add) { either } else { ANY }
            }
            Expr::IfExpr(choice) => {
                self.shape(&choice.test_expr);
                let shape = self.shape(&choice.true_expr);
                choice.false_expr.as_ref().map_or(shape, |other| self.shape(other).or(shape))
            }
            Expr::Filter(filter) => self.filter(filter, filter.span()),
            Expr::Test(test) => {
                self.test(test.name, test.span());
                self.arguments(&test.args);
                self.all([&test.expr])
            }
            Expr::Call(call) => {
                self.call(call);
                ANY
            }
            Expr::List(list) => self.list(&list.items),
            Expr::Tuple(tuple) => self.list(&tuple.items),
            Expr::Map(map) => self.all(map.keys.iter().chain(&map.values)),
            Expr::UnaryOp(unary) => self.all([&unary.expr]),
            Expr::Compare(chain) => self.all([&chain.expr].into_iter().chain(chain.ops.iter().map(|next| &next.expr))),
            Expr::Const(_) => ANY,
        }
    }

    /// Reads the parts of an expression whose own shape is not followed.
    fn all<'b>(&mut self, parts: impl IntoIterator<Item = &'b Expr<'a>>) -> Shape
    where
        'a: 'b,
    {
        parts.into_iter().for_each(|part| _ = self.shape(part));
        ANY
    }

    fn list(&mut self, items: &[Expr<'a>]) -> Shape {
        items.iter().map(|item| self.shape(item)).reduce(Shape::or).unwrap_or(ANY).list()
    }

    fn call(&mut self, call: &Call<'a>) {
        self.shape(&call.expr);
        self.arguments(&call.args);
    }

    fn arguments(&mut self, arguments: &[CallArg<'a>]) {
        for CallArg::Pos(value) | CallArg::Kwarg(_, value) | CallArg::PosSplat(value) | CallArg::KwargSplat(value) in
            arguments
        {
            self.shape(value);
        }
    }

    fn field(&mut self, owner: Shape, name: &str, span: Span) -> Shape {
        let (shape, slip) = match owner {
            Shape::One(Kind::Any) => (ANY, None),
            Shape::ByName(kind) => (Shape::One(kind), None),
            Shape::ByMoment(kind) => (Shape::One(kind), self.scope.known.and_then(|known| known.check_moment(name))),
            Shape::One(Kind::Record(record)) => {
                let facts = self.facts().filter(|_| record.has_facts).map(|fact| (fact, ANY));
                let fields = record.each().chain(facts);
                let found = fields.clone().find(|(own, _)| *own == name);
                let (what, are_all) = (format!("field of {}", record.called), owner != self.scope.parameter);
                let slip = found.is_none().then(|| Slip::unknown(&what, name, fields.map(|(own, _)| own), are_all));
                (found.map_or(ANY, |(_, shape)| shape), slip)
            }
            Shape::One(Kind::Plain) | Shape::List(_) => {
                let what = if owner == PLAIN { "a word or number" } else { "a list" };
                let filter = FILTERS.split_whitespace().find(|filter| *filter == name);
                let advice = filter.map(|filter| format!("; did you mean `|{filter}`?")).unwrap_or_default();
                (
                    ANY,
                    Some(Slip::new(Gravity::Mistake, name, format!("{what} has no field `{}`{advice}", excerpt(name)))),
                )
            }
        };
        slip.into_iter().for_each(|slip| self.note(slip, span));
        shape
    }

    fn filter(&mut self, filter: &Filter<'a>, span: Span) -> Shape {
        let input = filter.expr.as_ref().map_or(ANY, |input| self.shape(input));
        self.arguments(&filter.args);
        self.filter_name(filter.name, span);
        let word = |value: &Expr| Some(value.as_const()?.as_str()?.to_owned());
        let nth =
            |place: usize| if let Some(CallArg::Pos(value)) = filter.args.get(place) { word(value) } else { None };
        let named = filter
            .args
            .iter()
            .find_map(|own| if let CallArg::Kwarg("attribute", value) = own { word(value) } else { None });
        let (attribute, test) = match filter.name {
            "selectattr" | "rejectattr" => (nth(0), nth(1)),
            "select" | "reject" => (None, nth(0)),
            "map" => {
                nth(0).iter().for_each(|name| self.filter_name(name, span));
                (named, None)
            }
            _ => (named, None),
        };
        test.iter().for_each(|name| self.test(name, span));
        let steps = attribute.iter().flat_map(|path| path.split('.'));
        let reached = steps.fold(input.item(), |owner, step| {
            if step.parse::<usize>().is_ok() { owner.item() } else { self.field(owner, step, span) }
        });
        match filter.name {
            "select" | "reject" | "selectattr" | "rejectattr" | "list" | "sort" | "unique" | "reverse" => {
                input.item().list()
            }
            "first" | "last" | "min" | "max" => input.item(),
            "map" if attribute.is_some() => reached.list(),
            _ => ANY,
        }
    }

    fn filter_name(&mut self, name: &str, span: Span) {
        let tried = |name: &str| self.scope.environment.empty_state().apply_filter(name, &[]).err();
        let exists = |name: &&str| tried(name).is_none_or(|cause| cause.kind() != ErrorKind::UnknownFilter);
        if !exists(&name) {
            let slip = Slip::unknown("filter", name, FILTERS.split_whitespace().filter(exists), true);
            self.note(slip, span);
        }
    }

    fn test(&mut self, name: &str, span: Span) {
        let tried = self.scope.environment.empty_state().perform_test(name, &[]);
        if tried.is_err_and(|cause| cause.kind() == ErrorKind::UnknownTest) {
            self.note(Slip::unknown("test", name, TESTS.split_whitespace(), true), span);
        }
    }
}
