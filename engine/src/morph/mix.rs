/// Up to four indices below 65,536 with their weights, the heaviest first. Lighter ones make way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Weights {
    pub(crate) indices: [u16; 4],
    pub(crate) weights: [f32; 4],
}

impl Weights {
    /// Adds to an index's weight.
    pub fn add(&mut self, index: u32, weight: f32) {
        let Ok(index) = u16::try_from(index) else { return };
        let own = (0..4).find(|&slot| self.weights[slot] == 0.0 || self.indices[slot] == index);
        let Some(mut slot) =
            own.or((weight > self.weights[3]).then_some(3)).filter(|_| weight > 0.0)
        else {
            return;
        };
        self.weights[slot] = weight + if own.is_some() { self.weights[slot] } else { 0.0 };
        self.indices[slot] = index;
        while slot > 0 && self.weights[slot] > self.weights[slot - 1] {
            self.weights.swap(slot, slot - 1);
            self.indices.swap(slot, slot - 1);
            slot -= 1;
        }
    }

    /// Gives an index this weight, whatever it had.
    pub fn set(&mut self, index: u32, weight: f32) {
        if self.weights[0] == 0.0 {
            return self.add(index, weight);
        }
        for (other, weight) in
            std::mem::take(self).terms().filter(|(other, _)| *other != index as usize)
        {
            self.add(other as u32, weight);
        }
        self.add(index, weight);
    }

    /// An index's weight.
    pub fn get(&self, index: u32) -> f32 {
        self.terms().find(|(own, _)| *own == index as usize).map_or(0.0, |(_, weight)| weight)
    }

    /// Each index that has any weight.
    pub fn terms(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        let terms = self.indices.into_iter().zip(self.weights);
        terms
            .take_while(|(_, weight)| *weight > 0.0)
            .map(|(index, weight)| (index as usize, weight))
    }
}

/// How much of each variant a morph takes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Mix {
    /// These add up to 1.
    pub(crate) grid: Weights,
    /// Each of these adds its difference from the first variant.
    pub(crate) expressions: Weights,
}

impl Mix {
    /// Adds expressions, by their order among the `count` variants from `first` on.
    pub(crate) fn with_expressions(
        mut self,
        expressions: &Weights,
        first: usize,
        count: usize,
    ) -> Self {
        for (index, weight) in expressions.terms().filter(|(index, _)| *index < count) {
            self.expressions.add((first + index) as u32, weight.min(1.0));
        }
        self
    }

    /// The variant of the grid that has the most weight.
    pub fn nearest(&self) -> usize {
        self.grid.indices[0] as usize
    }

    /// Whether it is one drawing and nothing else.
    pub fn is_pure(&self) -> bool {
        self.grid.weights[1] == 0.0 && self.expressions.weights[0] == 0.0
    }

    /// The blend of one value of each variant.
    pub fn of<T>(&self, value: impl Fn(usize) -> T) -> T
    where
        T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
    {
        let first = value(self.nearest()) * self.grid.weights[0];
        let morphed = self
            .grid
            .terms()
            .skip(1)
            .fold(first, |sum, (variant, weight)| sum + value(variant) * weight);
        self.expressions
            .terms()
            .fold(morphed, |sum, (variant, weight)| sum + (value(variant) - value(0)) * weight)
    }
}
