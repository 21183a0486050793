use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{MAX_COUNT, Referee, Stroke, order};
use crate::error::{Error, Result, check_range, require};
use crate::{Random, Shot};

/// The format of a saved match. Version 1 is snooker without `blackOpener`.
const VERSION: u32 = 2;

/// How a match is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Length {
    /// By the first side to win so many frames.
    FirstTo(u32),
    /// In snooker, by the total points of so many frames. A level total is settled on a re-spotted black.
    Aggregate(u32),
}

/// What is agreed before a match. The default is one frame of singles, started by a toss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Setup {
    /// How the match is won.
    pub length: Length,
    /// Two teams of two, and not two players.
    pub four_handed: bool,
    /// The side that breaks off first, or `None` to toss for the choice.
    pub breaker: Option<usize>,
    /// Decides the tosses, the gaps in each rack and the computer's luck.
    pub seed: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self { length: Length::FirstTo(1), four_handed: false, breaker: None, seed: 0 }
    }
}

/// Everything that can be done in a match, by a person or by the computer. [`ActionOf`] names it by its game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Action<N, C> {
    /// Play. A nomination that is left out is taken from the aim, where that is plain.
    Stroke(Stroke<N>),
    /// Answer a foul, a toss or the like.
    Choose(C),
    /// This side gives up the frame.
    Concede(usize),
    /// See [`Referee::claim`].
    Claim,
    /// See [`Referee::swap_partners`].
    SwapPartners(usize),
    /// Both sides agree on a stalemate: the scores are cancelled, and the same player breaks off again. At a
    /// re-spotted black the scores stand, and only the black is spotted again.
    Rerack,
    /// Start the next frame, when this one is over and the match is not.
    NextFrame,
}

/// An [`Action`] of the game that `F` referees.
pub type ActionOf<F> = Action<<F as Referee>::Nomination, <F as Referee>::Choice>;

/// A stroke that has been played. `from.lie().simulate(&stroke)` gives the shot again.
#[derive(Clone, Debug)]
pub struct Played<F: Referee> {
    /// The position before it.
    pub from: F::Position,
    /// With its nomination filled in.
    pub stroke: Stroke<F::Nomination>,
    /// What the balls did.
    pub shot: Shot,
    /// What the referee said.
    pub ruling: F::Ruling,
}

/// A finished frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FrameResult<E> {
    /// The side that won, unless the frame was level in a match on aggregate.
    pub winner: Option<usize>,
    /// How.
    pub ending: E,
    /// By side: points in snooker, and balls in pool.
    pub scores: [u32; 2],
    /// By side.
    pub highest_breaks: [u32; 2],
}

impl<E> FrameResult<E> {
    /// The sum of the scores, by side.
    pub(crate) fn total(results: &[Self]) -> [u64; 2] {
        [0, 1].map(|side| results.iter().map(|result| u64::from(result.scores[side])).sum())
    }
}

/// A match in progress.
///
/// Its serde form is the saved game. That holds positions and scores and no shots, so it outlives changes to the
/// physics. It carries a version, and is checked as it is read. To undo, keep a clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved<F>", bound = "")]
pub struct Match<F: Referee> {
    version: u32,
    setup: Setup,
    frame: F,
    results: Vec<FrameResult<F::Ending>>,
    /// Actions so far, which gives each moment of the match its own random numbers.
    actions: u32,
}

impl<F: Referee> Match<F> {
    /// A match whose first frame is what `rack` makes of the order of play and the turn that opens it.
    pub(crate) fn begin(setup: Setup, rack: impl FnOnce([usize; 4], usize, &mut Random) -> F) -> Result<Self> {
        require(setup.breaker < Some(2), "breaker is side 0 or 1")?;
        let mut random = Random::new(setup.seed.into(), u64::MAX);
        let order = if setup.four_handed { order::DOUBLES } else { order::SINGLES };
        let opener = setup.breaker.unwrap_or(random.below(2));
        Self::from_frame(setup, rack(order, opener, &mut random))
    }

    /// A match whose first frame goes on from any state: for practice, or for a puzzle.
    pub fn from_frame(setup: Setup, frame: F) -> Result<Self> {
        require(frame.result().is_none(), "the frame is over")?;
        Saved { version: VERSION, setup, frame, results: Vec::new(), actions: 0 }.try_into()
    }

    /// What was agreed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The frame in play, or the one that has just ended.
    pub fn frame(&self) -> &F {
        &self.frame
    }

    /// The finished frames, in order.
    pub fn results(&self) -> &[FrameResult<F::Ending>] {
        &self.results
    }

    /// By side.
    pub fn frames_won(&self) -> [u32; 2] {
        [0, 1].map(|side| self.results.iter().filter(|result| result.winner == Some(side)).count() as u32)
    }

    /// Points in the finished frames, by side.
    pub fn aggregate(&self) -> [u64; 2] {
        FrameResult::total(&self.results)
    }

    /// The side that has won the match.
    pub fn winner(&self) -> Option<usize> {
        match self.setup.length {
            Length::FirstTo(frames) => self.frames_won().iter().position(|&won| won >= frames),
            Length::Aggregate(frames) => {
                let [first, second] = self.aggregate();
                (self.results.len() >= frames as usize && first != second).then_some(usize::from(second > first))
            }
        }
    }

    /// Carries out an action, or refuses it and changes nothing. A stroke returns its shot and ruling, and the match is
    /// at once as it will be when the balls stop: save it, and then show the shot.
    pub fn act(&mut self, action: ActionOf<F>) -> Result<Option<Played<F>>> {
        require(self.winner().is_none(), "the match is over")?;
        match (action, self.frame.result()) {
            (Action::NextFrame, result) => require(result.is_some(), "the frame is not over")?,
            (_, result) => require(result.is_none(), "the frame is over")?,
        }
        let (mut played, mut random) = (None, self.random(0));
        match action {
            Action::Stroke(stroke) => played = Some(self.play(stroke)?),
            Action::Choose(choice) => self.frame.answer(choice, &mut random)?,
            Action::Concede(side) => self.frame.concede(side)?,
            Action::Claim => self.frame.claim()?,
            Action::SwapPartners(side) => self.frame.swap_partners(side)?,
            Action::Rerack => self.frame.rerack(&mut random),
            Action::NextFrame => self.frame.next_frame(&mut random),
        }
        self.frame.follow(self.setup.length, &self.results)?;
        self.results.extend(self.frame.result());
        self.actions = self.actions.wrapping_add(1);
        Ok(played)
    }

    /// For practice: puts the ball with this index anywhere, or with `None` takes it off the table.
    /// It is refused if the ball has no room there, or if the frame could not go on without it.
    pub fn arrange(&mut self, ball: usize, at: Option<DVec2>) -> Result<()> {
        require(self.frame.result().is_none(), "the frame is over")?;
        if ball >= F::lie(self.frame.position()).balls.len() {
            return Err(Error::Ball(ball, "does not exist"));
        }
        let mut frame = self.frame.clone();
        frame.arrange(ball, at);
        frame.check()?;
        self.frame = frame;
        Ok(())
    }

    /// Random numbers that belong to this moment of this match, and to one `purpose`.
    pub(crate) fn random(&self, purpose: u8) -> Random {
        Random::new(self.setup.seed.into(), u64::from(self.actions) << 8 | u64::from(purpose))
    }

    fn play(&mut self, mut stroke: Stroke<F::Nomination>) -> Result<Played<F>> {
        let from = *self.frame.position();
        let shot = F::lie(&from).simulate(&stroke)?;
        stroke.nominate = self.frame.nomination(&stroke, &shot)?;
        let ruling = self.frame.rule_on(&stroke, &shot)?;
        Ok(Played { from, stroke, shot, ruling })
    }
}

/// A match as it was read, before it is checked. To read this and then `try_into` a [`Match`] tells a file that is
/// malformed from one that holds an impossible game.
#[derive(Debug, Deserialize)]
#[serde(bound = "")]
pub struct Saved<F: Referee> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    setup: Setup,
    frame: F,
    results: Vec<FrameResult<F::Ending>>,
    actions: u32,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        known @ 1..=VERSION => Ok(known),
        other => Err(de::Error::custom(format!(
            "the match was saved in version {other}, and this release reads versions 1 to {VERSION}"
        ))),
    }
}

impl<F: Referee> TryFrom<Saved<F>> for Match<F> {
    type Error = Error;

    fn try_from(Saved { version, setup, mut frame, results, actions }: Saved<F>) -> Result<Self> {
        let (Length::FirstTo(frames) | Length::Aggregate(frames)) = setup.length;
        check_range("the number of frames", frames.into(), 1.0..=MAX_COUNT.into())?;
        results.iter().filter_map(|result| result.winner).try_for_each(order::check_side)?;
        frame.migrate(version);
        frame.check()?;
        // A frame that has ended is the last of the results.
        let earlier = results.len().saturating_sub(usize::from(frame.result().is_some()));
        frame.follow(setup.length, &results[..earlier])?;
        Ok(Self { version: VERSION, setup, frame, results, actions })
    }
}
