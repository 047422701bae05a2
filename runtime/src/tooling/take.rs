//! A take stands in for the player and the game: it is only a source of inputs.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Answer, DeclaredCall, EarlierPlay, Exit, Name, Table, Take};
use cuewire_shared::time_expr::{Term, TimeExpr};
use cuewire_shared::{Time, Value, amount};

use super::forcing::Forcing;
use crate::machine::{Context, Goal, Host, Input, Machine, Memory, Mode, Opening};
use crate::program::act::Awaited;
use crate::program::{Act, SceneIx, StepIx, signed};
use crate::schedule::Serial;
use crate::setup::check_variable;
use crate::stage::Gate;
use crate::{Error, ErrorKind, Event, Frame, Setup, Story};

/// An endless scene with no limit is cut after this many laps that took time.
const MOST_LAPS: u64 = 1000;

pub(super) const FOR_EVER: Time = Time::from_micros(i64::MAX);

struct Deaf;

impl Host for Deaf {
    fn event(&mut self, _: Event) {}
}

#[derive(Clone, Debug, PartialEq)]
pub struct TakePlan {
    pub scene: Name,
    pub locale: Option<Name>,
    /// Starting variables, and answers by gate. An answer that no longer fits is passed over.
    pub take: Take,
    /// Options from 1, for the choices in the order met. One that does not fit is an error.
    pub choose: Vec<u32>,
    /// How long after its natural length a gate opens.
    pub wait: Time,
    pub limit: Option<Time>,
    pub most_laps: u64,
    /// How many `Goto`s to new places are followed, since one scene may lead to a whole game.
    pub most_gotos: usize,
    pub skip_at: Option<Time>,
    /// The step at whose start that skip ends.
    pub skip_to: Option<Name>,
    pub seed: u64,
    /// Whether its recording's frames call actors by their roles, for editing the scene.
    pub names_roles: bool,
}

impl TakePlan {
    pub const DEFAULT_WAIT: Time = Time::from_secs(1);

    pub fn new(scene: &str) -> Self {
        Self {
            scene: scene.into(),
            locale: None,
            take: Take::default(),
            choose: Vec::new(),
            wait: Self::DEFAULT_WAIT,
            limit: None,
            most_laps: MOST_LAPS,
            most_gotos: usize::MAX,
            skip_at: None,
            skip_to: None,
            seed: 0,
            names_roles: false,
        }
    }

    /// The key of a gate in [`Take::answers`].
    pub fn answer_key(&self, scene: &str, step: &str) -> Name {
        if scene == self.scene.as_str() { step.into() } else { format!("{scene}/{step}").into() }
    }

    /// Whether it is the editor's preview, and no input of it is due at a fixed time.
    pub(super) fn is_for_editing(&self) -> bool {
        self.names_roles && self.choose.is_empty() && self.limit.or(self.skip_at).is_none()
    }

    pub fn setup(&self) -> Setup {
        let setup = self
            .take
            .variables
            .iter()
            .fold(Setup::new(), |setup, (name, value)| setup.set(name, value.clone()));
        let setup = self.take.roles.iter().fold(setup, |setup, (role, who)| setup.role(role, who));
        self.locale.iter().fold(setup.seed(self.seed), |setup, locale| setup.locale(locale))
    }
}

/// What a take does at one visit to a gate.
#[derive(Clone, Debug)]
pub(super) struct Intent {
    pub serial: Serial,
    /// How often the take has met this gate before.
    pub visit: usize,
    pub exit: Exit,
    /// `None` if it opens by itself.
    at: Option<Time>,
    /// What a call's variable gets.
    pub answer: Option<Value>,
    /// What the game has yet to set.
    sets: Vec<(Name, Value)>,
}

/// The game's player, fed by a take.
#[derive(Clone)]
pub struct Rehearsal {
    pub(super) story: Story,
    pub(super) machine: Machine,
    plan: TakePlan,
    pub(super) intents: Vec<Intent>,
    pub(super) forcing: Forcing,
    /// As the scene began, after the take's earlier plays.
    pub(super) starting_variables: Table<Value>,
    pub(super) earlier_scenes: BTreeSet<SceneIx>,
    pub(super) visits: BTreeMap<(SceneIx, StepIx), usize>,
    pub(super) chosen: BTreeSet<(SceneIx, StepIx, usize)>,
    choices_met: usize,
    /// Whether the take ended at its limit, rather than at the scene's end.
    pub was_cut: bool,
}

/// A wait as a take holds it: an amount, perhaps negative.
fn signed_amount(text: &str) -> Option<Time> {
    match TimeExpr::parse(text).ok()?.terms[..] {
        [(sign, Term::Amount(amount))] => Some(signed(sign, amount)),
        _ => None,
    }
}

impl Rehearsal {
    /// Starts a take. Its events go to `events`, here and in [`Self::play_to`].
    pub fn start(story: &Story, plan: &TakePlan, events: &mut Vec<Event>) -> Result<Self, Error> {
        Ok(Self::unstarted(story, plan, Mode::Game)?.begin(events))
    }

    pub(super) fn begin(mut self, host: &mut dyn Host) -> Self {
        self.machine.enter_flow(&self.story);
        self.machine.act(&mut Context { story: &self.story, host: &mut self.forcing.over(host) });
        self
    }

    /// After the take's earlier plays.
    pub(super) fn unstarted(story: &Story, plan: &TakePlan, mode: Mode) -> Result<Self, Error> {
        let (mut memory, mut earlier_scenes) = (None, BTreeSet::new());
        for EarlierPlay { scene, answers, outcomes } in plan.take.earlier.iter().cloned() {
            let Take { variables, roles, visits, spent, .. } = plan.take.clone();
            let take =
                Take { variables, roles, visits, spent, answers, outcomes, ..Take::default() };
            let earlier = TakePlan { take, seed: plan.seed, ..TakePlan::new(&scene) };
            let mut played =
                Self::remembering(story, &earlier, Mode::Game, memory)?.begin(&mut Deaf);
            played.drive(FOR_EVER, &mut Deaf)?;
            earlier_scenes.extend(played.machine.scenes());
            memory = Some(played.machine.memory);
        }
        Ok(Self { earlier_scenes, ..Self::remembering(story, plan, mode, memory)? })
    }

    fn remembering(
        story: &Story,
        plan: &TakePlan,
        mode: Mode,
        memory: Option<Memory>,
    ) -> Result<Self, Error> {
        let (story, mut opening) = plan.setup().opening(story, &plan.scene)?;
        let visits = plan.take.visits.iter().map(|(id, count)| (id.0.clone(), u64::from(*count)));
        opening.memory.visits.extend(visits);
        opening.memory.taken.extend(plan.take.spent.iter().map(|id| id.0.clone()));
        let (story, memory) = (&story, memory.unwrap_or(opening.memory));
        let opening = Opening { mode, memory, ..opening };
        let forcing = Forcing::of(story, &plan.scene, &plan.take);
        plan.skip_to
            .iter()
            .try_for_each(|step| Goal::step(story, opening.scene, step).map(drop))?;
        let starting_variables = opening.memory.variables.clone();
        let machine = Machine::unstarted(story, opening);
        Ok(Self {
            story: story.clone(),
            starting_variables,
            machine,
            forcing,
            plan: plan.clone(),
            intents: Vec::new(),
            earlier_scenes: BTreeSet::new(),
            visits: BTreeMap::new(),
            chosen: BTreeSet::new(),
            choices_met: 0,
            was_cut: false,
        })
    }

    /// A copy that goes on in a story in which some steps that have yet to play were edited.
    pub(super) fn after_edits(&self, story: &Story, edited: &BTreeSet<StepIx>) -> Self {
        let mut copy = Self { story: story.clone(), ..self.clone() };
        let playable = copy.machine.playable(story);
        copy.machine.run.schedule.follow_edits(playable, edited);
        copy
    }

    pub fn time(&self) -> Time {
        self.machine.time()
    }

    pub fn is_finished(&self) -> bool {
        self.machine.is_finished()
    }

    pub fn frame(&self) -> Frame<'_> {
        self.machine.frame(&self.story)
    }

    pub fn variables(&self) -> &Table<Value> {
        &self.machine.memory.variables
    }

    /// Plays up to and including `time`, giving each input at its exact instant.
    pub fn play_to(&mut self, time: Time, events: &mut Vec<Event>) -> Result<(), Error> {
        self.drive(time, events)
    }

    pub(super) fn drive(&mut self, time: Time, host: &mut dyn Host) -> Result<(), Error> {
        self.drive_until(time, host, &|_| false)
    }

    /// It also ends just before it would open a gate at which it `stops`.
    pub(super) fn drive_until(
        &mut self,
        time: Time,
        host: &mut dyn Host,
        stops: &dyn Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        let story = self.story.clone();
        // A macro, since the borrow of the forcing must end before the next input is looked for.
        macro_rules! cx {
            () => {
                &mut Context { story: &story, host: &mut self.forcing.over(host) }
            };
        }
        while !self.is_finished() {
            let now = self.time();
            if let Some((_, input)) = self.next_input()?.filter(|(at, _)| *at <= now) {
                if matches!(input, Input::Open(_) | Input::Answer(_)) && stops(self) {
                    break;
                }
                self.plan.skip_at.take_if(|_| matches!(input, Input::SkipTo(_)));
                if let (Input::SetAll(_), Some(intent)) = (&input, self.intents.last_mut()) {
                    intent.sets.clear();
                }
                self.machine.apply(cx!(), &input);
                continue;
            }
            // Concluding may reach a new gate, through a timeout or a Goto.
            self.machine.conclude(cx!());
            let next_input = self.next_input()?.map(|(at, _)| at);
            let is_over = self
                .plan
                .limit
                .map_or(self.machine.laps.0 >= self.plan.most_laps, |limit| now >= limit)
                || self.machine.entered.len() > self.plan.most_gotos.saturating_add(1);
            if next_input.is_some_and(|at| at <= now) {
                continue;
            } else if is_over && !self.is_finished() {
                self.was_cut = true;
                self.machine.finish(cx!());
            } else if now >= time {
                break;
            } else {
                let stop =
                    [next_input, self.plan.limit].into_iter().flatten().fold(time, Time::min);
                self.machine.step_toward(cx!(), stop);
            }
        }
        Ok(())
    }

    fn next_input(&mut self) -> Result<Option<(Time, Input)>, Error> {
        let goal = || self.plan.skip_to.clone().map_or(Goal::End, Goal::Step);
        let skip = self.plan.skip_at.map(|at| (at, Input::SkipTo(goal())));
        let Some(gate) = self.machine.gate().cloned() else { return Ok(skip) };
        let intent = match self.intents.last().filter(|intent| intent.serial == gate.serial) {
            Some(intent) => intent.clone(),
            None => self.decide(&gate)?,
        };
        let run = &self.machine.run;
        let natural =
            self.machine.playable(&self.story).natural_length(gate.step).unwrap_or_default();
        let page_turn = run.stage.lines.present.get(&gate.age()).and_then(|line| {
            let turned = line.text.share_before(line.next_page(run.schedule.now)?, natural);
            Some((run.origin + gate.start + turned, Input::TurnPage))
        });
        let opening = match intent.sets.is_empty() {
            true => intent.answer.map_or(Input::Open(intent.exit), Input::Answer),
            false => Input::SetAll(intent.sets),
        };
        let open = intent.at.map(|at| (at, opening));
        Ok([skip, page_turn, open].into_iter().flatten().min_by_key(|(at, _)| *at))
    }

    fn declared_call(&self, step: StepIx) -> Option<&DeclaredCall> {
        let Act::Call(call) = &self.machine.playable(&self.story).step(step).act else {
            return None;
        };
        self.story.bundle().project.calls.get(&call.name).filter(|_| call.fields.is_none())
    }

    fn decide(&mut self, gate: &Gate) -> Result<Intent, Error> {
        let story = self.story.clone();
        let (playable, scene) = (self.machine.playable(&story), self.machine.run.scene);
        let step = playable.step(gate.step);
        let visits = self.visits.entry((scene, gate.step)).or_default();
        let visit = std::mem::replace(visits, *visits + 1);
        let answers =
            self.plan.take.answers.get(&self.plan.answer_key(&playable.program.name, step.name()));
        let answer = answers.and_then(|answers| answers.get(visit)).cloned().unwrap_or_default();
        let declared = self.declared_call(gate.step).and_then(|call| call.length.as_ref());
        // The game takes as long over one of its own steps as it has declared.
        let is_timed = matches!(&step.act, Act::Call(call) if call.length > Time::ZERO);
        let wait = answer
            .wait
            .as_deref()
            .and_then(signed_amount)
            .or_else(|| amount::parse(declared?).ok())
            .or(is_timed.then_some(Time::ZERO));
        let length =
            playable.natural_length(gate.step).unwrap_or_default() + wait.unwrap_or(self.plan.wait);
        let at = Some(gate.start + length.max(Time::ZERO))
            .filter(|at| gate.deadline.is_none_or(|deadline| *at <= deadline))
            .filter(|_| !matches!(step.act, Act::WaitFor(Awaited::Arrived(_))));
        let exit = match self.option(gate, &answer, step.name())? {
            _ if at.is_none() && gate.deadline.is_some() => Exit::Timeout,
            Some(option) => {
                self.chosen.insert((scene, gate.step, option));
                Exit::Case(option)
            }
            None => Exit::Next,
        };
        let is_answered = exit == Exit::Next && self.machine.answer_goes_into(&story).is_some();
        let preview = self.declared_call(gate.step).and_then(|call| call.preview.clone());
        let fits = |(name, value): &(Name, Value)| check_variable(&story, name, value).is_ok();
        let intent = Intent {
            sets: answer.sets.into_iter().filter(fits).collect(),
            answer: is_answered
                .then(|| self.forcing.outcome(scene, gate.step).or(preview))
                .flatten(),
            serial: gate.serial,
            visit,
            exit,
            at: at.map(|at| self.machine.run.origin + at),
        };
        self.intents.push(intent.clone());
        Ok(intent)
    }

    fn option(&mut self, gate: &Gate, answer: &Answer, name: &str) -> Result<Option<usize>, Error> {
        let Some(menu) = &gate.menu else { return Ok(None) };
        let open = || (0..menu.options.len()).filter(|option| menu.is_open(*option));
        let if_open =
            |number: u32| (number as usize).checked_sub(1).filter(|option| menu.is_open(*option));
        self.choices_met += 1;
        if let Some(&number) = self.plan.choose.get(self.choices_met - 1) {
            return if_open(number).map(Some).ok_or_else(|| {
                let open: Vec<_> = open().map(|option| (option + 1).to_string()).collect();
                let message = format!(
                    "the choice `{name}` has no open option {number}; choose {}",
                    open.join(" or ")
                );
                Error::new(ErrorKind::ClosedOption, message)
            });
        }
        let is_new =
            |option: &usize| !self.chosen.contains(&(self.machine.run.scene, gate.step, *option));
        Ok(answer
            .option
            .and_then(if_open)
            .or_else(|| open().find(is_new))
            .or_else(|| open().next_back()))
    }
}
