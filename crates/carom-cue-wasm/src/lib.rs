//! `carom-cue` for the snooker game in `web/snooker`, which draws, listens and asks, and knows no rule or physics.
//!
//! Values cross as plain objects. Their TypeScript types are generated from the Rust types.

mod aiming;
mod playback;
mod session;
mod table;
mod view;

use carom_cue::opponent::Opponent;
use carom_cue::snooker::{Action, Stroke};
use carom_cue::{Error, dvec2};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use aiming::Guide;
use playback::Playback;
use session::{Lineup, Session};
use view::View;

#[wasm_bindgen(typescript_custom_section)]
const VECTOR: &str = "export type DVec2 = [number, number];";

/// An error is thrown as an ordinary JavaScript `Error`, and changes nothing.
type Result<T> = std::result::Result<T, JsError>;

/// A match, its players and the shots of its frame.
#[wasm_bindgen]
pub struct Game(Session);

#[wasm_bindgen]
impl Game {
    /// Racks the balls.
    #[wasm_bindgen(constructor)]
    pub fn new(lineup: Ts<Lineup>) -> Result<Self> {
        Ok(Self(Session::new(lineup.to_rust()?)?))
    }

    /// Opens what `save` gave, or says what is wrong with it.
    pub fn load(text: &str) -> Result<Self> {
        Ok(Self(Session::load(text)?))
    }

    /// The saved game, as JSON.
    pub fn save(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0)?)
    }

    /// All that the page shows between shots.
    pub fn view(&self) -> Result<Ts<View>> {
        Ok(View::of(&self.0).into_ts()?)
    }

    /// Moves the match on at once. After a stroke, `replay` shows what happened.
    pub fn act(&mut self, action: Ts<Action>) -> Result<()> {
        Ok(self.0.act(action.to_rust()?)?)
    }

    /// Takes back the last stroke, in practice.
    pub fn undo(&mut self) -> Result<()> {
        Ok(self.0.undo()?)
    }

    /// The shot with this index in the frame.
    pub fn replay(&self, index: usize) -> Result<Playback> {
        let record = self.0.shots.get(index).ok_or(Error::Invalid("there is no such shot"))?;
        Ok(Playback::new(record.from.simulate(&record.stroke)?, record.stroke))
    }

    /// What the computer would do at this level.
    pub fn decide(&self, level: u8) -> Result<Ts<Action>> {
        Ok(Opponent::new(level)?.decide(&self.0.game).action.into_ts()?)
    }

    /// Whether the player has to name a colour before this stroke can be played.
    #[wasm_bindgen(js_name = needsNomination)]
    pub fn needs_nomination(&self, stroke: Ts<Stroke>) -> Result<bool> {
        let outcome = self.0.game.clone().act(Action::Stroke(stroke.to_rust()?));
        Ok(matches!(outcome, Err(Error::NominationNeeded)))
    }

    /// How the cue lies when a player comes to the table.
    pub fn address(&self) -> Result<Ts<Stroke>> {
        Ok(aiming::address(self.0.game.frame()).into_ts()?)
    }

    /// The legal place for the cue ball that is nearest to a point, as `[x, y]`, if it is in hand.
    pub fn place(&self, x: f64, y: f64) -> Option<Vec<f64>> {
        self.0.game.frame().position.nearest_place(dvec2(x, y)).map(|at| at.to_array().into())
    }

    /// The aims from a point at each ball on, the easiest to hit first.
    pub fn aims(&self, x: f64, y: f64) -> Vec<f64> {
        aiming::aims(&self.0.game.frame().position, dvec2(x, y)).collect()
    }

    /// Where a stroke would send the balls: to the end if `full`, and otherwise a little past the first impact.
    pub fn guide(&self, stroke: Ts<Stroke>, full: bool) -> Result<Ts<Guide>> {
        Ok(Guide::new(&self.0.game.frame().position, &stroke.to_rust()?, full)?.into_ts()?)
    }
}
