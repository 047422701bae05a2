//! The small languages inside a document's strings.

use cuewire_runtime::{Player, Setup, Story, Time};
use cuewire_shared::doc::Project;
use cuewire_shared::expr::{self, Expr, Scope, World};
use cuewire_shared::file::to_compact;
use cuewire_shared::time_expr::TimeExpr;
use cuewire_shared::value::Type;
use cuewire_shared::{Value, amount, markup};

use crate::{gestures, seeds};

pub fn time(text: &str) {
    if let Ok(time) = amount::parse(text) {
        assert_eq!(amount::parse(&time.to_string()), Ok(time));
    }
    if let Ok(expr) = TimeExpr::parse(text) {
        assert_eq!(TimeExpr::parse(&expr.to_string()), Ok(expr));
    }
}

struct Defaults<'a>(&'a Project);

impl World for Defaults<'_> {
    fn variable(&self, name: &str) -> Value {
        self.0.variables[name].clone()
    }

    fn visits(&self, _: &str) -> u64 {
        u64::MAX
    }

    fn random(&mut self) -> f64 {
        0.999
    }

    fn supplied(&mut self, function: &str, _: &[Value]) -> Value {
        self.0.functions[function].preview.clone()
    }

    fn no_result(&mut self) {}
}

pub fn expression(text: &str) {
    assert_eq!(expr::rename(text, &mut |_, _| None), text);
    let renamed = expr::rename(text, &mut |_, name| (name == "coins").then(|| "gold".into()));
    assert_eq!(Expr::parse(&renamed).is_ok(), Expr::parse(text).is_ok());
    let (Ok(mut expr), project) = (Expr::parse(text), seeds::project()) else { return };
    if let Ok(wanted) = expr.check(&mut Scope { project, step_id: &mut |step| Ok(step.into()) }) {
        let value = expr.eval(&mut Defaults(project));
        assert!(Type::admits(wanted, &value), "{value} is not {wanted}");
        let again = Expr::parse(&expr::literal(&value)).expect("a literal is an expression");
        assert_eq!(again.eval(&mut Defaults(project)), value);
    }
}

pub fn markup(text: &str) {
    assert_eq!(markup::map_placeholders(text, &mut str::to_owned), text);
    assert_eq!(markup::plain(&markup::escape(text)), text);
    markup::difference(&markup::plain(text), text, "ar");
    if markup::parse(text).is_err() {
        return;
    }
    let (variables, text) = (to_compact(&seeds::project().variables), to_compact(&text));
    let bundle = format!(
        r#"Bundle(
            project: (locales: ["pl"], variables: {variables}, settings: (page_columns: 8)),
            scenes: {{"main": (start: "a", steps: {{
                "a": (action: Say(text: {text}), next: "b"),
                "b": (action: Say(text: {text}, advance: Click)),
            }})}})"#
    );
    let Ok(story) = Story::from_bundle(&bundle) else { return };
    let mut player = Player::start(&story, "main", Setup::new()).expect("the scene is there");
    for _ in 0..12 {
        player.update(Time::from_millis(400));
        gestures::look_at(player.frame());
        player.click();
    }
}
