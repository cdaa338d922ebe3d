//! Finds the recipes of valid instances, guided by the verifier.
//!
//! Until one is valid, it changes the recipes that drew a new kind of error, since those have passed
//! a check that the others failed. Then it varies each part of the valid one in turn, and goes on
//! at random from all that are valid.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Recipe;
use crate::base::Result;

/// How many recipes are tried in the hunt for a first valid one.
const HUNTING_TRIALS: usize = 4000;
/// How many random ones are tried after that.
const RANDOM_TRIALS: usize = 120;

/// An iterator over recipes for one subject, which is told how each fared.
pub struct Search {
    rng: Rng,
    /// What to try before any more random recipes, the next one last.
    planned: Vec<Recipe>,
    trials_left: usize,
    valid: Vec<Recipe>,
    near_misses: Vec<Recipe>,
    kinds_of_errors: FxHashSet<String>,
    seen: FxHashSet<Recipe>,
}

impl Search {
    /// The same seed gives the same recipes.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            planned: vec![Recipe::default()],
            trials_left: HUNTING_TRIALS,
            valid: Vec::new(),
            near_misses: Vec::new(),
            kinds_of_errors: FxHashSet::default(),
            seen: FxHashSet::default(),
        }
    }

    /// Whether the recipe of an instance is new. Many recipes make the same choices in the end.
    pub fn is_new(&mut self, recipe: &Recipe) -> bool {
        self.seen.insert(recipe.clone())
    }

    /// Learns from the verdict on the instance that has this recipe.
    pub fn record(&mut self, recipe: &Recipe, verdict: &Result) {
        match verdict {
            Ok(()) => {
                if self.valid.is_empty() {
                    self.planned = recipe.variations();
                    self.trials_left = RANDOM_TRIALS;
                }
                self.valid.push(recipe.clone());
            }
            Err(error) => {
                if self.kinds_of_errors.insert(kind_of(error.message())) {
                    self.near_misses.push(recipe.clone());
                }
            }
        }
    }
}

impl Iterator for Search {
    type Item = Recipe;

    fn next(&mut self) -> Option<Recipe> {
        if let Some(planned) = self.planned.pop() {
            return Some(planned);
        }
        self.trials_left = self.trials_left.checked_sub(1)?;
        let parents = match self.rng.u8(..8) {
            0 => &[][..],
            // The latest have come furthest.
            1..4 if self.valid.is_empty() => {
                &self.near_misses[self.near_misses.len().saturating_sub(2)..]
            }
            _ if self.valid.is_empty() => &self.near_misses,
            _ => &self.valid,
        };
        Some(match self.rng.choice(parents) {
            Some(parent) => parent.mutated(&mut self.rng),
            None => Recipe::seeded(self.rng.u64(..)),
        })
    }
}

/// A message without what varies with the instance: the types in quotes, and any word with a digit.
fn kind_of(message: &str) -> String {
    let words = message.split('\'').step_by(2).flat_map(str::split_whitespace);
    words.filter(|word| word.chars().all(char::is_alphabetic) || word.starts_with('#')).collect()
}
