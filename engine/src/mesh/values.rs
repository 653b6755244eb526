use glam::Vec4;

/// The arrays that the morph shader blends, one for each variant, growing in step.
pub(super) struct Values(Vec<Vec<Vec4>>);

impl Values {
    pub fn new(variants: usize) -> Self {
        Self(vec![Vec::new(); variants])
    }

    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    /// Adds each variant's value, and returns their index.
    pub fn push(&mut self, value: impl Fn(usize) -> Vec4) -> u32 {
        for (variant, values) in self.0.iter_mut().enumerate() {
            values.push(value(variant));
        }
        self.len() as u32 - 1
    }

    pub fn set(&mut self, index: u32, value: impl Fn(usize) -> Vec4) {
        for (variant, values) in self.0.iter_mut().enumerate() {
            values[index as usize] = value(variant);
        }
    }

    /// The variants from `morphs` on are expressions, which are stored as their difference from the first.
    pub fn into_words(mut self, morphs: usize) -> impl Iterator<Item = [u32; 4]> {
        let (morphs, expressions) = self.0.split_at_mut(morphs);
        for expression in expressions {
            expression.iter_mut().zip(&morphs[0]).for_each(|(value, first)| *value -= *first);
        }
        self.0.into_iter().flatten().map(bytemuck::cast)
    }
}
