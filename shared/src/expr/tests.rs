use super::Expr;
use super::check::Scope;
use super::eval::World;
use super::token::{Use, rename};
use crate::Mistake;
use crate::doc::Project;
use crate::value::Value;

#[derive(Default)]
struct Shop {
    faults: usize,
}

impl World for Shop {
    fn variable(&self, _: &str) -> Value {
        7.into()
    }
    fn visits(&self, id: &str) -> u64 {
        id.len() as u64
    }
    fn random(&mut self) -> f64 {
        0.999
    }
    fn supplied(&mut self, _: &str, _: &[Value]) -> Value {
        false.into()
    }
    fn no_result(&mut self) {
        self.faults += 1;
    }
}

fn run(text: &str) -> Result<(Value, usize), Mistake> {
    let mut project = Project::default();
    project.variables.insert("gold".into(), 0.into());
    let mut expr = Expr::parse(text)?;
    expr.check(&mut Scope {
        project: &project,
        step_id: &mut |step| Ok(format!("s.{step}").into()),
    })?;
    let mut shop = Shop::default();
    Ok((expr.eval(&mut shop), shop.faults))
}

#[test]
fn evaluates() {
    let cases: [(&str, Value); 10] = [
        ("1 + 2 * -3 - 4 % 3", (-6).into()),
        ("not gold < 5 and !false", true.into()),
        ("gold == 7 || 1 / 0 > 0", true.into()),
        ("'a' + \"b\\\"\" + text(0.1 + 0.2)", "ab\"0.3".into()),
        ("if(gold > 9, 'rich', 'poor')", "poor".into()),
        ("clamp(pow(2, 5), 0, min(9, 20))", 9.into()),
        ("floor(2.5) + ceil(2.5) + round(2.5) + abs(-1)", 9.into()),
        ("sqrt(max(9, 4))", 3.into()),
        ("random(1, 6)", 6.into()),
        ("visits(hub) + visits('hub')", 10.into()),
    ];
    for (text, value) in cases {
        assert_eq!(run(text), Ok((value, 0)), "{text}");
    }
}

#[test]
fn a_result_that_is_no_number_is_zero_and_reported() {
    for text in ["1 / 0", "sqrt(-1)", "pow(10, 999)", "1 % 0"] {
        assert_eq!(run(text), Ok((0.into(), 1)), "{text}");
    }
}

#[test]
fn says_what_is_wrong() {
    for (text, expected) in [
        ("glod + 1", "did you mean `gold`"),
        ("gold + 'x'", "cannot join a number with a text"),
        ("gold = 1", "=="),
        ("flor(1)", "did you mean `floor`"),
        ("clamp(1)", "clamp(number, lowest, highest)"),
        ("(1", "unfinished"),
        ("'open", "never closed"),
    ] {
        let said = run(text).unwrap_err().to_string();
        assert!(said.contains(expected), "{text}: {said}");
    }
}

#[test]
fn no_input_overflows_the_stack() {
    assert!(run(&"(".repeat(100_000)).is_err());
    assert!(run(&"-".repeat(100_000)).is_err());
    let sum = "1+".repeat(100_000) + "0";
    assert_eq!(run(&sum), Ok((100_000.into(), 0)));
}

#[test]
fn renaming_leaves_texts_and_other_kinds_alone() {
    let renamed = rename("gold+visits(gold) > $gold or 'gold' == x", &mut |kind, name| {
        (kind == Use::Variable && name == "gold").then(|| "coins".into())
    });
    assert_eq!(renamed, "coins+visits(gold) > $gold or 'gold' == x");
}
