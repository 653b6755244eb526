//! What matching shapes and matching contours have in common.

use crate::morph::Grid;
use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

/// The search for the cheapest pairs is cubic, so longer lists are matched in stretches of about this many.
const LONGEST: usize = 256;

/// The index that one thing has in each variant that has it.
pub(super) type Track = Vec<Option<usize>>;

/// A variant, and an index within it.
pub(super) type Member = (usize, usize);

/// Strings the variants' items into tracks. `pair` gets a member of each track so far, and a new
/// variant; it answers with pairs of an index into the first and an item of the second.
pub(super) fn link(
    grid: &Grid,
    counts: &[usize],
    mut pair: impl FnMut(&[Member], usize) -> Vec<(usize, usize)>,
) -> Vec<Track> {
    let mut tracks: Vec<Track> = Vec::new();
    for (variant, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let cell = grid.cells()[variant];
        let neighbour = grid.nearest_to(cell, |other| other < variant && counts[other] > 0);
        let mut known: Vec<(Member, usize)> = Vec::new();
        for (index, track) in tracks.iter().enumerate() {
            let owner = neighbour
                .filter(|other| track[*other].is_some())
                .or_else(|| grid.nearest_to(cell, |other| track[other].is_some()));
            known.extend(owner.and_then(|owner| Some(((owner, track[owner]?), index))));
        }
        known.sort_by_key(|((owner, item), _)| (Some(*owner) != neighbour, *item));

        let members: Vec<Member> = known.iter().map(|(member, _)| *member).collect();
        let mut is_new = vec![true; count];
        for (old, item) in if members.is_empty() { Vec::new() } else { pair(&members, variant) } {
            tracks[known[old].1][variant] = Some(item);
            is_new[item] = false;
        }
        for item in (0..count).filter(|item| is_new[*item]) {
            tracks
                .push((0..counts.len()).map(|other| (other == variant).then_some(item)).collect());
        }
    }
    tracks
}

/// Fills each gap from the nearest variant that has a value. `stand_in` gets the gap's variant,
/// the donor's, and the donor's value. At least one variant must have a value.
pub(super) fn fill_gaps<T>(
    grid: &Grid,
    values: Vec<Option<T>>,
    stand_in: impl Fn(usize, usize, &T) -> T,
) -> Vec<T> {
    let borrow = |variant: usize| {
        let donor = grid.nearest_to(grid.cells()[variant], |other| values[other].is_some())?;
        Some(stand_in(variant, donor, values[donor].as_ref()?))
    };
    let borrowed: Vec<Option<T>> = (0..values.len())
        .map(|variant| values[variant].is_none().then(|| borrow(variant))?)
        .collect();
    values.into_iter().zip(borrowed).filter_map(|(own, borrowed)| own.or(borrowed)).collect()
}

/// The pairs of one of `left` and one of `right` with the least total cost, leaving out any that
/// costs `limit` or more.
pub(super) fn cheapest_pairs(
    left: &[usize],
    right: &[usize],
    limit: f32,
    cost: &impl Fn(usize, usize) -> f32,
) -> Vec<(usize, usize)> {
    if left.is_empty() || right.is_empty() {
        return Vec::new();
    }
    if left.len().min(right.len()) > LONGEST {
        let (left, right) = (left.split_at(left.len() / 2), right.split_at(right.len() / 2));
        return [
            cheapest_pairs(left.0, right.0, limit, cost),
            cheapest_pairs(left.1, right.1, limit, cost),
        ]
        .concat();
    }
    let flipped = left.len() > right.len();
    let pair = |row: usize, column: usize| {
        if flipped { (left[column], right[row]) } else { (left[row], right[column]) }
    };
    let costs = Matrix::from_fn(
        left.len().min(right.len()),
        left.len().max(right.len()),
        |(row, column)| {
            let (a, b) = pair(row, column);
            (cost(a, b).min(limit) * 1e6) as i64
        },
    );
    let pairs =
        kuhn_munkres_min(&costs).1.into_iter().enumerate().map(|(row, column)| pair(row, column));
    pairs.filter(|(a, b)| cost(*a, *b) < limit).collect()
}

/// Pairs found so far between two lists.
pub(super) struct Pairing {
    pub pairs: Vec<(usize, usize)>,
    taken: [Vec<bool>; 2],
}

impl Pairing {
    pub fn new(left: usize, right: usize) -> Self {
        Self { pairs: Vec::new(), taken: [vec![false; left], vec![false; right]] }
    }

    pub fn add(&mut self, left: usize, right: usize) {
        self.pairs.push((left, right));
        self.taken[0][left] = true;
        self.taken[1][right] = true;
    }

    /// What is still single in each list.
    pub fn rest(&self) -> [Vec<usize>; 2] {
        self.taken.each_ref().map(|taken| (0..taken.len()).filter(|index| !taken[*index]).collect())
    }

    /// Pairs, from both ends of the lists, the items that plainly belong together. Where one of a
    /// `kind` (of the right list) is left over, its fellows may only have seemed to, and are not paired.
    pub fn add_in_order<Kind: PartialEq>(
        &mut self,
        is_obvious: impl Fn(usize, usize) -> bool,
        kind: impl Fn(usize) -> Kind,
    ) {
        let first = self.pairs.len();
        for from_end in [false, true] {
            let [mut left, mut right] = self.rest();
            let is_aligned = left.len() == right.len();
            if from_end {
                left.reverse();
                right.reverse();
            }
            for (a, b) in left.into_iter().zip(right) {
                if is_obvious(a, b) {
                    self.add(a, b);
                } else if !is_aligned {
                    break;
                }
            }
        }
        if self.taken[1].len() <= LONGEST {
            let unsettled: Vec<Kind> = self.rest()[1].iter().map(|item| kind(*item)).collect();
            for (left, right) in
                self.pairs.extract_if(first.., |(_, right)| unsettled.contains(&kind(*right)))
            {
                (self.taken[0][left], self.taken[1][right]) = (false, false);
            }
        }
    }
}
