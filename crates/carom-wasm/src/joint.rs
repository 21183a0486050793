//! Adding, reading and changing joints.

use carom::{Joint, JointId, JointMut, JointRef};
use wasm_bindgen::prelude::*;

use crate::arguments::Arguments;
use crate::body::name_by_handle;
use crate::tape::{Put, Tape, handle};
use crate::world::Engine;
use crate::{Result, json};

/// What can be read from a joint.
#[wasm_bindgen]
pub enum JointFact {
    Bodies,
    Anchors,
    LocalAnchors,
    Path,
    Angle,
    Position,
    Force,
    Torque,
}

/// What can be set on a joint.
#[wasm_bindgen]
pub enum JointEdit {
    Limits,
    Motor,
    MotorSpeed,
    Spring,
    BreakForce,
    BreakTorque,
    Length,
    Target,
    MaxForce,
    Ratio,
    MaxTorque,
    ReferenceAngle,
}

fn joint_id(index: u32, generation: u32) -> JointId {
    JointId::from_bits(handle(index, generation))
}

#[wasm_bindgen]
impl Engine {
    /// `a` and `b` are handles that stand in for the names in the description, or are empty.
    pub fn add_joint(&mut self, joint: &str, a: &[u32], b: &[u32]) -> Result<Tape> {
        let mut joint: Joint = json::read(joint)?;
        name_by_handle(Some(&mut joint.a), a);
        name_by_handle(Some(&mut joint.b), b);
        Ok(self.world.add_joint(joint)?.tape())
    }

    pub fn remove_joint(&mut self, index: u32, generation: u32) -> Result {
        Ok(self.world.remove_joint(joint_id(index, generation))?)
    }

    pub fn joints(&self) -> Tape {
        self.world.joints().map(JointRef::id).collect::<Vec<_>>().tape()
    }

    pub fn joint_type(&self, index: u32, generation: u32) -> Option<String> {
        Some(self.world.joint(joint_id(index, generation)).ok()?.kind().name().to_owned())
    }

    pub fn has_joint(&self, index: u32, generation: u32) -> bool {
        self.world.joint(joint_id(index, generation)).is_ok()
    }

    pub fn read_joint(&self, index: u32, generation: u32, fact: JointFact) -> Result<Tape> {
        let joint = self.world.joint(joint_id(index, generation))?;
        Ok(match fact {
            JointFact::Bodies => joint.bodies().tape(),
            JointFact::Anchors => joint.anchors().tape(),
            JointFact::LocalAnchors => joint.local_anchors().tape(),
            JointFact::Path => joint.path().collect::<Vec<_>>().tape(),
            JointFact::Angle => joint.angle().tape(),
            JointFact::Position => joint.position().tape(),
            JointFact::Force => joint.force().tape(),
            JointFact::Torque => joint.torque().tape(),
        })
    }

    pub fn set_local_anchors(&mut self, index: u32, generation: u32, anchors: &[f32]) -> Result {
        let anchors = &mut Arguments(anchors);
        Ok(self.world.joint_mut(joint_id(index, generation))?.set_local_anchors(anchors.point()?, anchors.point()?)?)
    }

    pub fn set_joint_velocity(&mut self, index: u32, generation: u32, x: f32, y: f32, spin: f32) -> Result {
        Ok(self.world.joint_mut(joint_id(index, generation))?.set_velocity([x, y], spin)?)
    }

    /// A motor or a spring is `object`. Any other value is `x`, with `y` if it is a pair, and is taken away if `x` is missing.
    pub fn edit_joint(
        &mut self,
        index: u32,
        generation: u32,
        edit: JointEdit,
        x: Option<f32>,
        y: f32,
        object: &str,
    ) -> Result {
        let mut joint: JointMut = self.world.joint_mut(joint_id(index, generation))?;
        let needed = x.unwrap_or(f32::NAN);
        Ok(match edit {
            JointEdit::Limits => joint.set_limits(x.map(|x| [x, y])),
            JointEdit::Motor => joint.set_motor(json::read::<Option<_>>(object)?),
            JointEdit::MotorSpeed => joint.set_motor_speed(needed),
            JointEdit::Spring => joint.set_spring(json::read::<Option<_>>(object)?),
            JointEdit::BreakForce => joint.set_break_force(x),
            JointEdit::BreakTorque => joint.set_break_torque(x),
            JointEdit::Length => joint.set_length(needed),
            JointEdit::Target => joint.set_target([needed, y]),
            JointEdit::MaxForce => joint.set_max_force(needed),
            JointEdit::MaxTorque => joint.set_max_torque(needed),
            JointEdit::ReferenceAngle => joint.set_reference_angle(needed),
            JointEdit::Ratio => joint.set_ratio(needed),
        }?)
    }
}
