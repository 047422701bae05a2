//! A priority queue that is quick when most entries come in order, as the flow's do.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Queue<T: Ord> {
    in_order: VecDeque<T>,
    /// Those that an earlier entry has come after.
    overtaken: BinaryHeap<Reverse<T>>,
}

impl<T: Ord> Default for Queue<T> {
    fn default() -> Self {
        Self { in_order: VecDeque::new(), overtaken: BinaryHeap::new() }
    }
}

impl<T: Ord> Queue<T> {
    pub fn len(&self) -> usize {
        self.in_order.len() + self.overtaken.len()
    }

    #[inline]
    pub fn push(&mut self, entry: T) {
        while let Some(later) = self.in_order.pop_back_if(|last| *last > entry) {
            self.overtaken.push(Reverse(later));
        }
        self.in_order.push_back(entry);
    }

    fn first_if_overtaken(&self) -> Option<&T> {
        let Reverse(first) = self.overtaken.peek()?;
        self.in_order.front().is_none_or(|other| first < other).then_some(first)
    }

    pub fn first(&self) -> Option<&T> {
        self.first_if_overtaken().or(self.in_order.front())
    }

    pub fn pop(&mut self) -> Option<T> {
        match self.first_if_overtaken() {
            Some(_) => self.overtaken.pop().map(|first| first.0),
            None => self.in_order.pop_front(),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.in_order.retain(&keep);
        self.overtaken.retain(|entry| keep(&entry.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_comes_first_whatever_the_order_of_pushing() {
        let (mut queue, mut model) = (Queue::default(), BinaryHeap::new());
        for index in 0..1000 {
            let entry = index + index * 7919 % 23;
            queue.push(entry);
            model.push(Reverse(entry));
            if index % 3 == 0 {
                assert_eq!(queue.first(), model.peek().map(|first| &first.0));
                assert_eq!(queue.pop(), model.pop().map(|first| first.0));
            }
        }
        assert!(
            std::iter::from_fn(|| queue.pop().map(Reverse)).eq(std::iter::from_fn(|| model.pop()))
        );
    }
}
