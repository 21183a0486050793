//! `carom-cue` for the game in `web/snooker`, which draws, listens and asks, and knows no rule or physics.
//!
//! Values cross as plain objects. Their TypeScript types are generated from the Rust types, and those that differ from
//! game to game are joined into unions here.

mod aiming;
mod games;
mod playback;
mod save;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod view;

use carom_cue::opponent::Opponent;
use carom_cue::rules::{Lie, Referee};
use carom_cue::{DVec2, Error, dvec2};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use aiming::Guide;
use playback::Playback;
use save::{AnySession, Lineup, each_game};
use session::Session;
use table::Equipment;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type DVec2 = [number, number];
export type Nomination = Colour | Call;
export type View = ViewOf<Ending | PoolEnding>;
export type AnyStroke = Stroke<Nomination>;
export type AnyAction = Action<Nomination, Choice | PoolChoice>;";

/// An error is thrown as an ordinary JavaScript `Error`, and changes nothing.
type Result<T> = std::result::Result<T, JsError>;

fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: JsValue) -> Result<T> {
    Ok(Ts::<T>::new_unchecked(value).to_rust()?)
}

fn to_js<T: Tsify + Serialize>(value: T) -> Result<JsValue> {
    Ok(value.into_ts()?.into())
}

fn lie<F: Referee>(session: &Session<F>) -> Lie<'_> {
    F::lie(session.game.frame().position())
}

fn playback<F: Referee>(session: &Session<F>, index: usize) -> Result<Playback> {
    let record = session.shots.get(index).ok_or(Error::Invalid("there is no such shot"))?;
    let lie = F::lie(&record.from);
    Ok(Playback::new(lie.simulate(&record.stroke)?, &record.stroke, lie.simulator.table()))
}

fn pair(at: DVec2) -> Vec<f64> {
    at.to_array().into()
}

/// A match, its players and the shots of its frame.
#[wasm_bindgen]
pub struct Game(AnySession);

#[wasm_bindgen]
impl Game {
    /// Racks the balls.
    #[wasm_bindgen(constructor)]
    pub fn new(lineup: Ts<Lineup>) -> Result<Self> {
        Ok(Self(AnySession::new(lineup.to_rust()?)?))
    }

    /// Opens what `save` gave, or says what is wrong with it.
    pub fn load(text: &str) -> Result<Self> {
        Ok(Self(AnySession::load(text)?))
    }

    /// The saved game, as JSON.
    pub fn save(&self) -> Result<String> {
        Ok(self.0.save()?)
    }

    /// What it is played with.
    pub fn equipment(&self) -> Result<Ts<Equipment>> {
        Ok(each_game!(&self.0, session => Equipment::of(session.game.frame())).into_ts()?)
    }

    /// All that the page shows between shots.
    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn view(&self) -> Result<JsValue> {
        each_game!(&self.0, session => to_js(view::view(session)))
    }

    /// Moves the match on at once. After a stroke, `replay` shows what happened.
    pub fn act(&mut self, #[wasm_bindgen(unchecked_param_type = "AnyAction")] action: JsValue) -> Result<()> {
        Ok(each_game!(&mut self.0, session => session.act(from_js(action)?))?)
    }

    /// Takes back the last stroke, in practice.
    pub fn undo(&mut self) -> Result<()> {
        Ok(each_game!(&mut self.0, session => session.undo())?)
    }

    /// Puts a ball at a point, or with no place takes it off the table, in practice.
    pub fn arrange(&mut self, ball: usize, x: Option<f64>, y: Option<f64>) -> Result<()> {
        Ok(each_game!(&mut self.0, session => session.arrange(ball, x.zip(y).map(DVec2::from)))?)
    }

    /// The shot with this index in the frame.
    pub fn replay(&self, index: usize) -> Result<Playback> {
        each_game!(&self.0, session => playback(session, index))
    }

    /// What the computer would do at this level.
    #[wasm_bindgen(unchecked_return_type = "AnyAction")]
    pub fn decide(&self, level: u8) -> Result<JsValue> {
        each_game!(&self.0, session => to_js(Opponent::new(level)?.decide(&session.game).action))
    }

    /// How the cue lies when a player comes to the table.
    #[wasm_bindgen(unchecked_return_type = "AnyStroke")]
    pub fn address(&self) -> Result<JsValue> {
        each_game!(&self.0, session => to_js(aiming::address(session.game.frame())))
    }

    /// The legal place for the cue ball that is nearest to a point, as `[x, y]`, if it is in hand.
    pub fn place(&self, x: f64, y: f64) -> Option<Vec<f64>> {
        self.lie().nearest_place(dvec2(x, y)).map(pair)
    }

    /// The place nearest to a point where there is room for a ball, as `[x, y]`.
    pub fn room(&self, ball: usize, x: f64, y: f64) -> Option<Vec<f64>> {
        self.lie().nearest_room(ball, dvec2(x, y)).map(pair)
    }

    /// The aims from a point at each ball on, the easiest to hit first.
    pub fn aims(&self, x: f64, y: f64) -> Vec<f64> {
        aiming::aims(&self.lie(), dvec2(x, y)).collect()
    }

    /// Where a stroke would send the balls: to the end if `full`, and otherwise a little past the first impact.
    #[wasm_bindgen(unchecked_return_type = "Guide<Nomination>")]
    pub fn guide(
        &self,
        #[wasm_bindgen(unchecked_param_type = "AnyStroke")] stroke: JsValue,
        full: bool,
    ) -> Result<JsValue> {
        each_game!(&self.0, session => to_js(Guide::new(session.game.frame(), &from_js(stroke)?, full)?))
    }

    fn lie(&self) -> Lie<'_> {
        each_game!(&self.0, session => lie(session))
    }
}
