use serde::Serialize;
use std::{fmt, time::Duration};

#[derive(Serialize)]
pub struct Score {
    pub name: &'static str,
    pub frame_ms: f64,
    pub host_ms: f64,
    pub edge_error: f64,
    pub setting: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Serialize)]
pub struct SceneReport {
    pub name: &'static str,
    pub renderers: Vec<Score>,
}

/// One timing of a feature, beside the one that it should be compared with.
#[derive(Serialize)]
pub struct Comparison {
    pub name: String,
    pub ms: f64,
    pub baseline: String,
    pub baseline_ms: f64,
}

#[derive(Serialize)]
pub struct Report {
    pub device: String,
    pub scenes: Vec<SceneReport>,
    pub features: Vec<Comparison>,
    pub sizes: Vec<Growth>,
    /// KiB for each character.
    pub memory: Vec<(String, f64)>,
}

/// One feature at each size of project.
#[derive(Serialize)]
pub struct Growth {
    pub name: String,
    pub ms: Vec<f64>,
    /// The most memory that a program took.
    pub mib: Vec<f64>,
}

pub fn median_ms(times: &[Duration]) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// Three significant digits.
fn short(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n", self.device)?;
        if !self.scenes.is_empty() {
            writeln!(
                f,
                "| Scene | Renderer | frame_ms | host_ms | edge_error | Setting |\n|---|---|--:|--:|--:|---|"
            )?;
        }
        let scores = || {
            self.scenes
                .iter()
                .flat_map(|scene| scene.renderers.iter().map(|score| (scene.name, score)))
        };
        for (scene, Score { name, frame_ms, host_ms, edge_error, setting, .. }) in scores() {
            writeln!(
                f,
                "| {scene} | {name} | {} | {} | {edge_error:.2} | {setting} |",
                short(*frame_ms),
                short(*host_ms)
            )?;
        }
        for (scene, detail) in
            scores().filter_map(|(scene, score)| Some((scene, score.detail.as_ref()?)))
        {
            write!(f, "\n{scene}: {detail}")?;
        }
        if !self.features.is_empty() {
            writeln!(f, "\n\n| Feature | ms | Beside | ms | Ratio |\n|---|--:|---|--:|--:|")?;
        }
        for Comparison { name, ms, baseline, baseline_ms } in &self.features {
            writeln!(
                f,
                "| {name} | {} | {baseline} | {} | {} |",
                short(*ms),
                short(*baseline_ms),
                short(ms / baseline_ms)
            )?;
        }
        if !self.sizes.is_empty() {
            writeln!(
                f,
                "\n| Feature | Small, ms | Usual | Ten times | MiB |\n|---|--:|--:|--:|--:|"
            )?;
        }
        for Growth { name, ms, mib } in &self.sizes {
            let [times, memory] = [(ms, " | "), (mib, ", ")].map(|(values, between)| {
                Vec::from_iter(values.iter().copied().map(short)).join(between)
            });
            writeln!(f, "| {name} | {times} | {memory} |")?;
        }
        if !self.memory.is_empty() {
            writeln!(f, "\n| A character with its animator | KiB |\n|---|--:|")?;
        }
        for (name, kib) in &self.memory {
            writeln!(f, "| {name} | {} |", short(*kib))?;
        }
        writeln!(f)
    }
}
