//! Takes impacts in order, and those that fall on one body at one moment together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Pass;
use crate::dynamics::pre_solve::Hook;
use crate::model::Pair;

/// In steps: impacts this close in time are simultaneous. It is well above the error in finding their times.
const SAME_MOMENT: f32 = 1e-3;

/// The most impacts that are resolved together. Any more follow in a group of their own.
const MAX_TOGETHER: usize = 64;

/// A meeting of two parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Event {
    /// Seconds into the step.
    pub time: f32,
    pub pair: Pair,
    /// How often each body's path had changed when the meeting was found.
    pub changes: [u16; 2],
}

/// Events, earliest first. Ties go by the parts, so that the order of finding does not matter.
///
/// Each is packed into one number, which compares without a branch.
#[derive(Clone, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u128>>);

impl Queue {
    #[inline]
    pub fn push(&mut self, Event { time, pair: [a, b], changes }: Event) {
        let words = [time.to_bits(), a, b, u32::from(changes[0]) << 16 | u32::from(changes[1])];
        self.0.push(Reverse(words.into_iter().fold(0, |packed, word| packed << 32 | u128::from(word))));
    }

    /// Takes the earliest event, unless it is after `until`.
    #[inline]
    fn pop(&mut self, until: f32) -> Option<Event> {
        let &Reverse(packed) = self.0.peek()?;
        let word = |index: u32| (packed >> (96 - 32 * index)) as u32;
        let (time, changes) = (f32::from_bits(word(0)), [(word(3) >> 16) as u16, word(3) as u16]);
        (time <= until).then(|| self.0.pop()).map(|_| Event { time, pair: [word(1), word(2)], changes })
    }
}

impl Extend<Event> for Queue {
    #[inline]
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

/// The events of one moment.
#[derive(Clone, Default)]
pub(super) struct Simultaneous {
    /// `None` once taken.
    events: Vec<Option<Event>>,
    /// Each dynamic body with the index of each of its events, sorted.
    by_body: Vec<(u32, usize)>,
    /// The events that are being resolved together.
    group: Vec<Event>,
}

impl Pass<'_, '_> {
    pub(super) fn resolve_queue(&mut self, hook: Hook) {
        let mut moment = std::mem::take(&mut self.impacts.simultaneous);
        while self.take_moment(&mut moment, hook) {
            if self.stores.broad.is_large() {
                moment.events.iter().flatten().for_each(|event| self.prefetch_impact(event.pair));
            }
            match moment.events[..] {
                [Some(lone)] => self.resolve(&[lone]),
                _ => self.resolve_in_groups(&mut moment),
            }
        }
        self.impacts.simultaneous = moment;
    }

    fn resolve_in_groups(&mut self, moment: &mut Simultaneous) {
        moment.by_body.clear();
        for (index, event) in moment.events.iter().flatten().enumerate() {
            moment.by_body.extend(self.dynamic_bodies(event.pair).map(|body| (body, index)));
        }
        moment.by_body.sort_unstable();
        for index in 0..moment.events.len() {
            self.take_group(moment, index);
            if !moment.group.is_empty() {
                self.resolve(&moment.group);
            }
        }
    }

    #[inline]
    fn is_current(&self, event: &Event) -> bool {
        event.changes == self.impacts.changes_of(self.stores.parts.bodies(event.pair))
    }

    /// Reports a touch, which lasts if the overlap is still there at the end of the step.
    fn trip_sensor(&mut self, event: Event) {
        if self.sweep(event.pair, self.tracks(event.pair, event.time).each_ref()).are_touching() {
            self.log.note_touch(self.stores.bodies, self.stores.parts, event.pair, 0);
        }
    }

    fn dynamic_bodies(&self, pair: Pair) -> impl Iterator<Item = u32> {
        pair.into_iter()
            .map(|part| &self.stores.parts.tags[part as usize])
            .filter(|tag| tag.dynamic)
            .map(|tag| tag.body)
    }

    /// Takes the earliest events out of the queue. Returns false when there are none.
    fn take_moment(&mut self, moment: &mut Simultaneous, hook: Hook) -> bool {
        moment.events.clear();
        let mut until = f32::INFINITY;
        while let Some(event) = self.impacts.queue.pop(until) {
            if !self.is_current(&event) || moment.events.last() == Some(&Some(event)) {
                continue;
            } else if self.stores.parts.has_sensor(event.pair) {
                self.trip_sensor(event);
            } else if !self.is_cancelled(&event, hook) {
                until = until.min(event.time + SAME_MOMENT * self.stores.tuning.step);
                moment.events.push(Some(event));
            }
        }
        !moment.events.is_empty()
    }

    /// Takes an event and those that share a dynamic body with it, or with those, unless they are taken or stale.
    fn take_group(&self, Simultaneous { events, by_body, group }: &mut Simultaneous, first: usize) {
        group.clear();
        group.extend(events[first].take().filter(|event| self.is_current(event)));
        let mut next = 0;
        while let Some(&Event { pair, .. }) = group.get(next) {
            for body in self.dynamic_bodies(pair) {
                let start = by_body.partition_point(|entry| entry.0 < body);
                for &(_, index) in by_body[start..].iter().take_while(|entry| entry.0 == body) {
                    if group.len() < MAX_TOGETHER {
                        group.extend(events[index].take().filter(|event| self.is_current(event)));
                    }
                }
            }
            next += 1;
        }
    }
}
