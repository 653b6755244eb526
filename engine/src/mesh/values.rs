use glam::Vec4;

/// The arrays that the morph shader blends, one for each variant, growing in step.
pub(super) struct Values {
    variants: Vec<Vec<Vec4>>,
    /// Two bits for each value: what a bend does to it.
    pub kinds: Vec<[u32; 4]>,
}

impl Values {
    pub fn new(variants: usize) -> Self {
        Self { variants: vec![Vec::new(); variants], kinds: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.variants[0].len()
    }

    /// Adds each variant's value, and returns their index.
    pub fn push(&mut self, value: impl Fn(usize) -> Vec4) -> u32 {
        for (variant, values) in self.variants.iter_mut().enumerate() {
            values.push(value(variant));
        }
        self.kinds.resize(self.len().div_ceil(64), [0; 4]);
        self.len() as u32 - 1
    }

    /// The same for a value that bends, with its `VALUE_` kind.
    pub fn push_bending(&mut self, kind: u32, value: impl Fn(usize) -> Vec4) -> u32 {
        let index = self.push(value) as usize;
        self.kinds[index / 64][index / 16 % 4] |= kind << (2 * (index % 16));
        index as u32
    }

    pub fn set(&mut self, index: u32, value: impl Fn(usize) -> Vec4) {
        for (variant, values) in self.variants.iter_mut().enumerate() {
            values[index as usize] = value(variant);
        }
    }

    /// Adds others, which do not bend, after its own.
    pub fn append(&mut self, others: Self) {
        for (values, others) in self.variants.iter_mut().zip(others.variants) {
            values.extend(others);
        }
    }

    /// The variants from `morphs` on are expressions, which are stored as their difference from the first.
    pub fn into_words(mut self, morphs: usize) -> impl Iterator<Item = [u32; 4]> {
        let (morphs, expressions) = self.variants.split_at_mut(morphs);
        for expression in expressions {
            expression.iter_mut().zip(&morphs[0]).for_each(|(value, first)| *value -= *first);
        }
        self.variants.into_iter().flatten().map(bytemuck::cast)
    }
}
