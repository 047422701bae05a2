use std::time::Duration;

use cuewire_runtime::build::{Scene, Step, StoryBuilder, TimeExpr};
use cuewire_runtime::{Error, Story, Time, Value};

type At = (f64, f64);
type Word = &'static str;

const _: () = {
    signatures! {
        Story::builder => fn() -> StoryBuilder;
        Story::to_builder => fn(&Story) -> StoryBuilder;
        StoryBuilder::scene => fn(StoryBuilder, Scene) -> StoryBuilder;
        StoryBuilder::variable => fn(StoryBuilder, &str, i32) -> StoryBuilder;
        StoryBuilder::cast => fn(StoryBuilder, &str, &str) -> StoryBuilder;
        StoryBuilder::clip => fn(StoryBuilder, &str, Duration) -> StoryBuilder;
        StoryBuilder::picture => fn(StoryBuilder, &str) -> StoryBuilder;
        StoryBuilder::build => fn(StoryBuilder) -> Result<Story, Error>;

        Scene::new => fn(&str) -> Scene;
        Scene::actor => fn(Scene, &str, At) -> Scene;
        Scene::mark => fn(Scene, &str, At) -> Scene;
        Scene::param => fn(Scene, &str, i32) -> Scene;
        Scene::then => fn(Scene, &str, Step) -> Scene;
        Scene::unwired => fn(Scene, &str, Step) -> Scene;
        Scene::pinned => fn(Scene, &str, Step) -> Scene;

        Step::from_ron => fn(&str) -> Step;
        Step::wait => fn(Duration) -> Step;
        Step::say => fn(&str, &str) -> Step;
        Step::narrate => fn(&str) -> Step;
        Step::sound => fn(&str) -> Step;
        Step::walk => fn(&str, Vec<At>, f64) -> Step;
        Step::place => fn(&str, At) -> Step;
        Step::show => fn(&str, At) -> Step;
        Step::caption => fn(&str, At) -> Step;
        Step::camera_to => fn(At) -> Step;
        Step::camera_follow => fn(&str) -> Step;
        Step::fade => fn(f64) -> Step;
        Step::animate => fn(&str, &str, Vec<(Duration, f64)>) -> Step;
        Step::set => fn(&str, &str) -> Step;
        Step::call => fn(&str, &[&str]) -> Step;
        Step::choice => fn(Vec<(Word, Word)>) -> Step;
        Step::branch => fn(Vec<(Word, Word)>) -> Step;
        Step::template => fn(&str, &[(&str, Value)]) -> Step;
        Step::wait_for_click => fn() -> Step;
        Step::wait_for_condition => fn(&str) -> Step;
        Step::wait_for_signal => fn(&str) -> Step;
        Step::wait_for_arrival => fn(&str) -> Step;
        Step::goto => fn(&str) -> Step;

        Step::voice => fn(Step, &str) -> Step;
        Step::waited => fn(Step) -> Step;
        Step::next => fn(Step, &str) -> Step;
        Step::at => fn(Step, Word) -> Step;
        Step::ends_at => fn(Step, Word) -> Step;
        Step::length => fn(Step, Word) -> Step;
        Step::until => fn(Step, Word) -> Step;
        Step::alongside => fn(Step) -> Step;
        Step::timeout => fn(Step, Word, &str) -> Step;
    }
};

fn _traits() {
    implements!(StoryBuilder, Scene, Step => Clone);
    implements!(TimeExpr => Clone, Eq, From<Time>, From<Duration>);
    implements!(TimeExpr => From<Word>, From<String>, From<&'static String>);
}
