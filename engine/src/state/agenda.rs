//! Which propagators are waiting to run, and what wakes them.

use super::lists::Lists;
use crate::Lit;
use crate::int::Side;
use std::collections::VecDeque;

#[derive(Default)]
pub(crate) struct Agenda {
    pub on_lit: Lists<u32>,
    pub on_side: Lists<u32>,
    queues: Queues,
}

#[derive(Default)]
struct Queues {
    /// The cheap propagators, then the costly ones.
    waiting: [VecDeque<u32>; 2],
    /// By propagator: whether it is waiting, and whether it is costly.
    flags: Vec<(bool, bool)>,
}

impl Queues {
    #[inline]
    fn push(&mut self, id: u32) {
        let (waiting, costly) = &mut self.flags[id as usize];
        if !std::mem::replace(waiting, true) {
            self.waiting[usize::from(*costly)].push_back(id);
        }
    }
}

impl Agenda {
    /// Enrols the next propagator, which starts out waiting.
    pub fn enrol(&mut self, costly: bool) -> u32 {
        let id = self.queues.flags.len() as u32;
        self.queues.flags.push((false, costly));
        self.wake(id);
        id
    }

    pub fn wake(&mut self, id: u32) {
        self.queues.push(id);
    }

    #[inline]
    pub fn wake_lit(&mut self, lit: Lit) {
        self.on_lit.get(lit.code()).iter().for_each(|&id| self.queues.push(id));
    }

    #[inline]
    pub fn wake_side(&mut self, side: Side) {
        self.on_side.get(side.index()).iter().for_each(|&id| self.queues.push(id));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let id = self.queues.waiting.iter_mut().find_map(VecDeque::pop_front)?;
        self.queues.flags[id as usize].0 = false;
        Some(id)
    }
}
