//! The step, its pre-solve hook and its events.

use carom::{Action, ContactSide, Crush, Hit, JointBreak, PreSolve, ScriptEntry, ShapeTouch, Touch};
use wasm_bindgen::prelude::*;

use crate::failure::{Error, Result};
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;

fields! {
    Touch { a, b }
    Crush { body, by }
    ShapeTouch { a, b, shape_a, shape_b }
    Hit { a, b, shape_a, shape_b, point, normal, speed, impulse }
    JointBreak { joint, a, b, point, force, torque }
    ContactSide { body, shape_id, center, velocity }
}

/// What the package has to look into after a step, one to a bit.
#[wasm_bindgen]
pub enum News {
    Touches = 1,
    Hits = 2,
    /// A joint broke, or a body was cut or crushed.
    Damage = 4,
    /// Script entries ran, and may have changed anything.
    Script = 8,
    /// Bodies fell asleep or woke.
    Sleep = 16,
}

/// A list of the last step's events.
#[wasm_bindgen]
pub enum Report {
    Begins,
    ShapeBegins,
    Hits,
    ShapeEnds,
    Ends,
    JointBreaks,
    Crushes,
    Cuts,
    Slept,
    Woke,
    Moved,
    /// The bodies whose shapes the script may have changed.
    Scripted,
}

#[wasm_bindgen]
extern "C" {
    /// The class of `hook.ts`. Neither method throws.
    pub type Hook;

    /// Returns the friction, the restitution and the surface speed, or nothing for a contact that is cancelled.
    #[wasm_bindgen(method)]
    fn ask(this: &Hook, contact: Tape) -> Vec<f32>;

    #[wasm_bindgen(method)]
    fn refuse(this: &Hook, error: JsValue);
}

impl Hook {
    fn rule(&self, contact: &mut PreSolve) -> Result {
        let numbers = [contact.separation, contact.speed()];
        let coefficients = [contact.friction(), contact.restitution(), contact.surface_speed()];
        let seen = (([contact.own, contact.other], [contact.point, contact.normal]), (numbers, coefficients));
        let [friction, restitution, speed] = self.ask(seen.tape())[..] else {
            contact.cancel();
            return Ok(());
        };
        contact.set_friction(friction)?;
        contact.set_restitution(restitution)?;
        Ok(contact.set_surface_speed(speed)?)
    }
}

/// The name of the body whose shapes an entry may change.
fn reshaped_by(entry: &ScriptEntry) -> Option<String> {
    match &entry.action {
        Action::Set(set) => Some(set.body.clone()),
        Action::AddShape(add) => Some(add.body.clone()),
        Action::SetShape(set) => Some(set.body.clone()),
        Action::RemoveShape(remove) => Some(remove.body.clone()),
        _ => None,
    }
}

#[wasm_bindgen]
impl Engine {
    /// Returns the [`News`].
    pub fn step(&mut self, hook: Option<Hook>) -> Result<u32> {
        let (entries, next) = (self.world.script().len(), self.world.steps() + 1);
        self.scripted = self.world.script().take_while(|entry| entry.step <= next).filter_map(reshaped_by).collect();
        self.world.step_with(|contact| {
            if let Some(hook) = &hook {
                hook.rule(contact).unwrap_or_else(|error| hook.refuse(error.into()));
            }
        });
        let events = self.world.events();
        let touches =
            [events.begins().len(), events.ends().len(), events.shape_begins().len(), events.shape_ends().len()];
        let news = [
            (News::Touches, touches.iter().sum()),
            (News::Hits, events.hits().len()),
            (News::Damage, events.cuts().len() + events.joint_breaks().len() + events.crushes().len()),
            (News::Script, entries - self.world.script().len()),
            (News::Sleep, events.slept().len() + events.woke().len()),
        ];
        Ok(news.into_iter().map(|(bit, count)| if count > 0 { bit as u32 } else { 0 }).sum())
    }

    pub fn take_script_error(&mut self) -> JsValue {
        self.world.take_script_error().map_or(JsValue::UNDEFINED, |error| Error::from(error).into())
    }

    pub fn report(&self, report: Report) -> Tape {
        let (world, events) = (&self.world, self.world.events());
        match report {
            Report::Begins => events.begins().tape(),
            Report::ShapeBegins => events.shape_begins().tape(),
            Report::Hits => events.hits().tape(),
            Report::ShapeEnds => events.shape_ends().tape(),
            Report::Ends => events.ends().tape(),
            Report::JointBreaks => events.joint_breaks().tape(),
            Report::Crushes => events.crushes().tape(),
            Report::Cuts => events.cuts().tape(),
            Report::Slept => events.slept().tape(),
            Report::Woke => events.woke().tape(),
            Report::Moved => world.moved().map(|body| body.id()).collect::<Vec<_>>().tape(),
            Report::Scripted => self.scripted.iter().filter_map(|name| world.find(name)).collect::<Vec<_>>().tape(),
        }
    }
}
