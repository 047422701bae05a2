//! The turn manager, rule by rule.

use std::cell::{Cell, RefCell};

use cuewire_runtime::turns::{Order, Step, Ttl, Turns, World};
use cuewire_runtime::{Player, Setup, Story, Time};
use proptest::prelude::*;

const HERO: u32 = 0;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

#[derive(Clone)]
enum Action {
    Walk(u32, Time),
    /// Waits until this many walks are over.
    After(usize),
    Then(Box<Action>),
    Forever,
    Remove(u32),
    Scene(Box<Player>),
}

#[derive(Default)]
struct Field {
    /// By actor; 100 for the rest.
    costs: Vec<u64>,
    walk: Time,
    script: Vec<(u32, Action)>,
    turns: RefCell<Vec<u32>>,
    /// For each turn, how many steps its actor could see.
    seen: RefCell<Vec<usize>>,
    steps: Vec<(u32, Time)>,
    arrived: Vec<u32>,
}

impl World for Field {
    type Actor = u32;
    type Action = Action;

    fn turn(&self, &who: &u32, actions: &mut Vec<Action>) -> u64 {
        self.turns.borrow_mut().push(who);
        self.seen.borrow_mut().push(self.steps.len());
        let scripted = self.script.iter().find(|(actor, _)| *actor == who);
        actions.push(scripted.map_or(Action::Walk(who, self.walk), |(_, action)| action.clone()));
        self.costs.get(who as usize).copied().unwrap_or(100)
    }

    fn act(&mut self, action: &mut Action, step: &mut Step<'_, Self>) -> Ttl {
        match action {
            Action::Walk(who, left) => {
                self.steps.push((*who, step.elapsed()));
                *left = *left - step.elapsed();
                assert!(*left >= Time::ZERO, "a step is never longer than the time to live");
                self.arrived.extend((*left == Time::ZERO).then_some(*who));
                return Ttl::For(*left);
            }
            Action::After(count) if self.arrived.len() < *count => return Ttl::Waiting,
            Action::After(_) => {}
            Action::Then(next) => step.push((**next).clone()),
            Action::Forever => step.push(Action::Forever),
            Action::Remove(who) => drop(step.order_mut().leave(who)),
            Action::Scene(player) => return step.play(player),
        }
        Ttl::Done
    }
}

/// The hero, who is first, and others who all walk for half a second.
fn game(actors: u32) -> (Field, Turns<Field>) {
    let mut turns = Turns::new();
    turns.order_mut().join_as_player(HERO, 0);
    (1..actors).for_each(|who| turns.order_mut().join(who, 0));
    (Field { walk: ms(500), ..Field::default() }, turns)
}

/// Takes the hero's turn, and returns the time until the next.
fn cycle(field: &mut Field, turns: &mut Turns<Field>, frame: Time) -> Time {
    let walk = Action::Walk(HERO, field.walk);
    assert!(turns.take_turn(field, 100, [walk]));
    let mut time = Time::ZERO;
    while turns.waiting_for().is_none() {
        turns.update(field, frame);
        time += frame;
        assert!(time < ms(60_000));
    }
    time
}

#[test]
fn neither_queue_is_bounded() {
    let (mut field, mut turns) = game(50_000);
    assert!(turns.take_turn(&mut field, 100, []));
    assert_eq!((turns.order().iter().len(), turns.actions().len()), (50_000, 49_999));
}

#[test]
fn a_turn_changes_the_world_through_its_actions_which_the_next_actor_sees() {
    let (mut field, mut turns) = game(4);
    assert!(turns.take_turn(&mut field, 100, []));
    assert_eq!(*field.seen.borrow(), [0, 1, 2]);
    assert_eq!(field.steps, [1, 2, 3].map(|who| (who, Time::ZERO)));
}

#[test]
fn the_order_of_actions_is_fixed_when_an_update_begins() {
    let (mut field, mut turns) = game(1);
    turns.push(Action::Then(Box::new(Action::Walk(3, ms(100)))));
    turns.push(Action::Walk(1, ms(100)));
    turns.push(Action::Walk(2, ms(100)));
    turns.update(&mut field, ms(10));
    turns.update(&mut field, ms(10));
    assert_eq!(field.steps.iter().map(|step| step.0).collect::<Vec<_>>(), [1, 2, 1, 2, 3]);
}

#[test]
fn an_action_lives_as_long_as_it_says_and_is_never_slowed() {
    let (mut field, mut turns) = game(3);
    field.walk = ms(120);
    assert_eq!(cycle(&mut field, &mut turns, ms(10)), ms(120));
}

#[test]
fn a_waiting_action_blocks_neither_the_frame_nor_the_others() {
    let (mut field, mut turns) = game(2);
    assert!(turns.take_turn(&mut field, 100, [Action::After(2)]));
    turns.update(&mut field, ms(5000));
    assert_eq!((&field.arrived[..], turns.actions().len()), (&[1][..], 1));
    assert!(!turns.take_turn(&mut field, 100, []));
    field.arrived.push(9);
    turns.update(&mut field, ms(1));
    assert_eq!(turns.waiting_for(), Some(&HERO));
}

#[test]
fn the_queue_holds_one_round_and_nobody_moves_until_it_is_empty() {
    let (mut field, mut turns) = game(3);
    field.costs = vec![100, 50, 50];
    assert!(turns.take_turn(&mut field, 100, []));
    turns.update(&mut field, ms(249));
    assert_eq!((field.turns.borrow().len(), field.arrived.len(), turns.actions().len()), (2, 0, 2));
    turns.update(&mut field, ms(1));
    assert_eq!((field.turns.borrow().len(), field.arrived.len(), turns.actions().len()), (4, 2, 2));
}

#[test]
fn a_fast_actor_acts_twice() {
    let (mut field, mut turns) = game(3);
    field.costs = vec![100, 100, 50];
    cycle(&mut field, &mut turns, ms(10));
    assert_eq!(*field.turns.borrow(), [1, 2, 2]);
}

#[test]
fn ties_are_stable() {
    let (mut field, mut turns) = game(1);
    [7, 3, 9].into_iter().for_each(|who| turns.order_mut().join(who, 0));
    turns.order_mut().set_initiative(&7, 0);
    (0..3).for_each(|_| _ = cycle(&mut field, &mut turns, ms(100)));
    assert_eq!(*field.turns.borrow(), [7, 3, 9].repeat(3));
}

#[test]
fn actors_join_leave_and_change_initiative_at_any_time() {
    let (mut field, mut turns) = game(5);
    field.script = vec![(1, Action::Remove(2))];
    assert!(turns.order_mut().set_initiative(&3, 500));
    assert!(turns.take_turn(&mut field, 100, []));
    turns.order_mut().join(8, 50);
    assert!(turns.order_mut().leave(&4) && !turns.order_mut().leave(&4));
    assert!(!turns.order_mut().set_initiative(&2, 0));
    turns.update(&mut field, ms(500));
    assert_eq!((&field.turns.borrow()[..], &field.arrived[..]), (&[1, 4, 8][..], &[4, 8][..]));
    assert_eq!(turns.waiting_for(), Some(&HERO));
}

#[test]
fn a_hundred_half_second_moves_take_half_a_second() {
    let (mut field, mut turns) = game(100);
    assert_eq!(cycle(&mut field, &mut turns, ms(10)), ms(500));
    assert_eq!(field.arrived.len(), 100);
    turns.set_budget(ms(200));
    assert_eq!(cycle(&mut field, &mut turns, ms(10)), ms(200));
}

#[test]
fn work_in_one_update_is_bounded_with_or_without_a_player() {
    let (mut field, mut turns) = game(3);
    (field.costs, field.walk) = (vec![0; 3], Time::ZERO);
    turns.set_work_limit(50);
    assert!(turns.take_turn(&mut field, 100, []));
    turns.update(&mut field, ms(16));
    assert_eq!(field.turns.take().len(), 2 + 50);

    turns.order_mut().leave(&HERO);
    turns.update(&mut field, ms(16));
    assert_eq!(field.turns.take().len(), 2);
    field.walk = ms(1);
    turns.update(&mut field, Time::from_micros(i64::MAX));
    assert_eq!(field.turns.take().len(), 50);

    turns.push(Action::Forever);
    turns.update(&mut field, ms(5000));
    assert_eq!(turns.actions().len(), 1);
}

#[test]
fn a_scene_holds_the_turns_and_is_exempt_from_the_budget() {
    let text = r#"Bundle(scenes: {"s": (start: "w", steps: {"w": (action: Wait, length: "3s")})})"#;
    let player = Player::start(&Story::from_bundle(text).unwrap(), "s", Setup::new()).unwrap();
    let (mut field, mut turns) = game(3);
    field.script = vec![(1, Action::Scene(Box::new(player)))];
    assert!(turns.take_turn(&mut field, 100, []));
    (0..299).for_each(|_| turns.update(&mut field, ms(10)));
    assert_eq!(*field.turns.borrow(), [1]);
    (0..50).for_each(|_| turns.update(&mut field, ms(10)));
    assert_eq!((&field.turns.borrow()[..], turns.waiting_for()), (&[1, 2][..], None));
    turns.update(&mut field, ms(10));
    assert_eq!(turns.waiting_for(), Some(&HERO));
}

#[test]
fn a_game_saved_in_mid_round_goes_on_the_same() {
    let (mut field, mut turns) = game(6);
    field.costs = vec![100, 50, 25, 100, 75, 50];
    assert!(turns.take_turn(&mut field, 100, []));
    turns.update(&mut field, ms(170));
    let mut loaded = Turns::new();
    *loaded.order_mut() =
        serde_json::from_str(&serde_json::to_string(turns.order()).unwrap()).unwrap();
    turns.actions().for_each(|action| loaded.push(action.clone()));
    let [kept, loaded] = [turns, loaded].map(|mut turns| {
        turns.update(&mut field, ms(500));
        (0..4).for_each(|_| _ = cycle(&mut field, &mut turns, ms(50)));
        turns.order().iter().map(|(who, initiative)| (*who, initiative)).collect::<Vec<_>>()
    });
    assert_eq!(kept, loaded);
}

thread_local!(static LOOKS: Cell<u64> = const { Cell::new(0) });

/// An actor who counts how often the order looks at them.
#[derive(Clone, PartialEq, Eq)]
struct Counted(u32);

impl std::hash::Hash for Counted {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        LOOKS.set(LOOKS.get() + 1);
        self.0.hash(state);
    }
}

#[test]
fn ten_times_the_actors_are_looked_at_no_more_than_thirteen_times_as_often() {
    struct Crowd;
    impl World for Crowd {
        type Actor = Counted;
        type Action = ();
        fn turn(&self, _: &Counted, _: &mut Vec<()>) -> u64 {
            1
        }
        fn act(&mut self, (): &mut (), _: &mut Step<'_, Self>) -> Ttl {
            Ttl::Done
        }
    }
    let [few, many] = [500, 5000].map(|actors| {
        let (mut order, mut turns) = (Order::new(), Turns::new());
        (0..actors).for_each(|who| order.join(Counted(who), 0));
        *turns.order_mut() = order;
        LOOKS.set(0);
        turns.update(&mut Crowd, ms(16));
        LOOKS.get()
    });
    assert!(few >= 500 && many <= few * 13, "{few} and {many}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_budget_holds_for_any_number_of_rounds_at_any_frame_rate(
        costs in prop::collection::vec(1..150_u64, 4..12),
        walk in 0..3000_i64,
        frame in prop_oneof![1_000..40_000_i64, 40_000..2_000_000_i64],
    ) {
        let (frame, mut orders) = (Time::from_micros(frame), Vec::new());
        for frame in [frame, ms(500)] {
            let (mut field, mut turns) = game(costs.len() as u32);
            (field.costs, field.walk) = (costs.clone(), ms(walk));
            let follow_up = Action::Then(Box::new(Action::Walk(1, ms(700))));
            field.script = vec![(1, Action::Then(Box::new(follow_up))), (2, Action::After(1))];
            for _ in 0..3 {
                prop_assert!(cycle(&mut field, &mut turns, frame) - frame < ms(500));
            }
            orders.push(field.turns.take());
        }
        prop_assert_eq!(&orders[0], &orders[1]);
    }
}
