//! Moving bodies that are joined to others.

use rustc_hash::FxHashSet;

use crate::joints::JointState;
use crate::{BodyId, JointKind, Pose, Result, Vec2, World};

/// In slops: a teleport that opens a joint by less is left for the solver to close.
const TORN: f32 = 10.0;

impl World {
    /// Puts the origin of a body at `at` and turns it to `angle`, and moves every dynamic body that is joined to it,
    /// directly or through others, as if they were one. Their velocities stay as they are.
    ///
    /// # Errors
    /// If the handle is stale, or a value is not finite or is past a [limit](crate::limits).
    #[doc(alias = "teleport")]
    pub fn move_assembly(&mut self, body: BodyId, at: impl Into<Vec2>, angle: f32) -> Result<()> {
        let slot = self.bodies.slot(body)?;
        let to = Pose::new(self.tuning.check_point("at", at.into())?, crate::base::check::finite("angle", angle)?);
        let (assembly, _) = self.assembly(slot, &mut FxHashSet::default());
        self.carry(&assembly, self.bodies.origin_pose(slot), to);
        Ok(())
    }

    /// Notes where a jointed body was before its first teleport since the last step.
    pub(crate) fn note_teleport(&mut self, body: u32) {
        if self.joints.graph.degree(body) > 0 {
            self.joints.teleports.push((self.bodies.id(body), self.bodies.origin_pose(body)));
        }
    }

    /// Brings along what was left behind by the bodies that were teleported since the last step. That waits until now,
    /// so that a game can also move each body of an assembly itself.
    pub(crate) fn follow_teleports(&mut self) {
        let mut moved = FxHashSet::default();
        let teleports = std::mem::take(&mut self.joints.teleports).into_iter();
        let teleports: Vec<_> =
            teleports.filter(|&(id, _)| self.bodies.slot(id).is_ok() && moved.insert(id.slot)).collect();
        for (BodyId { slot, .. }, from) in teleports {
            for (edge, other) in self.joints.graph.around(slot).collect::<Vec<_>>() {
                if self.bodies.is_dynamic(other) && !moved.contains(&other) && self.is_torn(self.joints.graph.get(edge))
                {
                    let (assembly, is_anchored) = self.assembly(other, &mut moved);
                    self.carry(if is_anchored { &[] } else { &assembly }, from, self.bodies.origin_pose(slot));
                }
            }
        }
    }

    /// Whether a joint is far past a stop, or a suspension farther from its rest than its bodies are large.
    fn is_torn(&self, joint: &JointState) -> bool {
        let (link, size) = (self.joints.link(joint), joint.bodies.iter().map(|&body| self.bodies.radius(body)).sum());
        let rows = joint.rows(link, &joint.start(&self.bodies).still());
        rows.into_iter().zip(joint.drives(link)).any(|(row, drive)| {
            let length = if row.jacobian.is_length() { 1.0 } else { size };
            let is_stretched = drive.has_spring()
                && link.drives[0].is_locked()
                && length * (row.position - drive.spring.rest).abs() > size;
            length * drive.overrun(row.position, 0.0).abs() > TORN * self.tuning.slop || is_stretched && joint.link != 0
        })
    }

    /// A body and the dynamic ones that joints tie to it, but for those that are `known`, which it joins. Also whether
    /// anything else holds them in place.
    fn assembly(&self, first: u32, known: &mut FxHashSet<u32>) -> (Vec<u32>, bool) {
        let (mut assembly, mut next, mut is_anchored) = (vec![first], 0, false);
        known.insert(first);
        while let Some(&body) = assembly.get(next) {
            next += 1;
            for (edge, other) in self.joints.graph.around(body) {
                match self.joints.records[edge as usize].settings.kind {
                    // These pull toward points of the world.
                    JointKind::Drag { .. } => {}
                    JointKind::Pulley { .. } => is_anchored = true,
                    _ if self.bodies.is_dynamic(other) => assembly.extend(known.insert(other).then_some(other)),
                    _ => is_anchored |= !known.contains(&other),
                }
            }
        }
        (assembly, is_anchored)
    }

    /// Teleports bodies by the motion that takes one pose to another.
    fn carry(&mut self, bodies: &[u32], from: Pose, to: Pose) {
        for &body in bodies {
            let pose = to * from.relative(self.bodies.origin_pose(body));
            self.teleport(body, pose);
        }
    }
}
