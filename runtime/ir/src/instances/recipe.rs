//! The choices that make an instance.
//!
//! Each is a number, and a lower one makes a simpler instance. Choices are grouped by the part that
//! they are about, so that changing one leaves those of other parts in their places.

use std::collections::BTreeMap;

use fastrand::Rng;

/// Which choice: the number of its part, and its number there.
type Place = (u16, u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Choice {
    value: usize,
    /// How many values there were to choose from.
    count: usize,
    /// Every value is worth trying, as every case of an enum is.
    is_exhaustive: bool,
}

/// All the choices that make an instance. The default makes the simplest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recipe {
    listed: BTreeMap<Place, Choice>,
    /// Settles the choices that are not listed. Without it they are 0.
    seed: Option<u64>,
}

impl Recipe {
    /// A recipe whose choices all follow from a seed.
    pub fn seeded(seed: u64) -> Self {
        Self { listed: BTreeMap::new(), seed: Some(seed) }
    }

    fn with(&self, place: Place, value: usize) -> Self {
        let mut changed = self.clone();
        changed.listed.entry(place).and_modify(|choice| choice.value = value);
        changed
    }

    /// The recipes with one lower choice, the boldest steps first.
    pub fn simpler(&self) -> Vec<Self> {
        let steps: [fn(usize) -> usize; 4] = [|_| 0, |_| 1, |it| it / 2, |it| it.saturating_sub(1)];
        let mut simpler = Vec::new();
        for step in steps {
            let lower = self.listed.iter().filter(|(_, choice)| step(choice.value) < choice.value);
            simpler.extend(lower.map(|(&place, choice)| self.with(place, step(choice.value))));
        }
        simpler
    }

    /// The recipes that differ in the first choice of one part: whether it is there, how many it
    /// holds, or which value. Of a long menu they take the simplest and the largest values.
    pub(super) fn variations(&self) -> Vec<Self> {
        let mut variations = Vec::new();
        for (&place, choice) in self.listed.iter().filter(|(place, _)| place.1 == 0) {
            let is_tried =
                |&value: &usize| choice.is_exhaustive || value < 6 || value + 2 >= choice.count;
            let values = (0..choice.count).filter(is_tried).filter(|&it| it != choice.value);
            variations.extend(values.map(|value| self.with(place, value)));
        }
        variations
    }

    /// This recipe with a few choices made anew.
    pub(super) fn mutated(&self, rng: &mut Rng) -> Self {
        let open: Vec<_> = self.listed.iter().filter(|(_, choice)| choice.count > 1).collect();
        let mut mutated = self.clone();
        for _ in 0..rng.usize(1..=3) {
            if let Some(&(place, choice)) = rng.choice(&open) {
                mutated
                    .listed
                    .insert(*place, Choice { value: skewed(rng, choice.count), ..*choice });
            }
        }
        mutated
    }
}

/// A number below `count`. Low ones are likelier, since simple parts fit together more often.
fn skewed(rng: &mut Rng, count: usize) -> usize {
    let bound = match rng.u8(..3) {
        0 => count.min(4),
        1 => count.min(16),
        _ => count,
    };
    rng.usize(..bound)
}

/// Hands out the choices of a recipe, and notes which were asked for.
pub(super) struct Choices<'r> {
    recipe: &'r Recipe,
    next: Place,
    made: Recipe,
}

impl<'r> Choices<'r> {
    pub(super) fn new(recipe: &'r Recipe) -> Self {
        Self { recipe, next: (0, 0), made: Recipe::default() }
    }

    pub(super) fn finish(self) -> Recipe {
        self.made
    }

    pub(super) fn start_part(&mut self) {
        self.next = (self.next.0 + 1, 0);
    }

    /// A number below `count`, which is not 0.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.choose(count, false)
    }

    /// The same, where each number is to be tried.
    pub(super) fn each_below(&mut self, count: usize) -> usize {
        self.choose(count, true)
    }

    /// One of the items, if there is any. It takes a choice either way.
    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).cloned()
    }

    fn choose(&mut self, count: usize, is_exhaustive: bool) -> usize {
        let place = self.next;
        self.next.1 += 1;
        let value = match (self.recipe.listed.get(&place), self.recipe.seed) {
            (Some(listed), _) => listed.value % count,
            (None, Some(seed)) => {
                let salt = u64::from(place.0) << 48 | u64::from(place.1) << 32;
                skewed(&mut Rng::with_seed(seed ^ salt), count)
            }
            (None, None) => 0,
        };
        self.made.listed.insert(place, Choice { value, count, is_exhaustive });
        value
    }
}
