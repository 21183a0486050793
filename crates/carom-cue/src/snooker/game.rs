use serde::{Deserialize, Deserializer, Serialize, de};

use super::frame::MAX_COUNT;
use super::{Choice, Ending, Frame, On, Phase, Position, Ruling, Stroke, layout_of};
use crate::error::{Error, Result, check_range, require};
use crate::{Random, Shot};

/// The format of a saved match. Fields added later get defaults; anything else needs a new number and a conversion.
const VERSION: u32 = 1;

/// How a match is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Length {
    /// By the first side to win so many frames.
    FirstTo(u32),
    /// By the total points of so many frames. A level total is settled on a re-spotted black.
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

/// Everything that can be done in a match, by a person or by the computer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Play. A nomination that is left out is taken from the aim, where that is plain.
    Stroke(Stroke),
    /// Answer a foul or a toss.
    Choose(Choice),
    /// This side gives up the frame.
    Concede(usize),
    /// See [`Frame::claim`].
    Claim,
    /// See [`Frame::swap_partners`].
    SwapPartners(usize),
    /// Both sides agree on a stalemate: the scores are cancelled, and the same player breaks off again.
    Rerack,
    /// Start the next frame, when this one is over and the match is not.
    NextFrame,
}

/// A stroke that has been played. `from.simulate(&stroke)` gives the shot again.
#[derive(Clone, Debug)]
pub struct Played {
    /// The position before it.
    pub from: Position,
    /// With its nomination filled in.
    pub stroke: Stroke,
    /// What the balls did.
    pub shot: Shot,
    /// What the referee said.
    pub ruling: Ruling,
}

/// A finished frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FrameResult {
    /// The side that won, unless the frame was level in a match on aggregate.
    pub winner: Option<usize>,
    /// How.
    pub ending: Ending,
    /// By side.
    pub scores: [u32; 2],
    /// By side.
    pub highest_breaks: [u32; 2],
}

/// A match in progress.
///
/// Its serde form is the saved game. That holds positions and scores and no shots, so it outlives changes to the
/// physics. It carries a version, and is checked as it is read. To undo, keep a clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved")]
pub struct Match {
    version: u32,
    setup: Setup,
    frame: Frame,
    results: Vec<FrameResult>,
    /// Actions so far, which gives each moment of the match its own random numbers.
    actions: u32,
}

impl Match {
    /// Racks the balls for the first frame.
    pub fn new(setup: Setup) -> Result<Self> {
        require(setup.breaker < Some(2), "breaker is side 0 or 1")?;
        let mut random = Random::new(setup.seed.into(), u64::MAX);
        let order = if setup.four_handed { [0, 1, 2, 3] } else { [0, 1, 0, 1] };
        let opener = setup.breaker.unwrap_or(random.below(2));
        let phase = if setup.breaker.is_some() { Phase::Play } else { Phase::Toss };
        Self::from_frame(setup, Frame { phase, ..racked(&setup, order, opener, &mut random) })
    }

    /// A match whose first frame goes on from any state: for practice, or for a puzzle.
    pub fn from_frame(setup: Setup, frame: Frame) -> Result<Self> {
        frame.check_in_play()?;
        let game = Self { version: VERSION, setup, frame, results: Vec::new(), actions: 0 };
        game.check()?;
        Ok(game)
    }

    /// What was agreed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The frame in play, or the one that has just ended.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The finished frames, in order.
    pub fn results(&self) -> &[FrameResult] {
        &self.results
    }

    /// By side.
    pub fn frames_won(&self) -> [u32; 2] {
        [0, 1].map(|side| self.results.iter().filter(|result| result.winner == Some(side)).count() as u32)
    }

    /// Points in the finished frames, by side.
    pub fn aggregate(&self) -> [u64; 2] {
        [0, 1].map(|side| self.results.iter().map(|result| u64::from(result.scores[side])).sum())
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
    pub fn act(&mut self, action: Action) -> Result<Option<Played>> {
        require(self.winner().is_none(), "the match is over")?;
        let mut played = None;
        match action {
            Action::Stroke(stroke) => played = Some(self.play(stroke)?),
            Action::Choose(choice) => self.frame.choose(choice)?,
            Action::Concede(side) => self.frame.concede(side)?,
            Action::Claim => self.frame.claim()?,
            Action::SwapPartners(side) => self.frame.swap_partners(side)?,
            Action::Rerack => {
                self.frame.check_in_play()?;
                self.start_frame(self.frame.opener);
            }
            Action::NextFrame => {
                require(self.frame.is_over(), "the frame is not over")?;
                self.start_frame((self.frame.opener + 1) % 4);
            }
        }
        self.actions = self.actions.wrapping_add(1);
        self.record_result();
        Ok(played)
    }

    /// Random numbers that belong to this moment of this match, and to one `purpose`.
    pub(crate) fn random(&self, purpose: u8) -> Random {
        Random::new(self.setup.seed.into(), u64::from(self.actions) << 8 | u64::from(purpose))
    }

    fn play(&mut self, mut stroke: Stroke) -> Result<Played> {
        self.frame.check_in_play()?;
        let from = self.frame.position;
        let shot = from.simulate(&stroke)?;
        stroke.nominate = stroke.nominate.or_else(|| from.obvious_nomination(&stroke));
        match stroke.nominate {
            None if from.on == On::Colour => return Err(Error::NominationNeeded),
            None => {}
            Some(colour) => {
                let possible = from.colour_on() == Some(colour) || from.nominations().any(|other| other == colour);
                require(possible, "that ball cannot be nominated now")?;
            }
        }
        let ruling = self.frame.rule(&stroke, shot.events(), &layout_of(shot.rest()))?;
        Ok(Played { from, stroke, shot, ruling })
    }

    fn start_frame(&mut self, opener: usize) {
        let mut random = self.random(0);
        self.frame = racked(&self.setup, self.frame.order, opener, &mut random);
        if matches!(self.setup.length, Length::Aggregate(frames) if self.results.len() >= frames as usize) {
            self.frame.respot_black(random.below(2));
        }
    }

    fn record_result(&mut self) {
        let Frame { phase: Phase::Over { winner, ending }, mut scores, highest_breaks, position, .. } = self.frame
        else {
            return;
        };
        if let (Length::Aggregate(_), Some(winner), Ending::Conceded | Ending::ThreeMisses) =
            (self.setup.length, winner, ending)
        {
            // Otherwise the side ahead on aggregate could gain by giving a frame away.
            scores[winner] += Position::new(position.balls).points_remaining();
        }
        self.results.push(FrameResult { winner, ending, scores, highest_breaks });
    }

    fn check(&self) -> Result<()> {
        let (Length::FirstTo(frames) | Length::Aggregate(frames)) = self.setup.length;
        check_range("the number of frames", frames.into(), 1.0..=MAX_COUNT.into())?;
        require(self.results.iter().all(|result| result.winner < Some(2)), "a side is 0 or 1")?;
        self.frame.check()
    }
}

fn racked(setup: &Setup, order: [usize; 4], opener: usize, random: &mut Random) -> Frame {
    let black_toss = matches!(setup.length, Length::FirstTo(_)).then(|| random.below(2));
    Frame { order, turn: opener, opener, black_toss, ..Frame::new(Position::racked(random)) }
}

/// A match as it was read, before it is checked.
#[derive(Deserialize)]
struct Saved {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    setup: Setup,
    frame: Frame,
    results: Vec<FrameResult>,
    actions: u32,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the match was saved in version {other}, and this release reads version {VERSION}"
        ))),
    }
}

impl TryFrom<Saved> for Match {
    type Error = Error;

    fn try_from(Saved { version, setup, frame, results, actions }: Saved) -> Result<Self> {
        let game = Self { version, setup, frame, results, actions };
        game.check()?;
        Ok(game)
    }
}
